"""Texts as rows of length 1. A space learns what is usual from the first texts that it is given."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from conceptree.isa.vectors.base import Floats, Ints, Mask

Space = Callable[[Sequence[str]], Any]
_BITS = 20
_CENTRE_PULL = 20
"""As if so many more texts lay at the origin: the mean of a few is not what they all share."""


class Meanings:
    """Vectors, less their mean. Whitening also shrinks the directions in which they vary most."""

    def __init__(self, embed: Callable[[Sequence[str]], Floats], whiten: bool = False) -> None:
        self._embed, self._whiten = embed, whiten
        self._centre = self._whitening = np.zeros(0)

    def __call__(self, texts: Sequence[str]) -> Floats:
        vectors = self._embed(texts).astype(np.float32, copy=False)
        found = _to_unit(vectors)
        if not len(self._centre):
            self._centre = vectors.sum(axis=0) / (len(vectors) + _CENTRE_PULL)
        vectors -= self._centre
        vectors[~found] = 0
        if self._whiten:
            if not len(self._whitening):
                spread, axes = np.linalg.eigh(vectors.T @ vectors)
                self._whitening = axes / np.sqrt(spread + spread.mean() + 1)
            vectors = np.asarray(vectors @ self._whitening)
        _to_unit(vectors)
        return vectors


def _to_unit(vectors: Floats) -> Mask:
    """Scale rows in place, as WordNet's are many; tell which have a length."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    vectors /= lengths.clip(min=1e-12)[:, None]
    return np.asarray(lengths > 0)


class Bags:
    """TF-IDF. scikit-learn's takes ten seconds over WordNet's letters, and one to import."""

    def __init__(self, split: Callable[[Sequence[str]], tuple[Ints, Ints]]) -> None:
        self._split, self._rarity = split, np.zeros(0)

    @classmethod
    def of(cls, split: Callable[[str], Iterable[Hashable]]) -> "Bags":
        """Bags of whatever `split` finds in a text."""
        index: dict[Hashable, int] = {}

        def numbered(texts: Sequence[str]) -> tuple[Ints, Ints]:
            listed = [dict.fromkeys(split(text)) for text in texts]
            items = [index.setdefault(item, len(index)) for own in listed for item in own]
            rows = np.arange(len(texts)).repeat(list(map(len, listed)))
            return rows, np.array(items, dtype=int) % (1 << _BITS)

        return cls(numbered)

    def __call__(self, texts: Sequence[str]) -> sparse.csr_array:
        rows, items = self._split(texts)
        if not len(self._rarity):
            shares = (np.bincount(items, minlength=1 << _BITS) + 1) / (len(texts) + 1)
            self._rarity = 1 - np.log(shares.clip(max=1), dtype=np.float32)
        values, sizes = self._rarity[items], np.bincount(rows, minlength=len(texts))
        values /= np.sqrt(np.bincount(rows, values**2))[rows]
        starts = np.append(0, np.cumsum(sizes))
        return sparse.csr_array((values, items, starts), shape=(len(texts), 1 << _BITS))


def letter_grams(texts: Sequence[str]) -> tuple[Ints, Ints]:
    """For each run of three or five letters: its text's number, and its hash."""
    joined = "".join(f" {text} \0" for text in texts) + "\0" * 4
    letters = np.frombuffer(joined.encode("utf-32-le", "replace"), np.uint32)
    rows = np.arange(len(texts), dtype=np.int32).repeat([len(text) + 3 for text in texts])
    hashes, whole, found = np.zeros(len(rows), np.uint32), np.ones(len(rows), bool), []
    for offset in range(5):
        letter = letters[offset : offset + len(rows)]
        hashes, whole = (hashes + letter) * np.uint32(2654435761), whole & (letter > 0)
        if offset in (2, 4):
            found.append(np.where(whole, (hashes >> 32 - _BITS).astype(np.int32), -1))
    grams = np.column_stack(found).ravel()
    return rows.repeat(2)[grams >= 0], grams[grams >= 0]
