"""What speaks for each term of a taxonomy as the parent of another term."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer

from conceptree.isa.estimator import IsA
from conceptree.isa.refined import read_phrases
from conceptree.isa.scores import unit
from conceptree.isa.taxonomy import Taxonomy
from conceptree.isa.vectors.base import Floats, Ints, Vectors
from conceptree.text.terms import canonical, head, is_headed_by

SIGNALS = {
    "neighbours' votes": 1.7,
    "nearest neighbours' votes": 0.8,
    "votes for its children": 0.5,
    "look-alikes' votes": 0.8,
    "votes of terms with the same head": 0.0,
    "cosine": 3.3,
    "cosine above the usual": 2.0,
    "cosine of its nearest child": 0.3,
    "mean cosine of its children": 3.2,
    "likeness of spelling": 2.1,
    "is the head": -0.8,
    "is the ending": 2.4,
    "share of its words in the term": -0.7,
    "holds the whole term": -2.7,
    "has children, or is the head": 1.5,
    "number of children": 0.5,
    "the model's log-odds": 0.6,
}
"""Each signal's weight before it is tuned to a taxonomy, from fits on subtrees of WordNet."""
_VOTERS = 30
_USUAL_CHILDREN = 4
_ALL_COMPETE = 300


class Evidence(NamedTuple):
    """The case for some of a taxonomy's terms, by their numbers, as one term's parent."""

    candidates: Ints
    signals: Floats
    """A row for each candidate and a column for each of `SIGNALS`."""
    neighbours: list[int]
    """The terms most like it, in meaning or in spelling."""
    nearest: float
    """The cosine of the nearest term; NaN if this one has no vector."""


