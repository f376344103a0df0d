"""A tree of features, and how it prints."""

import html
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from conceptree.errors import InputError
from conceptree.features.coding.decisions import NO, YES
from conceptree.features.coding.state import Coding
from conceptree.features.embedded import Embedded

BEST_WORDS = 10
"""So many of a feature's words count as evidence that a row is about it."""
NEVER = 1e30
"""The threshold of a feature that has no members by their scores."""


@dataclass(frozen=True, eq=False)
class Feature:
    """A named direction, and the rule that says which entities are its members.

    A passage's score is its dot product with `direction`, and an entity's score is that of its best
    passage. A passage has the feature if it scores above `threshold`, or has a `standalone` child.
    A feature that is not `standalone`, as in the paper, also needs its parent. An entity is a
    member if one of its passages has the feature. `size` counts the fitted entities that are.

    `words` are the terms that mark the members best. `fit` says how closely the score follows the
    passages that the direction was fitted to, from 0 to 1. `source` is "found", "frame" or "added".
    A passage that uses one of the `phrases`, which a user typed, has the feature at any score.
    `is_renamed` says that a user chose the name, so that a language model leaves it alone.

    In files of formats 1 and 2, a member up to `high_threshold` must also use one of the ten best
    words. A feature that an edit made or touched may have `lines` in place of a rule of its own.
    Each is a chain of features, from a parent down, and the members are those of any chain's last
    one. `lifted` is how many levels an edit has raised the feature above that of its id.
    """

    id: str
    parent: str | None
    name: str
    words: tuple[str, ...]
    direction: np.ndarray = field(repr=False)
    threshold: float
    size: int
    fit: float
    high_threshold: float | None = None
    lines: tuple["FeatureTree", ...] = field(default=(), repr=False)
    lifted: int = field(default=0, repr=False)
    standalone: bool = field(default=False, repr=False)
    source: str = "found"
    summary: str = ""
    is_renamed: bool = field(default=False, repr=False)
    phrases: tuple[str, ...] = field(default=(), repr=False)

    @property
    def level(self) -> int:
        """1 for a root, 2 for its children, and so on."""
        return self.id.count(".") + 1 - self.lifted

    @property
    def needs_parent(self) -> bool:
        """Whether its rule applies only to its parent's members."""
        return not (self.parent is None or self.standalone or self.lines)

    @property
    def is_subtotal(self) -> bool:
        """Whether it has no rule of its own, and only gathers its children's members."""
        return self.threshold >= NEVER and not (self.lines or self.phrases)


@dataclass
class Node:
    """A feature while the tree grows: `words` are columns of the counts, best first."""

    words: np.ndarray
    direction: np.ndarray
    threshold: float
    fit: float
    children: list["Node"] = field(default_factory=list)
    name: str | None = None
    standalone: bool = False


def walk(nodes: Sequence[Node]) -> Iterator[Node]:
    """Yield every node, each before its children."""
    for node in nodes:
        yield node
        yield from walk(node.children)


