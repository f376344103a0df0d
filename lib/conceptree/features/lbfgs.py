"""L-BFGS on many balanced logistic regressions in step, a problem a row, from gradients alone."""

from collections.abc import Callable

import numpy as np

Gradient = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""From points, and the numbers of the problems that they belong to, to the gradients there."""

_MEMORY = 5
# The Hessian is largest at zero, so the first step is made longer than Newton's.
_FIRST_SCALE = 1.5


class Descent:
    """The points `x` and their `gradient`, for the problems `active`. All start at zero.

    `middle` is, for each problem, the point halfway between the means of its two classes.
    """

    def __init__(self, gradient: np.ndarray, middle: np.ndarray) -> None:
        self.active = np.arange(len(gradient))
        self.x, self.gradient, self.middle = np.zeros_like(gradient), gradient, middle
        self.scale = np.full((len(gradient), 1), _FIRST_SCALE, dtype=np.float32)
        self.history: list[tuple[np.ndarray, ...]] = []

    def step(self, gradient: Gradient) -> None:
        """Move every active problem once."""
        step, reached = self._search(gradient, self._direction())
        change = reached - self.gradient
        curvature = dot(step, change)
        usable = curvature > 1e-20
        inverse = np.divide(1, curvature, out=np.zeros_like(curvature), where=usable)
        np.divide(curvature, dot(change, self._newton(change)), out=self.scale, where=usable)
        self.history = [*self.history[1 - _MEMORY :], (step, change, inverse)]
        self.x, self.gradient = self.x + step, reached

    def keep(self, rows: np.ndarray) -> None:
        """Go on with these rows only."""
        state = self.active, self.x, self.gradient, self.scale, self.middle
        self.active, self.x, self.gradient, self.scale, self.middle = (p[rows] for p in state)
        self.history = [tuple(part[rows] for part in entry) for entry in self.history]

    def _newton(self, v: np.ndarray) -> np.ndarray:
        """Apply the inverse Hessian at zero of two classes that differ only in their means.

        Moving the origin to `middle` frees the intercept, and leaves the identity plus one outer
        product, which Sherman and Morrison's formula inverts.
        """
        middle = self.middle
        v = v - middle * v[:, -1:]
        v -= middle * (dot(middle, v) / (1 + dot(middle, middle)))
        v[:, -1:] -= dot(middle, v)
        return v

    def _direction(self) -> np.ndarray:
        """The two-loop recursion."""
        direction, alphas = -self.gradient, []
        for step, change, inverse in reversed(self.history):
            alphas.append(inverse * dot(step, direction))
            direction -= alphas[-1] * change
        direction = self.scale * self._newton(direction)
        for (step, change, inverse), alpha in zip(self.history, reversed(alphas), strict=True):
            direction += (alpha - inverse * dot(change, direction)) * step
        return direction

    def _search(self, gradient: Gradient, step: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Shorten each step that ends far up the other side. The slope tells, without a loss."""
        reached = gradient(self.x + step, self.active)
        for _ in range(30):
            start, end = dot(self.gradient, step), dot(reached, step)
            far = (end > -0.5 * start)[:, 0]
            if not far.any():
                break
            step[far] *= np.clip(start[far] / (start[far] - end[far]), 0.1, 0.7)
            reached[far] = gradient(self.x[far] + step[far], self.active[far])
        return step, reached


def dot(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Return the rows' dot products, as a column."""
    return np.vecdot(a, b)[:, None]
