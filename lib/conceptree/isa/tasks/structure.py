"""The faults of a taxonomy that are certain: they follow from its file and its graph alone."""

import re
from collections.abc import Iterator
from functools import cache

import numpy as np

from conceptree.isa.tasks.spellings import spelling_key
from conceptree.taxonomies.document import Fault
from conceptree.taxonomies.graph import Taxonomy

CERTAIN = ("loop", "missing", "tiers", "duplicate", "skos", "implied")
"""In the order in which they are listed. A link with several gets the first."""
_SHORT_LOOP = 12
_ACRONYM = re.compile(r"\b[A-Z]{2,4}S\b")


def certain_faults(tree: Taxonomy) -> dict[tuple[str, ...], Fault]:
    """One fault for each faulty link, by the ids of its child and its parent; all of SKOS's."""
    every = [*_loops(tree), *tree.faults, *_duplicates(tree), *_implied(tree)]
    found: dict[tuple[str, ...], Fault] = {}
    for one in sorted(every, key=lambda one: CERTAIN.index(one.reason)):
        key = (one.concept, one.parent, *[one.detail] * (one.reason == "skos"))
        first = found.setdefault(key, one)
        better = first.better_parent or one.better_parent
        found[key] = first._replace(better_parent=better)
    return found


def _loops(tree: Taxonomy) -> Iterator[Fault]:
    """Each link that is in a loop. The links of a large tangle share its first loop."""
    links = np.flatnonzero(tree.loops >= 0)
    _, first, tangle, sizes = np.unique(tree.loops[links], True, True, True)
    shown = np.where(sizes[tangle] > _SHORT_LOOP, links[first][tangle], links)
    details = map(cache(tree.describe_loop), shown.tolist())
    for (child, parent), detail in zip(tree.links[links].tolist(), details, strict=True):
        yield Fault(tree.id_of(child), tree.id_of(parent), "loop", detail)


def _duplicates(tree: Taxonomy) -> Iterator[Fault]:
    """Each concept whose label, but for its spelling, is that of an earlier sibling."""
    roots = [(root, -1) for root in np.flatnonzero(tree.parents.counts == 0).tolist()]
    seen: dict[tuple[str, int], int] = {}
    for child, parent in [*tree.links.tolist(), *roots]:
        # The "SIRS model" is no plural of the "SIR model".
        key = spelling_key(_ACRONYM.sub(r"\g<0>0", tree.labels[child]))
        if (first := seen.setdefault((key, parent), child)) != child:
            label, id = tree.labels[first], tree.id_of(first)
            detail = f"beside {label}" + f" ({id})" * (not id.endswith(label))
            above = tree.id_of(parent) if parent >= 0 else ""
            yield Fault(tree.id_of(child), above, "duplicate", detail)


def _implied(tree: Taxonomy) -> Iterator[Fault]:
    """Each link that a longer path says already."""
    for child in np.flatnonzero(tree.parents.counts > 1).tolist():
        for parent in tree.parents[child]:
            others = [other for other in tree.parents[child] if other != parent]
            if (path := tree.path(others, parent)) and child not in path:
                detail = tree.describe([child, *path])
                yield Fault(tree.id_of(child), tree.id_of(parent), "implied", detail)
