"""Held-out words, and the mix of true and false pairs that tests a model on them."""

from typing import Any, NamedTuple, Self

import numpy as np

from conceptree.isa.scoring import constants
from conceptree.isa.training.relations import Relations
from conceptree.isa.vectors.base import Floats, Ints, Mask
from conceptree.taxonomies.graph import Taxonomy

MIX = {"true": 6 / 18, "near miss": 5}
"""Of 18 pairs, 6 are true, 5 are near misses, and 1 is of each other kind. People seldom ask
whether a swan is a sofa, so the close calls weigh most."""
_HELD_OUT_CATEGORIES = 800
"""Random terms are seldom hypernyms, so these are held out too, to stand for new hypernyms."""
_DRAWS, _TRUE, _FALSE = 20_000, 2400, 800
"""The most pairs that are drawn, and that are kept of each kind. They bound the time of a fit."""
_TRIES = 6
"""A near miss or a cousin is the closest of this many, which makes the test a hard one."""


class Mix(NamedTuple):
    """Pairs of term numbers: true ones, and the false kinds that can be made."""

    pairs: Ints
    kinds: np.ndarray
    weights: Floats
    """What makes the shares exact."""

    @classmethod
    def of(cls, groups: dict[str, Ints], true: float = 0.5, **heavier: float) -> Self:
        """Join each kind's pairs. A share is `true`; a false kind weighs 1 unless `heavier`."""
        kinds = [kind for kind, pairs in groups.items() if len(pairs)]
        sizes = np.array([len(groups[kind]) for kind in kinds], dtype=int)
        false = {kind: heavier.get(kind, 1) for kind in kinds if kind != "true"}
        part = (1 - true) / max(sum(false.values()), 1)
        shares = np.array([part * false[kind] if kind in false else true for kind in kinds])
        pairs = np.concatenate(list(groups.values()))
        return cls(pairs, np.repeat(kinds, sizes), np.repeat(shares / sizes, sizes))

    @property
    def labels(self) -> Mask:
        """Which pairs are true."""
        return np.asarray(self.kinds == "true")

    def average_precision(self, scores: Floats) -> float:
        """The average precision of scores for the pairs; NaN for a mix with none."""
        from sklearn.metrics import average_precision_score

        if not self.labels.any():
            return np.nan
        return float(average_precision_score(self.labels, scores, sample_weight=self.weights))

    def measure(self, log_odds: Floats) -> dict[str, float]:
        """The average precision and the accuracy. A pair with no answer is as likely as not."""
        log_odds = np.nan_to_num(log_odds)
        right = self.weights @ ((log_odds > 0) == self.labels)
        return {"average_precision": self.average_precision(log_odds), "accuracy": float(right)}


class Siblings:
    """Draws, for a term, another child of one of its parents."""

    def __init__(self, relations: Relations) -> None:
        self._up = relations.links
        self._down = relations.links[np.argsort(relations.links[:, 1], kind="stable"), ::-1]

    def draw(self, terms: Ints, rng: np.random.Generator) -> Ints:
        """A sibling of each term. A term with none may get itself or its parent."""
        return _step(self._down, _step(self._up, terms, rng), rng)


def _step(pairs: Ints, terms: Ints, rng: np.random.Generator) -> Ints:
    """From each term to the right side of a random one of its pairs, which are sorted."""
    if not len(pairs):
        return terms
    first, end = (np.searchsorted(pairs[:, 0], terms, side) for side in ("left", "right"))
    rows = first + (rng.random(len(terms)) * (end - first)).astype(int)
    return np.where(end > first, pairs[rows.clip(max=len(pairs) - 1), 1], terms)


def pair_weights(pairs: Ints) -> Floats:
    """Chances of drawing each pair, in inverse proportion to the root of its hypernym's pairs.

    Most pairs of a transitive closure end in a few terms such as "entity", about which nobody asks.
    """
    weights = np.bincount(pairs[:, 1])[pairs[:, 1]] ** -0.5
    return weights / weights.sum()


