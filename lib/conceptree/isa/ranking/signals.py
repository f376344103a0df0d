"""What speaks for each concept of a taxonomy as the place of a query.

A query is compared with every concept and example, in several views. The likeliest concepts become
its candidates, and each gets a row of signals: how alike the query is to it, to its ancestors and
to what is filed under it, and where it stands in the tree.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any, Literal, NamedTuple

import numpy as np

from conceptree.isa.ranking.entries import Entry, entries_of
from conceptree.isa.ranking.naming import Named, Names, naming_signals
from conceptree.isa.ranking.relatives import Family, Relatives, link_matrix, top, votes_of
from conceptree.isa.ranking.sources import Sources
from conceptree.isa.ranking.views import quick_views, views_of
from conceptree.isa.vectors.base import Floats, Ints, Mask
from conceptree.taxonomies.graph import LARGE_TAXONOMY, Taxonomy

Task = Literal["term", "item", "match"]
"""A term seeks a parent, an item a leaf, and another taxonomy's concept its equal or a parent."""
Signals = dict[str, Any]
"""By name, a row for each query of a batch and a column for each of its candidates."""
ELSEWHERE = -1
"""The last candidate of every query. It stands for all other concepts, and for none."""
_CANDIDATES = 64
"""The concepts that are weighed for a query; a right one further down would not come first."""
_CELLS, _QUERIES = 1 << 20, 2048
"""The cosines in a batch and the queries that are encoded at once, which bound the memory."""


class Query(NamedTuple):
    """What is to be placed."""

    entry: Entry
    hidden: Sequence[int] = ()
    """Concepts and examples to pass over, so that one of them can be placed as if it were new."""
    offered: Sequence[int] = ()
    """Concepts that must be among its candidates."""
    inherited: dict[int, float] | None = None
    """For a concept of another taxonomy, the belief about its parent's match."""


class Shortlist(NamedTuple):
    """Some of a taxonomy's concepts, with a row of signals for each as one query's place."""

    concepts: Ints
    signals: Floats
    names: tuple[str, ...]
    neighbours: list[int]
    """The concepts most like the query, nearest first."""
    meaning: Floats
    """Each candidate's cosine in the view that knows most of meaning."""
    nearest: float
    """The highest such cosine of any concept; NaN if nothing is known of the query's meaning."""


