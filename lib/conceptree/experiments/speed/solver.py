"""The paper's method against one call of scikit-learn for each word."""

import warnings
from typing import Any
from unittest.mock import patch

import numpy as np
from scipy import sparse
from sklearn.cluster import AffinityPropagation
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import adjusted_rand_score, cohen_kappa_score

from conceptree.experiments.speed.timing import timed
from conceptree.features import classifiers, logistic, paper
from conceptree.features.affinity import affinity_propagation
from conceptree.features.estimator import FeatureHierarchy


def against_the_loop(given: dict[str, Any], sample: int) -> dict[str, float]:
    """Time both ways on one corpus. The loop is timed on `sample` words, and scaled to all."""
    model = FeatureHierarchy("paper")
    (points, learned), embedding = timed(
        model._learn_space, given["X"], vocabulary=given["vocabulary"]
    )
    counts = sparse.csc_array(learned)
    targets = counts[:, paper.candidates(counts)]
    words = targets.shape[1]
    # Compile the loops first: an installation does that only once.
    rarest = np.argsort(np.diff(targets.indptr))[:20]
    affinity_propagation(classifiers.fit_classifiers(points, targets[:, rarest]).weights)

    fitted, ours, rows = _solve(points, targets)
    drawn = np.random.default_rng(0).choice(words, sample, replace=False)
    present = (targets[:, drawn].toarray() > 0).T
    _, default = timed(_loop, points, present)
    known, converged = timed(_loop, points.astype(np.float64), present, tol=1e-8, max_iter=10_000)
    exact, found = np.array([one.coef_[0] for one in known]), fitted.weights[drawn]
    cosines = (
        np.vecdot(exact, found) / np.linalg.norm(exact, axis=1) / np.linalg.norm(found, axis=1)
    )
    kappas = [
        cohen_kappa_score(y, one.predict(points)) for y, one in zip(present, known, strict=True)
    ]

    kept = fitted.weights[np.argsort(-fitted.kappas, kind="stable")[: paper.MAX_WORDS]]
    kept = kept[: np.count_nonzero(fitted.kappas >= paper.MIN_KAPPA)]
    labels, clustering = timed(affinity_propagation, kept)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        theirs, their_clustering = timed(AffinityPropagation(random_state=0).fit_predict, kept)
    space = paper.Space(points, counts)
    _, growing = timed(paper.grow, space, depth=2, preference=1, orthogonal=False)
    return {
        "entities": len(points),
        "words": words,
        "embedding": embedding,
        "solver": ours,
        "products": _products(points, rows),
        "loop": default * words / sample,
        "converged loop": converged * words / sample,
        "clustering": clustering,
        "their clustering": their_clustering,
        "growing": growing,
        "cosine": cosines.min(),
        "kappa": np.abs(fitted.kappas[drawn] - kappas).max(),
        "rand": adjusted_rand_score(theirs, labels),
    }


def _loop(points: np.ndarray, present: np.ndarray, **options: Any) -> list[LogisticRegression]:
    models = [
        LogisticRegression(class_weight="balanced", **options).fit(points, y) for y in present
    ]
    for model in models:
        # The method needs each word's predictions, for its kappa.
        model.predict(points)
    return models


def _solve(points: np.ndarray, targets: sparse.csc_array) -> tuple[Any, float, float]:
    """Return the classifiers, their time, and their gradients, a sketch's as a share of one."""
    taken = []

    def counting(kind: Any) -> Any:
        gradient = kind.gradient

        def counted(self: Any, x: np.ndarray, which: np.ndarray) -> np.ndarray:
            taken.append(len(x) * len(self.design) / len(points))
            return gradient(self, x, which)

        return patch.object(kind, "gradient", counted)

    with counting(logistic.Objective), counting(logistic.Sketch):
        return *timed(classifiers.fit_classifiers, points, targets), sum(taken)


def _products(points: np.ndarray, gradients: float) -> float:
    """Return the time of so many gradients' two matrix products, in full blocks."""
    design = np.ones((len(points), points.shape[1] + 1), dtype=np.float32)
    x = np.ones((classifiers.BLOCK_CELLS // len(points), design.shape[1]), dtype=np.float32)
    buffer = x @ design.T
    _, seconds = timed(lambda: [np.matmul(x, design.T, out=buffer) @ design for _ in range(20)])
    return seconds / (20 * len(x)) * gradients
