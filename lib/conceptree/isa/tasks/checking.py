"""List a taxonomy's links with their faults and doubts, worst first."""

import warnings
from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

from conceptree.errors import InputWarning
from conceptree.isa import thresholds
from conceptree.isa.ranking.ranker import ParentRanker
from conceptree.isa.scoring.model import Fitted, warn_of_unknown
from conceptree.isa.tasks import misplaced
from conceptree.isa.tasks.spellings import spelling_key
from conceptree.isa.tasks.structure import CERTAIN, certain_faults
from conceptree.isa.vectors.opening import VectorSource, open_vectors
from conceptree.taxonomies.decisions import read_decisions
from conceptree.taxonomies.document import STEP, Fault
from conceptree.taxonomies.graph import Taxonomy
from conceptree.taxonomies.reading import as_taxonomy
from conceptree.text.terms import normalise

COLUMNS: tuple[str, ...] = ("hyponym", "hypernym", "doubt", "reason", "better_parent", "detail")
COLUMNS += ("hyponym_id", "hypernym_id", "better_parent_id", "path", "better_path")
_SURE = 0.99


def check(
    model: Fitted, taxonomy: Any, *, vectors: VectorSource | None = None, accept: Any = None
) -> pd.DataFrame:
    """List every link of a taxonomy: the certain faults, then the doubts, then the rest.

    A concept is hidden and placed again. Its link is in doubt when another parent then fits far
    better, or when the model lists the link the other way round.

    Args:
        model: A fitted model.
        taxonomy: What `read_taxonomy` takes or gives, or (child, parent) pairs.
        vectors: Other vectors, such as a sentence encoder, to find a term's neighbours with.
        accept: Rows of an earlier check that you have reviewed, as a file or a data frame. Their
            links get no reason, unless they now have another.

    Returns:
        `hyponym` and `hypernym`; `doubt` from 0 to 1; the `reason`, which is `loop`, `missing`,
        `tiers`, `duplicate` or `implied` for a certain fault, `reversed` or `unrelated` for a
        doubt, and otherwise empty; any `better_parent`; a `detail`; the ids of those three
        concepts; the hyponym's `path`, and the `better_path` of the better parent.
    """
    reviewed = _reviewed(accept)
    tree = as_taxonomy(taxonomy).with_singulars()
    found = _guesses(model, tree, vectors)
    for link, fault in certain_faults(tree).items():
        doubt, guess = found.get(link, (0, fault))
        if fault.reason == "loop":
            # Some link of a loop must go, so the likeliest one comes first.
            found[link] = _SURE + doubt / 100, fault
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
        names = (normalise(label(id) or "") for id in (child, parent))
        if any({(*key, reason), (*key, "")} & reviewed for key in ((child, parent), (*names,))):
            doubt, reason, better, detail = 0.0, "", "", "accepted"
        said = label(child), label(parent), doubt, reason, label(better), detail or None
        way = STEP.join(filter(None, [path(parent), label(child)]))
        rows.append((*said, child, parent or None, better or None, way, path(better)))
    order = {reason: place for place, reason in enumerate(CERTAIN)}
    rows.sort(key=lambda row: (order.get(row[3], len(order)), -row[2]))
    return pd.DataFrame(rows, columns=COLUMNS)


def _guesses(
    model: Fitted, tree: Taxonomy, vectors: VectorSource | None
) -> dict[tuple[str, str], tuple[float, Fault]]:
    """The doubt about each link, by its ids."""
    encoder = None if vectors is None else open_vectors(vectors, device=model.device)
    examples = thresholds.CHECK_EXAMPLES
    ranker = ParentRanker(
        model.model_, model.vectors_, tree, encoder, described=True, examples=examples
    )
    if vectors is None:
        warn_of_unknown(model, tree.labels)
    if not tree.ids or list(tree.ids) == tree.labels:
        _warn_of_spellings(tree)
    misfits, reversals = dict(misplaced.misfits(ranker)), misplaced.reversals(model, ranker)
    found = {}
    for link in map(tuple, tree.links.tolist()):
        (odds, best), backwards = misfits.get(link, (-np.inf, None)), reversals.get(link, -np.inf)
        doubt = (_SURE - 0.01) * float(expit(np.logaddexp(odds, backwards)))
        reason = "" if doubt < thresholds.DOUBTFUL else "reversed" if backwards > 0 else "unrelated"
        better = tree.id_of(best) if reason == "unrelated" and best is not None else ""
        child, parent = map(tree.id_of, link)
        found[child, parent] = doubt, Fault(child, parent, reason, "", better)
    return found


def _reviewed(accept: Any) -> set[tuple[str, str, str]]:
    """Each row's two ids, or else its normalised labels, and its reason if it has one."""
    found = set()
    for _, row in [] if accept is None else read_decisions(accept):
        ids, labels = ([row[side + end] for side in ("hyponym", "hypernym")] for end in ("_id", ""))
        child, parent = ids if ids[0] else map(normalise, labels)
        found.add((child, parent, row["reason"]))
    return found


def _warn_of_spellings(tree: Taxonomy) -> None:
    """Where labels are ids, two spellings of one term split its links between two places."""
    spellings = defaultdict(list)
    for term in tree.labels:
        spellings[spelling_key(term)].append(f'"{term}"')
    if repeated := [" and ".join(terms) for terms in spellings.values() if len(terms) > 1]:
        more = f"; and {len(repeated) - 3:,} more" if len(repeated) > 3 else ""
        message = f"Read as different terms, but perhaps the same: {'; '.join(repeated[:3])}{more}."
        warnings.warn(message, InputWarning, stacklevel=5)
