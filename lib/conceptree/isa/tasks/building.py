"""Arrange a list of terms into a first taxonomy."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from conceptree.errors import InputError
from conceptree.isa.ranking.sources import in_blocks
from conceptree.isa.scoring import constants, reasons
from conceptree.isa.scoring.beliefs import NetworkScorer
from conceptree.isa.scoring.lookup import Listing
from conceptree.isa.scoring.model import Fitted
from conceptree.isa.vectors.compact import Compact
from conceptree.progress import track
from conceptree.taxonomies.pairs import as_terms
from conceptree.text.languages import are_english
from conceptree.text.terms import canonical, head_position

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ("term", "parent", "basis", "added", "note")
UNPLACED = "unplaced"
_FEWEST_CHILDREN = 3
"""Below the top, a concept is added only for this many: WordNet has too many levels."""


def build(model: Fitted, terms: Iterable[str]) -> "pd.DataFrame":
    """Arrange terms into trees, with the broader concepts that they need.

    A new phrase goes under its head word, if that is among the terms. Any other term is found in
    the model's taxonomy, in the sense that has most of the others near it, or is located there.

    Returns:
        A row for each distinct term and each `added` concept, with its `parent`, which is None at
        the top. `basis` is `listed`, `head word`, `inferred`, `top`, or `unplaced` with a `note`.
    """
    import pandas as pd

    if not isinstance(scorer := model.model_.scorer, NetworkScorer):
        raise InputError("build needs the packaged model, or one that was trained like it.")
    terms = [terms] if isinstance(terms, str) else as_terms(terms)
    if len(terms) < 2:
        raise InputError("build needs a list of two terms or more.")
    listed = [term for term in terms if scorer.taxonomy.look_up(term)]
    if (
        isinstance(model.vectors_, Compact)
        and 2 * len(listed) < len(terms)
        and not are_english(in_blocks(terms))
    ):
        raise InputError("These terms do not look English, and build knows only English.")
    taxonomy, distinct = scorer.taxonomy, dict[str, str]()
    for term in terms:
        distinct.setdefault(canonical(term) + term.partition(" (")[2], term.strip())
    inputs = scorer.read(list(distinct.values()), model.vectors_)
    listings = list(map(scorer.listings(inputs), range(len(distinct))))
    masses = track(scorer.masses(inputs, range(len(listings))), "Locating terms", len(listings))
    options = {t.term: _options(t, mass) for t, mass in zip(listings, masses, strict=True)}
    paths = _paths(scorer, options)
    named: dict[int, str] = {}
    for listing in filter(lambda listing: listing.senses, listings):
        named.setdefault(paths[listing.term][0], listing.term)

    links: dict[str, tuple[str, str]] = {}
    taken, added = dict.fromkeys(map(canonical, distinct.values()), -1), dict[int, str]()
    for listing in listings:
        child, path = listing.term, paths[listing.term][bool(listing.senses) :]
        if not listing.senses and (head := head_among(child, distinct)):
            links[child] = head, "head word"
            continue
        basis = "listed" if listing.senses else "head word" if listing.is_phrase else "inferred"
        for concept in path:
            label = taxonomy.labels[concept]
            # Two concepts of one name would be one in a file of pairs.
            if concept not in named and taken.setdefault(canonical(label), concept) != concept:
                continue
            parent = named.get(concept) or added.setdefault(concept, label)
            links[child], child, basis = (parent, basis), parent, "listed"
            if concept in named:
                break
    general = {name for c, name in added.items() if scorer.sizes[c] > reasons.TOO_GENERAL}
    links = _pruned(links, set(added.values()), general)
    parents = {parent for parent, _ in links.values()}

    def row(term: str) -> tuple[Any, ...]:
        is_added = term not in paths
        if term in links or term in parents:
            return term, *links.get(term, (None, "top")), is_added, ""
        return term, None, UNPLACED, False, "no other term is near" if paths[term] else "unknown"

    needed = [name for name in added.values() if name in parents]
    return pd.DataFrame(map(row, [*paths, *needed]), columns=COLUMNS)


def _options(term: Listing, mass: np.ndarray) -> dict[int, float]:
    """The concepts that a term may be, or may be under, with shares that sum to 1."""
    senses = term.senses
    if not senses and (place := reasons.place(term, mass, {})) is not None:
        senses = term.head.senses if place in term.head.senses else {place: 1}
        # The sense that the phrase's vector favours is right more often than the commonest.
        senses = senses | {place: 2}
    return {sense: weight / sum(senses.values()) for sense, weight in senses.items()}


def _paths(scorer: NetworkScorer, options: dict[str, dict[int, float]]) -> dict[str, list[int]]:
    """Each term's way up, by the sense and the parents that have most of the other terms near."""
    taxonomy, sizes = scorer.taxonomy, scorer.sizes * len(scorer.sizes)

    def shares_under(senses: dict[int, float]) -> Counter[int]:
        shares = Counter[int]()
        for sense, share in senses.items():
            shares.update(dict.fromkeys(taxonomy.above(sense), share))
        return shares

    def way_up(senses: dict[int, float], own: Counter[int]) -> list[int]:
        def support(concept: int) -> float:
            above = taxonomy.above(concept)
            return 1e-9 + sum((crowd[c] - own[c]) / (sizes[c] + constants.CATEGORY) for c in above)

        path = sorted(senses, key=lambda sense: -support(sense) * senses[sense] ** 0.5)[:1]
        while path and (parents := taxonomy.parents[path[-1]]):
            path.append(max(parents, key=support) if len(parents) > 1 else parents[0])
        return path

    shares, crowd = {term: shares_under(options[term]) for term in options}, Counter[int]()
    for own in shares.values():
        crowd.update(own)
    return {term: way_up(options[term], shares[term]) for term in options}


def head_among(term: str, terms: dict[str, str]) -> str | None:
    """The longest of the terms, by their canonical forms, that is this one less some modifiers."""
    words = canonical(term).split()
    end = head_position(words) + 1
    parts = (words[start:stop] for stop in (len(words), end) for start in range(end))
    spelt = (" ".join(part) for part in parts if len(part) < len(words))
    return next((terms[part] for part in spelt if part in terms), None)


def _pruned(
    links: dict[str, tuple[str, str]], added: set[str], general: set[str]
) -> dict[str, tuple[str, str]]:
    """Keep an added concept only if it is not too general and joins enough branches."""
    children = defaultdict(list)
    for child, (parent, _) in links.items():
        children[parent].append(child)
    order = [parent for parent in children if parent not in links]
    for concept in order:
        order += children[concept]
    # In one pass, a root that joins two branches could lose one, and leave its terms unplaced.
    for least in (2, _FEWEST_CHILDREN):
        for concept in reversed([concept for concept in order if concept in added]):
            needed = least if concept in links else 2
            if concept in general or len(children[concept]) < needed:
                above, _ = links.pop(concept, (None, ""))
                for child in (moved := children.pop(concept, [])):
                    basis = links.pop(child)[1]
                    links |= {child: (above, basis)} if above else {}
                if above:
                    children[above].remove(concept)
                    children[above] += moved
    return links
