"""How well features match classes that they have never seen: splits, and F1 of the positives."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from experiments.metrics.trees import BinnedScores

MIN_MEMBERS = 7
Fold = tuple[np.ndarray, np.ndarray]
"""The rows to fit on, and the rows to score."""


class Split(NamedTuple):
    """The folds for choosing a setting, which hold no test row, and the fold for the result."""

    tuning: list[Fold]
    test: Fold


def common_classes(labels: pd.DataFrame) -> pd.DataFrame:
    """Keep the classes that have at least 7 members, and 7 entities that are not members."""
    sizes = labels.sum()
    return labels.loc[:, (sizes >= MIN_MEMBERS) & (len(labels) - sizes >= MIN_MEMBERS)]


def split(labels: pd.DataFrame, seed: int, *, tuning_set: bool = False) -> Split:
    """Split the labelled rows 70/30 with five folds of the 70, or else 60/20/20.

    Rows are grouped by their rarest class and dealt out in turn, which stratifies the split even
    where an entity has several classes.
    """
    members = labels.to_numpy()
    rarest = np.where(members, members.sum(axis=0), len(members) + 1).argmin(axis=1)
    shuffled = np.random.default_rng(seed).permutation(len(members))
    strata = np.where(members.any(axis=1), rarest, -1)[shuffled]
    rows = labels.index.to_numpy()[shuffled[np.argsort(strata, kind="stable")]]
    turn = np.arange(len(rows))
    if tuning_set:
        train = rows[turn % 5 % 2 == 0]
        return Split([(train, rows[turn % 5 == 1])], (train, rows[turn % 5 == 3]))
    held = np.isin(turn % 10, (1, 4, 8))
    train, fold = rows[~held], np.arange(np.count_nonzero(~held)) % 5
    return Split([(train[fold != k], train[fold == k]) for k in range(5)], (train, rows[held]))


def mean_f1(actual: np.ndarray, predicted: np.ndarray) -> float:
    """Return F1 of the positives, averaged over the columns that have a positive."""
    hits, sizes = (actual & predicted).sum(axis=0), actual.sum(axis=0)
    present = sizes > 0
    return float(np.mean(2 * hits[present] / (sizes + predicted.sum(axis=0))[present]))


def tree_f1(
    binned: BinnedScores, labels: pd.DataFrame, folds: Sequence[Fold], depths: Sequence[int]
) -> list[float]:
    """Return the F1 of a balanced tree for each class, at each depth, pooled over the folds."""
    predicted = []
    for fitted, scored in folds:
        learner = binned.on(fitted)
        trees = [learner.fit(y, max(depths)) for y in labels.loc[fitted].to_numpy().T]
        predicted.append(
            [[t.predict(binned.scores, scored, depth=d) for t in trees] for d in depths]
        )
    actual = labels.loc[np.concatenate([scored for _, scored in folds])].to_numpy()
    return [mean_f1(actual, verdicts.T) for verdicts in np.concatenate(predicted, axis=2)]


def single_feature_f1(scores: np.ndarray, labels: pd.DataFrame, fold: Fold) -> float:
    """For each class take the feature, sign and threshold with the best F1, and score that rule."""
    return mean_f1(labels.loc[fold[1]].to_numpy(), best_rules(scores, labels, fold)[1])


def best_rules(scores: np.ndarray, labels: pd.DataFrame, fold: Fold) -> tuple[list, np.ndarray]:
    """Return each class's best feature, and what its rule says of the rows to score."""
    fitted, scored = fold
    train = np.ascontiguousarray(scores[fitted].T)
    order = np.argsort(-train, axis=1, kind="stable")
    order, values = np.vstack([order, order[:, ::-1]]), np.take_along_axis(train, order, axis=1)
    values = np.vstack([values, -values[:, ::-1]])
    test = np.hstack([scores[scored], -scores[scored]])
    ranks = np.argsort(order, axis=1).astype(np.int32)
    # A threshold cannot part equal values, so each rank moves on to the last of its equals.
    ends = np.where(
        np.diff(values, axis=1, append=-np.inf) < 0, np.arange(len(fitted)), len(fitted)
    )
    ranks = np.take_along_axis(np.minimum.accumulate(ends[:, ::-1], axis=1)[:, ::-1], ranks, axis=1)
    chosen, predicted = [], []
    for y in labels.loc[fitted].to_numpy().T:
        if not y.any():
            chosen.append(0)
            predicted.append(np.zeros(len(scored), dtype=bool))
            continue
        cuts = np.sort(ranks[:, y], axis=1)
        f1 = np.arange(1, y.sum() + 1) / (cuts + 1 + y.sum())
        feature, hit = np.unravel_index(f1.argmax(), f1.shape)
        cut = cuts[feature, hit]
        threshold = values[feature, cut : cut + 2].mean() if cut + 1 < len(fitted) else -np.inf
        chosen.append(feature % scores.shape[1])
        predicted.append(test[:, feature] > threshold)
    return chosen, np.column_stack(predicted)
