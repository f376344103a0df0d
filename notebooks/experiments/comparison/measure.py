"""What is measured of every method: F1, the truth of its counts, and the rows that it covers."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from conceptree.features.tree import FeatureTree
from experiments.comparison.word_use import WordUse
from experiments.metrics.f1 import best_rules, mean_f1, single_feature_f1, split

REFERENCE = "Supervised reference"
BEST_WORDS = 10
Labels = Mapping[str, pd.DataFrame]


class Found(NamedTuple):
    """A method's features. `scores` and `members` have a row an entity and a column a feature.

    An id such as "3.1" puts a feature under "3". Each feature's `words` come best first.
    """

    method: str
    setting: str
    scores: np.ndarray
    members: np.ndarray
    ids: Sequence[str]
    names: Sequence[str]
    words: Sequence[Sequence[str]]

    @classmethod
    def of_tree(
        cls, method: str, setting: str, tree: FeatureTree, scores: np.ndarray, members: np.ndarray
    ) -> "Found":
        """Take the ids, names and words from a tree."""
        ids, names, words = zip(*((f.id, f.name, f.words) for f in tree), strict=True)
        return cls(method, setting, scores, members, ids, names, words)


def measure(
    methods: Iterable[Found], labels: Labels, use: WordUse, seeds: Sequence[int]
) -> dict[str, pd.DataFrame]:
    """Return the tables "f1", "summary" and "names"."""
    f1, summary, names = [], [], []
    for found in methods:
        key = {"method": found.method, "setting": found.setting}
        f1.append(f1_table(found, labels, seeds).assign(**key))
        summary.append(key | summarise(found, use))
        listed = {"id": found.ids, "name": found.names, "size": found.members.sum(axis=0)}
        names.append(pd.DataFrame(key | listed))
    return {"f1": pd.concat(f1), "summary": pd.DataFrame(summary), "names": pd.concat(names)}


def f1_table(found: Found, labels: Labels, seeds: Sequence[int]) -> pd.DataFrame:
    """For each task and seed: single-feature F1, and the F1 of the same features' own members."""
    rows = []
    for task, table in labels.items():
        for seed in seeds:
            train, test = split(table, seed).test
            chosen, predicted = best_rules(found.scores, table, (train, test))
            actual, members = table.loc[test].to_numpy(), found.members[test][:, chosen]
            rows.append((task, seed, mean_f1(actual, predicted), mean_f1(actual, members)))
    return pd.DataFrame(rows, columns=["task", "seed", "f1", "members' f1"])


def summarise(found: Found, use: WordUse) -> dict[str, float]:
    """Count the features, the share of them with a true count, and the share of rows in a root.

    A count is true if at least half of the members use one of the feature's ten best words.
    """
    true = [
        members.any() and use.rows(words[:BEST_WORDS])[members].mean() >= 0.5
        for members, words in zip(found.members.T, found.words, strict=True)
    ]
    roots = ["." not in id for id in found.ids]
    return {
        "features": len(found.ids),
        "roots": sum(roots),
        "true counts": float(np.mean(true)),
        "coverage": float(found.members[:, roots].any(axis=1).mean()),
    }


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
    return pd.DataFrame(rows, columns=["task", "seed", "f1"]).assign(method=REFERENCE, setting="")
