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
"""No two features correlate more."""
ALIKE = 0.8
"""Above this correlation a term is its feature's own, and names nothing below it."""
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
    """The features `placed` so far, each after its parent.

    `entities` is the embedding as users will see it scored, copies and boilerplate included, so
    that what is checked here holds for them.
    """

    def __init__(
        self, terms: Terms, vocabulary: Sequence[str], entities: np.ndarray, *, tilt: bool = True
    ) -> None:
        self.placed: list[Placed] = []
        self._space, self._tilts = terms.space, TILTS if tilt else TILTS[:1]
        self._words = [vocabulary[column] for column in terms.columns]
        self._points = entities @ self._space.basis.astype(np.float32)
        self._covariance = np.atleast_2d(np.cov(self._points, rowvar=False))
        self._room = min(MAX_FEATURES, len(self._space.points) // 4)
        self._top = min(TOP, len(entities) // 10)
        self._taken = np.empty((2 * self._room, len(self._covariance)))
        self._names: set[frozenset[str]] = set()

    @property
    def full(self) -> bool:
        """Whether there is no room for another feature."""
        return len(self.placed) >= self._room

    def add(self, theme: Theme, parent: int | None = None) -> bool:
        """Place a theme, unless it repeats a feature or does not fit the parent."""
        name = name_terms([self._words[m] for m in theme.members], self._heads(theme, parent))
        if (
            self.full
            or not name
            or frozenset(name) in self._names
            or self._repeats(theme.direction)
        ):
            return False
        above = None if parent is None else self.placed[parent]
        level = 1 if above is None else above.level + 1
        for tilt in self._tilts:
            direction = theme.direction
            if above is not None:
                direction = self._space.level(direction + tilt * above.direction)
            scores = self._points @ direction.astype(np.float32)
            best = np.argpartition(-scores, self._top)[: self._top]
            if above is None or above.domain[best].mean() >= INSIDE:
                break
        else:
            return False
        threshold = _between(scores, max(THRESHOLDS[level - 1], float(np.median(scores))))
        domain = (scores > threshold) & (True if above is None else above.domain)
        if not domain.any() or self._repeats(direction):
            return False
        place = 2 * len(self.placed)
        self._taken[place : place + 2] = self._standard(direction), self._standard(theme.direction)
        self.placed.append(Placed(theme, name, parent, level, tilt, direction, threshold, domain))
        self._names.add(frozenset(name))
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
        taken = self._taken[: 2 * len(self.placed)]
        return bool(
            (taken @ (self._covariance @ self._standard(direction)) > MAX_CORRELATION).any()
        )

    def _standard(self, direction: np.ndarray) -> np.ndarray:
        return direction / np.sqrt(max(direction @ self._covariance @ direction, 1e-12))


def _between(scores: np.ndarray, cut: float) -> float:
    """Move a cut halfway to the next score, so that rounding carries no entity across it."""
    higher = scores[scores > cut]
    return float(higher.min() + scores[scores <= cut].max()) / 2 if len(higher) else cut
