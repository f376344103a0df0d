"""The links of a taxonomy that may be wrong: to a parent that does not fit, or the wrong way up."""

from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from conceptree.isa import thresholds
from conceptree.isa.ranking.ranker import ParentRanker
from conceptree.isa.scoring.beliefs import NetworkScorer
from conceptree.isa.scoring.lookup import Listing
from conceptree.isa.scoring.model import Fitted
from conceptree.taxonomies.graph import Taxonomy

Link = tuple[int, int]
_VOTES = ("votes below it", "votes below its parent")


class Misfit(NamedTuple):
    """The log-odds that a link is wrong, and the concept's likeliest parent."""

    odds: float
    best: int | None


def misfits(ranker: ParentRanker) -> Iterator[tuple[Link, Misfit]]:
    """Hide each suspect and place it again. Does another parent fit far better than its own?"""
    tree, suspects = ranker.taxonomy, _suspects(ranker)
    others = [concept for concept in suspects if concept not in ranker.examples]
    known = ((c, ranker.examples[c][0]) for c in suspects if c in ranker.examples)
    placed = zip(others, ranker.hide_each(others, "Checking links"), strict=True)
    categories = max(int(np.count_nonzero(tree.children.counts)), 2)
    for child, case in chain(known, placed):
        shares, parents = ranker.rank(case), tree.parents[child]
        if (best := next((c for c in shares if c not in parents), None)) is None:
            continue
        columns = [name.endswith(_VOTES) for name in case.names]
        votes = dict(zip(case.concepts.tolist(), case.signals[:, columns].mean(1), strict=True))
        for parent in parents:
            # Rival parents of one concept should not count against each other.
            rivals = sum(shares.get(other, 0) for other in parents if other != parent)
            share = shares.get(parent, 0) / max(1 - rivals, 1e-9)
            signs = {
                "constant": 1,
                "share against chance": np.log(max(share * categories, thresholds.LEAST_SHARE)),
                "share of the best other": np.log(shares[best] + thresholds.DOUBT),
                "votes in its branch": votes.get(parent, 0),
                "has children": bool(tree.children[child]),
                "has other parents": len(parents) > 1,
            }
            odds = sum(weight * signs[name] for name, weight in thresholds.MISFIT.items())
            yield (child, parent), Misfit(float(odds), best)


def _suspects(ranker: ParentRanker) -> list[int]:
    """The concepts that are least like their parents and siblings, which takes linear time."""
    tree = ranker.taxonomy
    children = np.flatnonzero(tree.parents.counts)
    if len(children) <= thresholds.MOST_SUSPECTS:
        return list(children.tolist())
    links, rng = tree.links, np.random.default_rng(0)
    by_parent = links[np.argsort(links[:, 1], kind="stable"), 0]
    first, counts = np.array(tree.children.starts)[links[:, 1]], tree.children.counts[links[:, 1]]
    start, nearness = rng.integers(counts), np.full(len(links), -np.inf)
    siblings = (by_parent[first + (start + i) % counts] for i in range(thresholds.SIBLINGS))
    for others in (links[:, 1], *siblings):
        cosines = sum(
            one.between(links[:, 0], others) for one in ranker.signals.similarities.values()
        )
        nearness = np.where(others == links[:, 0], nearness, np.maximum(nearness, cosines))
    ordered = dict.fromkeys(links[np.argsort(nearness, kind="stable"), 0].tolist())
    return list(ordered)[: thresholds.MOST_SUSPECTS]


def reversals(model: Fitted, ranker: ParentRanker) -> dict[Link, float]:
    """The log-odds of the links that the model, or the taxonomy's shape, has the other way up."""
    tree, scorer, entries = ranker.taxonomy, model.model_.scorer, ranker.signals.entries
    # "Headlamps" under "Flashlights & Headlamps" is sound, though the last word says otherwise.
    links = [(a, b) for a, b in tree.links.tolist() if not entries[b].is_union and a != b]
    strays = _stray_links(tree)
    if isinstance(scorer, NetworkScorer):
        listing = cache(lambda c: Listing(scorer.taxonomy, tree.labels[c], scorer.sizes))
        links = [
            (child, parent)
            for child, parent in links
            if (child, parent) in strays
            or listing(parent).link(listing(child)).probability > thresholds.SURE_LINK
        ]
    pairs = [(tree.labels[a], tree.labels[b]) for link in links for a, b in (link, link[::-1])]
    odds = model.model_.log_odds(model.model_.scores(pairs, model.vectors_).detection)
    forward, backward = np.nan_to_num(odds).clip(*thresholds.LINK_RANGE).reshape(-1, 2).T
    against = np.log(thresholds.REVERSAL_ODDS) + np.minimum(backward, (backward - forward) / 2)
    return {link: one + strays.get(link, 0) for link, one in zip(links, against, strict=True)}


def _stray_links(tree: Taxonomy) -> dict[Link, float]:
    """Log-odds of a reversal from the shape that it leaves: a second parent that is a root.

    They shrink to nothing in a taxonomy where that shape is common.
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
    return {link: float(np.log(len(tree.links) / len(strays))) for link in strays}
