"""Gradients of a block of balanced logistic regressions that share one design matrix."""

import numpy as np
from scipy import sparse

from conceptree.features import on_device


class Objective:
    """The exact gradients. `targets` has a row for each regression, and stores its positives."""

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
        # Twice a sigmoid is 1 + tanh of half the logit, and tanh is the faster in NumPy.
        twice = np.matmul(x / 2, self.design.T, out=self.buffer[: len(x)])
        np.tanh(twice, out=twice)
        twice += 1
        rows, columns = self.targets[which].nonzero()
        twice[rows, columns] = self.odds[which[rows]] * (twice[rows, columns] - 2)
        return twice @ self.design

    def gradient(self, x: np.ndarray, which: np.ndarray) -> np.ndarray:
        """Return the gradients at the rows of `x`, which belong to the targets `which`."""
        sums = (self.on_device or self.residual_sums)(x, which)
        return self.half_weight[which] * sums + self.penalty * x

    def gradient_at_zero(self) -> np.ndarray:
        """Return every target's gradient at zero."""
        # The design is centred and the classes are balanced, so only the positives' sum is left.
        gradient = -self.half_weight * (self.odds[:, None] + 1) * (self.targets @ self.design)
        gradient[:, -1] = 0
        return gradient

    def predictions(self, x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return each target's numbers of true and of predicted positives."""
        predicted = np.matmul(x, self.design.T, out=self.buffer) > 0
        positives = predicted[np.repeat(np.arange(len(x)), self.sizes), self.targets.indices]
        hits = np.add.reduceat(positives, self.targets.indptr[:-1], dtype=int)
        return hits, np.bitwise_count(np.packbits(predicted, axis=1)).sum(axis=1, dtype=int)
