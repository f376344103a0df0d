"""A direction for every term, and for any theme: the ridge regression of its use."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from conceptree.errors import InputError
from conceptree.features.refined.company import keeps_company
from conceptree.features.refined.space import Whitened
from conceptree.text.fillers import is_filler

MAX_TERMS = 3000
MAX_SHARE = 0.6
MIN_EXPLAINED = 0.03
COMPANY_ROWS, COMPANY_TERMS = 250, 10
"""With fewer texts, or fewer terms that keep company, the texts cannot show it: all terms stay."""
BROAD, NARROW = 2.0, 0.3
"""Penalties for clusters and for single terms. A larger one favours the embedding's wide axes."""


class Theme(NamedTuple):
    """Places in `Terms`, best first, and the unit direction that predicts the sum of their use."""

    members: np.ndarray
    direction: np.ndarray
    ridge: float


@dataclass(frozen=True)
class Terms:
    """The terms that the embedding explains best, the most salient first.

    `columns` are their places in the counts, and `use` says how much each text uses them.
    `slopes` are the covariances of that with each axis, and `directions` have unit length.
    `explained` is R-squared, less what chance would give.
    """

    space: Whitened
    columns: np.ndarray
    use: sparse.csc_array
    slopes: np.ndarray
    directions: np.ndarray
    salience: np.ndarray
    explained: np.ndarray

    def theme(self, members: np.ndarray, ridge: float = BROAD) -> Theme:
        """Fit the direction of some terms."""
        weights = self.slopes[members].sum(axis=0) * self.space.shrinkage(ridge)
        direction = self.space.level(weights)
        order = np.argsort(-self.loadings(direction, members), kind="stable")
        return Theme(members[order], direction, ridge)

    def loadings(
        self, direction: np.ndarray, among: np.ndarray | slice = slice(None)
    ) -> np.ndarray:
        """Return how well each term speaks for a direction: it is both near and salient."""
        return np.maximum(self.directions[among] @ direction, 0) ** 2 * np.sqrt(
            self.salience[among]
        )


def score_terms(
    space: Whitened,
    counts: sparse.csr_array,
    vocabulary: Sequence[str],
    *,
    fillers: bool = False,
    company: bool = True,
) -> Terms:
    """Fit every term that is neither too rare, too common nor a filler, and keep the best."""
    n = len(space.points)
    frequency = np.bincount(counts.indices, minlength=counts.shape[1])
    least, most = min(7, max(3, n // 200)), int(MAX_SHARE * n)
    usable = (frequency >= least) & (frequency <= most)
    usable &= ~_mostly_in_a_phrase(counts.sum(axis=0), vocabulary, usable)
    columns = np.flatnonzero(usable)
    if not fillers:
        columns = columns[[not is_filler(vocabulary[column]) for column in columns.tolist()]]
    if not len(columns):
        raise InputError(
            f"No word occurs in at least {least} and at most {most} of the {n} distinct texts, "
            "once stop words and numbers are dropped. Add rows, or longer texts."
        )
    use = sparse.csc_array(_tf_idf(counts, frequency)[:, columns])
    slopes = (use.T @ space.points).astype(np.float64) / n
    variance = use.power(2).mean(axis=0) - use.mean(axis=0) ** 2
    shrinkage = space.shrinkage(NARROW)
    # So many axes explain this share of any column, even of noise.
    chance = shrinkage.sum() / n
    explained = (slopes**2 @ shrinkage / np.maximum(variance, 1e-12) - chance) / (1 - chance)
    # By explained share alone the rarest names would lead; by explained variance, bland words.
    salience = explained * np.maximum(variance, 0) ** 0.4
    best = np.argsort(-salience, kind="stable")
    best = best[explained[best] > MIN_EXPLAINED][:MAX_TERMS]
    if not len(best):
        raise InputError(
            "No features were found: the embedding predicts the use of no word. Try more rows, "
            "longer texts or another embedder."
        )
    if company and n >= COMPANY_ROWS:
        social = keeps_company(use[:, best], [vocabulary[column] for column in columns[best]])
        best = best[social] if social.sum() >= COMPANY_TERMS else best
    directions = space.level(slopes[best] * shrinkage)
    measures = salience[best], explained[best]
    return Terms(space, columns[best], use[:, best], slopes[best], directions, *measures)


def _mostly_in_a_phrase(
    totals: np.ndarray, vocabulary: Sequence[str], usable: np.ndarray
) -> np.ndarray:
    """Mark the words for which a phrase speaks, as "sci fi" does for "fi"."""
    in_phrase: dict[str, float] = {}
    for column in np.flatnonzero(usable).tolist():
        for word in vocabulary[column].split(" ") if " " in vocabulary[column] else ():
            in_phrase[word] = max(in_phrase.get(word, 0), totals[column])
    return np.array([in_phrase.get(term, 0) for term in vocabulary]) > 0.6 * totals


def _tf_idf(counts: sparse.csr_array, frequency: np.ndarray) -> sparse.csr_array:
    """Rows of unit length, so that a long text does not seem to be about everything."""
    weights = counts.copy()
    idf = np.log((1 + counts.shape[0]) / (1 + frequency)) + 1
    weights.data = (np.log1p(counts.data) * idf[counts.indices]).astype(np.float32)
    return sparse.csr_array(normalize(weights, copy=False))