def hold_out(relations: Relations, rng: np.random.Generator, most: int | None = None) -> Mask:
    """Mark a twentieth of the terms, or up to a fifth if there are few."""
    used = relations.used()
    count = max(len(used) // 20, min(len(used) // 5, 200), 1)
    # Without the root of a small flat taxonomy there would be nothing left to learn from.
    share = np.bincount(relations.links.ravel(), minlength=len(relations.terms))[used]
    spare = used[share <= max(len(relations.links) // 10, share.min())]
    held_out = np.zeros(len(relations.terms), dtype=bool)
    held_out[rng.permutation(spare)[:count][:most]] = True
    return held_out


def hold_out_categories(relations: Relations, rng: np.random.Generator) -> Mask:
    """Mark an eighth of the hypernyms that have some terms under them, if there are many such."""
    sizes = np.bincount(relations.hypernyms[:, 1], minlength=len(relations.terms))
    some = rng.permutation(np.flatnonzero(2 * sizes >= constants.CATEGORY))
    count = min(len(some) // 8, _HELD_OUT_CATEGORIES)
    return np.isin(np.arange(len(sizes)), some[: count * (count >= constants.CATEGORY)])


def mix(relations: Relations, true: Ints, rng: np.random.Generator, size: int = 4000) -> Mix:
    """Draw `size` of the `true` pairs, make false ones of them, and drop any that are true."""
    left, right = true[rng.choice(len(true), size, p=pair_weights(true))].T
    candidates = {
        "reversed": (right, left),
        "sibling": (left, Siblings(relations).draw(left, rng)),
        "swapped": (left, rng.permutation(right)),
        "random": (left, rng.choice(relations.used(), size)),
    }
    groups = {"true": np.column_stack([left, right])}
    for kind, sides in candidates.items():
        groups[kind] = np.column_stack(sides)[~relations.entails(*sides)][: size // 2]
    return Mix.of(groups)


class HardMix:
    """Draws the default method's mix from a taxonomy's terms, which have these `directions`.

    A near miss takes a hypernym from a similar hyponym of the true one. A cousin is a sibling of
    the true one, of about its size. A modifier is a phrase's first word, or a hypernym of that. A
    related term is the nearest of a sample.
    """

    def __init__(self, taxonomy: Taxonomy, relations: Relations, directions: Floats) -> None:
        self._relations, self._directions = relations, directions
        self._main = Relations.of(taxonomy, constants.MAIN_SENSE).without(
            np.asarray(~directions.any(axis=1))
        )
        first = (taxonomy.index.get(t.partition(" ")[0], n) for n, t in enumerate(taxonomy.terms))
        self._first_words = np.fromiter(first, int)

    def draw(
        self,
        hyponyms: Mask,
        hypernyms: Mask,
        rng: np.random.Generator,
        shares: dict[str, float] = MIX,
    ) -> Mix:
        """True pairs and eight kinds of false one, between the marked terms."""
        main, true = self._main, self._main.hypernyms
        sizes = np.bincount(true[:, 1], minlength=len(main.terms))
        ratios = sizes[true[:, 1]] / constants.CATEGORY
        chances = np.minimum(ratios, ratios**-0.5) * (hyponyms[true[:, 0]] & hypernyms[true[:, 1]])
        if not chances.any():
            return Mix.of({"true": true[:0]})
        draws = min(_DRAWS, 20 * int(np.count_nonzero(chances)))
        left, right = true[rng.choice(len(true), draws, p=chances / chances.sum())].T
        drawn = true[rng.random(len(true)) < ratios]
        down = true[np.argsort(true[:, 1], kind="stable"), ::-1]
        siblings = Siblings(main.without(sizes == 0))
        cousins = np.array([siblings.draw(right, rng) for _ in range(_TRIES)])
        unlike = np.abs(np.log(sizes[cousins] / sizes[right])) + np.where(cousins == right, 99, 0)
        pool = rng.choice(np.flatnonzero(hypernyms & self._directions.any(axis=1)), draws)
        cosines = self._directions[left[:_FALSE]] @ self._directions[pool[:_TRUE]].T
        others = np.array([_step(down, right, rng) for _ in range(_TRIES)])
        likeness = [np.vecdot(self._directions[left], self._directions[row]) for row in others]
        similar = others[np.where(others == left, -1, likeness).argmax(axis=0), np.arange(draws)]
        first = self._first_words[left]
        above = true[hyponyms[true[:, 1]] & hypernyms[true[:, 0]]]
        candidates: dict[str, Any] = {
            "true": (left, right),
            "reversed": rng.permutation(above)[:_FALSE, ::-1].T,
            "sibling": (left, Siblings(main).draw(left, rng)),
            "swapped": (left, rng.permutation(right)),
            "random": (left, pool),
            "related": (left[:_FALSE], pool[cosines.argmax(axis=1)]),
            "modifier": (left, np.where(rng.random(draws) < 0.5, first, _step(drawn, first, rng))),
            "near miss": (left, _step(drawn, similar, rng)),
            "cousin": (left, cousins[unlike.argmin(axis=0), np.arange(draws)]),
        }
        groups = {}
        for kind, (a, b) in candidates.items():
            kept = hypernyms[b] & (self._relations.entails(a, b) == (kind == "true"))
            groups[kind] = np.column_stack([a, b])[kept][: _TRUE if kind == "true" else _FALSE]
        return Mix.of(groups, **shares)
