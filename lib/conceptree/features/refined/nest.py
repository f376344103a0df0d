"""A growing tree that admits a feature only if it is new and really lies inside its parent."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from conceptree.features.refined.naming import name_terms
from conceptree.features.refined.terms import Terms, Theme

MAX_FEATURES = 500
TOP, INSIDE = 20, 0.85
"""Of a child's top entities, at least this share lies in its parent's domain."""
MAX_CORRELATION = 0.88
ALIKE = 0.8
TILTS = (0.0, 0.15, 0.3, 0.5)
THRESHOLDS = (0.4, 0.8, 1.5)
"""A domain starts so many standard deviations above the mean, at each level."""


@dataclass(frozen=True)
class Placed:
    """A theme in the tree. Its `direction` is the theme's plus `tilt` times the parent's."""

    theme: Theme
    name: list[str]
    parent: int | None
    level: int
    tilt: float
    direction: np.ndarray
    threshold: float
    domain: np.ndarray


class Nest:
    """The features `placed` so far, each after its parent."""

    def __init__(self, terms: Terms, vocabulary: Sequence[str], *, tilt: bool = True) -> None:
        self.placed: list[Placed] = []
        self._space, self._tilts = terms.space, TILTS if tilt else TILTS[:1]
        self._words = [vocabulary[column] for column in terms.columns]
        n, dimensions = self._space.points.shape
        self._room, self._top = min(MAX_FEATURES, n // 4), min(TOP, n // 10)
        self._taken = np.empty((0, dimensions))

    @property
    def full(self) -> bool:
        """Whether there is no room for another feature."""
        return len(self.placed) >= self._room

    def add(self, theme: Theme, parent: int | None = None) -> bool:
        """Place a theme, unless it repeats a feature or does not fit the parent."""
        name = name_terms([self._words[m] for m in theme.members], self._heads(theme, parent))
        taken = any(set(name) == set(other.name) for other in self.placed)
        if self.full or not name or taken or self._repeats(theme.direction):
            return False
        above = None if parent is None else self.placed[parent]
        level = 1 if above is None else above.level + 1
        for tilt in self._tilts:
            direction = theme.direction
            if above is not None:
                direction = self._space.level(direction + tilt * above.direction)
            scores = self._space.points @ direction.astype(np.float32)
            best = np.argpartition(-scores, self._top)[: self._top]
            if above is None or above.domain[best].mean() >= INSIDE:
                break
        else:
            return False
        threshold = _between(scores, max(THRESHOLDS[level - 1], float(np.median(scores))))
        domain = (scores > threshold) & (True if above is None else above.domain)
        if not domain.any() or self._repeats(direction):
            return False
        self.placed.append(Placed(theme, name, parent, level, tilt, direction, threshold, domain))
        self._taken = np.vstack([self._taken, direction, theme.direction])
        return True

    def _heads(self, theme: Theme, parent: int | None) -> set[str]:
        """The terms that start the names of a theme's siblings, and of ancestors much like it."""
        heads = {other.name[0] for other in self.placed if other.parent == parent}
        while parent is not None:
            ancestor = self.placed[parent]
            if ancestor.direction @ theme.direction > ALIKE:
                heads.add(ancestor.name[0])
            parent = ancestor.parent
        return heads

    def _repeats(self, direction: np.ndarray) -> bool:
        return bool((self._taken @ direction > MAX_CORRELATION).any())


def _between(scores: np.ndarray, cut: float) -> float:
    """Move a cut halfway to the next score, so that rounding carries no entity across it."""
    higher = scores[scores > cut]
    return float(higher.min() + scores[scores <= cut].max()) / 2 if len(higher) else cut
