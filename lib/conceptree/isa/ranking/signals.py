"""What speaks for each concept of a taxonomy as the parent of a term."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from conceptree.isa import thresholds
from conceptree.isa.ranking import similarity
from conceptree.isa.ranking.entries import Entry, as_entries, entries_of
from conceptree.isa.scoring.beliefs import NetworkScorer
from conceptree.isa.scoring.model import Model
from conceptree.isa.vectors.base import Floats, Ints, Mask, Vectors
from conceptree.taxonomies.graph import LARGE_TAXONOMY, Taxonomy, spans
from conceptree.text.terms import is_headed_by

_IN_TERM = ("is the head", "is the ending", "is a name of it", "share of the term that it is")
_SHARED = ("its words in the term", "the term's words in it", "the term's words in its path")
_CELLS = 1 << 19
#: By name, a row for each term of a batch and a column for each of its candidates.
Signals = dict[str, Any]


class Candidates(NamedTuple):
    """Some of a taxonomy's concepts, with a row of signals for each as one term's parent."""

    concepts: Ints
    signals: Floats
    names: tuple[str, ...]
    neighbours: list[int]
    """The concepts most like the term, in meaning or in spelling."""
    nearest: float
    """The cosine of the nearest; NaN if the term has no vector."""


class Relatives:
    """The children, or the parents, of each candidate of a batch."""

    def __init__(self, links: sparse.csr_array, candidates: Ints) -> None:
        found, self._shape = links[candidates.ravel()], candidates.shape
        self._owners = np.arange(candidates.size).repeat(np.diff(found.indptr))
        self._cells = self._owners // candidates.shape[1] * links.shape[1] + found.indices
        self.counts = np.diff(found.indptr).reshape(self._shape)

    def sum(self, values: Any) -> Floats:
        """Add up their values, given a row for each term and a column for each concept."""
        sums = np.bincount(self._owners, values.take(self._cells), self.counts.size)
        return np.asarray(sums, float).reshape(self._shape)

    def mean(self, values: Any) -> Floats:
        return self.sum(values) / self.counts.clip(min=1)

    def max(self, values: Floats) -> Floats:
        result = np.zeros(self.counts.size, np.float32)
        np.maximum.at(result, self._owners, values.take(self._cells))
        return result.reshape(self._shape)


class ParentSignals:
    """A taxonomy, indexed by meaning and by spelling.

    `vectors` are the model's, and `encoder` is any other vectors to find neighbours with.
    """

    def __init__(
        self, model: Model, vectors: Vectors, taxonomy: Taxonomy, encoder: Vectors | None = None
    ) -> None:
        self.vectors, self.taxonomy = vectors, taxonomy
        scorer = model.scorer if isinstance(model.scorer, NetworkScorer) else None
        self.network = scorer if scorer and scorer.taxonomy is taxonomy else None
        self._kinds = similarity.Kinds(scorer.taxonomy) if scorer else None
        self.by_terms = bool(self.network) or len(taxonomy.terms) >= LARGE_TAXONOMY
        if self.by_terms:
            self.similarities = similarity.by_terms(taxonomy, encoder or vectors)
        else:
            self.similarities = similarity.by_entries(self.entries, vectors, encoder, self._kinds)
        self._meaning = "encoded names" if "encoded names" in self.similarities else "names"
        links = taxonomy.links[taxonomy.links[:, 0] != taxonomy.links[:, 1]]
        shape = (len(taxonomy.labels),) * 2
        self._up = sparse.csr_array((np.ones(len(links), np.float32), tuple(links.T)), shape=shape)
        self._down = self._up.T.tocsr()

    @cached_property
    def entries(self) -> list[Entry]:
        """What is said of each concept."""
        return entries_of(self.taxonomy)

    def transform(
        self, terms: Sequence[str] | Sequence[Entry], places: Sequence[Sequence[int]] | None = None
    ) -> Iterator[Candidates]:
        """The candidates for each term.

        `places` has the concepts that each term names already. They and those below them are
        hidden, as if the term were new, and their present parents are among the candidates.
        """
        said, step = as_entries(terms), min(max(16, _CELLS // len(self.taxonomy.labels)), 128)
        for start in range(0, len(said), step):
            batch = said[start : start + step]
            yield from self._batch(batch, places[start:][:step] if places else [[]] * len(batch))

    def _batch(self, terms: list[Entry], places: Sequence[Sequence[int]]) -> Iterator[Candidates]:
        visible = np.array([self._visible(own) for own in places])
        cosines = {name: alike(terms) * visible for name, alike in self.similarities.items()}
        near = {name: _top(values, thresholds.VOTERS) for name, values in cosines.items()}
        votes = {name: _votes(cosines[name], near[name]) for name in cosines}
        in_term = list(map(self._in_term, terms, visible))
        meaning, spelling = cosines[self._meaning], cosines["spelling"]
        chosen, usable = self._choose(sum(votes.values()), meaning, in_term, visible, places)
        down, up = Relatives(self._down, chosen), Relatives(self._up, chosen)
        nothing = np.zeros(len(_IN_TERM))
        table = [
            [own.get(c, nothing) for c in row]
            for own, row in zip(in_term, chosen.tolist(), strict=True)
        ]
        signals = dict(zip(_IN_TERM, np.moveaxis(np.array(table), 2, 0), strict=True))
        children = down.sum(visible)
        signals |= self._shape(down, up, visible, children, signals["is the head"] > 0)
        for name, values in cosines.items():
            found = self._likeness(values, votes[name], chosen, down, up, children)
            signals |= {f"{name}: {signal}": found[signal] for signal in found}
        signals |= (
            self._by_network(terms, chosen) if self.by_terms else self._by_words(terms, chosen)
        )
        stacked = np.stack(list(signals.values()), axis=2, dtype=np.float32)
        for row, kept in enumerate(usable):
            # A label with no vector may still have a definition that has.
            name = self._meaning if meaning[row].any() or self.by_terms else "text"
            alike = [n for n in near[name][row].tolist() if cosines[name][row, n] > 0]
            alike += [n for n in near["spelling"][row].tolist() if spelling[row, n] > 0.3]
            nearest = float(cosines[name][row].max()) if cosines[name][row].any() else np.nan
            neighbours = list(dict.fromkeys(alike))
            yield Candidates(
                chosen[row, kept], stacked[row, kept], (*signals,), neighbours, nearest
            )

    def _visible(self, places: Sequence[int]) -> Mask:
        taxonomy, visible = self.taxonomy, self.taxonomy.names.counts > 0
        present = {parent for place in places for parent in taxonomy.parents[place]}
        for place in places:
            below = taxonomy.below(place, thresholds.HIDDEN_DESCENDANTS)
            # In a loop, a concept's parents are among its descendants.
            looped = not present.isdisjoint(below)
            visible[[place, *taxonomy.children[place]] if looped else below] = False
        return visible

    def _choose(
        self, votes: Any, meaning: Floats, in_term: list[Any], visible: Mask, places: Sequence[Any]
    ) -> tuple[Ints, Mask]:
        """The candidates, by a rough score and best first; and which of them may be offered."""
        votes = votes / 3 + votes @ self._up
        is_inner = self.taxonomy.children.counts > 0
        rough = meaning.clip(min=0) * np.where(is_inner, 0.33, 0.03).astype(np.float32)
        rough += (votes + votes @ self._up / 3).toarray()
        for row, named in enumerate(in_term):
            rough[row, list(named)] += 0.3
        rough[~visible] = -np.inf
        chosen = _top(rough, thresholds.CANDIDATES)
        for row, own in enumerate(places):
            present = {parent for place in own for parent in self.taxonomy.parents[place]}
            others = [c for c in chosen[row].tolist() if c not in present]
            for lacked in sorted(present.difference(chosen[row].tolist()))[: len(others) // 2]:
                chosen[row, chosen[row] == others.pop()] = lacked
            rough[row, list(present)] = 0
        return chosen, np.isfinite(np.take_along_axis(rough, chosen, axis=1))

    def _shape(
        self, down: Relatives, up: Relatives, visible: Mask, children: Floats, is_head: Mask
    ) -> Signals:
        """Where in the tree each candidate stands."""
        is_inner = visible & ((self._down @ visible.T).T > 0)
        inner_share = (self._down @ is_inner.T).T / self.taxonomy.children.counts.clip(min=2)
        uncles = up.mean(np.ascontiguousarray(inner_share))
        usual = np.maximum(children, thresholds.USUAL_CHILDREN * is_head)
        return {
            "has children, or is the head": usual > 0,
            "number of children": np.log1p(usual) / 2,
            "has one child": usual == 1,
            "is a leaf and the head": is_head & (children == 0),
            "share of its children that are leaves": 1 - down.sum(is_inner) / children.clip(min=1),
            "is a leaf among parents": uncles * (children == 0),
            "is a parent among parents": uncles * (children > 0),
            "is a root": up.counts == 0,
            "has several parents": up.counts > 1,
        }

    def _likeness(
        self,
        cosines: Floats,
        votes: Any,
        chosen: Ints,
        down: Relatives,
        up: Relatives,
        children: Floats,
    ) -> Signals:
        """How alike the term is, in one respect, to each candidate and to its relatives."""
        direct = votes @ self._up
        below = (votes + direct + (second := direct @ self._up) + second @ self._up).toarray()
        own, voted, under = (
            np.take_along_axis(values, chosen, axis=1)
            for values in (cosines, direct.toarray(), below)
        )
        family = down.sum(cosines) + own
        return {
            "itself": own,
            "itself, squared": own.clip(min=0) ** 2,
            "itself, as a parent": own * (children > 0),
            "itself, against the nearest": (
                own.clip(min=0) / (cosines.max(1)[:, None].clip(min=0) + 0.05)
            )
            ** 4,
            "its parent": up.mean(cosines),
            "mean of its children": 2 * family / (children + 1),
            "sum of its children": family / np.sqrt(children + 1) / 2,
            "nearest of its children": down.max(cosines),
            "votes": np.sqrt(voted),
            "votes below it": np.sqrt(under),
            "votes below its parent": np.sqrt(np.where(up.counts, up.mean(below), under)),
        }

    @cached_property
    def _named(self) -> dict[str, dict[int, float]]:
        """The concepts that go by each name, also as part of a union."""
        named: dict[str, dict[int, float]] = defaultdict(dict)
        for concept, entry in enumerate(self.entries):
            for name in entry.names:
                named[self.taxonomy.canonical(name)][concept] = 1.0
        return named

    def _in_term(self, entry: Entry, visible: Mask) -> dict[int, Floats]:
        """The concepts whose names occur in a term, with `_IN_TERM` for each."""
        found: dict[int, Floats] = {}
        senses = self.taxonomy.senses_of if self.by_terms else self._named.get
        for term in map(self.taxonomy.canonical, entry.names):
            parts = {*map(" ".join, spans(tuple(term.split())))}
            parts.update(term[start:] for start in range(len(term) - 3))
            named = [(p, c, w) for p in parts for c, w in (senses(p) or {}).items() if visible[c]]
            # Of "bird" and "sea bird", only the longer is the parent of "small sea bird".
            head = max((p for p, _, _ in named if is_headed_by(term, p)), key=len, default="")
            for part, concept, weight in named:
                ways = part == head, part != term and term.endswith(part), part == term
                row = np.array([*ways, len(part) / len(term)]) * weight**0.25
                found[concept] = np.maximum(found.get(concept, 0), row)
        return found

    def _by_network(self, terms: Sequence[Entry], chosen: Ints) -> Signals:
        """In the taxonomy that a network was trained on."""
        if not self.network:
            return {}
        belief, believed = np.zeros(len(self.taxonomy.labels)), []
        vectors = self.network.read([term.label for term in terms], self.vectors).embedded.vectors
        for vector, concepts in zip(vectors, chosen, strict=True):
            belief[self.network.parents] = self.network.network.belief(vector)
            believed.append(belief[concepts])
        return {"the network's belief": np.log1p(1000 * np.array(believed))}

    def _by_words(self, terms: Sequence[Entry], chosen: Ints) -> Signals:
        """In any other: the words shared with a label and its path, and what WordNet lists."""
        parents, entries, shares = self.taxonomy.parents, self.entries, []
        for term, concepts in zip(terms, chosen.tolist(), strict=True):
            size = len(term.words) or 1
            for concept in concepts:
                own = entries[concept].words
                above = (entries[a].words for p in parents[concept] for a in (p, *parents[p]))
                shared, lacked = len(term.words & own), len(term.words.difference(own, *above))
                shares.append((shared / (len(own) or 1), shared / size, 1 - lacked / size))
        signals = dict(zip(_SHARED, np.array(shares).T.reshape(-1, *chosen.shape), strict=True))
        if kinds := self._kinds:
            listed = (set(kinds.above(term.names)) for term in terms)
            signals["is listed as its kind"] = [
                [any(not own.isdisjoint(kinds.senses(n)) for n in entries[c].names) for c in row]
                for own, row in zip(listed, chosen.tolist(), strict=True)
            ]
        return signals


def _top(values: Floats, count: int) -> Ints:
    """For each row, the columns of its highest values, best first."""
    count = min(count, values.shape[1])
    best = np.argpartition(-values, count - 1, axis=1)[:, :count]
    order = np.argsort(-np.take_along_axis(values, best, axis=1), axis=1, kind="stable")
    return np.take_along_axis(best, order, axis=1)


def _votes(cosines: Floats, near: Ints) -> sparse.csr_array:
    """Each term's neighbours share one vote, or less of it if all are far."""
    nearness = np.take_along_axis(cosines, near, axis=1).clip(min=0)
    weights = np.expm1(nearness / thresholds.VOTE_COSINE)
    weights /= weights.sum(axis=1, keepdims=True) + thresholds.ABSTAINING
    starts = np.arange(len(near) + 1) * near.shape[1]
    return sparse.csr_array((weights.ravel(), near.flatten(), starts), shape=cosines.shape)