class FeatureTree:
    """Features in reading order, each before its children. Index it by position or by id.

    Of the fitted entities, `unanswered` gave no answer, and `uncovered` others are members of no
    root. `warning` is what every reader of this tree must be told. `coding` holds what people
    decided about rows, which overrules the features.
    """

    def __init__(
        self,
        features: Sequence[Feature],
        uncovered: int | None = None,
        unanswered: int = 0,
        warning: str = "",
        coding: Coding | None = None,
    ) -> None:
        self.coding = coding or Coding()
        self.uncovered, self.unanswered, self.warning = uncovered, unanswered, warning
        self._features = tuple(features)
        self._by_id = {feature.id: feature for feature in features}
        self._children: dict[str | None, list[Feature]] = defaultdict(list)
        for feature in features:
            self._children[feature.parent].append(feature)

    @classmethod
    def from_nodes(cls, roots: Sequence[Node], terms: Sequence[str]) -> "FeatureTree":
        """Number and name grown nodes. `recounted` gives them their sizes."""

        def number(nodes: Sequence[Node], parent: str | None) -> Iterator[Feature]:
            for place, node in enumerate(nodes, 1):
                id = f"{parent}.{place}" if parent else str(place)
                words = tuple(terms[column] for column in node.words)
                name = node.name or ", ".join(words[:3])
                fields = node.direction, float(node.threshold), 0, float(node.fit)
                yield Feature(id, parent, name, words, *fields, standalone=node.standalone)
                yield from number(node.children, id)

        return cls(list(number(roots, None)))

    def having(self, features: Sequence[Feature]) -> "FeatureTree":
        """Return a tree of other features, with all else that this one holds."""
        return FeatureTree(features, self.uncovered, self.unanswered, self.warning, self.coding)

    def passage_scores(self, rows: Embedded) -> np.ndarray:
        """Return a row for each passage and a column for each feature, whatever the batch."""
        found = np.empty((len(rows.vectors), len(self)), dtype=np.float32)
        for part, scores in self._score_blocks(rows):
            found[part] = scores.T
        return found

    def scores(self, rows: Embedded) -> np.ndarray:
        """Return a row for each entity and a column for each feature: its best passage's score."""
        scores = self.passage_scores(rows)
        scores[~rows.said & rows.answered[rows.owners]] = -np.inf
        return rows.by_row(np.maximum, scores)

    def passage_members(self, rows: Embedded) -> np.ndarray:
        """Say which passages have which features. Every count of members comes from here."""
        found = np.empty((len(self), len(rows.vectors)), dtype=bool)
        for part, scores in self._score_blocks(rows):
            for place, feature in enumerate(self):
                found[place, part] = scores[place] > feature.threshold
                if feature.high_threshold is not None:
                    uses = _uses_a_word(feature, rows)[rows.owners[part]]
                    found[place, part] &= uses | (scores[place] > feature.high_threshold)
        for place, feature in enumerate(self):
            for phrase in feature.phrases:
                found[place] |= rows.using(phrase)
            if feature.lines:
                found[place] = np.any([t.passage_members(rows)[:, -1] for t in feature.lines], 0)
        found &= rows.said
        sure = self._overrule(found, rows)  # These passages need no parent, and bring it along.
        places = {feature.id: place for place, feature in enumerate(self)}
        for feature in reversed(self._features):
            if feature.standalone:
                sure[places[feature.id]] |= found[places[feature.id]]
            if feature.parent in places:
                sure[places[feature.parent]] |= sure[places[feature.id]]
        for place, feature in enumerate(self):
            if feature.parent is not None and feature.needs_parent:
                found[place] &= found[places[feature.parent]]
            found[place] |= sure[place]
        return found.T

    def _overrule(self, found: np.ndarray, rows: Embedded) -> np.ndarray:
        """Clear what people refused, and return the passages of what they gave.

        Where the rule found no passage in such a row, it is the one that scores highest.
        """
        given = np.zeros_like(found)
        if len(self.coding.decisions):
            decided = self.coding.decisions.about(rows.keys, [feature.id for feature in self])
            known = np.flatnonzero(decided.any(axis=1))
            passages, coded = np.flatnonzero(np.isin(rows.owners, known)), rows.take(known)
            scores, decided = self.passage_scores(coded), decided[known][coded.owners]
            scores[~coded.said] = -np.inf
            is_best = scores == coded.by_row(np.maximum, scores)[coded.owners]
            has = found[:, passages].T
            is_missed = ~coded.by_row(np.logical_or, has)[coded.owners]
            given[:, passages] = ((decided == YES) & (has | (is_missed & is_best))).T
            found[:, passages] &= (decided != NO).T
        return given

    def members(self, rows: Embedded) -> np.ndarray:
        """Return a row for each entity and a column for each feature: is it a member?"""
        return rows.by_row(np.logical_or, self.passage_members(rows))

    def with_children(self, marks: np.ndarray) -> np.ndarray:
        """In `marks`, with a column for each feature, mark a feature wherever one under it is."""
        for feature in reversed(self._features):
            if feature.parent is not None:
                marks[:, self.place(feature.parent)] |= marks[:, self.place(feature.id)]
        return marks

    def _score_blocks(self, rows: Embedded) -> Iterator[tuple[slice, np.ndarray]]:
        # In single precision the last bits of a score, and so a member, would depend on the batch.
        directions = self.directions.astype(np.float64)
        for start in range(0, len(rows.vectors), 20_000):
            part = slice(start, start + 20_000)
            yield part, directions @ rows.vectors[part].T

    def recounted(self, rows: Embedded, among: np.ndarray | slice = slice(None)) -> "FeatureTree":
        """Return the tree with the sizes, and the numbers left over, of `rows` or some of them."""
        members = self.members(rows)[among]
        sized = [replace(f, size=int(n)) for f, n in zip(self, members.sum(axis=0), strict=True)]
        tree, is_coded = self.having(sized), members.any(axis=1)
        said = rows.by_row(np.logical_or, rows.said)[among] | is_coded
        tree.uncovered, tree.unanswered = int((said & ~is_coded).sum()), int((~said).sum())
        return tree

    def place(self, id: str) -> int:
        """Return a feature's position, which is its column in scores and members."""
        return self._features.index(self[id])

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

    def above(self, id: str) -> list[Feature]:
        """Return a feature's parent, the parent's parent, and so on."""
        parent = self[id].parent
        return [] if parent is None else [self[parent], *self.above(parent)]

    def line(self, id: str) -> "FeatureTree":
        """Return a feature, last, with those above it that decide who its members are."""
        line = [self[id]]
        while line[0].parent is not None and line[0].needs_parent:
            line.insert(0, self[line[0].parent])
        return FeatureTree(line)

    def renamed(self, id: str, name: str) -> "FeatureTree":
        """Return a tree in which one feature has another name."""
        if id not in self._by_id:
            raise InputError(f'No feature has the id "{id}".')
        named = replace(self[id], name=name, is_renamed=True)
        return self.having([named if feature.id == id else feature for feature in self])

    def to_frame(self) -> pd.DataFrame:
        """Return a row for each feature: id, parent, name, words, size, fit, source and summary."""
        columns = ["id", "parent", "name", "words", "size", "fit", "source", "summary"]
        rows = [
            (f.id, f.parent, f.name, [*f.words], f.size, f.fit, f.source, f.summary) for f in self
        ]
        frame = pd.DataFrame(rows, columns=columns, dtype=object)
        return frame.astype({"size": int, "fit": float})

    def format(self, depth: int | None = None, notes: Mapping[str, list[str]] | None = None) -> str:
        """Return the first `depth` levels as text, with each feature's size and any `notes`."""
        has_frame = any(feature.source == "frame" for feature in self)

        def lines(parent: str | None, indent: str) -> Iterator[str]:
            siblings = self.children(parent)
            for feature in siblings:
                marks = ("└─ ", "   ") if feature is siblings[-1] else ("├─ ", "│  ")
                branch, below = marks if parent else ("", "")
                new = "  new" if has_frame and feature.source == "found" else ""
                yield f"{indent}{branch}{feature.id} {feature.name}  ({feature.size:,}){new}"
                goes_on = (depth is None or feature.level < depth) and self.children(feature.id)
                for note in filter(None, [feature.summary, *(notes or {}).get(feature.id, ())]):
                    yield f"{indent}{below}{'│' if goes_on else ' '}    {note}"
                if goes_on:
                    yield from lines(feature.id, indent + below)

        return "\n".join(lines(None, ""))

    @property
    def remainder(self) -> str:
        """Sentences on the entities that are members of no root, and the warning, if any."""
        outside = (
            "with no code or theme" if any(f.source == "frame" for f in self) else "in no root"
        )
        silent = self.unanswered
        sentences = [
            "" if self.uncovered is None else f"Rows {outside}: {self.uncovered:,}.",
            f'Rows that are empty or no answer, like "n/a": {silent:,}.' if silent else "",
            f"Warning: {self.warning}" if self.warning else "",
        ]
        return " ".join(filter(None, sentences))

    def __repr__(self) -> str:
        return f"{self.format()}\n{self.remainder}".rstrip()

    def _repr_html_(self, parent: Any = None) -> str:
        parts = []
        for feature in self.children(parent):
            words = html.escape(", ".join(feature.words[:20]))
            label = f'{feature.id} <b title="{words}">{html.escape(feature.name)}</b> '
            label += f"<small>({feature.size:,})</small>"
            if below := self._repr_html_(feature.id):
                inner = f'<div style="margin-left:1.5em">{below}</div>'
                parts.append(f"<details><summary>{label}</summary>{inner}</details>")
            else:
                parts.append(f'<div style="margin-left:1em">{label}</div>')
        return "".join(parts) + ("" if parent else html.escape(self.remainder))


def _uses_a_word(feature: Feature, rows: Embedded) -> np.ndarray:
    best = np.zeros(len(rows.terms), dtype=np.float32)
    best[[rows.columns[word] for word in feature.words[:BEST_WORDS] if word in rows.columns]] = 1
    return rows.counts @ best > 0
