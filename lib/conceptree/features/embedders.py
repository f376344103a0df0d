"""Embeddings of word counts. All their fitted attributes are arrays, so that they can be saved."""

from typing import Self

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.linalg import eigsh
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.preprocessing import normalize
from sklearn.utils import check_random_state, gen_batches
from sklearn.utils.extmath import randomized_svd

from conceptree.progress import track


def word_shares(counts: sparse.csr_array) -> np.ndarray:
    """Return each word's share of all occurrences; an absent word counts as one occurrence."""
    totals = counts.T @ np.ones(counts.shape[0])
    return np.where(totals > 0, totals, 1) / totals.sum()


def unit_ppmi(counts: sparse.csr_array, shares: np.ndarray) -> sparse.csr_array:
    """Return unit rows of max(0, log(p(word | entity) / p(word)))."""
    ppmi = sparse.csr_array(counts, dtype=np.float64, copy=True)
    lengths = np.repeat(ppmi.sum(axis=1), np.diff(ppmi.indptr))
    ppmi.data = np.maximum(np.log(ppmi.data / (lengths * shares[ppmi.indices])), 0)
    ppmi.eliminate_zeros()
    return sparse.csr_array(normalize(ppmi, copy=False))


class MDS(TransformerMixin, BaseEstimator):
    """Classical scaling of the angles between PPMI vectors, as in Derrac and Schockaert (2015).

    Up to `max_landmarks` entities the result is exact. Beyond that, so many are drawn at random and
    scaled, and the others are placed by their distances to those, as new entities always are.
    """

    def __init__(
        self, n_components: int = 100, *, max_landmarks: int = 6000, random_state: int | None = 0
    ) -> None:
        self.n_components = n_components
        self.max_landmarks = max_landmarks
        self.random_state = random_state

    def fit(self, X: sparse.csr_array, y: None = None) -> Self:
        """Scale the landmarks."""
        self.fit_transform(X)
        return self

    def fit_transform(self, X: sparse.csr_array, y: None = None) -> np.ndarray:
        """Scale the landmarks, and place every row."""
        drawn = check_random_state(self.random_state).permutation(X.shape[0])
        chosen = X[np.sort(drawn[: self.max_landmarks])]
        self.shares_ = word_shares(X)
        self.landmarks_ = sparse.csr_array(unit_ppmi(chosen, self.shares_).T)
        n = chosen.shape[0]
        inner = np.empty((n, n))
        for rows in track(list(gen_batches(n, 500)), "Measuring angles"):
            inner[rows] = self._squared_angles(chosen[rows])
        self.mean_ = inner.mean(axis=0)
        inner -= self.mean_
        inner -= (self.mean_ - self.mean_.mean())[:, None]
        inner *= -0.5
        values, vectors = _leading_eigenpairs(inner, min(self.n_components, n - 1))
        self.projection_ = vectors / np.sqrt(values)
        return vectors * np.sqrt(values) if n == X.shape[0] else self.transform(X)

    def transform(self, X: sparse.csr_array) -> np.ndarray:
        """Place rows by their distances to the landmarks (Gower's formula)."""
        blocks = track(list(gen_batches(X.shape[0], 500)), "Placing entities")
        placed = [
            (self.mean_ - self._squared_angles(X[rows])) @ self.projection_ for rows in blocks
        ]
        return np.concatenate(placed) / 2

    def _squared_angles(self, counts: sparse.csr_array) -> np.ndarray:
        cosines = (unit_ppmi(counts, self.shares_) @ self.landmarks_).toarray()
        return (2 / np.pi * np.arccos(np.clip(cosines, 0, 1))) ** 2


class LSA(TransformerMixin, BaseEstimator):
    """A truncated SVD of unit-length PPMI vectors. Its cost grows linearly with the corpus."""

    def __init__(self, n_components: int = 100, *, random_state: int | None = 0) -> None:
        self.n_components = n_components
        self.random_state = random_state

    def fit(self, X: sparse.csr_array, y: None = None) -> Self:
        """Find the leading axes."""
        self.shares_ = word_shares(X)
        ppmi = unit_ppmi(X, self.shares_).astype(np.float32)
        rank = min(self.n_components, *X.shape)
        _, values, axes = randomized_svd(ppmi, rank, n_iter=4, random_state=self.random_state)
        self.projection_ = np.ascontiguousarray(axes[values > 1e-4 * values[0]].T)
        return self

    def transform(self, X: sparse.csr_array) -> np.ndarray:
        """Project rows on the axes."""
        blocks = (unit_ppmi(X[rows], self.shares_) for rows in gen_batches(X.shape[0], 50_000))
        return np.concatenate([block.astype(np.float32) @ self.projection_ for block in blocks])


EMBEDDERS: dict[str, type[MDS] | type[LSA]] = {"mds": MDS, "lsa": LSA}


def _leading_eigenpairs(matrix: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Return up to `k` positive eigenvalues, largest first, with eigenvectors of a fixed sign."""
    n = len(matrix)
    if n < 10 * k:
        values, vectors = linalg.eigh(matrix, subset_by_index=(n - k, n - 1))
    else:
        # The symmetric product reads half of the matrix, and reading it is all of the cost.
        operator = sparse.linalg.LinearOperator(
            (n, n), lambda v: linalg.blas.dsymv(1.0, matrix.T, v), dtype=np.float64
        )
        start = np.random.default_rng(0).normal(size=n)
        values, vectors = eigsh(operator, k, which="LA", v0=start, tol=1e-9)
    order = np.argsort(-values)[: np.count_nonzero(values > 1e-9)]
    vectors = vectors[:, order]
    signs = np.sign(vectors[np.abs(vectors).argmax(axis=0), np.arange(len(order))])
    return values[order], vectors * signs
