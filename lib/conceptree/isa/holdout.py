"""Held-out words, and the mix of true and false pairs on which they judge a model."""

from typing import NamedTuple

import numpy as np

from conceptree.isa.relations import Relations
from conceptree.isa.vectors.base import Floats, Ints, Mask

FALSE_KINDS = ("reversed", "sibling", "swapped", "random")


class Mix(NamedTuple):
    """Pairs of term numbers: half true, and an eighth of each false kind that can be made."""

    pairs: Ints
    kinds: np.ndarray
    weights: Floats
    """What makes the shares exact."""

    @property
    def labels(self) -> Mask:
        """Which pairs are true."""
        return np.asarray(self.kinds == "true")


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


def hold_out(relations: Relations, rng: np.random.Generator) -> Mask:
    """Mark a twentieth of the terms, or up to a fifth if there are few."""
    used = relations.used()
    count = max(len(used) // 20, min(len(used) // 5, 200), 1)
    # Without the root of a small flat taxonomy there would be nothing left to learn from.
    share = np.bincount(relations.links.ravel(), minlength=len(relations.terms))[used]
    spare = used[share <= max(len(relations.links) // 10, share.min())]
    held_out = np.zeros(len(relations.terms), dtype=bool)
    held_out[rng.permutation(spare)[:count]] = True
    return held_out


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
        if len(false := np.column_stack(sides)[~relations.entails(*sides)]):
            groups[kind] = false[: size // 2]
    sizes = np.array([len(pairs) for pairs in groups.values()])
    shares = np.array([0.5 if kind == "true" else 0.5 / (len(groups) - 1) for kind in groups])
    return Mix(
        np.concatenate(list(groups.values())),
        np.repeat(list(groups), sizes),
        np.repeat(shares / sizes, sizes),
    )
