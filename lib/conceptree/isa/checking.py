"""Find a taxonomy's doubtful links."""

import warnings
from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd

from conceptree.errors import InputWarning
from conceptree.isa.estimator import IsA, warn_of_unknown
from conceptree.isa.placer import Placer
from conceptree.isa.spellings import spelling_key
from conceptree.isa.taxonomy import Taxonomy
from conceptree.isa.vectors.opening import VectorSource
from conceptree.metrics.calibration import sigmoid

COLUMNS = ("hyponym", "hypernym", "doubt", "reason", "better_parent", "detail")
_FAULT_ODDS = np.log(1 / 9)
_DOUBTFUL = 0.25


def check(model: IsA, taxonomy: Any, *, vectors: VectorSource | None = None) -> pd.DataFrame:
    """List every link of a taxonomy, worst first.

    Each term is hidden and placed again. A link is in doubt when its parent then does no better
    than a random term would, or when the model prefers it the other way round.

    Args:
        model: A fitted model.
        taxonomy: (child, parent) pairs.
        vectors: Other vectors, such as a sentence encoder, to find a term's neighbours with.

    Returns:
        `hyponym`, `hypernym`, `doubt` from 0 to 1, the `reason` (`loop`, `reversed`, `unrelated`,
        `implied`, or empty for a link that looks sound), a `better_parent` if there is one, and
        the loop or the other path as `detail`.
    """
    placer = Placer(model, taxonomy, vectors)
    tree = placer.taxonomy
    if vectors is None:
        warn_of_unknown(model, tree.terms)
    _warn_of_spellings(tree)
    forward = model.decision_function(tree)
    backward = model.decision_function([(parent, child) for child, parent in tree])
    odds = dict(zip(tree.links, zip(forward, backward, strict=True), strict=True))
    children = [term for term, parents in enumerate(tree.parents) if parents]
    strays = _stray_links(tree)
    categories = sum(map(bool, tree.children))
    rows = []
    for child, evidence in zip(
        children, placer.hear_again(children, "Checking links"), strict=True
    ):
        shares = placer.rank(evidence)
        best = next(iter(shares))
        for parent in tree.parents[child]:
            true, reverse = odds[child, parent]
            # Rival parents of one term should not count against each other.
            rivals = sum(shares[other] for other in tree.parents[child] if other != parent)
            share = shares[parent] / max(1 - rivals, 0.2)
            # A stray link ends at any term or, as often, at one that has other children.
            chance = (1 / len(tree.terms) + (len(tree.children[parent]) > 1) / categories) / 2
            misplaced = np.log(chance / max(share, 1e-12)) - true / 2
            backwards = min(reverse, (reverse - true) / 2) + strays.get((child, parent), 0)
            doubt = float(sigmoid(_FAULT_ODDS + np.logaddexp(misplaced, backwards)))
            is_reversed = backwards > 0 and reverse > true - 2
            reason = "" if doubt < _DOUBTFUL else "reversed" if is_reversed else "unrelated"
            is_better = best not in tree.parents[child] and shares[best] > 3 * shares[parent]
            better = tree.terms[best] if reason and is_better else None
            if path := tree.loop(child, parent):
                # Some link of a loop must go, so all come first, the likeliest fault at the top.
                doubt, reason = 0.99 + doubt / 100, "loop"
            elif not reason and (path := tree.detour(child, parent)):
                doubt, reason = _DOUBTFUL, "implied"
            link = tree.terms[child], tree.terms[parent]
            rows.append((*link, doubt, reason, better, tree.describe(path) or None))
    rows.sort(key=lambda row: (row[3] != "loop", -row[2]))
    return pd.DataFrame(rows, columns=COLUMNS)


def _warn_of_spellings(tree: Taxonomy) -> None:
    """Two spellings of one term split its links between two places."""
    spellings = defaultdict(list)
    for term in tree.terms:
        spellings[spelling_key(term)].append(f'"{term}"')
    if repeated := [" and ".join(terms) for terms in spellings.values() if len(terms) > 1]:
        more = f"; and {len(repeated) - 3:,} more" if len(repeated) > 3 else ""
        message = f"Read as different terms, but perhaps the same: {'; '.join(repeated[:3])}{more}."
        warnings.warn(message, InputWarning, stacklevel=4)


def _stray_links(tree: Taxonomy) -> dict[tuple[int, int], float]:
    """Log-odds of a reversal from the shape that it leaves: a second parent that is a root.

    They shrink to nothing in a taxonomy where that shape is common.
    """
    strays = [
        (child, parent)
        for child, parent in tree.links
        if not tree.parents[parent]
        and (others := [other for other in tree.parents[child] if other != parent])
        and len(tree.descendants(parent)) <= 2 * len(tree.descendants(child)) + 2
        and (any(tree.parents[other] for other in others) or len(tree.children[parent]) == 1)
    ]
    return {link: float(np.log(len(tree.links) / len(strays))) for link in strays}
