"""Bootstrap intervals."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np


class Interval(NamedTuple):
    """An estimate and its 95% percentile interval."""

    estimate: float
    low: float
    high: float


def bootstrap(
    statistic: Callable[[np.ndarray], float], n: int, *, draws: int = 1000, seed: int = 0
) -> Interval:
    """Resample `n` units, passing their indices to `statistic`.

    The bootstrap is paired when the statistic is a difference between two methods on the same
    indices.
    """
    rng = np.random.default_rng(seed)
    values = [statistic(rng.integers(n, size=n)) for _ in range(draws)]
    low, high = np.percentile(values, [2.5, 97.5])
    return Interval(float(statistic(np.arange(n))), float(low), float(high))
