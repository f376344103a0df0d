"""Positive pointwise mutual information of entities and words."""

import numpy as np
from scipy import sparse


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
    return unit_rows(ppmi)


def unit_rows(weights: sparse.csr_array) -> sparse.csr_array:
    """Scale the rows to length 1, in place."""
    lengths = np.sqrt(weights.power(2) @ np.ones(weights.shape[1], dtype=weights.dtype))
    weights.data /= np.repeat(lengths, np.diff(weights.indptr))
    return weights


def unit_vectors(vectors: np.ndarray) -> np.ndarray:
    """Return dense rows of length 1. A row of zeros stays one."""
    return vectors / np.sqrt(np.einsum("ij,ij->i", vectors, vectors)).clip(1e-12)[:, None]
