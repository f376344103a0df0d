"""Many balanced logistic regressions on one embedding, solved a block at a time.

Each has the objective of scikit-learn's `LogisticRegression(C=1, class_weight="balanced")`. They
share the design matrix, so one step of L-BFGS for a whole block is two matrix products.
"""

from typing import NamedTuple

import numpy as np
from joblib import Parallel, delayed
from scipy import sparse

from conceptree.errors import ConvergenceError
from conceptree.features.lbfgs import Descent, dot
from conceptree.features.logistic import Objective
from conceptree.progress import track

BLOCK_CELLS = 2**22
"""Entities times targets in a block: the size of the only dense matrix of that shape."""
DEVICE_BLOCK_CELLS = 2**26
TOLERANCE = 1e-3
"""A target has converged when its whitened gradient is this share of its gradient at zero."""
MAX_STEPS = 1000
_PULL_SHARE = 0.03


class Classifiers(NamedTuple):
    """A row of weights, an intercept and Cohen's kappa on the training rows, for each target."""

    weights: np.ndarray
    intercepts: np.ndarray
    kappas: np.ndarray


def fit_classifiers(
    embedding: np.ndarray,
    targets: sparse.sparray,
    *,
    n_jobs: int | None = None,
    device: str = "cpu",
) -> Classifiers:
    """Fit one classifier for each column of `targets`, whose stored entries are the positives.

    Every column needs both positives and negatives.
    """
    n, dimensions = embedding.shape
    rows = sparse.csr_array(targets.T)
    rows.data = np.ones(rows.nnz, dtype=np.float32)
    sizes = np.diff(rows.indptr)
    if ((sizes == 0) | (sizes == n)).any():
        raise ValueError("Every target needs both positives and negatives.")
    if not len(sizes):
        return Classifiers(np.empty((0, dimensions)), np.empty(0), np.empty(0))

    # Whiten by the Hessian that every target would have at zero if its classes were alike.
    mean = embedding.mean(axis=0, dtype=np.float64)
    centred = embedding - mean
    variances, axes = np.linalg.eigh(centred.T @ centred)
    scales = 1 / np.sqrt(1 + np.maximum(variances, 0) / 4)
    basis, unit = axes * scales, 2 / np.sqrt(n)
    design = np.column_stack([centred @ basis, np.full(n, unit)]).astype(np.float32)
    penalty = np.append(scales**2, 0).astype(np.float32)

    width = max(16, (BLOCK_CELLS if device == "cpu" else DEVICE_BLOCK_CELLS) // n)
    starts = range(0, len(sizes), width)
    blocks = Parallel(n_jobs, prefer="threads", return_as="generator")(
        delayed(_solve)(design, penalty, rows[start : start + width], device) for start in starts
    )
    solutions, kappas = zip(*track(blocks, "Fitting word classifiers", len(starts)), strict=True)
    solution = np.concatenate(solutions).astype(np.float64)
    weights = solution[:, :-1] @ basis.T
    return Classifiers(weights, solution[:, -1] * unit - weights @ mean, np.concatenate(kappas))


def kappa(hits: np.ndarray, predicted: np.ndarray, actual: np.ndarray, n: int) -> np.ndarray:
    """Cohen's kappa from the numbers of true, predicted and actual positives among `n`."""
    chance = predicted / n * actual
    return (hits - chance) / ((predicted + actual) / 2 - chance)


def _solve(
    design: np.ndarray, penalty: np.ndarray, targets: sparse.csr_array, device: str
) -> tuple[np.ndarray, np.ndarray]:
    """Return a block's solutions and kappas. A target leaves the block when it has converged."""
    n, objective = len(design), Objective(design, penalty, targets, device)
    at_zero = objective.gradient_at_zero()
    # The floor is float32's noise, for a target that the embedding knows nothing about.
    goal = np.maximum(TOLERANCE**2 * dot(at_zero, at_zero), 1e-12 * n)
    descent = Descent(at_zero, middle=at_zero / -np.float32(np.sqrt(n)))
    solution = np.zeros_like(at_zero)
    for step in range(MAX_STEPS):
        bound = goal[descent.active]
        if step < MAX_STEPS // 2:
            bound = _tightened(bound, penalty * descent.x, n)
        done = (dot(descent.gradient, descent.gradient) <= bound)[:, 0]
        solution[descent.active[done]] = descent.x[done]
        if done.all():
            return solution, kappa(*objective.predictions(solution), objective.sizes, n)
        if done.any():
            descent.keep(~done)
        descent.step(objective.gradient)
    raise ConvergenceError(
        f"{len(descent.active)} word classifiers did not converge in {MAX_STEPS} steps."
    )


def _tightened(goal: np.ndarray, pull: np.ndarray, n: int) -> np.ndarray:
    """Ask for a gradient that is also small beside the penalty's `pull`, as far as float32 allows.

    In a large embedding many words are separable. Their loss is flat long before the weak penalty
    has decided their direction.
    """
    return np.clip(_PULL_SHARE**2 * dot(pull, pull), np.maximum(1e-4 * goal, 1e-12 * n), goal)
