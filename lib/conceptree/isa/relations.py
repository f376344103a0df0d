"""What a model learns from: numbered terms, and the pairs of them that are true."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from conceptree.errors import InputWarning
from conceptree.isa.taxonomy import Taxonomy
from conceptree.isa.vectors.base import Ints, Mask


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
        taxonomy = Taxonomy(pairs)
        above = [taxonomy.ancestors(term) for term in range(len(taxonomy.terms))]
        looped = [(child, parent) for child, parent in taxonomy.links if child in above[parent]]
        if looped:
            warnings.warn(
                f"Left out {len(looped)} link(s) in loops, such as "
                f"{taxonomy.describe(taxonomy.loop(*looped[0]))}.",
                InputWarning,
                stacklevel=2,
            )
            links = zip(taxonomy, taxonomy.links, strict=True)
            return cls.from_pairs(pair for pair, link in links if link[0] not in above[link[1]])
        closure = ((term, ancestor) for term, found in enumerate(above) for ancestor in found)
        return cls(
            terms=list(taxonomy.index),
            hypernyms=distinct_pairs(closure),
            synonyms=distinct_pairs([]),
            links=distinct_pairs(taxonomy.links),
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
