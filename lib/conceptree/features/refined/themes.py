"""From a candidate's weights to a theme: its direction, its words, and how well they name it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from conceptree.features.refined import limits
from conceptree.features.refined.candidates import largest
from conceptree.features.refined.domain import Domain
from conceptree.features.refined.members import best_cuts, fewest_members
from conceptree.features.refined.naming import distinct_terms
from conceptree.features.tree import BEST_WORDS
from conceptree.text.stems import stems


@dataclass(frozen=True, eq=False)
class Theme:
    """A candidate that recurs. `weights` are on all `Terms`, and `words` are places in them.

    `name` holds the words that go with the best one, and `company` others that its rows use.
    `cohesion` is how the best word's use correlates with that of its two closest, `mark` how it
    correlates with being a member, and `weight` how much of a text it is. `fit` is the correlation
    of the score with the use of all the words. `rows` marks the domain's rows that score high.
    A `local` theme was found inside a feature.
    """

    weights: np.ndarray
    direction: np.ndarray
    words: np.ndarray
    name: list[str]
    company: list[str]
    cohesion: np.ndarray
    mark: float
    weight: float
    fit: float
    skew: float
    rows: np.ndarray
    broad: bool
    local: bool

    def coheres(self, bar: float) -> bool:
        """Whether three of its words go together, on average by more than `bar`.

        A name of one term, such as "john", says little, so it gets no lower bar than the usual.
        """
        bar = bar if len(self.name) > 1 else limits.MIN_COHESION
        return bool(self.cohesion.mean() > bar and self.cohesion.min() > limits.MIN_PAIR)

    @property
    def is_a_subject(self) -> bool:
        """Whether its best word marks its members, and is not just said in passing."""
        return self.mark > limits.MIN_MARK and self.weight > limits.SUBJECT

    @property
    def strength(self) -> float:
        """Large themes that words name well are offered first."""
        return self.rows.sum() * self.fit**4 * max(self.cohesion.mean(), self.mark**2 / 3) ** 2


def describe(domain: Domain, weights: np.ndarray, broad: np.ndarray) -> Iterator[Theme]:
    """Yield the theme of each row of weights.

    Its direction is the ridge regression, over all rows, of the use of its words in the domain.
    """
    space, use, n = domain.space, domain.use, len(domain.rows)
    terms, thin = domain.terms, sparse.csr_array(weights)
    slopes = thin @ (domain.slopes + np.outer(domain.mean, domain.centre))
    directions = space.without_length(slopes * space.shrinkage(limits.RIDGE))
    scores, used = directions @ domain.points.T, (thin @ use.T).toarray()
    cuts = best_cuts(scores, used, fewest_members(len(space.points)), limits.MAX_ROOT_SHARE)
    rows = scores > cuts[:, None]
    above = sparse.csr_array(rows, dtype=np.float32)
    shares = above.mean(axis=1)
    marks = _correlations(domain, above, shares, np.sqrt(shares * (1 - shares)))
    best, merits = largest(np.maximum(marks, 0) * np.sqrt(weights), 2 * BEST_WORDS)
    common, _ = largest(marks * np.sqrt(domain.spread), BEST_WORDS)
    heads = best[:, 0]
    together = _correlations(domain, use[:, heads].T, domain.mean[heads], domain.spread[heads])
    scores /= np.maximum(scores.std(axis=1, keepdims=True), 1e-12)
    fits = (scores * used).mean(axis=1) / np.maximum(used.std(axis=1), 1e-12)
    skews = (scores * scores * scores).mean(axis=1)
    frequency = np.bincount(use.indices, minlength=use.shape[1])
    names = [terms.names[place] for place in domain.places.tolist()]

    for i in np.flatnonzero(merits[:, 0] > 0):
        head, words = heads[i], best[i, merits[i] > 0]
        said = set(stems(names[head]))
        others = [together[i, w] for w in words[1:5] if said.isdisjoint(stems(names[w]))]
        good = best[i, merits[i] > limits.MIN_EVIDENCE * merits[i, 0]]
        least = max(limits.MIN_PAIR, limits.NAME_MARK * marks[i, head])
        near = [w for w in good[:BEST_WORDS] if together[i, w] > limits.MIN_PAIR]
        near = [w for w in near if marks[i, w] > least]
        everywhere = np.zeros(len(terms.names), dtype=np.float32)
        everywhere[domain.places] = weights[i] / np.linalg.norm(weights[i])
        yield Theme(
            weights=everywhere,
            direction=directions[i],
            words=domain.places[good],
            name=distinct_terms({names[w]: marks[i, w] for w in [head, *near]}),
            company=[names[w] for w in common[i] if marks[i, w] > least],
            cohesion=np.sort([0, 0, *others])[-2:],
            mark=float(marks[i, head]),
            weight=float(domain.mean[head] * n / frequency[head]),
            fit=float(fits[i]),
            skew=float(skews[i]),
            rows=rows[i],
            broad=bool(broad[i]),
            local=not domain.whole,
        )


def _correlations(
    domain: Domain, values: sparse.sparray, means: np.ndarray, spreads: np.ndarray
) -> np.ndarray:
    """Return the correlation of each row of `values` with the use of each of the domain's terms."""
    products = (values @ domain.use).toarray() / len(domain.rows)
    return (products - np.outer(means, domain.mean)) / (np.outer(spreads, domain.spread) + 1e-12)
