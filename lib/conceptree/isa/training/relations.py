"""What a model learns from: numbered terms, and the pairs of them that are true."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy import sparse

from conceptree.errors import InputError
from conceptree.isa.scoring.lookup import COMMON_SENSE
from conceptree.isa.vectors.base import Ints, Mask
from conceptree.taxonomies.graph import Taxonomy
from conceptree.taxonomies.reading import as_taxonomy

MOST_PAIRS = 5_000_000


def adjacency(pairs: Ints, rows: int, columns: int) -> sparse.csr_array:
    """Pairs of numbers as a Boolean matrix."""
    return sparse.csr_array((np.ones(len(pairs), bool), tuple(pairs.T)), shape=(rows, columns))


def distinct_pairs(pairs: Iterable[tuple[int, int]] | Ints) -> Ints:
    """Sort pairs into an array of two columns, with no repeats and no term with itself."""
    array = np.asarray(pairs if isinstance(pairs, np.ndarray) else list(pairs), dtype=np.int64)
    left, right = array.reshape(-1, 2).T
    keys = np.unique(_keys(left, right)[left != right])
    return np.column_stack([keys >> 32, keys & 0xFFFFFFFF])


@dataclass(frozen=True, eq=False)
class Relations:
    """Pairs of terms, as rows of two positions in `terms`.

    Attributes:
        terms: Normalised terms.
        hypernyms: (hyponym, hypernym) at any distance: the paper's B_L.
        synonyms: The paper's B_A.
        links: The pairs among `hypernyms` that are child and parent.
    """

    terms: list[str]
    hypernyms: Ints
    synonyms: Ints
    links: Ints

    @classmethod
    def from_pairs(cls, pairs: Any) -> Self:
        """Take (hyponym, hypernym) pairs and all that follows from them. Loops are left out."""
        return cls.of(as_taxonomy(pairs).without_loops())

    @classmethod
    def of(cls, taxonomy: Taxonomy, least: float = COMMON_SENSE) -> Self:
        """The pairs of terms that follow from the links, through senses of `least` weight."""
        term, concept = taxonomy.senses[taxonomy.weights >= least].T
        size = len(taxonomy.labels)
        names = adjacency(np.column_stack([term, concept]), len(taxonomy.terms), size)
        links = adjacency(taxonomy.links, size, size)
        closure = newest = links
        while (newest := (newest @ links) > closure).nnz:
            if (closure := closure + newest).nnz > MOST_PAIRS:
                raise InputError(
                    f"These links imply over {MOST_PAIRS:,} pairs, the most that training takes. "
                    "Look for a long chain of links, which a taxonomy seldom has."
                )

        def pairs(between: Any) -> Ints:
            return distinct_pairs(np.column_stack(between.nonzero()))

        synonyms = pairs(names @ names.T)
        return cls(
            terms=taxonomy.terms,
            hypernyms=pairs(names @ closure @ names.T),
            synonyms=synonyms[synonyms[:, 0] < synonyms[:, 1]],
            links=pairs(names @ links @ names.T),
        )

    def without(self, dropped: Mask) -> Self:
        """Drop every pair that holds a marked term. The terms keep their numbers."""

        def rest(pairs: Ints) -> Ints:
            return pairs[~(dropped[pairs[:, 0]] | dropped[pairs[:, 1]])]

        return replace(
            self,
            hypernyms=rest(self.hypernyms),
            synonyms=rest(self.synonyms),
            links=rest(self.links),
        )

    def used(self) -> Ints:
        """The terms that are in some pair."""
        pairs = np.concatenate([self.hypernyms, self.synonyms])
        return np.flatnonzero(np.bincount(pairs.ravel(), minlength=len(self.terms)))

    def entails(self, left: Ints, right: Ints) -> Mask:
        """Whether each left term is the right one, its synonym or its hyponym."""
        keys = _keys(left, right)
        nearest = np.searchsorted(self._true, keys).clip(max=len(self._true) - 1)
        return np.asarray((self._true[nearest] == keys) | (left == right))

    @cached_property
    def _true(self) -> Ints:
        pairs = np.concatenate([self.hypernyms, self.synonyms, self.synonyms[:, ::-1]])
        return np.sort(_keys(*pairs.T))


def _keys(left: Ints, right: Ints) -> Ints:
    return left.astype(np.int64) << 32 | right
