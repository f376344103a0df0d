"""A taxonomy: concepts, the terms that name them, and links. It may have loops."""

import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import chain, compress
from typing import Any, Self
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from conceptree.errors import InputWarning
from conceptree.taxonomies.document import STEP, Document, Fault, without_deprecated
from conceptree.text.terms import canonical, normalise

Pair = tuple[str, str]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
LARGE_TAXONOMY = 90_000
"""From this many terms, as in WordNet, they are taken as spelt and nothing is tuned, for speed."""
_LONGEST_PATH = 12


@dataclass(frozen=True, eq=False)
class Taxonomy:
    """A graph of concepts. A term may name several, which are its senses.

    >>> list(Taxonomy.of([("Swan", "bird"), ("swan", "Bird"), ("bird", "animal")]))
    [('Swan', 'bird'), ('bird', 'animal')]

    Attributes:
        labels: What each concept is called in answers.
        terms: The distinct normalised terms.
        senses: Rows of a term's number and a concept's, sorted by term.
        weights: How common each sense is; 1 for a term's commonest.
        links: Rows of a child concept's number and its parent's.
        ids, definitions, synonyms: One for each concept as its file has them, or empty.
        faults: Those that only its file shows, such as a parent that it lacks.
        language: The tag of its labels' language, such as `de`; empty if the file does not say.
        aliases: Further ids, each with its concept's own: codes that repeat one title.
        deprecated: The ids of the concepts that are left out, as they are no longer in use.
    """

    labels: list[str]
    terms: list[str]
    senses: Ints
    weights: NDArray[np.floating[Any]]
    links: Ints
    ids: Sequence[str] = ()
    definitions: Sequence[str] = ()
    synonyms: Sequence[Sequence[str]] = ()
    faults: Sequence[Fault] = ()
    language: str = ""
    aliases: Mapping[str, str] = field(default_factory=dict)
    deprecated: Sequence[str] = ()

    @classmethod
    def of(cls, pairs: Iterable[Pair]) -> Self:
        """Make one from (child, parent) pairs, with a concept for each term."""
        spelt = [term for pair in pairs for term in pair]
        terms = list(map(cache(normalise), spelt))
        index = {term: number for number, term in enumerate(dict.fromkeys(terms))}
        labels = dict(zip(reversed(terms), reversed(spelt), strict=True))
        numbers = [index[term] for term in terms]
        links = list(dict.fromkeys(zip(numbers[::2], numbers[1::2], strict=True)))
        return cls(
            labels=[labels[term].strip() for term in index],
            terms=list(index),
            senses=np.arange(len(index)).repeat(2).reshape(-1, 2),
            weights=np.ones(len(index)),
            links=np.array(links, dtype=int).reshape(-1, 2),
        )

    @classmethod
    def of_document(cls, document: Document) -> Self:
        """Number a file's concepts. A link to a parent that the file lacks becomes a fault."""
        concepts, faults = without_deprecated(document)
        numbers = {id: number for number, id in enumerate(concepts)}
        links = [(id, parent) for id, concept in concepts.items() for parent in concept.parents]
        missing = [
            Fault(id, parent, "missing", f"the file has no concept {parent}")
            for id, parent in links
            if parent not in numbers
        ]
        labels = [normalize("NFC", " ".join(c.label.split())) or id for id, c in concepts.items()]
        terms: dict[str, int] = {}
        senses = {
            (terms.setdefault(term, len(terms)), number)
            for number, concept in enumerate(concepts.values())
            for term in filter(None, map(normalise, [labels[number], *concept.synonyms]))
        }
        numbered = [(numbers[id], numbers[parent]) for id, parent in links if parent in numbers]
        return cls(
            labels=labels,
            terms=list(terms),
            senses=np.array(sorted(senses), dtype=int).reshape(-1, 2),
            weights=np.ones(len(senses)),
            links=np.array(numbered, dtype=int).reshape(-1, 2),
            ids=list(concepts),
            synonyms=[concept.synonyms for concept in concepts.values()],
            definitions=[concept.definition for concept in concepts.values()],
            faults=[*missing, *faults],
            language=document.language,
            aliases=document.aliases,
            deprecated=[id for id in document.concepts if id not in concepts],
        )

    def __repr__(self) -> str:
        return f"Taxonomy({len(self.labels):,} concepts, {len(self.links):,} links)"

    def __iter__(self) -> Iterator[Pair]:
        return ((self.labels[child], self.labels[parent]) for child, parent in self.links.tolist())

    def without(self, hidden: Mask) -> Self:
        """Forget the marked terms. Their concepts keep their places, perhaps with no name."""
        kept = ~hidden[self.senses[:, 0]]
        return replace(self, senses=self.senses[kept], weights=self.weights[kept])

    def without_concepts(self, gone: Sequence[int]) -> Self:
        """Take concepts out, with their links. The others keep their order."""
        kept = ~np.isin(np.arange(len(self.labels)), gone)
        numbers, named = np.cumsum(kept) - 1, kept[self.senses[:, 1]]
        used, terms = np.unique(self.senses[named, 0], return_inverse=True)
        listed = ("labels", "ids", "definitions", "synonyms")
        lists: dict[str, Any] = {name: list(compress(getattr(self, name), kept)) for name in listed}
        return replace(
            self,
            terms=[self.terms[term] for term in used],
            senses=np.column_stack([terms, numbers[self.senses[named, 1]]]),
            weights=self.weights[named],
            links=numbers[self.links[kept[self.links].all(axis=1)]],
            faults=(),
            **lists,
        )

    def with_singulars(self) -> Self:
        """Let each concept go by its terms' canonical forms too: `Rain Coats` by `rain coat`."""
        if len(self.terms) >= LARGE_TAXONOMY:
            return self
        index = dict(self.index)
        forms = np.array([index.setdefault(canonical(term), len(index)) for term in self.terms])
        added = np.column_stack([forms[self.senses[:, 0]], self.senses[:, 1]])
        senses, rows = np.unique(np.vstack([self.senses, added]), axis=0, return_index=True)
        return replace(
            self, terms=list(index), senses=senses, weights=np.tile(self.weights, 2)[rows]
        )

    def with_relatives(self, marked: Mask) -> Mask:
        """Mark also the synonyms of the marked terms, and the phrases that hold those terms."""
        term, concept = self.senses.T
        spelt = {tuple(re.split("[ -]", self.terms[number])) for number in np.flatnonzero(marked)}
        split = (tuple(re.split("[ -]", phrase)) for phrase in self.terms)
        found = np.array([not spelt.isdisjoint(spans(words)) for words in split])
        found[term[np.isin(concept, concept[marked[term]])]] = True
        return found

    def without_loops(self) -> Self:
        """Leave out the links in loops, with a warning."""
        if not len(looped := np.flatnonzero(self.loops >= 0)):
            return self
        example = self.describe_loop(looped[0])
        message = f"Left out {len(looped)} link(s) in loops, such as {example}."
        warnings.warn(message, InputWarning, stacklevel=3)
        if len(self.terms) != len(self.labels) or self.ids:
            return replace(self, links=self.links[self.loops < 0])
        return self.of(pair for pair, loop in zip(self, self.loops, strict=True) if loop < 0)

    @cached_property
    def index(self) -> dict[str, int]:
        """The number of each term."""
        return dict(zip(self.terms, range(len(self.terms)), strict=True))

    @cached_property
    def parents(self) -> "Adjacency":
        """The parents of each concept."""
        return Adjacency(self.links, len(self.labels))

    @cached_property
    def children(self) -> "Adjacency":
        """The children of each concept."""
        return Adjacency(self.links[:, ::-1], len(self.labels))

    @cached_property
    def concepts(self) -> "Adjacency":
        """The concepts of each term."""
        return Adjacency(self.senses, len(self.terms))

    @cached_property
    def names(self) -> "Adjacency":
        """The terms of each concept."""
        return Adjacency(self.senses[:, ::-1], len(self.labels))

    def canonical(self, term: str) -> str:
        """A term in the singular. A listed word that only looks like a plural stays: `opera`."""
        return canonical(term, () if normalise(term).endswith("s") else self.index)

    def spellings(self, term: str) -> list[str]:
        """The listed spellings of a term: as typed and in the singular, with or without hyphens."""
        typed, found = normalise(term), []
        # A remark in brackets tells two concepts apart: crane (bird), crane (machine).
        if typed.endswith(")") and typed in self.index:
            return [typed]
        for spelt in dict.fromkeys([self.canonical(term), typed]):
            joined = (joint.join(re.split("[ -]", spelt)) for joint in (" ", "-", ""))
            found += [spelling for spelling in (spelt, *joined) if spelling in self.index]
        return list(dict.fromkeys(found))

    def look_up(self, term: str) -> dict[int, float]:
        """The senses of all of a term's spellings, with their weights."""
        senses = (
            sense for spelt in self.spellings(term) for sense in self.senses_of(spelt).items()
        )
        return dict(sorted(senses, key=lambda sense: sense[1]))

    def senses_of(self, term: str) -> dict[int, float]:
        """The senses of exactly this spelling."""
        if (number := self.index.get(term)) is None:
            return {}
        first, end = self.concepts.starts[number : number + 2]
        return dict(zip(self.concepts[number], self.weights[first:end].tolist(), strict=True))

    def above(self, concept: int) -> list[int]:
        """A concept and all above it, nearest first."""
        return list(_walk(self.parents, [concept]))

    def below(self, concept: int, most: float = np.inf) -> list[int]:
        """A concept and all below it, nearest first, or about the nearest `most`."""
        return list(_walk(self.children, [concept], most=most))

    def ancestry(self, concepts: Sequence[int]) -> Ints:
        """Rows of a position in `concepts`, and that concept or one above it."""
        above = [self.above(concept) for concept in concepts]
        positions = np.arange(len(above)).repeat(list(map(len, above)))
        return np.column_stack([positions, np.fromiter(chain.from_iterable(above), int)])

    def path(self, starts: Sequence[int], end: int) -> list[int]:
        """The shortest way up from any of `starts` to `end`; empty if there is none."""
        came_from = _walk(self.parents, starts, end)
        path = [end] if end in came_from else []
        while path and (step := came_from[path[-1]]) is not None:
            path.append(step)
        return path[::-1]

    def id_of(self, concept: int) -> str:
        """A concept's id; its label, if the taxonomy was given as pairs."""
        return (self.ids or self.labels)[concept]

    def path_to(self, concept: int) -> str:
        """The way down to a concept by first parents, or its end: `Food > Fruit > Pears`."""
        path = [concept]
        while (above := self.parents[path[-1]]) and above[0] not in path:
            if len(path) == _LONGEST_PATH:
                return STEP.join(["...", *(self.labels[step] for step in reversed(path))])
            path.append(above[0])
        return STEP.join(self.labels[step] for step in reversed(path))

    @cached_property
    def loops(self) -> Ints:
        """For each link, a number that it shares with the other links of its loop, or -1."""
        from scipy.sparse import coo_array, csgraph

        graph = coo_array((np.ones(len(self.links)), self.links.T), shape=(len(self.labels),) * 2)
        child, parent = csgraph.connected_components(graph, connection="strong")[1][self.links.T]
        return np.where(child == parent, child, -1)

    def describe_loop(self, link: int) -> str:
        """Spell out the shortest loop through a link that is in one: `cat -> dog -> cat`."""
        child, parent = self.links[link].tolist()
        return self.describe([child, *self.path([parent], child)])

    def describe(self, path: Sequence[int]) -> str:
        """Spell out a path, without the middle of a long one: `swan -> bird -> animal`."""
        return " -> ".join(shortened([self.labels[concept] for concept in path]))


