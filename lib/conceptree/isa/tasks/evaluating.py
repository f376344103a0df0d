"""Measure how well parents are found in a user's own taxonomy."""

from typing import Any

import numpy as np
import pandas as pd

from conceptree.errors import InputError
from conceptree.isa.ranking.entries import Entry, entries_of
from conceptree.isa.ranking.ranker import Ranker
from conceptree.isa.ranking.signals import Query
from conceptree.isa.ranking.sources import choose_sources
from conceptree.isa.scoring.model import Fitted
from conceptree.isa.vectors.opening import VectorSource
from conceptree.metrics.proportions import wilson
from conceptree.progress import track
from conceptree.taxonomies.reading import as_taxonomy

COLUMNS = ("least_score", "terms", "share", "first_right", "low", "high", "right_in_five")
_SCORES, _FEWEST, _MOST_SHARE = (0.0, 0.3, 0.5, 0.7, 0.9), 10, 0.2


def evaluate(
    model: Fitted,
    taxonomy: Any,
    *,
    leaves: int = 300,
    described: bool = False,
    vectors: VectorSource | None = None,
    seed: int = 0,
) -> pd.DataFrame:
    """Take random leaves out of a taxonomy, and see how often `parents` puts them back.

    Args:
        model: A fitted model.
        taxonomy: What `read_taxonomy` takes or gives, or (child, parent) pairs.
        leaves: How many to take out; never more than a fifth of them.
        described: Whether they come back with their synonyms and definitions, or as bare labels.
        vectors: A sentence encoder in place of the default one, or `"packaged"` for none.
        seed: Chooses the leaves.

    Returns:
        A row for each `least_score`: the `terms` whose first parent scores at least that, their
        `share` of all, the share of them with the `first_right`, its 95% interval from `low` to
        `high`, and the share with a `right_in_five`. The first row has all terms.
    """
    whole = as_taxonomy(taxonomy)
    usable = np.flatnonzero((whole.children.counts == 0) & (whole.parents.counts > 0)).tolist()
    if len(usable) < _FEWEST or leaves < 1:
        raise InputError(
            f"To hold leaves out, ask for one or more, of at least {_FEWEST}. "
            f"The taxonomy has {len(usable)}."
        )
    # By id, so that the order of a file's lines does not choose the sample.
    usable.sort(key=whole.id_of)
    count = min(leaves, int(_MOST_SHARE * len(usable)))
    held_out = np.random.default_rng(seed).permutation(usable)[:count].tolist()
    rest, entries = whole.without_concepts(held_out).with_singulars(), entries_of(whole)
    ranker = Ranker.for_terms(rest, choose_sources(model, rest, vectors), described=described)
    said = [entries[leaf] if described else Entry(whole.labels[leaf]) for leaf in held_out]
    cases, results = ranker.index.candidates(list(map(Query, said))), []
    for leaf, case in zip(held_out, track(cases, "Placing leaves", count), strict=True):
        shares, parents = ranker.rank(case), set(map(whole.id_of, whole.parents[leaf]))
        right = [rest.id_of(concept) in parents for concept in shares]
        results.append((max(shares.values()), right[0], any(right[:5])))
    scores, first, in_five = np.array(results).T
    rows = []
    for least in _SCORES:
        if size := np.count_nonzero(kept := scores >= least):
            interval = map(float, wilson(first[kept].sum(), size))
            rights = first[kept].mean(), *interval, in_five[kept].mean()
            rows.append((least, size, size / count, *rights))
    return pd.DataFrame(rows, columns=COLUMNS)
