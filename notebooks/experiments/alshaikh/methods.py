"""Every set of directions that the paper's section 4 compares, over its grids."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from conceptree.features.affinity import affinity_propagation
from conceptree.features.paper import Space, Words, groups, orthogonalise
from conceptree.features.tree import Node

RANDOM_SIZES = (100, 500, 1000, 1500, 2000, 2500)
PRIMARY_PREFERENCES = (0.5, 0.7, 0.9, 1.0, 1.1, 1.3, 1.5)
SUB_PREFERENCES = (0.7, 0.9, 1.0, 1.1, 1.3)
ALL_ENTITIES = "Sub on all entities"
EQUAL_PRIMARY = "Primary, as many as Sub"


class Candidate(NamedTuple):
    """A method at one point of its grid: a preference, or a number of random directions."""

    method: str
    setting: float
    directions: np.ndarray


def random_candidates(dimensions: int, seed: int) -> Iterator[Candidate]:
    """Yield the Random baseline."""
    directions = np.random.default_rng(seed).normal(size=(max(RANDOM_SIZES), dimensions))
    return (Candidate("Random", size, directions[:size]) for size in RANDOM_SIZES)


def sub_candidates(space: Space, words: Words) -> Iterator[Candidate]:
    """Yield Sub alone."""
    for preference in SUB_PREFERENCES:
        roots = space.features(words, preference)
        subs = _sub_features(space, roots, preference)
        yield Candidate("Sub", preference, _directions([*roots, *subs]))


def learned_candidates(space: Space, words: Words) -> Iterator[Candidate]:
    """Yield Primary, Sub, Ortho and AHC, and the two controls that the paper lacks."""
    dendrogram = linkage(words.weights, method="average")
    for preference in PRIMARY_PREFERENCES:
        roots = space.features(words, preference)
        yield Candidate("Primary", preference, _directions(roots))
        if preference not in SUB_PREFERENCES:
            continue
        subs = _sub_features(space, roots, preference)
        turned = [
            replace(child, direction=orthogonalise(child.direction, root.direction))
            for root in roots
            for child in root.children
        ]
        everywhere = space.fit_clusters([child.words for child in subs])
        for method, lower in (("Sub", subs), ("Ortho", turned), (ALL_ENTITIES, everywhere)):
            yield Candidate(method, preference, _directions([*roots, *lower]))
        cuts = [fcluster(dendrogram, max(len(level), 1), "maxclust") for level in (roots, subs)]
        clusters = [cluster for cut in cuts for cluster in groups(words.columns, cut)]
        yield Candidate("AHC", preference, _directions(space.fit_clusters(clusters)))
        if preference == 1:
            yield _flat(space, words, len(roots) + len(subs))


def _sub_features(space: Space, roots: Sequence[Node], preference: float) -> list[Node]:
    for root in roots:
        space.split(root, depth=1, preference=preference)
    return [child for root in roots for child in root.children]


def _flat(space: Space, words: Words, wanted: int) -> Candidate:
    """Bisect the preference until there are as many primary clusters as `wanted`, within 2%."""
    low, high, tried = 0.0, 1.0, {}
    for _ in range(10):
        preference = (low + high) / 2
        labels = tried[preference] = affinity_propagation(words.weights, preference=preference)
        if abs(labels.max() + 1 - wanted) <= 0.02 * wanted:
            break
        low, high = (preference, high) if labels.max() + 1 > wanted else (low, preference)
    nearest = min(tried, key=lambda p: abs(tried[p].max() + 1 - wanted))
    nodes = space.fit_clusters(groups(words.columns, tried[nearest]))
    return Candidate(EQUAL_PRIMARY, nearest, _directions(nodes))


def _directions(nodes: Sequence[Node]) -> np.ndarray:
    return np.array([node.direction for node in nodes])
