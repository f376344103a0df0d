"""The links of a taxonomy that may be wrong: to a parent that does not fit, or the wrong way up."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from conceptree.isa.ranking.entries import entries_of
from conceptree.isa.ranking.ranker import Ranker, lesson, usual_weights
from conceptree.isa.ranking.signals import Shortlist
from conceptree.isa.ranking.sources import Sources
from conceptree.isa.scoring.lookup import Listing
from conceptree.isa.scoring.model import Fitted
from conceptree.isa.vectors.base import Floats
from conceptree.progress import track
from conceptree.taxonomies.graph import Taxonomy

Link = tuple[int, int]
MOST_SUSPECTS = 1500
"""Placing a concept again takes time in proportion to the taxonomy, so there is a limit."""
_SIBLINGS = 12
"""Those that a concept is first compared with, to tell whether it is a suspect."""
_ODD_SHARE, _MOST_ODD = 0.008, 6
"""A sound taxonomy has some links that only look wrong: this share, and at most this many."""
_LEAST_RATE = 0.001
"""The share of links that are wrong even in the best taxonomy."""
_REVERSAL_ODDS, _LINK_RANGE = 1 / 9, (-2, 4)
"""The odds that a link is reversed once something suggests it, and the range in which the model's
log-odds count: a sound link need not be an is-a."""
_LINKS_FOR_A_CLASH = 2000
"""WordNet has about one in so many sound links the other way round, as `Speech production`."""
_SURE_LINK = 0.9
"""A reversal that rests on a rarer sense is a pun, as `Games` under `Sports` would be."""


class Doubt(NamedTuple):
    """The log-odds that a link is wrong, why, and any parent to take instead."""

    odds: float
    why: str
    better: int | None = None


def misfits(ranker: Ranker, sources: Sources) -> dict[Link, Doubt]:
    """Hide each suspect and place it again. Does its own parent then fit very badly?"""
    found, weights = list(signs_of_misfit(ranker)), usual_weights(f"misplaced, {sources.name}")
    evidence = np.array([sum(weights[s] * signs[s] for s in signs) for _, signs, _ in found])
    prior = logit(_rate(evidence, len(ranker.taxonomy.links)))
    doubts = zip(found, evidence + prior, strict=True)
    return {link: doubt._replace(odds=float(odds)) for (link, _, doubt), odds in doubts}


def _rate(evidence: Floats, links: int) -> float:
    """The share of wrong links that explains the evidence best, by expectation maximisation.

    In a well-kept taxonomy an odd link is most likely meant; in a careless one it is a mistake.
    """
    rate, meant = 0.05, min(_ODD_SHARE * links, _MOST_ODD)
    for _ in range(50):
        wrong = expit(evidence + logit(rate)).sum() - meant
        rate = float(np.clip(wrong / links, _LEAST_RATE, 0.5))
    return rate


def signs_of_misfit(ranker: Ranker) -> Iterator[tuple[Link, dict[str, float], Doubt]]:
    """What speaks against each suspect's links, once the ranker has learned the taxonomy."""
    tree, entries = ranker.taxonomy, entries_of(ranker.taxonomy)
    to_parent, suspects = _likeness(ranker, *tree.links.T), _suspects(ranker)
    family = np.bincount(tree.links[:, 1], to_parent, len(tree.labels))
    likeness = dict(zip(map(tuple, tree.links.tolist()), to_parent.tolist(), strict=True))
    queries = [ranker.as_new(entries[c], [c])._replace(offered=tree.parents[c]) for c in suspects]
    cases = list(track(ranker.index.candidates(queries), "Checking links", len(queries)))
    if len(suspects) < np.count_nonzero(tree.parents.counts):
        ranker.learn(ranker.lessons_from_links(described=True, growing=False, most=500))
    else:
        lessons = [lesson(case, tree.parents[c]) for c, case in zip(suspects, cases, strict=True)]
        ranker.learn(lessons[:: 1 + len(lessons) // 800])
    categories = max(int(np.count_nonzero(tree.children.counts)), 2)
    for child, case in zip(suspects, cases, strict=True):
        shares, parents = ranker.rank(case), tree.parents[child]
        if (best := next((c for c in shares if c not in parents), None)) is None:
            continue
        for parent in (set(parents) & set(shares)) - {child}:
            # Rival parents of one concept should not count against each other.
            rest = 1 - sum(shares.get(other, 0) for other in parents if other != parent)
            own, siblings = likeness[child, parent], len(tree.children[parent]) - 1
            signs = _signs_of(case, parent) | {
                "constant": 1,
                "share against chance": np.log(shares[parent] * categories / (rest + 1e-9) + 0.01),
                # A catch-all such as "Other" is like none of its children.
                "its siblings' likeness to it": 5 * (family[parent] - own) / (siblings + 1),
                "has children": bool(tree.children[child]),
                "has other parents": len(parents) > 1,
            }
            yield (child, parent), signs, Doubt(0, _why(tree, parent, best, case), best)


def _signs_of(case: Shortlist, parent: int) -> dict[str, float]:
    """How near a concept is to its parent, to the parent's ancestors and to its own siblings."""
    row = dict(zip(case.names, case.signals[case.concepts == parent][0].tolist(), strict=True))
    signs = {"votes in its branch": 3 * (row["votes below it"] + row["votes below its parent"])}
    for relative in ("itself", "its ancestors", "mean of its children", "nearest of its children"):
        cosines = [value for name, value in row.items() if name.endswith(f": {relative}")]
        signs |= {f"meaning: {relative}": 5 * cosines[0], f"all: {relative}": 5 * np.mean(cosines)}
    return signs


def _why(tree: Taxonomy, parent: int, best: int, case: Shortlist) -> str:
    near = [tree.labels[c] for c in case.neighbours if best in tree.parents[c]][:3]
    like = f"is like {', '.join(near)}, under" if near else "fits"
    return f"It {like} {tree.labels[best]}, far more than it fits {tree.labels[parent]}."


def _likeness(ranker: Ranker, left: np.ndarray, right: np.ndarray) -> Floats:
    """The mean cosine of pairs of concepts over all views."""
    return np.asarray(np.mean([v.between(left, right) for v in ranker.index.views.values()], 0))


def _suspects(ranker: Ranker) -> list[int]:
    """The concepts that are least like their parents and siblings, which takes linear time."""
    tree = ranker.taxonomy
    children = np.flatnonzero(tree.parents.counts)
    if len(children) <= MOST_SUSPECTS:
        return sorted(children.tolist(), key=tree.labels.__getitem__)
    links, rng = tree.links, np.random.default_rng(0)
    by_parent = links[np.argsort(links[:, 1], kind="stable"), 0]
    first, counts = np.array(tree.children.starts)[links[:, 1]], tree.children.counts[links[:, 1]]
    start, nearness = rng.integers(counts), np.full(len(links), -np.inf)
    siblings = (by_parent[first + (start + i) % counts] for i in range(_SIBLINGS))
    for others in (links[:, 1], *siblings):
        cosines = _likeness(ranker, links[:, 0], others)
        nearness = np.where(others == links[:, 0], nearness, np.maximum(nearness, cosines))
    ordered = dict.fromkeys(links[np.argsort(nearness, kind="stable"), 0].tolist())
    return list(ordered)[:MOST_SUSPECTS]


def reversals(model: Fitted, tree: Taxonomy, sources: Sources) -> dict[Link, Doubt]:
    """The links that the model, or the taxonomy's shape, has the other way up."""
    entries, strays, lexicon = entries_of(tree), _stray_links(tree), sources.lexicon
    # "Headlamps" under "Flashlights & Headlamps" is sound, though the last word says otherwise.
    links = [(a, b) for a, b in tree.links.tolist() if not entries[b].is_union]
    # A child that repeats all of its parent's words is the narrower one.
    links = [(a, b) for a, b in links if not entries[b].words <= entries[a].words]
    if lexicon is not None:
        sizes = model.model_.scorer.sizes  # type: ignore[attr-defined]
        listing = cache(lambda concept: Listing(lexicon, tree.labels[concept], sizes))
        listed = (listing(b).link(listing(a)).probability > _SURE_LINK for a, b in links)
        links = [link for link, sure in zip(links, listed, strict=True) if sure or link in strays]
    odds: Floats = np.zeros(2 * len(links))
    if sources.words is not None:
        pairs = [(tree.labels[a], tree.labels[b]) for link in links for a, b in (link, link[::-1])]
        odds = model.model_.log_odds(model.model_.scores(pairs, model.vectors_).detection)
    forward, backward = np.nan_to_num(odds).clip(*_LINK_RANGE).reshape(-1, 2).T
    against = np.log(_REVERSAL_ODDS) + np.minimum(backward, (backward - forward) / 2)
    # The few clashes that a large taxonomy would have by chance are no sign of mistakes.
    by_chance = len(tree.links) / _LINKS_FOR_A_CLASH
    beyond_chance = max(np.count_nonzero(against > 0) / by_chance - 1, _REVERSAL_ODDS)
    against, found = np.minimum(against, np.log(beyond_chance)), {}
    for link, one, by_model in zip(links, against, backward > 0, strict=True):
        child, parent = (tree.labels[concept] for concept in link)
        if by_model:
            found[link] = Doubt(one + strays.get(link, 0), f"{parent} is a kind of {child}.")
        elif link in strays:
            why = f"{parent} has no parent, and is a second parent of {child} with little else."
            found[link] = Doubt(one + strays[link], why)
    return found


def _stray_links(tree: Taxonomy) -> dict[Link, float]:
    """Log-odds of a reversal from the shape that it leaves: a second parent that is a root.

    They shrink in a taxonomy where that shape is common. Where many concepts have no parent, as
    in an ontology that joins them by other relations, it means nothing.
    """
    size = cache(lambda concept: len(tree.below(concept)))
    strays = [
        (child, parent)
        for child, parent in tree.links.tolist()
        if not tree.parents[parent]
        and (others := [other for other in tree.parents[child] if other != parent])
        and size(parent) <= 2 * size(child) + 1
        and (any(tree.parents[other] for other in others) or len(tree.children[parent]) == 1)
    ]
    if np.count_nonzero(tree.parents.counts == 0) - len(strays) > len(tree.labels) / 5:
        return {}
    return {link: float(np.log(len(tree.links) / len(strays))) for link in strays}
