"""A taxonomy: terms, and links from each to its parents. It may have loops; nothing hangs."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from graphlib import CycleError, TopologicalSorter
from typing import Any

from conceptree.errors import InputError
from conceptree.text.terms import normalise

Pair = tuple[str, str]


def as_terms(terms: Iterable[Any], what: str = "term") -> list[str]:
    """Check that every term is text and not blank."""
    checked, normalised = [], cache(normalise)
    for number, term in enumerate(terms, 1):
        if not isinstance(term, str):
            raise InputError(f"{what} {number}: {term!r} is not text.")
        if not normalised(term):
            raise InputError(f"{what} {number}: a term is empty.")
        checked.append(str(term))
    return checked


def as_pairs(pairs: Any) -> list[Pair]:
    """Check pairs of (hyponym, hypernym): a sequence, an array or a table of them."""
    if hasattr(pairs, "columns"):
        named = [name for name in ("hyponym", "hypernym") if name in pairs.columns]
        pairs = (pairs[named] if len(named) == 2 else pairs).to_numpy()
    rows = [pairs] if isinstance(pairs, str) or not isinstance(pairs, Iterable) else list(pairs)
    for number, row in enumerate(rows, 1):
        if isinstance(row, str) or not hasattr(row, "__len__") or len(row) != 2:
            raise InputError(
                f'pair {number}: {row!r} is not two terms. Pass a list like [("swan", "bird")].'
            )
    sides = (as_terms((row[side] for row in rows), "pair") for side in (0, 1))
    return list(zip(*sides, strict=True))


class Taxonomy:
    """Links between terms. Case and underscores do not count, and repeats are dropped.

    >>> Taxonomy([("Swan", "bird"), ("swan", "Bird"), ("bird", "animal")]).links
    [(0, 1), (1, 2)]

    Attributes:
        terms: Each term as it was first spelt. The other attributes count terms from 0.
        index: The number of each normalised term.
        links: (child, parent), in the order given.
    """

    def __init__(self, pairs: Any) -> None:
        self.terms: list[str] = []
        self.index: dict[str, int] = {}
        add = cache(self._add)
        numbered = ((add(child), add(parent)) for child, parent in as_pairs(pairs))
        self.links = list(dict.fromkeys(numbered))
        self.parents: list[list[int]] = [[] for _ in self.terms]
        self.children: list[list[int]] = [[] for _ in self.terms]
        for child, parent in self.links:
            self.parents[child].append(parent)
            self.children[parent].append(child)

    def _add(self, term: str) -> int:
        number = self.index.setdefault(normalise(term), len(self.terms))
        if number == len(self.terms):
            self.terms.append(term.strip())
        return number

    def __iter__(self) -> Iterator[Pair]:
        return ((self.terms[child], self.terms[parent]) for child, parent in self.links)

    def ancestors(self, term: int) -> set[int]:
        """Every term above `term`, which includes itself if it is in a loop."""
        return set(_walk(self.parents, self.parents[term]))

    def descendants(self, term: int) -> set[int]:
        """Every term below `term`."""
        return set(_walk(self.children, self.children[term]))

    def loop(self, child: int, parent: int) -> list[int]:
        """The shortest loop through a link, from `child` back to it; empty if there is none."""
        return self._path(child, [parent], child)

    def first_loop(self) -> list[int]:
        """Some loop, from a term back to it; empty if there is none."""
        try:
            TopologicalSorter(dict(enumerate(self.children))).prepare()
        except CycleError as error:
            return list(error.args[1])
        return []

    def detour(self, child: int, parent: int) -> list[int]:
        """The shortest other way from `child` up to `parent`; empty if there is none."""
        others = [term for term in self.parents[child] if term not in (child, parent)]
        return self._path(child, others, parent)

    def describe(self, path: Sequence[int]) -> str:
        """Spell out a path: `swan -> bird -> animal`."""
        return " -> ".join(self.terms[term] for term in path)

    def _path(self, source: int, first_steps: list[int], target: int) -> list[int]:
        came_from = _walk(self.parents, first_steps, not_through=source)
        path = []
        step = target if target in came_from else None
        while step is not None:
            path.append(step)
            step = came_from[step]
        return [source, *reversed(path)] if path else []


def _walk(
    steps: list[list[int]], starts: list[int], not_through: int | None = None
) -> dict[int, int | None]:
    """Search breadth first; map each term that is reached to the one that led to it."""
    came_from: dict[int, int | None] = dict.fromkeys(starts)
    queue = list(came_from)
    for term in queue:
        for following in steps[term] if term != not_through else ():
            if following not in came_from:
                came_from[following] = term
                queue.append(following)
    return came_from