class Adjacency:
    """The right sides of pairs of numbers, by their left side."""

    def __init__(self, pairs: Ints, size: int) -> None:
        self.counts = np.bincount(pairs[:, 0], minlength=size)
        self.starts: list[int] = [0, *np.cumsum(self.counts).tolist()]
        self._targets: list[int] = pairs[np.argsort(pairs[:, 0], kind="stable"), 1].tolist()

    def __getitem__(self, source: int) -> list[int]:
        return self._targets[self.starts[source] : self.starts[source + 1]]


def spans(words: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Every run of consecutive words."""
    return [words[start:end] for end in range(len(words) + 1) for start in range(end)]


def shortened(steps: list[str]) -> list[str]:
    """A path with `...` in place of its middle, if it is too long to read."""
    half = _LONGEST_PATH // 2
    return steps if len(steps) <= _LONGEST_PATH else [*steps[:half], "...", *steps[-half:]]


def _walk(
    steps: Adjacency, starts: Sequence[int], end: int = -1, most: float = np.inf
) -> dict[int, int | None]:
    """Search breadth first until `end`; map each concept that is reached to the one before it."""
    came_from: dict[int, int | None] = dict.fromkeys(starts)
    queue = list(came_from)
    for concept in queue:
        if concept == end or len(queue) >= most:
            break
        for following in steps[concept]:
            if following not in came_from:
                came_from[following] = concept
                queue.append(following)
    return came_from
