"""How well each feature's words fit it, on entities that its direction was not fitted to."""

import numpy as np

from conceptree.features.refined.nest import Placed
from conceptree.features.refined.terms import Terms

FOLDS = 5


def held_out_fits(placed: list[Placed], terms: Terms, rng: np.random.Generator) -> np.ndarray:
    """Return the correlation of each feature's cross-fitted scores with the use of its words.

    Each fifth of the entities is scored by directions that were fitted, levelled and tilted on the
    rest. The embedding and the choice of words are those of the whole fit.
    """
    space, points = terms.space, terms.space.points
    n = len(points)
    use = np.column_stack([terms.use[:, one.theme.members].sum(axis=1) for one in placed])
    ridges = np.array([one.theme.ridge for one in placed])
    folds = [
        (rows, points[rows].T @ points[rows], points[rows].T @ use[rows])
        for rows in np.array_split(rng.permutation(n), FOLDS)
    ]
    all_gram, all_products = (sum(fold[part] for fold in folds) for part in (1, 2))
    scores = np.empty_like(use)
    for rows, gram, products in folds:
        # Over all entities the axes sum to zero, so the other folds' mean follows from this one's.
        rest = n - len(rows)
        centre = -points[rows].sum(axis=0) / rest
        covariance = (all_gram - gram) / rest - np.outer(centre, centre)
        totals = use.sum(axis=0) - use[rows].sum(axis=0)
        slopes = (all_products - products - np.outer(centre, totals)) / rest
        directions = np.empty((len(placed), len(centre)))
        for ridge in np.unique(ridges):
            penalised = covariance + np.diag(1 / space.shrinkage(ridge) - 1)
            fitted = np.linalg.solve(penalised, slopes[:, ridges == ridge])
            directions[ridges == ridge] = space.level(fitted.T)
        for place, one in enumerate(placed):
            if one.tilt:
                directions[place] = space.level(
                    directions[place] + one.tilt * directions[one.parent]
                )
        scores[rows] = points[rows] @ directions.T.astype(np.float32)
    scores, use = scores - scores.mean(axis=0), use - use.mean(axis=0)
    spread = np.linalg.norm(scores, axis=0) * np.linalg.norm(use, axis=0)
    return np.einsum("ij,ij->j", scores, use) / np.maximum(spread, 1e-12)