class Index:
    """A taxonomy and any examples, ready to be compared with queries.

    Examples are texts with the concept that each was filed under. They are numbered after the
    concepts.
    """

    def __init__(
        self,
        taxonomy: Taxonomy,
        sources: Sources,
        task: Task,
        examples: Sequence[tuple[str, int]] = (),
        is_bare: bool = False,
    ) -> None:
        self.taxonomy, self.task, self._size = taxonomy, task, len(taxonomy.labels)
        self.is_large = task == "term" and len(taxonomy.terms) >= LARGE_TAXONOMY
        if self.is_large and sources.words:
            self.views = quick_views(taxonomy, sources.words)
        else:
            entries = entries_of(taxonomy, with_parents=task != "term")
            entries += [Entry(text) for text, _ in examples]
            self.views = views_of(entries, sources, is_bare=is_bare, for_items=task == "item")
        self._names = None if task == "item" else Names(taxonomy, self.is_large, sources.lexicon)
        links = taxonomy.links[taxonomy.links[:, 0] != taxonomy.links[:, 1]]
        self._up = link_matrix(links, self._size, self._size)
        self._down = self._up.T.tocsr()
        self._above = (self._up + (twice := self._up @ self._up) + twice @ self._up).sign()
        filed = np.array([(concept, n) for n, (_, concept) in enumerate(examples)], int)
        self._filed = link_matrix(filed.reshape(-1, 2), self._size, len(examples))
        self._is_inner = np.diff(self._down.indptr) > 0
        self._is_offered = taxonomy.names.counts > 0
        if task == "item":
            # Only a taxonomy that is all loops has no leaf.
            is_leaf = ~self._is_inner | self._is_inner.all()
            self._is_offered = is_leaf | (np.diff(self._filed.indptr) > 0)

    def candidates(self, queries: Sequence[Query]) -> Iterator[Shortlist]:
        """The candidates of each query."""
        step = min(max(16, _CELLS // self._size), 128)
        for first in range(0, len(queries), _QUERIES):
            block = queries[first : first + _QUERIES]
            entries = [query.entry for query in block]
            batches = zip(*(v.cosines(entries, step) for v in self.views.values()), strict=True)
            for start, cosines in zip(range(0, len(block), step), batches, strict=True):
                by_view = dict(zip(self.views, cosines, strict=True))
                yield from self._batch(block[start : start + step], by_view)

    def _batch(self, queries: Sequence[Query], cosines: dict[str, Floats]) -> Iterator[Shortlist]:
        meaning, size = next(iter(cosines.values())), self._size
        visible = np.ones(meaning.shape, bool)
        for row, query in enumerate(queries):
            for values in (visible, *cosines.values()) if query.hidden else ():
                values[row, list(query.hidden)] = 0
        alike = reduce(np.add, cosines.values()) / len(cosines)
        near, votes = votes_of(alike[:, :size])
        by_examples = votes_of(alike[:, size:])[1] @ self._filed.T if self._filed.nnz else None
        names, asked = self._names, zip(queries, visible, strict=True)
        named = [names.in_term(query.entry, seen) if names else {} for query, seen in asked]
        offered = visible[:, :size] & self._is_offered
        rough = self._rough(alike[:, :size], votes, by_examples)
        chosen, usable = _choose(rough, offered, queries, named)
        links = (self._up, self._above, self._down)
        family = Family(chosen, *(Relatives(one, chosen) for one in links))
        children = family.down.sum(visible)
        signals = self._voted(votes, family)
        for view, values in cosines.items():
            found = self._likeness(values[:, :size], family, children)
            signals |= {f"{view}: {name}": found[name] for name in found}
        if self.task != "item":
            signals |= naming_signals(named, chosen, children)
            signals |= self._shape(family, visible, children, signals["is the head"] > 0)
        if self.task == "match":
            signals |= self._by_parent(queries, family)
        if by_examples is not None:
            signals |= self._by_examples(cosines, by_examples, visible, family)
            signals["has children"] = children > 0
        table, titles = _with_elsewhere(signals, offered.sum(axis=1) - usable.sum(axis=1))
        concepts = np.column_stack([chosen, np.full(len(chosen), ELSEWHERE)])
        usable = np.column_stack([usable, np.ones(len(chosen), bool)])
        for row, (kept, nearest) in enumerate(zip(usable, meaning.max(1).tolist(), strict=True)):
            own, neighbours = concepts[row, kept], near[row, alike[row, near[row]] > 0].tolist()
            yield Shortlist(
                own, table[row, kept], titles, neighbours, meaning[row, own], nearest or np.nan
            )

    def _rough(self, alike: Floats, votes: Any, by_examples: Any) -> Floats:
        """A score that is quick to compute for every concept, to choose the candidates by."""
        if self.task == "item":
            return alike if by_examples is None else alike + 3 * by_examples.toarray()
        votes = votes / 3 + votes @ self._up
        by_votes = 3 * (votes + votes @ self._up / 3).toarray()
        return np.asarray(alike * np.where(self._is_inner, 1, 0.3).astype(np.float32) + by_votes)

    def _likeness(self, cosines: Floats, family: Family, children: Floats) -> Signals:
        """How alike the query is, in one view, to each candidate and to its relatives."""
        own = np.take_along_axis(cosines, family.chosen, axis=1)
        best = cosines.max(axis=1, keepdims=True).clip(min=0) + 0.05
        found = {
            "itself": own,
            "itself, against the nearest": (own.clip(min=0) / best) ** 4,
            "its parent": family.up.mean(cosines),
            "its ancestors": family.above.mean(cosines),
        }
        if self.task == "item":
            return found
        together = family.down.sum(cosines) + own
        return found | {
            "itself, as a parent": own * (children > 0),
            "mean of its children": 2 * together / (children + 1),
            "sum of its children": together / np.sqrt(children + 1) / 2,
            "nearest of its children": family.down.max(cosines),
            **self._voted(votes_of(cosines)[1], family),
        }

    def _voted(self, votes: Any, family: Family) -> Signals:
        """The votes of the query's neighbours for each candidate's family and branch."""
        below = (votes + votes @ self._above).toarray()
        direct, under = (
            np.take_along_axis(values, family.chosen, axis=1)
            for values in ((votes @ self._up).toarray(), below)
        )
        around = np.where(family.up.counts, family.up.mean(below), under)
        return {
            "votes of its children": np.sqrt(direct),
            "votes below it": np.sqrt(under),
            "votes below its parent": np.sqrt(around),
        }

    def _shape(self, family: Family, visible: Mask, children: Floats, is_head: Mask) -> Signals:
        """Where in the tree each candidate stands."""
        visible = visible[:, : self._size]
        is_inner = visible & ((self._down @ visible.T).T > 0)
        inner_share = (self._down @ is_inner.T).T / self.taxonomy.children.counts.clip(min=2)
        uncles, inner = family.up.mean(inner_share), family.down.sum(is_inner)
        # A term's head word may be a leaf and still its parent, so it counts as having a few.
        usual = np.maximum(children, 4 * is_head)
        return {
            "has children": usual > 0,
            "number of children": np.log1p(usual) / 2,
            "has one child": usual == 1,
            "share of its children that are leaves": 1 - inner / children.clip(min=1),
            "is a leaf among parents": uncles * (children == 0),
            "is a parent among parents": uncles * (children > 0),
            "is a root": family.up.counts == 0,
            "has several parents": family.up.counts > 1,
        }

    def _by_examples(
        self, cosines: dict[str, Floats], votes: Any, visible: Mask, family: Family
    ) -> Signals:
        """How alike a query is to each candidate's examples, and how many those are."""
        filed, seen = Relatives(self._filed, family.chosen), visible[:, self._size :]
        count, used = filed.sum(seen), (self._filed @ seen.T).T
        in_branch = np.log1p(used + used @ self._above)
        found = self._voted(votes, family) | {
            "any": count > 0,
            "number": np.log1p(count),
            "number below its parent": family.up.mean(in_branch),
            "number below its ancestors": family.above.mean(in_branch),
        }
        for view, values in cosines.items():
            found[f"{view}: nearest"] = filed.max(values[:, self._size :])
            found[f"{view}: mean"] = filed.sum(values[:, self._size :]) / count.clip(min=1)
        return {f"examples: {name}": found[name] for name in found}

    def _by_parent(self, queries: Sequence[Query], family: Family) -> Signals:
        """Where a concept's parent was matched, in a mapping."""
        belief = np.zeros((len(queries), self._size))
        for row, query in enumerate(queries):
            inherited = query.inherited or {}
            belief[row, list(inherited)] = 3 * np.array(list(inherited.values()))
        return {
            "is the parent's match": np.take_along_axis(belief, family.chosen, axis=1),
            "is under the parent's match": family.above.sum(belief),
            "is over the parent's match": np.take_along_axis(
                belief @ self._above, family.chosen, axis=1
            ),
        }


def _choose(
    rough: Floats, offered: Mask, queries: Sequence[Query], named: list[Named]
) -> tuple[Ints, Mask]:
    """The candidates, and which of them may be offered."""
    rough = np.where(offered, rough, -np.inf)
    for row, query in enumerate(queries):
        if favoured := [*named[row], *list(query.inherited or ())[:5]]:
            rough[row, favoured] += 1
        if query.offered:
            rough[row, list(query.offered)] = np.inf
    chosen = top(rough, _CANDIDATES)
    return chosen, np.take_along_axis(rough, chosen, axis=1) > -np.inf


def _with_elsewhere(signals: Signals, others: Ints) -> tuple[Floats, tuple[str, ...]]:
    """The signals as one array, with those of a last candidate that stands for the `others`."""
    table = np.pad(np.stack(list(signals.values()), axis=2, dtype="f"), [(0, 0), (0, 1), (0, 2)])
    table[:, -1, -2], table[:, -1, -1] = 3, np.log1p(others.clip(min=0))
    return table, (*signals, "elsewhere", "concepts elsewhere")
