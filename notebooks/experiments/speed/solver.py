"""The paper's method against one call of scikit-learn for each word."""

import warnings
from typing import Any

import numpy as np
from sklearn.cluster import AffinityPropagation
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import cohen_kappa_score

from conceptree.datasets.catalogue import Catalogue
from conceptree.features import classifiers, paper
from conceptree.linalg import unit
from experiments.alshaikh.domains import embed
from experiments.speed.timing import timed


def against_the_loop(catalogue: Catalogue, sample: int) -> dict[str, float]:
    """Time both ways on one corpus. The loop is timed on `sample` words, and scaled to all."""
    (space, *_), embedding = timed(embed, catalogue)
    points, counts = space.embedding, space.counts
    targets = counts[:, paper.candidates(counts)]
    words = targets.shape[1]

    fitted, ours = timed(classifiers.fit_classifiers, points, targets)
    drawn = np.random.default_rng(0).choice(words, sample, replace=False)
    present = (targets[:, drawn].toarray() > 0).T
    _, default = timed(_loop, points, present)
    known, converged = timed(_loop, points.astype(np.float64), present, tol=1e-8, max_iter=10_000)
    exact = np.array([one.coef_[0] for one in known])
    cosines = np.vecdot(unit(exact), unit(fitted.weights[drawn]))
    kappas = [
        cohen_kappa_score(y, one.predict(points)) for y, one in zip(present, known, strict=True)
    ]

    kept = fitted.weights[np.argsort(-fitted.kappas, kind="stable")[: paper.MAX_WORDS]]
    kept = kept[: np.count_nonzero(fitted.kappas >= paper.MIN_KAPPA)]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        _, their_clustering = timed(AffinityPropagation(random_state=0).fit_predict, kept)
    _, growing = timed(paper.grow, space, depth=2, preference=1, orthogonal=False)
    return {
        "entities": len(points),
        "words": words,
        "embedding": embedding,
        "solver": ours,
        "loop": default * words / sample,
        "converged loop": converged * words / sample,
        "their clustering": their_clustering,
        "growing": growing,
        "cosine": cosines.min(),
        "kappa": np.abs(fitted.kappas[drawn] - kappas).max(),
    }


def _loop(points: np.ndarray, present: np.ndarray, **options: Any) -> list[LogisticRegression]:
    models = [
        LogisticRegression(class_weight="balanced", **options).fit(points, y) for y in present
    ]
    for model in models:
        # The method needs each word's predictions, for its kappa.
        model.predict(points)
    return models
