"""How far probabilities can be believed."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def reliability(
    probabilities: Array, labels: Array, weights: Array | None = None, bins: int = 10
) -> tuple[Array, Array, Array]:
    """For each occupied bin of equal width: its mean probability, share true, and share of all."""
    weights = np.ones(len(labels)) if weights is None else weights
    which = np.minimum((probabilities * bins).astype(int), bins - 1)
    mass, said, true = (np.bincount(which, weights * x) for x in (1, probabilities, labels))
    occupied = mass > 0
    mass, said, true = mass[occupied], said[occupied], true[occupied]
    return said / mass, true / mass, mass / mass.sum()


def expected_calibration_error(
    probabilities: Array, labels: Array, weights: Array | None = None, bins: int = 10
) -> float:
    """The mean gap between what is said and what is true, over the bins of `reliability`."""
    said, true, share = reliability(probabilities, labels, weights, bins)
    return float(share @ np.abs(said - true))
