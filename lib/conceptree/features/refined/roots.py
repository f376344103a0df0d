"""The top of the tree: the themes that varimax finds again and again in samples of the entities."""

from collections.abc import Iterator

import numpy as np
from scipy.stats import skew

from conceptree.features.refined.space import MAX_LENGTH_CORRELATION, Whitened, unit
from conceptree.features.refined.terms import Terms, Theme
from conceptree.progress import track

FEWEST, MOST = 12, 30
SIZES = (20, 28, 34, 40)
"""The numbers of leading axes to rotate, in each sample."""
DRAWS = 5
SHARE, MAX_ROWS = 0.7, 4000
"""A sample is this share of the entities, and no more than so many."""
SAME, APART = 0.8, 0.55
"""Two themes are the same above the first correlation. No two roots exceed the second."""
MIN_VOTES = 0.7
"""Beyond the first twelve, a root is found by at least this share of the rotations."""
WORDS = 40


def varimax(points: np.ndarray) -> np.ndarray:
    """Return the rotation that gives white points the largest sum of fourth powers."""
    rotation, last = np.eye(points.shape[1], dtype=points.dtype), 0.0
    for _ in range(100):
        turned = points @ rotation
        left, values, right = np.linalg.svd(points.T @ (turned * (turned * turned - 1)))
        rotation = left @ right
        if values.sum() < last * (1 + 3e-4):
            break
        last = values.sum()
    return rotation


def find_roots(terms: Terms, rng: np.random.Generator, *, vote: bool = True) -> list[Theme]:
    """Return the themes on which most rotations agree. Without `vote`, those of one rotation."""
    rotations = (
        axes
        for _ in track(range(DRAWS), "Finding roots")
        for axes in _rotated_axes(terms.space, rng)
    )
    runs = list(rotations) if vote else [next(rotations)]
    axes = np.vstack(runs)
    directions = np.array([_theme_along(axis, terms).direction for axis in axes])
    cosines = directions @ directions.T
    nearest = np.maximum.reduceat(cosines, np.cumsum([0, *map(len, runs[:-1])]), axis=1)
    votes = (nearest > SAME).mean(axis=1)
    roots: list[Theme] = []
    for i in np.argsort(-nearest.mean(axis=1), kind="stable"):
        if len(roots) < (MOST if votes[i] >= MIN_VOTES else FEWEST):
            theme = _theme_along(unit(axes[cosines[i] > SAME].sum(axis=0)), terms)
            apart = all(root.direction @ theme.direction < APART for root in roots)
            if apart and (votes[i] >= MIN_VOTES or not roots or _holds_together(theme, terms)):
                roots.append(theme)
    # One common word can be very stable, and is no theme. It stays only to make up the twelve.
    roots.sort(key=lambda root: len(root.members) == 1)
    roots = roots[: max(FEWEST, sum(len(root.members) > 1 for root in roots))]
    return sorted(roots, key=lambda root: -terms.salience[root.members].sum())


def _holds_together(theme: Theme, terms: Terms) -> bool:
    """Whether several terms agree. Without this, twelve roots would be forced on eight themes."""
    best, *others = terms.directions[theme.members]
    return len(others) > 1 and np.median(np.array(others) @ best) > 0.2


def _rotated_axes(space: Whitened, rng: np.random.Generator) -> Iterator[np.ndarray]:
    """Yield, for each size, the rotated axes of one sample, each pointing to its long tail."""
    n = len(space.points)
    points = space.points[rng.permutation(n)[: min(MAX_ROWS, int(n * SHARE))]]
    unwhiten = np.diag(np.sqrt(space.variances))
    if np.linalg.norm(space.length) > MAX_LENGTH_CORRELATION and len(unwhiten) > 1:
        unwhiten -= np.outer(unit(space.length), unit(space.length) @ unwhiten)
    points = (points - points.mean(axis=0)) @ unwhiten
    variances, axes = np.linalg.eigh(points.T @ points / len(points))
    rank = np.count_nonzero(variances > 1e-6 * variances[-1])
    basis = axes[:, ::-1][:, :rank] / np.sqrt(variances[::-1][:rank])
    for size in SIZES:
        white = (points @ basis[:, :size]).astype(np.float32)
        rotation = varimax(white)
        rotation *= np.where(skew(white @ rotation) < 0, -1, 1)
        yield unit((unwhiten @ basis[:, :size] @ rotation).T)


def _theme_along(axis: np.ndarray, terms: Terms) -> Theme:
    """Move from an axis to the direction of the terms that go with it."""
    loadings = terms.loadings(axis)
    best = np.argsort(-loadings, kind="stable")[:WORDS]
    # An axis may mix unrelated themes. Only the terms on the side of the best one stay.
    agree = terms.directions[best] @ terms.directions[best[0]] >= 0
    return terms.theme(best[agree & (loadings[best] >= 0.1 * loadings[best[0]])])
