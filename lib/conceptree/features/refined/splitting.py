"""Fill in a tree of roots, from broad to narrow: clusters of terms, and then single terms."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, ward

from conceptree.features.refined.nest import ALIKE, Nest, Placed
from conceptree.features.refined.space import unit
from conceptree.features.refined.terms import NARROW, Terms, Theme

AT_HOME, LOOSELY_AT_HOME, WELL_EXPLAINED = 0.3, 0.15, 0.3
"""A term lives in a domain that holds the first share of its use, beyond what chance would put
there. The second will do for a term that the embedding explains well, as it does no bland word."""
OVERALL_TERMS, OVERALL_CLUSTERS = 1500, 40
MAX_CLUSTERS = 10
CORE = 0.3
"""A term that correlates less with its cluster is there only because it fits no other."""
NEAR = 0.7
"""A leaf is a term, with those that correlate so much with it."""
KIN = 0.3
"""A leaf goes to the third level if a cluster correlates so much with it."""
MIN_LEAF_EXPLAINED = 0.08


def split(tree: Nest, terms: Terms, *, depth: int) -> None:
    """Add the second level, and the third. Of each kind, the most salient go in first."""
    roots = np.array([root.direction for root in tree.placed])
    homes = _homes(terms, tree.placed)

    # Clusters of all terms catch the themes that straddle two roots.
    best = np.arange(min(OVERALL_TERMS, len(terms.columns)))
    count = min(OVERALL_CLUSTERS, round(np.sqrt(len(best))))
    overall = _clusters(terms, best, terms.directions[best], count)
    _add(tree, terms, [(theme, int(np.argmax(roots @ theme.direction))) for theme in overall])

    # A root's own terms are clustered by how they differ from it.
    within = []
    for place, root in enumerate(roots):
        cosines = terms.directions @ root
        members = np.flatnonzero((homes == place) & (cosines < ALIKE))
        differences = unit(terms.directions[members] - np.outer(cosines[members], root))
        count = min(MAX_CLUSTERS, round(np.sqrt(len(members))))
        within += [(theme, place) for theme in _clusters(terms, members, differences, count)]
    _add(tree, terms, within)

    for term in np.flatnonzero((homes >= 0) & (terms.explained > MIN_LEAF_EXPLAINED)):
        if tree.full:
            break
        near = np.flatnonzero(terms.directions @ terms.directions[term] > NEAR)
        theme, home = terms.theme(near, NARROW), int(homes[term])
        kin = {
            place: other.direction @ theme.direction
            for place, other in enumerate(tree.placed)
            if other.parent == home and depth > 2
        }
        nearest = max(kin, key=kin.__getitem__, default=None)
        if nearest is None or kin[nearest] < KIN or not tree.add(theme, nearest):
            tree.add(theme, home)


def _add(tree: Nest, terms: Terms, themes: list[tuple[Theme, int]]) -> None:
    for theme, parent in sorted(themes, key=lambda pair: -terms.salience[pair[0].members].sum()):
        tree.add(theme, parent)


def _homes(terms: Terms, roots: list[Placed]) -> np.ndarray:
    """Return for each term the nearest root in whose domain its use gathers, or -1."""
    directions = np.column_stack([root.direction for root in roots])
    domains = terms.space.points @ directions > [root.threshold for root in roots]
    inside = (terms.use.T @ domains) / terms.use.sum(axis=0)[:, None]
    expected = domains.mean(axis=0)
    needed = np.where(terms.explained < WELL_EXPLAINED, AT_HOME, LOOSELY_AT_HOME)
    at_home = (inside - expected) / np.maximum(1 - expected, 1e-9) >= needed[:, None]
    cosines = terms.directions @ directions
    return np.where(at_home.any(axis=1), np.where(at_home, cosines, -1).argmax(axis=1), -1)


def _clusters(terms: Terms, members: np.ndarray, points: np.ndarray, count: int) -> list[Theme]:
    """Cut Ward's tree of `points`, one for each member, into `count` themes."""
    if len(members) < 2:
        return []
    labels, themes = fcluster(ward(points), count, "maxclust"), []
    for label in np.unique(labels):
        cluster = members[labels == label]
        cosines = terms.directions[cluster] @ terms.theme(cluster).direction
        themes.append(terms.theme(cluster[cosines >= min(CORE, cosines.max())]))
    return themes
