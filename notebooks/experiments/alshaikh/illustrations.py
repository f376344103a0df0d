"""What the paper's Table 4 and Figures 1 and 3 show, each chosen by a rule."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.metrics import cohen_kappa_score
from sklearn.preprocessing import scale

from conceptree.features.classifiers import fit_classifiers
from conceptree.features.estimator import FeatureHierarchy
from conceptree.features.tree import Feature, FeatureTree
from experiments.metrics.f1 import mean_f1, split
from experiments.metrics.trees import BinnedScores

MIN_PARENT_KAPPA = 0.6
MIN_SIDE = 25


def counterparts(tree: FeatureTree, papers: Mapping[str, str]) -> pd.DataFrame:
    """Beside each of the paper's primary features and its sub-features, put ours with its word."""
    rows = []
    for words, theirs in papers.items():
        root = next((r for word in words.split(", ") for r in tree.roots if word in r.words), None)
        ours, below = "none of these words reaches the kappa", ""
        if root is not None:
            ours = _brackets(root)
            below = ", ".join(map(_brackets, tree.children(root.id)))
        rows.append((f"[{words}]", theirs, ours, below))
    columns = ["the paper's feature", "the paper's sub-features", "our feature", "our sub-features"]
    return pd.DataFrame(rows, columns=columns)


def genre_trees(model: FeatureHierarchy, labels: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Fit a depth-3 tree for each class on the first seed's training rows, and test it."""
    train, test = split(labels, 0, tuning_set=True).test
    scores = scale(model.scores_)
    learner = BinnedScores(scores).on(train)
    names = [", ".join(feature.words[:3]) for feature in model.tree_]
    nodes, quality = [], []
    for genre, members in labels.items():
        tree = learner.fit(members[train].to_numpy(), 3)
        nodes += [(genre, *row) for row in tree.named(names).nodes()]
        f1 = mean_f1(members[test].to_numpy()[:, None], tree.predict(scores, test)[:, None])
        quality.append((genre, f1))
    columns = ["genre", "path", "test", "text", "verdict"]
    return {
        "nodes": pd.DataFrame(nodes, columns=columns),
        "f1": pd.DataFrame(quality, columns=["genre", "f1"]),
    }


class Contrast(NamedTuple):
    """A sub-feature's hyperplane fitted on all entities and in its domain: scores, and kappas."""

    child: Feature
    everywhere: np.ndarray
    inside: np.ndarray
    kappas: dict[str, float]


def mentions(model: FeatureHierarchy, feature: Feature) -> np.ndarray:
    """Return which entities have any of a feature's words."""
    return model.counts_[:, [model.columns(word)[0] for word in feature.words]].sum(axis=1) > 0


def contrasts(model: FeatureHierarchy) -> list[Contrast]:
    """Refit sub-features both ways on a random half, and score them in the domain on each half.

    The parent must be well separated, and the domain must hold enough entities of both kinds.
    """
    points, found = model.embedding_, []
    fitted = np.random.default_rng(0).random(len(points)) < 0.5
    for root in (root for root in model.tree_.roots if root.fit >= MIN_PARENT_KAPPA):
        domain = model.domain(root.id)
        for child in model.tree_.children(root.id):
            y = mentions(model, child)
            if min(np.sum(domain & fitted & y), np.sum(domain & fitted & ~y)) < MIN_SIDE:
                continue
            scores, kappas = [], {}
            for where, rows in (("everywhere", fitted), ("inside", fitted & domain)):
                weights, intercept, _ = fit_classifiers(
                    points[rows], sparse.csc_array(y[rows, None])
                )
                scores.append(points @ weights[0] + intercept[0])
                for half, scored in (("fitted", fitted & domain), ("held out", ~fitted & domain)):
                    kappas[f"{where}, {half}"] = cohen_kappa_score(
                        y[scored], scores[-1][scored] > 0
                    )
            found.append(Contrast(child, scores[0], scores[1], kappas))
    return found


def _brackets(feature: Feature) -> str:
    return f"[{', '.join(feature.words[:4])}]"
