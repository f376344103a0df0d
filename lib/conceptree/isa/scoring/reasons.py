"""Say why: the path from a term up to its hypernym, or to where it belongs instead."""

from collections.abc import Sequence

import numpy as np

from conceptree.isa.scoring import constants
from conceptree.isa.scoring.lookup import Link, Listing
from conceptree.isa.scoring.paper import Reason
from conceptree.isa.vectors.base import Floats
from conceptree.taxonomies.graph import Taxonomy, shortened

SAME = "the same term"
TOO_GENERAL, _VAGUE = 0.05, 0.15
"""Shares of the taxonomy from which a shared ancestor is no kinship, and a place says nothing."""
_OTHER_SENSE = 0.3
"""Below this weight, a reason says that it holds in one sense of a term."""
_LIKELY = 0.4
"""The belief from which a concept is named as a new term's place. Less is too often wrong, and
more leaves too many terms with no place."""
_STEPS, _MOST_STEPS = 2, 5
"""How far up a reason shows a path: usually, and at most on the way to a rival."""


def explain(hyponym: Listing, hypernym: Listing, mass: Floats, accepted: bool) -> Reason:
    """The reason for an answer about a listed hypernym; `mass` is the hyponym's inferred belief."""
    taxonomy, link = hyponym.taxonomy, hyponym.link(hypernym)
    if link.probability > 0.5:
        rare = [hyponym.term] * (hyponym.senses[link.start] < _OTHER_SENSE)
        rare += [hypernym.term] * _is_other_sense(hypernym, link.end)
        remark = f" (in one sense of {' and '.join(rare)})" if rare else ""
        return Reason("listed", _listed(hyponym, hypernym, link) + remark)
    if accepted:
        return Reason("inferred", _inferred(hyponym, hypernym, mass))
    if (reverse := hypernym.link(hyponym)).probability > 0.5:
        return Reason("listed", f"the reverse: {_listed(hypernym, hyponym, reverse)}")
    why = belongs(hyponym, mass, hypernym)
    if link.probability:
        why += f"; only in a rare sense: {_listed(hyponym, hypernym, link)}"
    elif not taxonomy.children.counts[list(hypernym.senses)].any():
        why += f"; no kinds of {hypernym.term} are listed"
    return Reason("listed" if hyponym.senses else "inferred", why)


def belongs(term: Listing, mass: Floats, rival: Listing) -> str:
    """The path up from a term's likeliest place, to where it parts from a rival if that is near."""
    taxonomy, shared = term.taxonomy, dict[int, float]()
    for sense, weight in sorted(rival.senses.items(), key=lambda item: item[1]):
        shared |= dict.fromkeys(taxonomy.above(sense), weight)
    if (start := place(term, mass, shared)) is None:
        return f"{term.term} has no likely place"
    path = [start]
    while len(path) <= _MOST_STEPS + 1 and (parents := taxonomy.parents[path[-1]]):
        path.append(parents[0])
    specific = [concept for concept in path if term.sizes[concept] < TOO_GENERAL]
    parting = next((step for step, c in enumerate(specific) if c in shared), _STEPS + 1)
    end = max(min(parting, len(specific)), 1 + bool(term.senses))
    steps = _spelt(term, path[bool(term.senses) : end])
    return " > ".join(steps) if len(steps) > 1 else f"{term.term} is at the top"


def not_listed(term: Listing, mass: Floats) -> str:
    """What to say of a hypernym that the taxonomy lacks."""
    found = place(term, mass, {})
    kind = term.head.term if term.is_phrase else found is not None and term.taxonomy.labels[found]
    return f"{term.term} is not listed" + (f", and seems a kind of {kind}" if kind else "")


def guessed(term: Listing, mass: Floats, reason: Reason) -> Reason:
    """Mark a reason that rests on the parts of an unknown word."""
    if reason.why == SAME:
        return reason
    if mass.any() or term.head.senses:
        return reason._replace(why=f"a guess from its parts: {reason.why}")
    return reason._replace(why=f"{term.term} is unknown")


def _inferred(hyponym: Listing, hypernym: Listing, mass: Floats) -> str:
    """The path through a head word, or through the deepest likely concept under the hypernym."""
    taxonomy, link = hyponym.taxonomy, hyponym.head.link(hypernym)
    end = max(hypernym.senses, key=lambda sense: mass[sense] * hypernym.senses[sense] ** 0.5)
    likely = [concept for concept in _likely(taxonomy, mass) if end in taxonomy.above(concept)]
    if link.probability > 0.5 and (hyponym.is_phrase or not likely):
        path = taxonomy.path([link.start], link.end)
    elif likely:
        path = taxonomy.path(likely[:1], end)
    elif not hyponym.senses:
        return f"perhaps {hyponym.term} > {hypernym.term}"
    elif hypernym.has_few_kinds:
        where = belongs(hyponym, mass, hypernym)
        return f"{where}; a guess, as few kinds of {hypernym.term} are listed"
    else:
        return f"{belongs(hyponym, mass, hypernym)}; may also be a kind of {hypernym.term}"
    return " > ".join([*_spelt(hyponym, path[:-1]), hypernym.term])


def place(term: Listing, mass: Floats, shared: dict[int, float]) -> int | None:
    """The sense that is meant, beside a rival with these ancestors; or the inferred parent."""
    taxonomy = term.taxonomy

    def fit(sense: int) -> float:
        nearness = 1 + sum(shared.get(concept, 0) ** 0.5 for concept in taxonomy.above(sense))
        # Of a head word's senses, the phrase's vector favours one.
        favoured = 1 if term.senses else mass[taxonomy.parents[sense]].sum() + constants.DOUBT
        return float(senses[sense] * nearness**2 * favoured)

    if senses := term.senses or (term.head.senses if term.is_phrase or not mass.any() else {}):
        return max(senses, key=fit)
    return next((c for c in _likely(taxonomy, mass) if term.sizes[c] < _VAGUE), None)


def _likely(taxonomy: Taxonomy, mass: Floats) -> list[int]:
    """The concepts that hold much of the belief, deepest first."""
    concepts = np.flatnonzero(mass > _LIKELY).tolist()
    return sorted(concepts, key=lambda concept: (-len(taxonomy.above(concept)), -mass[concept]))


def _is_other_sense(term: Listing, concept: int) -> bool:
    """Whether it is rare, or second to another sense and better known by another word."""
    weight, label = term.senses[concept], term.taxonomy.labels[concept].lower()
    is_synonym = label not in term.taxonomy.spellings(term.term)
    return weight**0.5 < _OTHER_SENSE or (weight < constants.MAIN_SENSE and is_synonym)


def _listed(hyponym: Listing, hypernym: Listing, link: Link) -> str:
    if link.start == link.end:
        return f"{hyponym.term} = {hypernym.term}"
    between = hyponym.taxonomy.path([link.start], link.end)[1:-1]
    return " > ".join([*_spelt(hyponym, between), hypernym.term])


def _spelt(term: Listing, path: Sequence[int]) -> list[str]:
    """The term and then each concept's label, once: WordNet has `eat` under `eat`."""
    labels = [term.term, *(term.taxonomy.labels[concept] for concept in path)]
    return shortened(list(dict.fromkeys(labels)))
