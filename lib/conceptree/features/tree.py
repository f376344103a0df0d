"""A tree of features, and how it prints."""

import html
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from conceptree.errors import InputError


@dataclass(frozen=True, eq=False)
class Feature:
    """A named direction.

    An entity's score is its dot product with `direction`. The feature's domain is the entities of
    its parent's domain that score above `threshold`; there were `size` of them at the fit. `words`
    come best first, and `fit` says how well they go with the direction, 1 being perfectly.
    """

    id: str
    parent: str | None
    name: str
    words: tuple[str, ...]
    direction: np.ndarray = field(repr=False)
    threshold: float
    size: int
    fit: float

    @property
    def level(self) -> int:
        """1 for a root, 2 for its children, and so on."""
        return self.id.count(".") + 1


@dataclass
class Node:
    """A feature while the tree grows: `words` are columns of the counts, best first."""

    words: np.ndarray
    direction: np.ndarray
    threshold: float
    fit: float
    children: list["Node"] = field(default_factory=list)
    name: str | None = None


def walk(nodes: Sequence[Node]) -> Iterator[Node]:
    """Yield every node, each before its children."""
    for node in nodes:
        yield node
        yield from walk(node.children)


class FeatureTree:
    """Features in reading order, each before its children. Index it by position or by id."""

    def __init__(self, features: Sequence[Feature]) -> None:
        self._features = tuple(features)
        self._by_id = {feature.id: feature for feature in features}
        self._children: dict[str | None, list[Feature]] = defaultdict(list)
        for feature in features:
            self._children[feature.parent].append(feature)

    @classmethod
    def from_nodes(
        cls, roots: Sequence[Node], terms: Sequence[str], embedding: np.ndarray
    ) -> "FeatureTree":
        """Number and name grown nodes, and count their domains."""

        everything = list(walk(roots))
        directions = np.array([node.direction for node in everything])
        thresholds = np.array([[node.threshold] for node in everything])
        blocks = np.split(embedding, range(50_000, len(embedding), 50_000))
        above = iter(np.hstack([directions @ block.T > thresholds for block in blocks]))

        def number(nodes: Sequence[Node], parent: str | None, inside: np.ndarray) -> Iterator:
            for place, node in enumerate(nodes, 1):
                id = f"{parent}.{place}" if parent else str(place)
                words = tuple(terms[column] for column in node.words)
                name = node.name or ", ".join(words[:3])
                domain = inside & next(above)
                fields = node.direction, float(node.threshold), int(domain.sum()), float(node.fit)
                yield Feature(id, parent, name, words, *fields)
                yield from number(node.children, id, domain)

        return cls(list(number(roots, None, np.ones(len(embedding), dtype=bool))))

    def __len__(self) -> int:
        return len(self._features)

    def __iter__(self) -> Iterator[Feature]:
        return iter(self._features)

    def __contains__(self, id: object) -> bool:
        return id in self._by_id or id in self._features

    def __getitem__(self, key: int | str) -> Feature:
        return self._by_id[key] if isinstance(key, str) else self._features[key]

    @property
    def roots(self) -> list[Feature]:
        """The features at the top."""
        return self.children(None)

    @property
    def directions(self) -> np.ndarray:
        """A row for each feature."""
        return np.array([feature.direction for feature in self])

    def children(self, id: str | None) -> list[Feature]:
        """Return the features directly under one."""
        return list(self._children.get(id, ()))

    def renamed(self, id: str, name: str) -> "FeatureTree":
        """Return a tree in which one feature has another name."""
        if id not in self._by_id:
            raise InputError(f'No feature has the id "{id}".')
        return FeatureTree([replace(f, name=name) if f.id == id else f for f in self])

    def to_frame(self) -> pd.DataFrame:
        """Return a row for each feature: id, parent, name, words, size and fit."""
        rows = [(f.id, f.parent, f.name, list(f.words), f.size, f.fit) for f in self]
        columns = ["id", "parent", "name", "words", "size", "fit"]
        frame = pd.DataFrame(rows, columns=columns, dtype=object)
        return frame.astype({"size": int, "fit": float})

    def format(self, depth: int | None = None) -> str:
        """Return the first `depth` levels as text, with each domain's size and each fit."""

        def lines(parent: str | None, indent: str) -> Iterator[str]:
            siblings = self.children(parent)
            for feature in siblings:
                marks = ("└─ ", "   ") if feature is siblings[-1] else ("├─ ", "│  ")
                branch, below = marks if parent else ("", "")
                yield f"{indent}{branch}{feature.id} {feature.name}  {_figures(feature)}"
                if depth is None or feature.level < depth:
                    yield from lines(feature.id, indent + below)

        return "\n".join(lines(None, ""))

    def __repr__(self) -> str:
        return self.format()

    def _repr_html_(self, parent: Any = None) -> str:
        parts = []
        for feature in self.children(parent):
            words = html.escape(", ".join(feature.words[:20]))
            label = f'{feature.id} <b title="{words}">{html.escape(feature.name)}</b> '
            label += f"<small>{_figures(feature)}</small>"
            if below := self._repr_html_(feature.id):
                inner = f'<div style="margin-left:1.5em">{below}</div>'
                parts.append(f"<details><summary>{label}</summary>{inner}</details>")
            else:
                parts.append(f'<div style="margin-left:1em">{label}</div>')
        return "".join(parts)


def _figures(feature: Feature) -> str:
    return f"({feature.size:,}; fit {feature.fit:.2f})"
