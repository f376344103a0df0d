"""Predict a label from the features by a small tree and a short list, and score both."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import f1_score, precision_recall_curve, r2_score
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from conceptree.errors import InputError
from conceptree.features.queries.explanation import Target
from conceptree.metrics.decision_tree import DecisionTree

HELD_OUT = 0.3
LONGEST_LIST = 5
Array = NDArray[Any]


def explain_class(
    label: str, z: Array, y: Array, keys: Array, names: list[str], depth: int, seed: int
) -> Target:
    """Fit both models on the same rows, and score on the rest the very models that are shown."""
    size = int(y.sum())
    z, z_test, y, y_test = _split(z, y, keys, random_state=seed, stratify=y)

    # Balanced weights find rare classes, but say yes too readily: the leaves get new verdicts.
    learner = DecisionTreeClassifier(max_depth=depth, class_weight="balanced", random_state=0)
    tree = _from_sklearn(learner.fit(z, y), z, y)
    cut = _best_cut(y, tree.values(z))
    by_tree = tree.values(z_test) >= cut

    listed = forward_selection(z, y.astype(float), LONGEST_LIST)
    weights = LogisticRegression().fit(z[:, listed], y).coef_[0]
    by_list = z_test[:, listed] @ weights >= _best_cut(y, z[:, listed] @ weights)

    scores = (float(f1_score(y_test, said)) for said in (by_tree, by_list, np.ones_like(y_test)))
    return Target(label, size, tree.named(names, cut), _signed(listed, weights, names), *scores)


def explain_numbers(
    label: str, z: Array, y: Array, keys: Array, names: list[str], depth: int, seed: int
) -> Target:
    size = len(y)
    z, z_test, y, y_test = _split(z, y, keys, random_state=seed)
    tree = DecisionTreeRegressor(max_depth=depth, min_samples_leaf=5, random_state=0).fit(z, y)
    listed = forward_selection(z, y, LONGEST_LIST)
    linear = LinearRegression().fit(z[:, listed], y)

    said = tree.predict(z_test), linear.predict(z_test[:, listed]), np.full_like(y_test, y.mean())
    scores = (float(r2_score(y_test, predicted)) for predicted in said)
    named = _from_sklearn(tree, z, y).named(names)
    return Target(label, size, named, _signed(listed, linear.coef_, names), *scores)


def _split(z: Array, y: Array, keys: Array, **options: Any) -> tuple[Array, Array, Array, Array]:
    """Hold out some rows, but none whose text is learned from. A key of 0 is an unknown text."""
    train, test = train_test_split(np.arange(len(y)), test_size=HELD_OUT, **options)
    test = test[(keys[test] == 0) | ~np.isin(keys[test], keys[train])]
    if len(test) < 2:
        raise InputError("Too few of the texts differ from each other to test an explanation.")
    return z[train], z[test], y[train], y[test]


def _signed(listed: list[int], weights: Array, names: list[str]) -> dict[str, float]:
    return {names[listed[i]]: float(weights[i]) for i in np.argsort(-np.abs(weights))}


def forward_selection(z: Array, y: Array, most: int) -> list[int]:
    """Add the column that most lowers the squared error, while it lowers it more than chance.

    Chance is judged by the extended Bayesian information criterion, as the best of hundreds of
    features always helps a little. The first column is taken in any case.
    """
    n, width = z.shape
    rest, residual = z - z.mean(axis=0), y - y.mean()
    chosen: list[int] = []
    while len(chosen) < most:
        spread = np.einsum("ij,ij->j", rest, rest)
        gains = (residual @ rest) ** 2 / np.where(spread > 1e-6 * n, spread, np.inf)
        best = int(gains.argmax())
        needed = (residual @ residual) * (1 - (n * width**2) ** (-1 / n)) + 1e-12 * n * y.var()
        if gains[best] <= needed:
            return chosen or [best]
        chosen.append(best)
        unit = rest[:, best] / np.sqrt(spread[best])
        rest, residual = rest - np.outer(unit, unit @ rest), residual - unit * (unit @ residual)
    return chosen


def _best_cut(y: Array, scores: Array) -> float:
    """The threshold with the best F1, half way between the scores on either side of it."""
    precision, recall, cuts = precision_recall_curve(y, scores)
    best = np.argmax((precision * recall / np.maximum(precision + recall, 1e-12))[:-1])
    return float(cuts[max(best - 1, 0)] + cuts[best]) / 2


def _from_sklearn(fitted: Any, z: Array, y: Array) -> DecisionTree:
    """Copy a tree's tests. A node's value is the plain mean of its rows, without class weights."""
    tree, sums = fitted.tree_, y.astype(float) @ fitted.decision_path(z)

    def copy(node: int) -> DecisionTree:
        size = int(tree.n_node_samples[node])
        mean = float(sums[node] / size)
        if tree.children_left[node] < 0:
            return DecisionTree(size, mean)
        below, above = copy(tree.children_left[node]), copy(tree.children_right[node])
        column, threshold = int(tree.feature[node]), float(tree.threshold[node])
        return DecisionTree(size, mean, None, column, threshold, below, above)

    return copy(0)
