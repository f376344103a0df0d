"""Scores of rankings, and of thresholds that are chosen on a few pairs and tested on the rest."""

from collections.abc import Collection, Hashable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def best_threshold(scores: Array, gain: Array) -> float:
    """The cut that most raises accuracy, halfway between two scores, or beyond them all.

    `gain` is what accepting each item adds to the right answers: 1, 0 or -1.
    """
    values, groups = np.unique(scores, return_inverse=True)
    # Element i is the gain from accepting values[i] and all above it; the last accepts nothing.
    gains = np.append(np.cumsum(np.bincount(groups, gain)[::-1])[::-1], 0)
    cuts = np.concatenate([[-np.inf], (values[:-1] + values[1:]) / 2, [np.inf]])
    return float(cuts[gains.argmax()])


def threshold_accuracy(
    scores: Array,
    positive: Array,
    right_if_accepted: Array | None = None,
    *,
    share: float = 0.02,
    draws: int = 1000,
    seed: int = 0,
) -> float:
    """Choose a threshold on a random `share` of the items and test it on the rest; take the mean.

    The threshold separates the `positive` items from the others. Where accepting one is only
    half the answer, `right_if_accepted` says whether the other half is right.
    """
    rng = np.random.default_rng(seed)
    positive = np.asarray(positive, dtype=bool)
    accepted = positive if right_if_accepted is None else positive & right_if_accepted
    count = max(1, round(share * len(scores)))
    accuracies = []
    for _ in range(draws):
        sample = rng.choice(len(scores), count, replace=False)
        threshold = best_threshold(scores[sample], np.where(positive[sample], 1, -1))
        right = np.where(scores > threshold, accepted, ~positive)
        accuracies.append((right.sum() - right[sample].sum()) / (len(scores) - count))
    return float(np.mean(accuracies))


def reciprocal_rank(ranked: Iterable[Hashable], correct: Collection[Hashable]) -> float:
    """One over the place of the first correct item, or 0 if there is none."""
    return next((1 / place for place, item in enumerate(ranked, 1) if item in correct), 0.0)
