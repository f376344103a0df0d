"""Many balanced logistic regressions on one embedding, solved a block at a time.

Each has the objective of scikit-learn's `LogisticRegression(C=1, class_weight="balanced")`. They
share the design matrix, so one step of L-BFGS for a whole block is two matrix products.
"""

from typing import NamedTuple

import numpy as np
from joblib import Parallel, delayed
from scipy import sparse

from conceptree.errors import ConvergenceError
from conceptree.progress import track

BLOCK_CELLS = 2**20
"""Entities times targets in a block: the size of the only dense matrix of that shape."""
TOLERANCE = 1e-3
"""A target has converged when its whitened gradient is this share of its gradient at zero."""
MAX_STEPS = 1000
_MEMORY = 5


class Classifiers(NamedTuple):
    """A row of weights, an intercept and Cohen's kappa on the training rows, for each target."""

    weights: np.ndarray
    intercepts: np.ndarray
    kappas: np.ndarray


def fit_classifiers(
    embedding: np.ndarray, targets: sparse.sparray, *, n_jobs: int | None = None
) -> Classifiers:
    """Fit one classifier for each column of `targets`, whose stored entries are the positives.

    Every column needs both positives and negatives.
    """
    n, dimensions = embedding.shape
    rows = sparse.csr_array(targets.T)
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

    width = max(16, BLOCK_CELLS // n)
    starts = range(0, len(sizes), width)
    blocks = Parallel(n_jobs, prefer="threads", return_as="generator")(
        delayed(_solve)(design, penalty, rows[start : start + width]) for start in starts
    )
    solutions, kappas = zip(*track(blocks, "Fitting word classifiers", len(starts)), strict=True)
    solution = np.concatenate(solutions).astype(np.float64)
    weights = solution[:, :-1] @ basis.T
    return Classifiers(weights, solution[:, -1] * unit - weights @ mean, np.concatenate(kappas))


def kappa(hits: np.ndarray, predicted: np.ndarray, actual: np.ndarray, n: int) -> np.ndarray:
    """Cohen's kappa from the numbers of true, predicted and actual positives among `n`."""
    chance = predicted / n * actual
    return (hits - chance) / ((predicted + actual) / 2 - chance)


class _Objective:
    """The gradients of a block's targets."""

    def __init__(self, design: np.ndarray, penalty: np.ndarray, targets: sparse.csr_array) -> None:
        n = len(design)
        self.design, self.penalty, self.targets = design, penalty, targets
        self.sizes = np.diff(targets.indptr).astype(np.int64)
        self.owners = np.repeat(np.arange(len(self.sizes)), self.sizes)
        self.cells = self.owners * n + targets.indices
        self.odds = ((n - self.sizes) / self.sizes).astype(np.float32)[self.owners]
        self.half_weight = (n / (n - self.sizes) / 4).astype(np.float32)[:, None]
        self.total = design.sum(axis=0, dtype=np.float64).astype(np.float32)

    def only(self, kept: np.ndarray) -> "_Objective":
        return _Objective(self.design, self.penalty, self.targets[kept])

    def gradient(self, x: np.ndarray) -> np.ndarray:
        # With t = tanh(z / 2), a negative's residual is (t + 1) / 2 and a positive's (t - 1) / 2.
        # So one pass serves the dense matrix, and only the few positives are then corrected.
        t = (x / 2) @ self.design.T
        cells = np.tanh(t, out=t).reshape(-1)
        cells[self.cells] = self.odds * (cells[self.cells] - 1) - 1
        return self.half_weight * (t @ self.design + self.total) + self.penalty * x

    def gradient_at_zero(self) -> np.ndarray:
        weighted = sparse.csr_array(
            (self.odds + 1, self.targets.indices, self.targets.indptr), shape=self.targets.shape
        )
        return self.half_weight * (self.total - weighted @ self.design)

    def kappas(self, x: np.ndarray) -> np.ndarray:
        predicted = x @ self.design.T > 0
        hits = np.add.reduceat(predicted.ravel()[self.cells], self.targets.indptr[:-1], dtype=int)
        return kappa(
            hits,
            np.bitwise_count(np.packbits(predicted, axis=1)).sum(axis=1, dtype=int),
            self.sizes,
            len(self.design),
        )


def _solve(
    design: np.ndarray, penalty: np.ndarray, targets: sparse.csr_array
) -> tuple[np.ndarray, np.ndarray]:
    """L-BFGS for every target of a block in step. A target leaves when it has converged."""
    objective = whole = _Objective(design, penalty, targets)
    gradient = objective.gradient_at_zero()
    # The floor is float32's noise, for a target that the embedding knows nothing about.
    goal = np.maximum(TOLERANCE**2 * _dot(gradient, gradient), 1e-12 * len(design))
    solution, x = np.zeros_like(gradient), np.zeros_like(gradient)
    active = np.arange(len(x))
    scale = np.ones((len(x), 1), dtype=np.float32)
    history: list[tuple[np.ndarray, ...]] = []
    for _ in range(MAX_STEPS):
        going = ~(_dot(gradient, gradient) <= goal)[:, 0]
        if not going.all():
            solution[active[~going]] = x[~going]
            if not going.any():
                return solution, whole.kappas(solution)
            active, x, gradient, goal, scale = (
                a[going] for a in (active, x, gradient, goal, scale)
            )
            history = [tuple(part[going] for part in entry) for entry in history]
            objective = objective.only(going)
        step, reached = _search(objective, x, gradient, _direction(gradient, history, scale))
        change = reached - gradient
        curvature = _dot(step, change)
        usable = curvature > 1e-20
        inverse = np.divide(1, curvature, out=np.zeros_like(curvature), where=usable)
        np.divide(curvature, _dot(change, change), out=scale, where=usable)
        history = [*history[1 - _MEMORY :], (step, change, inverse)]
        x, gradient = x + step, reached
    raise ConvergenceError(f"{len(active)} word classifiers did not converge in {MAX_STEPS} steps.")


def _direction(
    gradient: np.ndarray, history: list[tuple[np.ndarray, ...]], scale: np.ndarray
) -> np.ndarray:
    """L-BFGS's two-loop recursion, a target a row."""
    direction, alphas = -gradient, []
    for step, change, inverse in reversed(history):
        alphas.append(inverse * _dot(step, direction))
        direction -= alphas[-1] * change
    direction *= scale
    for (step, change, inverse), alpha in zip(history, reversed(alphas), strict=True):
        direction += (alpha - inverse * _dot(change, direction)) * step
    return direction


def _search(
    objective: _Objective, x: np.ndarray, gradient: np.ndarray, step: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Shorten each step that ends far up the other side. The slope tells, so no loss is needed."""
    reached = objective.gradient(x + step)
    for _ in range(30):
        start, end = _dot(gradient, step), _dot(reached, step)
        far = (end > -0.5 * start)[:, 0]
        if not far.any():
            break
        step[far] *= np.clip(start[far] / (start[far] - end[far]), 0.1, 0.7)
        reached[far] = objective.only(far).gradient(x[far] + step[far])
    return step, reached


def _dot(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.vecdot(a, b)[:, None]
