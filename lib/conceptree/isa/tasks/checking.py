"""List a taxonomy's links with their faults and doubts, worst first."""

from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

from conceptree.errors import warn
from conceptree.isa.ranking.ranker import Ranker
from conceptree.isa.ranking.sources import choose_sources
from conceptree.isa.scoring.model import Fitted, warn_of_unknown
from conceptree.isa.tasks.misplaced import Doubt, misfits, reversals
from conceptree.isa.tasks.spellings import spelling_key
from conceptree.isa.tasks.structure import CERTAIN, certain_faults
from conceptree.isa.vectors.opening import VectorSource
from conceptree.taxonomies.decisions import is_kept, read_kept
from conceptree.taxonomies.document import STEP, Fault
from conceptree.taxonomies.graph import Taxonomy
from conceptree.taxonomies.reading import as_taxonomy

COLUMNS: tuple[str, ...] = ("hyponym", "hypernym", "doubt", "reason", "better_parent", "detail")
COLUMNS += ("hyponym_id", "hypernym_id", "better_parent_id", "path", "better_path", "kind")
KINDS = ("fault", "mistake", "weak", "style", "")
"""In the order in which they are listed. The first two are more likely wrong than right."""
_SURE, _WEAK = 0.99, 0.1


def check(
    model: Fitted, taxonomy: Any, *, vectors: VectorSource | None = None, accept: Any = None
) -> pd.DataFrame:
    """List every link of a taxonomy: the certain faults, the likely mistakes, then the rest.

    A concept is hidden and placed again. Its link is in doubt when its parent then fits very
    badly, or when the model lists the link the other way round.

    Args:
        model: A fitted model.
        taxonomy: What `read_taxonomy` takes or gives, or (child, parent) pairs.
        vectors: A sentence encoder in place of the default one, or `"packaged"` for none.
        accept: Rows of an earlier check that you have reviewed, as a file or a data frame. Their
            links get no reason, unless they now have another.

    Returns:
        `hyponym` and `hypernym`; the `doubt`, which is the probability that the link is wrong; the
        `reason`; any `better_parent`; a `detail` that says why; the ids of those three concepts;
        the hyponym's `path`, and the `better_path` of the better parent. The `kind` is `fault` if
        it is certain, `mistake` for a doubt of 0.5 or more, `weak` for one of 0.1 or more, `style`
        for a link that a longer path implies, and otherwise empty.
    """
    kept, tree = read_kept(accept), as_taxonomy(taxonomy).with_singulars()
    found: dict[Any, tuple[float, Fault]] = _guesses(model, tree, vectors)
    for link, fault in certain_faults(tree).items():
        doubt, guess = found.get(link, (0, fault))
        if fault.reason == "loop":
            # Some link of a loop must go, so the likeliest one comes first.
            found[link] = _SURE + doubt / 100, fault
        elif fault.reason == "implied":
            found[link] = doubt, guess if guess.reason and doubt >= 0.5 else fault
        else:
            better = fault.better_parent or guess.better_parent * (fault.reason == "missing")
            found[link] = _SURE, fault._replace(better_parent=better)
    numbers = {tree.id_of(concept): concept for concept in range(len(tree.labels))}

    def label(id: str) -> str | None:
        return tree.labels[numbers[id]] if id in numbers else id or None

    def path(id: str) -> str | None:
        return tree.path_to(numbers[id]) if id in numbers else id or None

    rows = []
    for doubt, (child, parent, reason, detail, better) in found.values():
        named = {"hyponym": label(child), "hypernym": label(parent), "reason": reason}
        if is_kept(named | {"hyponym_id": child, "hypernym_id": parent}, kept):
            doubt, reason, better, detail = 0.0, "", "", "accepted"
        said = label(child), label(parent), doubt, reason, label(better), detail or None
        way = STEP.join(filter(None, [path(parent), label(child)])) if parent else path(child)
        ids = child, parent or None, better or None
        rows.append((*said, *ids, way, path(better), _kind(reason, doubt)))
    order = {reason: place for place, reason in enumerate(CERTAIN)}
    rows.sort(key=lambda row: (KINDS.index(row[-1]), order.get(row[3], 0), -row[2]))
    return pd.DataFrame(rows, columns=COLUMNS)


def _kind(reason: str, doubt: float) -> str:
    if reason in CERTAIN:
        return "style" if reason == "implied" else "fault"
    return reason and ("mistake" if doubt >= 0.5 else "weak")


def _guesses(
    model: Fitted, tree: Taxonomy, vectors: VectorSource | None
) -> dict[tuple[str, str], tuple[float, Fault]]:
    """The doubt about each link, by its ids."""
    sources = choose_sources(model, tree, vectors)
    ranker = Ranker(tree, sources, "term", is_bare=True)
    if sources.words and not sources.encode:
        warn_of_unknown(model, tree.labels)
    if not tree.ids or list(tree.ids) == tree.labels:
        _warn_of_spellings(tree)
    guesses = {"unrelated": misfits(ranker, sources), "reversed": reversals(model, tree, sources)}
    found = {}
    for link in map(tuple, tree.links.tolist()):
        own = {reason: doubts.get(link, Doubt(-np.inf, "")) for reason, doubts in guesses.items()}
        # A reversed link fits badly too, and is mended in another way.
        is_reversed = own["reversed"].odds > min(own["unrelated"].odds, 0)
        odds, why, best = own[reason := "reversed" if is_reversed else "unrelated"]
        doubt = min(float(expit(odds)), _SURE - 0.01)
        ids = tree.id_of(link[0]), tree.id_of(link[1])
        better = "" if best is None else tree.id_of(best)
        found[ids] = (
            doubt,
            Fault(*ids, reason, why, better) if doubt >= _WEAK else Fault(*ids, "", ""),
        )
    return found


def _warn_of_spellings(tree: Taxonomy) -> None:
    """Where labels are ids, two spellings of one term split its links between two places."""
    spellings = defaultdict(list)
    for term in tree.labels:
        spellings[spelling_key(term)].append(f'"{term}"')
    if repeated := [" and ".join(terms) for terms in spellings.values() if len(terms) > 1]:
        more = f"; and {len(repeated) - 3:,} more" if len(repeated) > 3 else ""
        warn(f"Read as different terms, but perhaps the same: {'; '.join(repeated[:3])}{more}.")
