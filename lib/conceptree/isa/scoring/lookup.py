"""What a taxonomy lists about a term: its senses, and the links up from them."""

import re
from functools import cached_property
from math import log, log1p
from typing import NamedTuple

from conceptree.isa.scoring import constants
from conceptree.isa.vectors.base import Floats
from conceptree.taxonomies.graph import Taxonomy
from conceptree.text.terms import head_position

COMMON_SENSE = 0.05
"""The weight below which a sense is too rare to train on, or to be shown by a word's vector."""
_WORDS = re.compile(r"[^\s_-]+")
_SHORTEST_PART = 4
"""The letters of an ending that is read as a word's head; shorter ones are mostly chance."""
_FAR_APART = 9.0
"""The ancestors that a term lacks of another with which it shares none."""


class Link(NamedTuple):
    """A way up from one concept to another, and the chance that their senses are the ones meant."""

    probability: float = 0.0
    start: int = -1
    end: int = -1


class Listing:
    """A term in a taxonomy. One that is not listed has no senses.

    `sizes` has the share of the taxonomy that is under each concept. `spelt` is the term as its
    words are to be read, if that is not just its singular.
    """

    def __init__(self, taxonomy: Taxonomy, term: str, sizes: Floats, spelt: str = "") -> None:
        self.taxonomy, self.term, self.sizes = taxonomy, term.strip(), sizes
        self.senses = taxonomy.look_up(term) if term else {}
        self._spelt = spelt or taxonomy.canonical(term)

    @cached_property
    def head(self) -> "Listing":
        """A new term's longest listed end: `boot` in `leather boots`, `phone` in `smartphone`."""
        words = self._core
        parts = [" ".join(words[start:]) for start in range(len(words))]
        if len(words) == 1:
            starts = range(_SHORTEST_PART - 1, len(words[0]) - _SHORTEST_PART + 1)
            parts += [
                words[0][start:] for start in starts if words[0][start:] in self.taxonomy.index
            ]
        part = next((part for part in parts if self.taxonomy.look_up(part)), "")
        return type(self)(self.taxonomy, part, self.sizes)

    @cached_property
    def is_phrase(self) -> bool:
        """Whether it has several words, and it or its head is listed."""
        return len(_WORDS.findall(self.term)) > 1 and bool(self.senses or self.head.senses)

    @property
    def modifiers(self) -> str:
        """The words of a new phrase that are not its head."""
        words, head = _WORDS.findall(self._spelt), self.head.term.split()
        return " ".join(word for word in words if word not in head) if self.is_phrase else ""

    @property
    def _core(self) -> list[str]:
        """A new term's words, up to its head word."""
        words = [] if self.senses else self._spelt.split()
        return _WORDS.findall(" ".join(words[: head_position(words) + 1]))

    @cached_property
    def _above(self) -> dict[int, int]:
        """Each concept at or above a sense, with the commonest such sense."""
        rarest_first = sorted(self.senses, key=self.senses.__getitem__)
        return {above: sense for sense in rarest_first for above in self.taxonomy.above(sense)}

    @cached_property
    def has_few_kinds(self) -> bool:
        """Whether it is listed, with hardly anything under it."""
        sizes = [self.sizes[sense] * weight**0.5 for sense, weight in self.senses.items()]
        return bool(sizes) and max(sizes) * len(self.sizes) < constants.CATEGORY

    @property
    def class_name(self) -> str:
        """The label of the parent of a listed term's commonest sense."""
        main = max(self.senses, key=self.senses.__getitem__)
        return self.taxonomy.labels[(self.taxonomy.parents[main] or [main])[0]].lower()

    def lacks(self, others: dict[int, float]) -> float:
        """How many ancestors of another term's nearest sense this one lacks, on a log scale."""
        own = {concept: self.senses[sense] ** 0.25 for concept, sense in self._above.items()}
        counts = [_FAR_APART]
        for sense, weight in others.items():
            if any(shares := [own.get(above, 0) for above in self.taxonomy.above(sense)[1:]]):
                counts.append(len(shares) - sum(shares) - log(weight) / 2)
        return log1p(min(counts))

    def rival(self, other: "Listing") -> float:
        """The weight of another term's commonest sense that stands beside this term's main sense.

        The taxonomy has then set the two apart: it files the bicycle beside the motor vehicle.
        """
        main = max(self.senses, key=self.senses.__getitem__, default=None)
        above = [] if main is None else self.taxonomy.above(main)
        near = {concept for concept in above if self.sizes[concept] < constants.FAMILY}
        beside = (
            weight
            for sense, weight in other.senses.items()
            if sense not in self._above and not near.isdisjoint(self.taxonomy.above(sense))
        )
        return max(beside, default=0.0)

    def _share_of_meaning(self, other: "Listing", sense: int) -> float:
        """Whoever asks if Paris is a country means a nation, and not the synonym of `area`."""
        label, weight = self.taxonomy.labels[sense].lower(), other.senses[sense]
        if label.endswith(other._spelt) or weight >= constants.MAIN_SENSE:
            return 1.0
        return weight / (weight + self.rival(other))

    def link(self, other: "Listing") -> Link:
        """The likeliest way up to one of another term's senses."""
        best = Link()
        for end, weight in other.senses.items():
            if end in self._above:
                start = self._above[end]
                # A hyponym points to its hypernym's sense, which may thus be rarer; not a synonym.
                strength = self.senses[start] * (weight if start == end else weight**0.5)
                size = min(self.sizes[end], constants.LARGEST_SHARE)
                rare = constants.RARE_SENSE + constants.RARE_PER_SHARE * size
                chance = self._share_of_meaning(other, end) / (1 + (rare / strength) ** 2)
                best = max(best, Link(chance, start, end))
        return best
