"""Choose the clusters of the tree's three levels, by a vote of several clusterings."""

from functools import cached_property

import numpy as np

from conceptree.features.themes import clusters
from conceptree.features.themes.evidence import Evidence

MAX_FEATURES = 150
MIDDLE = 36
"""The clusters on the middle level, or half the square root of the passages if that is more."""
NARROW, BROADER = 15, 20
"""The fewest passages for each cluster, on average, on the lowest level and on the middle one."""
KINDRED, SAME = 0.25, 0.8
"""A draft puts clusters under one root if the cosine of their centres is above the first. Siblings
are one theme if it is above the second."""
VOTES = 0.25
"""Clusters share a root if they do so in this share of the drafts."""


class _Groups:
    """Small groups of passages, which Ward's method joins into clusters by their `places`."""

    def __init__(self, evidence: Evidence, labels: np.ndarray, places: np.ndarray) -> None:
        self.labels, self.places = labels, places
        self.weights = clusters.indicator(labels, evidence.weights)
        self.sizes, self.sums = self.weights.sum(axis=1), self.weights @ evidence.vectors

    @cached_property
    def _cuts(self) -> dict[int, np.ndarray]:
        # By the root of their sizes, so that a large theme is not cut into many that say the same.
        merged = clusters.merges(self.places, self.sizes**0.5, clusters.ward)
        return {cut.max() + 1: cut for cut, _ in merged}

    def cut(self, most: int) -> np.ndarray:
        """Return each group's cluster, of at most so many."""
        return self._cuts[min(most, len(self.sizes))]

    def merged(
        self,
        cut: np.ndarray,
        least: float,
        most: int,
        sums: np.ndarray | None = None,
        cost: clusters.Cost = clusters.unlikeness,
    ) -> np.ndarray:
        """Merge clusters while there are too many, or two centres are at `least` so alike."""
        totals, joined = np.bincount(cut, self.sizes), clusters.indicator(cut, np.ones(len(cut)))
        centres = joined @ (self.sums if sums is None else sums) / totals[:, None]
        for merged, next_cost in clusters.merges(centres, totals, cost):
            if merged.max() < most and next_cost > 1 - least:
                break
        return merged[cut]

    def votes(self, drafts: list[np.ndarray]) -> np.ndarray:
        """Return a row for each group, with its share in each cluster of each draft.

        The product of two rows is the share of the drafts that put those groups together.
        """
        within = [self.weights @ clusters.indicator(d, np.ones(len(d))).T for d in drafts]
        shares = np.hstack([table.toarray() for table in within]) / self.sizes[:, None]
        return shares / len(drafts) ** 0.5


def three_levels(
    evidence: Evidence, points: np.ndarray, roots: int, seed: int | None
) -> list[np.ndarray]:
    """Return each passage's cluster on the three levels, the broadest first."""
    total = evidence.weights.sum()
    # Even a small table may have several themes. If it has not, the clusters are merged again.
    narrow, broader = (max(min(8, int(total) // 4), int(total / n)) for n in (NARROW, BROADER))
    narrow, broader = min(narrow, MAX_FEATURES), min(broader, max(MIDDLE, int(total**0.5 / 2)))

    first, *others = (_Groups(evidence, *g) for g in clusters.groupings(points, total, seed))
    finer = [draft.cut(size)[draft.labels] for draft in others for size in (broader, narrow)]
    tops = [draft.merged(draft.cut(broader), KINDRED, roots)[draft.labels] for draft in others]
    groups = _Groups(evidence, first.labels, np.hstack([first.places, first.votes(finer)]))

    middle, votes = groups.cut(broader), groups.votes(tops) * groups.sizes[:, None]
    top = groups.merged(middle, VOTES, roots, votes, clusters.disagreement)
    middle = groups.merged(middle, SAME, broader)
    top = top[np.unique(middle, return_index=True)[1]][middle]
    for size in range(narrow, 0, -1):
        leaves = groups.merged(groups.cut(size), SAME, size)
        leaves = np.unique(middle * size + leaves, return_inverse=True)[1]
        if _count([top, middle, leaves]) <= MAX_FEATURES:
            break
    return [labels[groups.labels] for labels in (top, middle, leaves)]


def _count(levels: list[np.ndarray]) -> int:
    """Count the different clusters on all levels."""
    return len({(labels == n).tobytes() for labels in levels for n in np.unique(labels)})
