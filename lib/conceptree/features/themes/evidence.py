"""The passages that themes are found in."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
import regex
from scipy import sparse

from conceptree.features.reader import Passages, Reader

MAX_PASSAGES = 20_000
"""Of more distinct passages, so many are drawn at random to learn from. All are tagged."""
_NO_LETTER = regex.compile(r"[^\p{L}\p{M}\p{Extended_Pictographic}]+")


@dataclass(frozen=True)
class Evidence:
    """The distinct passages that themes are found in. `texts` is None for rows of word counts.

    A passage that is the whole text of n rows has the weight √n. One that many longer texts
    repeat, such as a publisher's notice, counts once.
    """

    vectors: np.ndarray
    weights: np.ndarray
    counts: sparse.csr_array
    texts: list[str] | None

    @classmethod
    def of(
        cls, reader: Reader, cut: Passages, counts: Any, parts: np.ndarray, seed: int | None
    ) -> "Evidence":
        """Gather it from passages, their counts and their own vectors."""
        first, weights = distinct(cut, seed)
        is_first = np.isin(np.arange(len(cut.texts)), first)
        vectors = reader.joined(cut._replace(said=is_first), counts, parts).vectors[first]
        placed = vectors.any(axis=1)
        first = first[placed]
        return cls(vectors[placed], weights[placed], counts[first], [cut.texts[n] for n in first])


def distinct(cut: Passages, seed: int | None) -> tuple[np.ndarray, np.ndarray]:
    """Return the first passage of each kind, case and numbers aside, and its weight."""
    said = np.flatnonzero(cut.said).tolist()
    keys = {place: _NO_LETTER.sub(" ", cut.texts[place]).strip().casefold() for place in said}
    alone = Counter(keys.get(start) for start in cut.starts[:-1][np.diff(cut.starts) == 1].tolist())
    first = np.array(sorted({keys[place]: place for place in reversed(said)}.values()), dtype=int)
    first = np.sort(np.random.default_rng(seed).permutation(first)[:MAX_PASSAGES])
    return first, np.sqrt([max(alone[keys[place]], 1) for place in first.tolist()])
