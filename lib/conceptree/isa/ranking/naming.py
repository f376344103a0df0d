"""Find a taxonomy's names inside a term: `bird` is the head of `small sea bird`."""

from collections import defaultdict

import numpy as np

from conceptree.isa.ranking.entries import Entry, entries_of
from conceptree.isa.scoring.lookup import Listing
from conceptree.isa.vectors.base import Floats, Ints, Mask
from conceptree.taxonomies.graph import Taxonomy, spans
from conceptree.text.terms import is_headed_by

_WAYS = (
    "is the head",
    "is the ending",
    "is a name of it",
    "share of the term that it is",
    "is what WordNet says it is a kind of",
)
Named = dict[int, Floats]
"""The concepts whose names occur in a term, with a number for each way in which a name can."""


class Names:
    """The concepts that go by each name; also as part of a union, unless the taxonomy is large."""

    def __init__(self, taxonomy: Taxonomy, is_large: bool, lexicon: Taxonomy | None) -> None:
        senses: dict[str, dict[int, float]] = defaultdict(dict)
        self._lexicon = None if is_large else lexicon
        self._kinds: dict[int, set[int]] = defaultdict(set)
        for concept, entry in enumerate([] if is_large else entries_of(taxonomy)):
            for name in entry.names:
                senses[taxonomy.canonical(name)][concept] = 1.0
                for kind in _common_senses(lexicon, name) if lexicon else ():
                    self._kinds[kind].add(concept)
        self._taxonomy, self._senses = taxonomy, taxonomy.senses_of if is_large else senses.get

    def in_term(self, entry: Entry, visible: Mask) -> Named:
        """Look for every run of a term's words, and for every ending of four letters or more."""
        found: Named = {}
        senses = self._senses
        for term in map(self._taxonomy.canonical, entry.names):
            parts = {*map(" ".join, spans(tuple(term.split())))}
            parts.update(term[start:] for start in range(len(term) - 3))
            named = [(p, c, w) for p in parts for c, w in (senses(p) or {}).items() if visible[c]]
            # Of "bird" and "sea bird", only the longer is the parent of "small sea bird".
            head = max((p for p, _, _ in named if is_headed_by(term, p)), key=len, default="")
            for part, concept, weight in named:
                ways = part == head, part != term and term.endswith(part), part == term
                row = np.array([*ways, len(part) / len(term), 0]) * weight**0.25
                found[concept] = np.maximum(found.get(concept, 0), row)
        above = (
            kind for name in entry.names if self._lexicon for kind in _kinds(self._lexicon, name)
        )
        for concept in {c for kind in above for c in self._kinds.get(kind, ()) if visible[c]}:
            found[concept] = np.maximum(found.get(concept, 0), np.eye(len(_WAYS))[-1])
        return found


def _common_senses(lexicon: Taxonomy, name: str) -> list[int]:
    """WordNet's three commonest senses of a name, or else of its head word."""
    listing = Listing(lexicon, name, np.zeros(0))
    senses = listing.senses or listing.head.senses
    return sorted(senses, key=senses.__getitem__)[-3:]


def _kinds(lexicon: Taxonomy, name: str) -> list[int]:
    """Those senses, and all that they are kinds of."""
    return [kind for sense in _common_senses(lexicon, name) for kind in lexicon.above(sense)]


def naming_signals(named: list[Named], chosen: Ints, children: Floats) -> dict[str, Floats]:
    """Whether a candidate's name is in the term, and how."""
    nothing, rows = np.zeros(len(_WAYS)), zip(named, chosen.tolist(), strict=True)
    table = np.array([[own.get(concept, nothing) for concept in row] for own, row in rows])
    signals = dict(zip(_WAYS, np.moveaxis(table, 2, 0), strict=True))
    return signals | {"is a leaf and the head": signals["is the head"] * (children == 0)}
