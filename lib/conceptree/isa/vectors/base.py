"""What all input vectors can do, and the plainest kind: a table of words."""

import hashlib
import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from conceptree.errors import InputError
from conceptree.text.terms import head_position

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]

_JOINS = re.compile(r"['’]s\b|[-‐–/,;:.&+()\[\]'’\"!?]+")


class TermVectors(NamedTuple):
    """One row for each term."""

    vectors: Floats
    known: Mask
    """Every word of the term has an entry of its own."""

    @property
    def found(self) -> Mask:
        """The term has a vector, if only from subwords or from some of its words."""
        return np.asarray(self.vectors.any(axis=1))


class Vectors(ABC):
    """A source of vectors for terms."""

    name: str | None = None
    """What `open_vectors` finds them by. Vectors with no name are saved inside the model."""
    dim: int

    @property
    @abstractmethod
    def fingerprint(self) -> str:
        """A digest that tells these vectors from others, wherever their file has moved."""

    def match(self, fingerprints: Collection[str]) -> bool:
        """Whether these are the vectors that have one of those fingerprints."""
        return self.fingerprint in fingerprints

    @abstractmethod
    def embed(self, terms: Sequence[str], *, head_weight: float = 0.0) -> TermVectors:
        """Embed normalised terms; a term of which nothing is known gets zeros.

        A phrase is the mean of its words, moved towards its head word by `head_weight`.
        """

    def embed_many(self, terms: Sequence[str]) -> Floats:
        """Vectors that point as those of `embed` do, or nearly so if that is much quicker."""
        return self.embed(terms).vectors

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        # scikit-learn's clone copies parameters; vectors are large and never change.
        return self

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name or 'in memory'}, dim={self.dim})"


class WordVectors(Vectors):
    """Vectors of single words, from which those of phrases are composed."""

    @abstractmethod
    def entry(self, word: str) -> Floats | None:
        """The vector of exactly this spelling, if it is listed."""

    def guess(self, word: str) -> Floats | None:
        """A vector for a word that is not listed, if these vectors can make one."""
        return None

    def embed(self, terms: Sequence[str], *, head_weight: float = 0.0) -> TermVectors:
        vectors = np.zeros((len(terms), self.dim), dtype=np.float32)
        known = np.zeros(len(terms), dtype=bool)
        seen = self._seen
        for row, term in enumerate(terms):
            words = [word for word in term.split() if any(map(str.isalnum, word))] or term.split()
            for word in words:
                if word not in seen:
                    seen[word] = self._word(word)
            parts = [part for word in words if (part := seen[word][0]) is not None]
            if not parts:
                continue
            known[row] = all(seen[word][1] for word in words)
            if len(parts) == 1:
                vectors[row] = parts[0]
                continue
            vectors[row] = sum(parts) / len(parts)
            head = seen[words[head_position(words)]][0]
            if head_weight and head is not None:
                vectors[row] += head_weight * (head - vectors[row])
        return TermVectors(vectors, known)

    @cached_property
    def _seen(self) -> dict[str, tuple[Floats | None, bool]]:
        return {}

    def _listed(self, word: str) -> Floats | None:
        for spelling in (word, word.title(), word.upper()):
            if (vector := self.entry(spelling)) is not None and vector.any():
                return vector
        return None

    def _word(self, word: str) -> tuple[Floats | None, bool]:
        """The word's vector, and whether it is more than a guess."""
        if (vector := self._listed(word)) is not None:
            return vector, True
        pieces = [piece for piece in _JOINS.split(word) if piece]
        if pieces and pieces != [word]:
            found = [self._word(piece) for piece in pieces]
            parts = [part for part, _ in found if part is not None]
            return (np.mean(parts, axis=0) if parts else None), all(sure for _, sure in found)
        return self.guess(word), False


class WordTable(WordVectors):
    """Words and a matrix with a row for each.

    >>> WordTable(["swan", "bird"], [[1, 0], [1, 1]]).embed(["swan bird"]).vectors
    array([[1. , 0.5]], dtype=float32)
    """

    def __init__(self, words: Sequence[str], matrix: ArrayLike, name: str | None = None) -> None:
        self.words = list(words)
        self.matrix = np.asarray(matrix, dtype=np.float32)
        self.name = name
        where = name or "vectors"
        if self.matrix.ndim != 2 or len(self.matrix) != len(self.words) or not self.matrix.size:
            raise InputError(
                f"{where}: {len(self.words)} words need as many rows of numbers, "
                f"but the matrix has the shape {self.matrix.shape}."
            )
        if len(bad := np.flatnonzero(~np.isfinite(self.matrix).all(axis=1))):
            raise InputError(f'{where}: the vector of "{self.words[bad[0]]}" is not finite.')
        self.dim = self.matrix.shape[1]

    @cached_property
    def _rows(self) -> dict[str, int]:
        rows: dict[str, int] = {}
        # Exact spellings go in first, so that "Turkey" never hides "turkey".
        for spell in (str, str.lower):
            for row, word in enumerate(self.words):
                rows.setdefault(spell(word), row)
        return rows

    @cached_property
    def fingerprint(self) -> str:
        return digest_of_rows(self.matrix)

    def entry(self, word: str) -> Floats | None:
        row = self._rows.get(word)
        return None if row is None else self.matrix[row]


def digest_of_rows(matrix: NDArray[Any]) -> str:
    """A digest of a matrix's shape and of about a thousand rows spread through it."""
    sample = np.ascontiguousarray(matrix[:: max(1, len(matrix) // 1000)])
    return hashlib.sha256(repr(matrix.shape).encode() + sample.tobytes()).hexdigest()[:16]
