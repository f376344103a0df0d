"""Many balanced logistic regressions on one embedding, solved a block at a time.

Each has the objective of scikit-learn's `LogisticRegression(C=1, class_weight="balanced")`. They
share the design matrix, so one step of L-BFGS for a whole block is two matrix products.
"""

from typing import NamedTuple

import numba
import numpy as np
from joblib import Parallel, delayed
from scipy import sparse

from conceptree.errors import ConvergenceError
from conceptree.features import on_device
from conceptree.progress import track

BLOCK_CELLS = 2**22
"""Entities times targets in a block: the size of the only dense matrix of that shape."""
DEVICE_BLOCK_CELLS = 2**26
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


class _Objective:
    """The gradients of a block's targets."""

    def __init__(
        self, design: np.ndarray, penalty: np.ndarray, targets: sparse.csr_array, device: str
    ) -> None:
        n = len(design)
        self.design, self.penalty, self.targets = design, penalty, targets
        self.sizes = np.diff(targets.indptr).astype(np.int64)
        self.odds = ((n - self.sizes) / self.sizes).astype(np.float32)
        self.half_weight = (n / (n - self.sizes) / 4).astype(np.float32)[:, None]
        self.buffer = np.empty(targets.shape, dtype=np.float32)
        self.on_device = None
        if device != "cpu":
            self.on_device = on_device.residual_sums(design, targets, self.odds, device)

    def residual_sums(self, x: np.ndarray, which: np.ndarray) -> np.ndarray:
        """Sum the design's rows, each weighted by twice its residual."""
        halves = np.matmul(x / 2, self.design.T, out=self.buffer[: len(x)])
        _to_residuals(halves, which, self.targets.indptr, self.targets.indices, self.odds)
        return halves @ self.design

    def gradient(self, x: np.ndarray, which: np.ndarray) -> np.ndarray:
        """Return the gradients at the rows of `x`, which belong to the targets `which`."""
        sums = (self.on_device or self.residual_sums)(x, which)
        return self.half_weight[which] * sums + self.penalty * x

    def gradient_at_zero(self) -> np.ndarray:
        # The design is centred and the classes are balanced, so only the positives' sum is left.
        gradient = -self.half_weight * (self.odds[:, None] + 1) * (self.targets @ self.design)
        gradient[:, -1] = 0
        return gradient

    def kappas(self, x: np.ndarray) -> np.ndarray:
        predicted = np.matmul(x, self.design.T, out=self.buffer) > 0
        positives = predicted[np.repeat(np.arange(len(x)), self.sizes), self.targets.indices]
        hits = np.add.reduceat(positives, self.targets.indptr[:-1], dtype=int)
        totals = np.bitwise_count(np.packbits(predicted, axis=1)).sum(axis=1, dtype=int)
        return kappa(hits, totals, self.sizes, len(self.design))


@numba.njit(cache=True, nogil=True, error_model="numpy", fastmath={"contract"})
def _to_residuals(
    halves: np.ndarray,
    which: np.ndarray,
    starts: np.ndarray,
    positives: np.ndarray,
    odds: np.ndarray,
) -> None:
    """Turn half logits, in place, into twice the residuals, with the positives weighted up.

    Twice the sigmoid is 1 + tanh of half the logit. Lambert's continued fraction, cut at the ninth
    power, gives tanh within 1e-5 and several times as fast as NumPy.
    """
    f = np.float32
    for place, target in enumerate(which):
        row = halves[place]
        for i in range(len(row)):
            z = min(max(row[i], f(-6.29)), f(6.29))
            s = z * z
            above = (((s + f(990)) * s + f(135135)) * s + f(4729725)) * s + f(34459425)
            below = (((f(45) * s + f(13860)) * s + f(945945)) * s + f(16216200)) * s + f(34459425)
            row[i] = f(1) + z * above / below
        for i in positives[starts[target] : starts[target + 1]]:
            row[i] = odds[target] * (row[i] - f(2))


def _solve(
    design: np.ndarray, penalty: np.ndarray, targets: sparse.csr_array, device: str
) -> tuple[np.ndarray, np.ndarray]:
    """L-BFGS for every target of a block in step. A target leaves when it has converged."""
    objective = _Objective(design, penalty, targets, device)
    gradient = objective.gradient_at_zero()
    # The floor is float32's noise, for a target that the embedding knows nothing about.
    goal = np.maximum(TOLERANCE**2 * _dot(gradient, gradient), 1e-12 * len(design))
    middle = gradient / -np.float32(np.sqrt(len(design)))
    solution, x = np.zeros_like(gradient), np.zeros_like(gradient)
    active = np.arange(len(x))
    # The Hessian is largest at zero, so the first step is made longer than Newton's.
    scale = np.full((len(x), 1), 1.5, dtype=np.float32)
    history: list[tuple[np.ndarray, ...]] = []
    for _ in range(MAX_STEPS):
        going = ~(_dot(gradient, gradient) <= goal)[:, 0]
        if not going.all():
            solution[active[~going]] = x[~going]
            if not going.any():
                return solution, objective.kappas(solution)
            state = active, x, gradient, goal, scale, middle
            active, x, gradient, goal, scale, middle = (part[going] for part in state)
            history = [tuple(part[going] for part in entry) for entry in history]
        direction = _direction(gradient, history, scale, middle)
        step, reached = _search(objective, active, x, gradient, direction)
        change = reached - gradient
        curvature = _dot(step, change)
        usable = curvature > 1e-20
        inverse = np.divide(1, curvature, out=np.zeros_like(curvature), where=usable)
        np.divide(curvature, _dot(change, _newton(change, middle)), out=scale, where=usable)
        history = [*history[1 - _MEMORY :], (step, change, inverse)]
        x, gradient = x + step, reached
    raise ConvergenceError(f"{len(active)} word classifiers did not converge in {MAX_STEPS} steps.")


def _newton(v: np.ndarray, middle: np.ndarray) -> np.ndarray:
    """Apply the inverse Hessian at zero of two classes that differ only in their means.

    `middle` is the point halfway between those means. Moving the origin there frees the intercept,
    and leaves the identity plus one outer product, which Sherman and Morrison's formula inverts.
    """
    v = v - middle * v[:, -1:]
    v -= middle * (_dot(middle, v) / (1 + _dot(middle, middle)))
    v[:, -1:] -= _dot(middle, v)
    return v


def _direction(
    gradient: np.ndarray,
    history: list[tuple[np.ndarray, ...]],
    scale: np.ndarray,
    middle: np.ndarray,
) -> np.ndarray:
    """L-BFGS's two-loop recursion, a target a row."""
    direction, alphas = -gradient, []
    for step, change, inverse in reversed(history):
        alphas.append(inverse * _dot(step, direction))
        direction -= alphas[-1] * change
    direction = scale * _newton(direction, middle)
    for (step, change, inverse), alpha in zip(history, reversed(alphas), strict=True):
        direction += (alpha - inverse * _dot(change, direction)) * step
    return direction


def _search(
    objective: _Objective, which: np.ndarray, x: np.ndarray, gradient: np.ndarray, step: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Shorten each step that ends far up the other side. The slope tells, so no loss is needed."""
    reached = objective.gradient(x + step, which)
    for _ in range(30):
        start, end = _dot(gradient, step), _dot(reached, step)
        far = (end > -0.5 * start)[:, 0]
        if not far.any():
            break
        step[far] *= np.clip(start[far] / (start[far] - end[far]), 0.1, 0.7)
        reached[far] = objective.gradient(x[far] + step[far], which[far])
    return step, reached


def _dot(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.vecdot(a, b)[:, None]