class Witnesses:
    """A taxonomy, indexed by meaning and by spelling."""

    def __init__(self, model: IsA, taxonomy: Taxonomy, vectors: Vectors | None = None) -> None:
        self.model, self.taxonomy, self._vectors = model, taxonomy, vectors
        self._terms = [canonical(term) for term in taxonomy.terms]
        self._directions, self._encoded = self._embed(taxonomy.terms)
        self._speller = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), dtype=np.float32)
        self._spellings = self._speller.fit_transform(self._terms).T.tocsr()
        size = len(self._terms)
        links = (np.ones(len(taxonomy.links), dtype=np.float32), tuple(np.array(taxonomy.links).T))
        self._children = sparse.csr_array(sparse.coo_array(links, shape=(size, size)).T)
        self._by_head: dict[str, list[int]] = defaultdict(list)
        self._by_spelling: dict[str, list[int]] = defaultdict(list)
        for number, term in enumerate(self._terms):
            self._by_head[head(term)].append(number)
            self._by_spelling[term].append(number)

    def hear(self, terms: Sequence[str], places: Sequence[int | None]) -> Iterator[Evidence]:
        """The evidence for each term.

        `places` has the number of each term that is in the taxonomy already. It and all below it
        are then hidden, as if it were new, and its present parents are among the candidates.
        """
        for start in range(0, len(terms), 128):
            batch = terms[start : start + 128]
            spelt = [canonical(term) for term in batch]
            directions, encoded = self._embed(batch)
            cosines = directions @ self._directions.T
            likeness = (self._speller.transform(spelt) @ self._spellings).toarray()
            for row, term in enumerate(spelt):
                yield self._weigh(
                    term, places[start + row], cosines[row], likeness[row], encoded[row]
                )

    def _embed(self, terms: Sequence[str]) -> tuple[Floats, Floats]:
        """Unit vectors for finding neighbours, and the model's encodings (NaN for no vector)."""
        scorer = self.model.model_.scorer
        embedded = scorer.read(terms, self.model.vectors_).embedded
        encoded = scorer.encode(embedded.vectors)
        encoded[~embedded.found] = np.nan
        plain = read_phrases(terms, self._vectors or self.model.vectors_, 0).embedded
        return unit(plain.vectors), encoded

    def _weigh(
        self, term: str, place: int | None, cosines: Floats, likeness: Floats, encoded: Floats
    ) -> Evidence:
        parents = self.taxonomy.parents
        visible = np.ones(len(cosines), dtype=np.float32)
        if place is not None:
            visible[[place, *self._below(place)]] = 0
        has_vector = bool(cosines.any())
        cosines, likeness = cosines * visible, likeness * visible
        near, alike = _top(cosines), _top(likeness)
        same_head = [other for other in self._by_head.get(head(term), ()) if visible[other]]
        votes = [
            self._votes(near, np.exp(cosines[near] / 0.1)),
            self._votes(near, 1 / np.arange(1, len(near) + 1) ** 2),
            self._votes(alike, likeness[alike] ** 3, total=0.2),
            self._votes(same_head, np.ones(len(same_head)), total=1),
        ]
        votes.insert(2, self._votes(list(votes[0]), np.array(list(votes[0].values()))))

        words = term.split()
        spans = [" ".join(words[i:j]) for j in range(len(words) + 1) for i in range(j)]
        parts = spans + [term[i:] for i in range(1, len(term) - 3)]
        found = {other for part in parts for other in self._by_spelling.get(part, ())}
        found.update(near, alike, *votes)
        if len(cosines) <= _ALL_COMPETE:
            found.update(range(len(cosines)))
        present = parents[place] if place is not None else []
        candidates = np.array(sorted({*(c for c in found if visible[c]), *present}), dtype=int)

        children = self._children[candidates]
        counts = children @ visible
        floor = float(cosines[near[-1]]) if near else 0.0
        nearest_child: dict[int, float] = {}
        for neighbour in reversed(near):
            nearest_child |= dict.fromkeys(parents[neighbour], cosines[neighbour] - floor)
        names = [self._terms[candidate] for candidate in candidates]
        headed = np.array([is_headed_by(term, name) for name in names], dtype=int)
        # Of "bird" and "sea bird", only the longer is the parent of "small sea bird".
        lengths = headed * [len(name) for name in names]
        is_head = (lengths > 0) & (lengths == lengths.max(initial=0))
        numbers = candidates.tolist()
        own = cosines[candidates]
        signals = [
            *(np.sqrt([tally.get(number, 0.0) for number in numbers]) for tally in votes),
            own,
            (own - floor).clip(min=0),
            [nearest_child.get(number, 0.0) for number in numbers],
            (children @ cosines + own) / (counts + 1),
            likeness[candidates],
            is_head,
            [term != name and term.endswith(name) for name in names],
            [sum(word in words for word in name.split()) / len(name.split()) for name in names],
            [term in name for name in names],
            (counts > 0) | is_head,
            np.log1p(np.where(is_head, counts.clip(min=_USUAL_CHILDREN), counts)),
            self._log_odds(encoded, candidates, headed),
        ]
        neighbours = list(dict.fromkeys([*near, *(n for n in alike if likeness[n] > 0.3)]))
        nearest = float(cosines.max()) if has_vector else np.nan
        return Evidence(candidates, np.column_stack(signals), neighbours, nearest)

    def _below(self, term: int) -> Collection[int]:
        """Its descendants; only its children if a loop puts its ancestors among those."""
        below = self.taxonomy.descendants(term)
        return self.taxonomy.children[term] if term in below else below

    def _votes(self, voters: Sequence[int], weights: Floats, total: float = 0) -> dict[int, float]:
        """Each voter's share goes to all its parents. `total` is the weight of abstaining."""
        tally: dict[int, float] = defaultdict(float)
        for voter, share in zip(voters, (weights / (weights.sum() + total)).tolist(), strict=True):
            for parent in self.taxonomy.parents[voter]:
                tally[parent] += share
        return tally

    def _log_odds(self, encoded: Floats, candidates: Ints, headed: Ints) -> Floats:
        above = self._encoded[candidates]
        scores = self.model.model_.scorer.compare(
            np.broadcast_to(encoded, above.shape), above, headed
        )
        # With no vector there is no evidence, and most candidates are wrong.
        return np.nan_to_num(self.model.log_odds(scores.detection), nan=-1).clip(-6, 2)


def _top(similarities: Floats) -> list[int]:
    """The positions of the highest few that are above zero, best first."""
    some = np.flatnonzero(similarities > 0)
    if len(some) > _VOTERS:
        values = similarities[some]
        some = some[values >= np.partition(values, -_VOTERS)[-_VOTERS]]
    return list(some[np.argsort(-similarities[some], kind="stable")][:_VOTERS].tolist())
