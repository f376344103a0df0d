"""Turn scores into probabilities."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

Array = NDArray[Any]


def logit(shares: Any, least: Any) -> Array:
    """The log-odds for each probability, which is kept `least` away from 0 and 1."""
    return np.asarray(np.log((shares + least) / (1 - np.minimum(shares, 1) + least)))


def fit_sigmoid(scores: Array, labels: Array, weights: Array, count: int) -> tuple[float, float]:
    """Platt scaling: the slope, which is positive, and the intercept of a sigmoid of the scores.

    `count` is the number of independent cases behind them. As in Platt's method it softens the
    labels, so that a handful of cases cannot make a probability 0 or 1.
    """
    from scipy.optimize import minimize

    doubt = 1 / (count + 2)
    targets = np.where(labels, 1 - doubt, doubt)
    centre, spread = float(np.mean(scores)), float(np.std(scores)) or 1.0
    standard = (scores.astype(np.float64) - centre) / spread

    def loss(line: Array) -> float:
        logits = line[0] * standard + line[1]
        return float(np.average(np.logaddexp(0, logits) - targets * logits, weights=weights))

    slope, intercept = minimize(loss, [1.0, 0.0], bounds=[(1e-3, None), (None, None)]).x
    return float(slope / spread), float(intercept - slope * centre / spread)


def fit_logistic(signals: Array, labels: Array, weights: Array, count: int, usual: Array) -> Array:
    """Logistic regression, pulled towards the `usual` coefficients as hard as by one case.

    `weights` sum to 1, and `count` is the number of independent cases behind the rows.
    """
    from scipy.optimize import minimize

    def loss(coefficients: Array) -> tuple[float, Array]:
        logits, pull = signals @ coefficients, (coefficients - usual) / count
        value = weights @ (np.logaddexp(0, logits) - labels * logits)
        slope = (weights * (expit(logits) - labels)) @ signals
        return float(value + pull @ (coefficients - usual) / 2), slope + pull

    return np.asarray(minimize(loss, usual, jac=True).x)
