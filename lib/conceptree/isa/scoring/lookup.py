"""What a taxonomy lists about a term: its senses, and the links up from them."""

import re
from functools import cached_property
from math import log, log1p
from typing import NamedTuple

from conceptree.isa import thresholds
from conceptree.isa.vectors.base import Floats
from conceptree.taxonomies.graph import Taxonomy
from conceptree.text.terms import head_position

_WORDS = re.compile(r"[^\s_-]+")


class Link(NamedTuple):
    """A way up from one concept to another, and the chance that their senses are the ones meant."""

    probability: float = 0.0
    start: int = -1
    end: int = -1


class Listing:
    """A term in a taxonomy. One that is not listed has no senses.

    `sizes` has the share of the taxonomy that is under each concept.
    """

    def __init__(self, taxonomy: Taxonomy, term: str, sizes: Floats) -> None:
        self.taxonomy, self.term, self.sizes = taxonomy, term.strip(), sizes
        self.senses = taxonomy.look_up(term) if term else {}

    @cached_property
    def head(self) -> "Listing":
        """A new term's longest listed end: `boot` in `leather boots`, `phone` in `smartphone`."""
        words = self._core
        parts = [" ".join(words[start:]) for start in range(len(words))]
        if len(words) == 1:
            starts = range(
                thresholds.SHORTEST_PART - 1, len(words[0]) - thresholds.SHORTEST_PART + 1
            )
            parts += [
                words[0][start:] for start in starts if words[0][start:] in self.taxonomy.index
            ]
        part = next((part for part in parts if self.taxonomy.look_up(part)), "")
        return Listing(self.taxonomy, part, self.sizes)

    @cached_property
    def is_phrase(self) -> bool:
        """Whether it has several words, and it or its head is listed."""
        return len(_WORDS.findall(self.term)) > 1 and bool(self.senses or self.head.senses)

    @property
    def modifiers(self) -> str:
        """The words of a new phrase that are not its head."""
        words, head = _WORDS.findall(self.taxonomy.canonical(self.term)), self.head.term.split()
        return " ".join(word for word in words if word not in head) if self.is_phrase else ""

    @property
    def _core(self) -> list[str]:
        """A new term's words, up to its head word."""
        words = [] if self.senses else self.taxonomy.canonical(self.term).split()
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
        return bool(sizes) and max(sizes) * len(self.sizes) < thresholds.CATEGORY

    def lacks(self, others: dict[int, float]) -> float:
        """How many ancestors of another term's nearest sense this one lacks, on a log scale."""
        own = {concept: self.senses[sense] ** 0.25 for concept, sense in self._above.items()}
        counts = [thresholds.FAR_APART]
        for sense, weight in others.items():
            if any(shares := [own.get(above, 0) for above in self.taxonomy.above(sense)[1:]]):
                counts.append(len(shares) - sum(shares) - log(weight) / 2)
        return log1p(min(counts))

    def link(self, others: dict[int, float]) -> Link:
        """The likeliest way up to one of another term's senses."""
        best = Link()
        for end, weight in others.items():
            if end in self._above:
                start = self._above[end]
                # A hyponym points to its hypernym's sense, which may thus be rarer; not a synonym.
                strength = self.senses[start] * (weight if start == end else weight**0.5)
                size = min(self.sizes[end], thresholds.LARGEST_SHARE)
                rare = thresholds.RARE_SENSE + thresholds.RARE_PER_SHARE * size
                best = max(best, Link(1 / (1 + (rare / strength) ** 2), start, end))
        return best
