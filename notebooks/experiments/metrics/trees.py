"""Small decision trees with balanced class weights, tens of thousands of them on one matrix.

The criterion is that of scikit-learn's `DecisionTreeClassifier(class_weight="balanced")`. Features
are binned once, and a node picks its feature from the bins. Its threshold is then exact: halfway
between two values of the node's own rows.
"""

from typing import Any

import numpy as np
from numba import njit
from scipy.special import expit

from conceptree.metrics.decision_tree import DecisionTree

BINS = 128
_LANES = 32
"""Features are stored and scanned in groups of this many, which the processor does at once."""


class BinnedScores:
    """An entities-by-features matrix, binned by rank without regard to any label.

    A feature with at most 128 values keeps them all. Otherwise the bins are narrowest at the two
    ends, where rare classes lie.
    """

    def __init__(self, scores: np.ndarray) -> None:
        self.scores = np.asfortranarray(scores, dtype=np.float32)
        n, features = self.scores.shape
        places = expit(np.linspace(-5, 5, BINS - 1))
        places = (places - places[0]) / (places[-1] - places[0])
        self.codes = np.zeros((-(-features // _LANES), n, _LANES), dtype=np.uint8)
        for feature, column in enumerate(self.scores.T):
            order = np.argsort(column)
            ranks = np.concatenate([[0], np.cumsum(np.diff(column[order]) > 0)])
            if ranks[-1] >= BINS:
                ranks = np.searchsorted(np.rint(places * (ranks[-1] - 1)), ranks)
            self.codes[feature // _LANES, order, feature % _LANES] = ranks

    def on(self, rows: np.ndarray) -> "TreeLearner":
        """Return a learner for these training rows."""
        return TreeLearner(self, np.asarray(rows))


class TreeLearner:
    """Grows trees for any number of classes on the same training rows."""

    def __init__(self, binned: BinnedScores, rows: np.ndarray) -> None:
        self._binned, self._rows = binned, rows
        self._totals = self._histogram(rows)

    def fit(self, y: np.ndarray, depth: int) -> DecisionTree:
        """Return the tree for one class. `y` says which of the training rows are its members."""
        y = np.asarray(y, dtype=bool)
        odds = (len(y) - y.sum()) / max(y.sum(), 1) or 1.0
        histograms = self._totals.copy(), self._histogram(self._rows[y])
        return self._grow(self._rows, y, odds, depth, *histograms)

    def _grow(
        self, rows: np.ndarray, y: np.ndarray, odds: float, depth: int, *histograms: np.ndarray
    ) -> DecisionTree:
        """`histograms` of the node's rows and of its positives are overwritten."""
        positives = int(np.count_nonzero(y))
        counts = len(y), positives / max(len(y), 1), bool(odds * positives > len(y) - positives)
        if depth == 0 or positives in (0, len(y)):
            return DecisionTree(*counts)
        impurities = _impurities(*histograms, len(y), positives, odds)
        feature = int(impurities.argmin())
        if np.isinf(impurities[feature]):
            return DecisionTree(*counts)
        values = self._binned.scores[rows, feature].astype(np.float64)
        order = np.argsort(values)
        threshold = _best_threshold(values[order], y[order], odds)
        sides = [values <= threshold, values > threshold]
        parts: list[tuple[np.ndarray, ...]] = [(), ()]
        if depth > 1:
            # Count the smaller child. The other one is what is left of its parent.
            small = int(sides[0].sum() > len(y) / 2)
            parts[small] = tuple(self._histogram(rows[m]) for m in (sides[small], sides[small] & y))
            for whole, part in zip(histograms, parts[small], strict=True):
                whole -= part
            parts[1 - small] = histograms
        below, above = (
            self._grow(rows[side], y[side], odds, depth - 1, *part)
            for side, part in zip(sides, parts, strict=True)
        )
        return DecisionTree(*counts, feature, threshold, below, above)

    def _histogram(self, rows: np.ndarray) -> np.ndarray:
        codes = self._binned.codes
        narrow = len(self._rows) < 2**15
        counts = np.zeros((len(codes), BINS, _LANES), dtype=np.int16 if narrow else np.int32)
        _count(codes, rows.astype(np.uint32), counts)
        return counts


@njit(cache=True, nogil=True)
def _count(codes: np.ndarray, rows: np.ndarray, counts: np.ndarray) -> None:
    for group in range(len(codes)):
        code, count = codes[group], counts[group]
        for row in rows:
            for lane in range(_LANES):
                count[code[row, lane], lane] += 1


@njit(cache=True, inline="always", error_model="numpy")
def _impurity(p: float, rows: float, p_all: float, rows_all: float, odds: float) -> float:
    """Half the weighted Gini impurity when `rows`, `p` of them positive, go to one side.

    It is NaN when a side is empty.
    """
    yes, no = odds * p, rows - p
    other_yes, other_no = odds * (p_all - p), rows_all - p_all - no
    a, b = yes + no, other_yes + other_no
    return (yes * no * b + other_yes * other_no * a) / (a * b)


@njit(cache=True, nogil=True, error_model="numpy")
def _impurities(
    totals: np.ndarray, positives: np.ndarray, rows_all: int, p_all: int, odds: float
) -> np.ndarray:
    """Return each feature's lowest impurity over the splits between its bins."""
    groups, bins, lanes = totals.shape
    f: Any = np.float32
    lowest = np.full((groups, lanes), np.inf, f)
    rows, p = np.empty(lanes, f), np.empty(lanes, f)
    for group in range(groups):
        rows[:], p[:], low = 0, 0, lowest[group]
        for b in range(bins - 1):
            for lane in range(lanes):
                rows[lane] += f(totals[group, b, lane])
                p[lane] += f(positives[group, b, lane])
                impurity = _impurity(p[lane], rows[lane], f(p_all), f(rows_all), f(odds))
                low[lane] = impurity if impurity < low[lane] else low[lane]
    return lowest.ravel()


@njit(cache=True, nogil=True, error_model="numpy")
def _best_threshold(values: np.ndarray, y: np.ndarray, odds: float) -> float:
    """Return the purest cut of sorted values."""
    p, p_all, threshold, lowest = 0.0, float(y.sum()), 0.0, np.inf
    for i in range(len(y) - 1):
        p += y[i]
        impurity = _impurity(p, i + 1.0, p_all, float(len(y)), odds)
        if values[i] < values[i + 1] and impurity < lowest:
            threshold, lowest = (values[i] + values[i + 1]) / 2, impurity
    return threshold
