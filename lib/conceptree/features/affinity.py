"""Affinity propagation (Frey and Dueck 2007): scikit-learn's, retried until it converges."""

import warnings

import numpy as np
from sklearn import cluster

from conceptree.errors import ConvergenceError, InputError

MAX_POINTS = 10_000
DAMPINGS = (0.5, 0.6, 0.7, 0.8, 0.9, 0.95)
MAX_ITERATIONS = 200
STEADY_ITERATIONS = 15


def affinity_propagation(points: np.ndarray, *, preference: float = 1.0) -> np.ndarray:
    """Label each point with its cluster, the clusters numbered by their first point.

    Similarity is the negative squared distance, and `preference` a multiple of its median: a
    larger one gives fewer clusters. Of two equally good exemplars the earlier wins.
    """
    if len(points) > MAX_POINTS:
        raise InputError(
            f"Clustering {len(points):,} words would take {50 * len(points) ** 2 / 1e9:.0f} GB. "
            f"The limit is {MAX_POINTS:,}."
        )
    # Copies of a point make the messages oscillate, so they become one point with more weight.
    _, first, copy_of = np.unique(points, axis=0, return_index=True, return_inverse=True)
    first, copy_of = np.sort(first), np.argsort(np.argsort(first))[copy_of]
    n = len(first)
    if n < 2:
        return np.zeros(len(points), dtype=np.intp)
    similarity = _similarity(points[first])
    median = np.median(similarity if n == len(points) else similarity[np.ix_(copy_of, copy_of)])
    similarity *= np.bincount(copy_of).astype(np.float32)[:, None]

    rng = np.random.default_rng(0)
    for retry, damping in enumerate(DAMPINGS):
        # A few rival exemplars can take turns at any damping. Unequal preferences settle that.
        uneven = 1e-3 * np.arange(n) / n + 0.01 * retry * rng.uniform(-1, 1, n)
        np.fill_diagonal(similarity, preference * median * (1 + uneven))
        if (labels := _propagate(similarity, damping)) is not None:
            break
    else:
        raise ConvergenceError(
            f"Affinity propagation did not converge on {n} words, even at damping {DAMPINGS[-1]}. "
            "Try another preference."
        )
    labels = labels[copy_of]
    return np.argsort(np.argsort(np.unique(labels, return_index=True)[1]))[labels]


def _similarity(points: np.ndarray) -> np.ndarray:
    """Computed in float64 and exactly symmetric, so that rounding breaks no tie."""
    points = np.ascontiguousarray(points, dtype=np.float64)
    products = points @ points.T
    squares = products.diagonal().copy()
    products *= 2
    products -= squares[:, None]
    products -= squares
    similarity = np.minimum(products, 0, dtype=np.float32)
    return np.minimum(similarity, similarity.T)


def _propagate(similarity: np.ndarray, damping: float) -> np.ndarray | None:
    """Return each point's cluster, or None if the exemplars did not settle."""
    patience = 0.5 / (1 - damping)
    most = round(MAX_ITERATIONS * patience)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        _, labels, iterations = cluster.affinity_propagation(
            similarity.astype(np.float64),  # It adds noise in the last digit.
            copy=False,
            preference=similarity.diagonal().copy(),
            damping=damping,
            max_iter=most,
            convergence_iter=round(STEADY_ITERATIONS * patience),
            return_n_iter=True,
            random_state=0,
        )
    return labels if iterations < most else None
