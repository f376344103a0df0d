"""The one test for a feature: words name it, and it adds something to its parent and siblings."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from conceptree.features.refined import limits
from conceptree.features.refined.members import best_cuts, fewest_members, high_cut
from conceptree.features.refined.naming import child_name, root_name, stems_of
from conceptree.features.refined.terms import Terms
from conceptree.features.refined.themes import Theme
from conceptree.features.tree import BEST_WORDS


@dataclass(eq=False)
class Placed:
    """A theme at a place in the tree. `said` has the stems that begin its name and those above."""

    theme: Theme
    parent: "Placed | None"
    name: list[str]
    said: frozenset[str]
    direction: np.ndarray
    scores: np.ndarray
    threshold: float
    high_threshold: float
    members: np.ndarray
    size: int
    children: list["Placed"] = field(default_factory=list)


class Admission:
    """Places themes among the rows of `terms`. `themes` are those that were found in all rows."""

    def __init__(self, terms: Terms, themes: Sequence[Theme]) -> None:
        named = [t.is_a_subject or t.coheres(limits.MIN_COHESION) for t in themes if t.broad]
        is_loose = sum(named) < limits.FEW_NAMED * len(named)
        self._bar = limits.LOOSE_COHESION if is_loose else limits.MIN_COHESION
        self._space, self._use = terms.space, terms.use.tocsc()
        self._n = len(terms.space.points)
        self._fewest = fewest_members(self._n)

    def place(self, theme: Theme, parent: Placed | None) -> Placed | None:
        """Return the theme as a root or as this child, if words name it and it fits there."""
        inside = np.ones(self._n, dtype=bool) if parent is None else parent.members
        best = self._total(theme.words[:1], 1)
        share = best[inside].sum() / best.sum()
        if not self._is_named(theme, parent, share):
            return None
        direction, said = theme.direction, stems_of(theme.name[:1])
        if parent is None:
            name = root_name(theme.name, theme.company)
        else:
            own = [term for term in theme.name if not stems_of([term]) <= parent.said]
            if not own or (tilted := self._tilted(direction, parent)) is None:
                return None
            name = child_name(own, parent.name[0], alone=share >= limits.BELONGS)
            direction, said = tilted, stems_of(own[:1]) | parent.said
        scores, words = self._space.points @ direction, np.flatnonzero(theme.weights)
        use = self._total(words, theme.weights[words])
        most = limits.MAX_ROOT_SHARE if parent is None else 1
        cut = float(best_cuts(scores[None, inside], use[None, inside], self._fewest, most)[0])
        above, evidence = inside & (scores > cut), self._total(theme.words[:BEST_WORDS], 1) > 0
        high = max(cut, high_cut(scores[above], evidence[above]))
        passing = (scores > cut) & (evidence | (scores > high))
        size = np.count_nonzero(members := inside & passing)
        fewest = max(self._fewest, limits.MIN_KEPT * np.count_nonzero(passing))
        if size < fewest or (parent and size > limits.MAX_CHILD_SHARE * parent.size):
            return None
        return Placed(theme, parent, name, said, direction, scores, cut, high, members, int(size))

    def _is_named(self, theme: Theme, parent: Placed | None, share: float) -> bool:
        """`share` is how much of the best word's use lies in the parent."""
        coheres = theme.coheres(self._bar)
        if theme.fit < (limits.MIN_FIT if parent or theme.broad else limits.MIN_ROOT_FIT):
            return False
        if theme.broad:
            return coheres or theme.is_a_subject
        if parent is None or not theme.local:
            return coheres and theme.skew > limits.MIN_SKEW
        is_much = theme.weight > limits.MUCH_OF_A_TEXT
        return (coheres or theme.mark > limits.MIN_MARK) and (is_much or share >= limits.BELONGS)

    def _tilted(self, direction: np.ndarray, parent: Placed) -> np.ndarray | None:
        """Turn a direction towards the parent's until its top rows are the parent's members."""
        top, scores = min(limits.TOP, parent.size // 2), self._space.points @ direction

        def holds(scores: np.ndarray) -> bool:
            return parent.members[np.argpartition(-scores, top)[:top]].mean() >= limits.TOP_INSIDE

        for tilt in limits.TILTS:
            # Scores add up as directions do, which spares most tilts a pass over all the points.
            if holds(scores + tilt * parent.scores):
                tilted = self._space.without_length(direction + tilt * parent.direction)
                if holds(self._space.points @ tilted):
                    return tilted
        return None

    def _total(self, words: np.ndarray, weights: np.ndarray | float) -> np.ndarray:
        """Return each row's weighted use of some words. Slicing the matrix takes far longer."""
        total, use = np.zeros(self._n, dtype=np.float32), self._use
        for word, weight in zip(words, np.broadcast_to(weights, len(words)), strict=True):
            span = slice(use.indptr[word], use.indptr[word + 1])
            total[use.indices[span]] += weight * use.data[span]
        return total


def is_new(one: Placed, siblings: Sequence[Placed], everywhere: Sequence[Placed]) -> bool:
    """Whether it repeats no feature of the tree, and means something other than each sibling."""
    name = stems_of(one.name)
    return not any(
        other.direction @ one.direction > limits.MAX_CORRELATION or stems_of(other.name) == name
        for other in everywhere
    ) and not any(_mean_the_same(one, sibling) for sibling in siblings)


def _mean_the_same(one: Placed, other: Placed) -> bool:
    if one.parent is None:
        correlation, smaller = one.direction @ other.direction, one.size
    else:
        rows = one.parent.members
        correlation = np.corrcoef(one.scores[rows], other.scores[rows])[0, 1]
        smaller = min(one.size, other.size)
    return bool(
        one.said == other.said
        or correlation > limits.SIBLING_CORRELATION
        or one.theme.weights @ other.theme.weights > limits.SIBLING_WORDS
        or np.count_nonzero(one.members & other.members) > limits.SIBLING_ROWS * smaller
    )
