"""Offer, beside a tree's codes, the found themes that they lack."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from conceptree.features.coding.code_frames import next_id
from conceptree.features.embedded import Embedded
from conceptree.features.tree import Feature, FeatureTree
from conceptree.io.folding import fold

MOST_OFFERS, LEAST_ROWS = 10, 5
UNCODED = 0.5
"""A theme is new if more than this share of its passages have no code."""


def with_offers(
    tree: FeatureTree, found: FeatureTree, rows: Embedded, retired: Iterable[str]
) -> FeatureTree:
    """Return `tree` with the broadest new themes of `found` as further roots, the largest first."""
    is_open = ~tree.passage_members(rows).any(axis=1)
    alone = [replace(feature, parent=None) for feature in found]
    has = FeatureTree(alone).passage_members(rows)
    names = {fold(feature.name) for feature in tree}

    def new(parent: str | None) -> Iterator[int]:
        for feature in found.children(parent):
            place = found.place(feature.id)
            is_new = (has[:, place] & is_open).sum() > UNCODED * has[:, place].sum()
            yield from [place] if is_new and fold(feature.name) not in names else new(feature.id)

    offers: list[Feature] = []
    for place in sorted(new(None), key=lambda place: -(has[:, place] & is_open).sum()):
        gained = has[:, place] & is_open  # What larger offers have taken is no longer new.
        is_enough = gained.sum() >= max(LEAST_ROWS, UNCODED * has[:, place].sum())
        if is_enough and len(offers) < MOST_OFFERS:
            id = next_id(None, [*retired, *(feature.id for feature in (*tree, *offers))])
            offers.append(replace(alone[place], id=id, standalone=True))
            is_open &= ~gained
    return tree.having([*tree, *offers]).recounted(rows)
