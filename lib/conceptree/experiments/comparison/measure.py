"""Single-feature F1, and its ratio to that of a supervised classifier."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from conceptree.metrics.f1 import single_feature_f1, split

REFERENCE = "Supervised reference"
Labels = Mapping[str, pd.DataFrame]


def score(
    method: str, setting: str, scores: np.ndarray, labels: Labels, seeds: Sequence[int]
) -> pd.DataFrame:
    """Return a row for each task and seed."""
    rows = [
        (task, seed, single_feature_f1(scores, table, split(table, seed).test))
        for task, table in labels.items()
        for seed in seeds
    ]
    return _frame(rows, method, setting, scores.shape[1])


def reference(embedding: np.ndarray, labels: Labels, seeds: Sequence[int]) -> pd.DataFrame:
    """Score a balanced logistic regression for each class, fitted on the training rows."""
    rows = []
    for task, table in labels.items():
        for seed in seeds:
            train, test = split(table, seed).test
            f1 = []
            for name in table.columns[table.loc[test].any()]:
                model = LogisticRegression(class_weight="balanced")
                model.fit(embedding[train], table.loc[train, name])
                scores = model.decision_function(embedding)[:, None]
                f1.append(single_feature_f1(scores, table[[name]], (train, test)))
            rows.append((task, seed, np.mean(f1)))
    return _frame(rows, REFERENCE, "", 0)


def _frame(rows: list, method: str, setting: str, features: int) -> pd.DataFrame:
    frame = pd.DataFrame(rows, columns=["task", "seed", "f1"])
    return frame.assign(method=method, setting=setting, features=features)
