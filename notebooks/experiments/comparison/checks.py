"""Is a tree a real hierarchy, free of text length, and the same after a refit?"""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.base import clone

from conceptree.datasets.catalogue import Catalogue
from conceptree.features.estimator import FeatureHierarchy
from experiments.comparison.encoding import texts_of


def correlations(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Return the correlation of each column of `first` with each column of `second`."""
    a, b = ((x - x.mean(axis=0)) / x.std(axis=0) for x in (first, second))
    return a.T @ b / len(a)


def log_lengths(catalogue: Catalogue) -> np.ndarray:
    """Return the logarithm of each text's number of words, stop words included."""
    if catalogue.counts is not None:
        return np.log1p(catalogue.counts.sum(axis=1))
    return np.log1p([len(text.split()) for text in texts_of(catalogue)])


def shape(model: FeatureHierarchy, lengths: np.ndarray) -> dict[str, float]:
    """Measure how well children lie in their parents, and how many features track text length."""
    scores, members = model.scores_, model.members()
    place = {feature.id: i for i, feature in enumerate(model.tree_)}
    nested, overlap = [], []
    for i, feature in enumerate(model.tree_):
        if feature.parent is not None:
            top = np.argsort(-scores[:, i], kind="stable")[:20]
            nested.append(members[top, place[feature.parent]].mean() >= 0.8)
            overlap.append(np.corrcoef(scores[:, i], scores[:, place[feature.parent]])[0, 1])
    return {
        "nested": float(np.mean(nested)) if nested else np.nan,
        "largest": float(members.mean(axis=0).max()),
        "parent correlation": max(overlap, default=np.nan),
        "length": float(np.mean(np.abs(correlations(scores, lengths[:, None])) > 0.6)),
    }


def matched(first: np.ndarray, second: np.ndarray) -> float:
    """Return the share of `first`'s columns matched one to one at a correlation above 0.8."""
    if not first.shape[1]:
        return np.nan
    close = correlations(first, second) > 0.8
    return float(close[linear_sum_assignment(close, maximize=True)].sum() / len(close))


def stability(model: FeatureHierarchy, catalogue: Catalogue, seeds: Sequence[int]) -> dict:
    """Refit everything on a random 80%, with another seed, and match the first two levels."""
    given, n = catalogue.fit_arguments["X"], len(catalogue.names)
    vectors, shares = catalogue.embeddings, []
    for seed in seeds:
        rows = np.sort(np.random.default_rng(seed).permutation(n)[: round(0.8 * n)])
        refit = clone(model).set_params(random_state=seed + 1)
        refit.fit(
            [given[row] for row in rows] if isinstance(given, list) else given[rows],
            vocabulary=catalogue.vocabulary,
            embeddings=None if vectors is None else vectors[rows],
        )
        pairs = (model, model.scores_), (refit, refit.transform(given, embeddings=vectors))
        shares.append(
            [
                matched(*(scores[:, [f.level == level for f in m.tree_]] for m, scores in pairs))
                for level in (1, 2)
            ]
        )
    return dict(zip(("stable roots", "stable children"), np.mean(shares, axis=0), strict=True))
