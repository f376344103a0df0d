"""Entities in the order of a feature, and features in the order of an entity."""

from typing import Any

import numpy as np
import pandas as pd

from conceptree.features.queries.axes import find_axis, standardise
from conceptree.features.queries.fitted import Fitted
from conceptree.features.queries.selecting import Where, find_described, first, select
from conceptree.features.queries.user_table import has_source, with_excerpts
from conceptree.features.tree import BEST_WORDS


def rank(
    model: Fitted,
    feature: str,
    *,
    where: Where | None = None,
    top: int | None = 10,
    lowest: bool = False,
    day_first: bool | None = None,
    source: Any = None,
) -> pd.DataFrame:
    """List the entities that score highest on a feature, or on any word or phrase.

    For example, ``model.rank("zombie", where="country=Italy")``. A feature's members come before
    the other entities. A word whose direction fits badly draws an `InputWarning`.

    Args:
        feature: An id, a name, or words.
        where: A condition such as "age>=65" or "region!=north", or a list of them. Or a dictionary
            that gives, for each column, the value to keep or a list of which any will do.
        top: How many to list; None for all.
        lowest: Start from the other end.
        day_first: For `where`, whether 03/04/2024 is in April, if the column does not show it.
        source: The fitted table, if the model does not know where it is.

    Returns:
        The columns `rank`, `row`, `name`, `score`, and `z`, which is the score in standard
        deviations from the mean of all entities. With a table to read, also `text`.
    """
    axis = find_axis(model, feature)
    rows = np.flatnonzero(select(model, where, source, day_first))
    # A sub-feature tells apart the rows that have its parent, and says little of the rest.
    inside = model.domain(axis.id)[rows] if axis.id else np.zeros(len(rows))
    keys = np.array([axis.scores[rows], inside])
    rows = first(rows[np.lexsort(keys if lowest else -keys)], top)
    table = listing(model, rows).assign(score=axis.scores[rows], z=standardise(axis.scores)[rows])
    if has_source(model, source):
        words = model.tree_[axis.id].words[:BEST_WORDS] if axis.id else axis.name.split()
        table = with_excerpts(table, model, source, words)
    table.attrs.update(id=axis.id, name=axis.name)
    return table


def profile(model: Fitted, name: str, *, top: int | None = 10) -> pd.DataFrame:
    """List the features on which an entity is furthest from the mean, the highest first.

    A sub-feature is listed only if the entity is a member of it.

    Returns:
        The columns `id`, `name`, `score`, `z` and `percentile`.
    """
    row = find_described(model, name)
    features, scores = list(model.tree_), model.scores_
    z = standardise(scores)[row]
    # A sub-feature tells apart the things that have its parent, and says little of the rest.
    [inside] = model.tree_.members(model.rows_.take([row]))
    applies = np.flatnonzero(inside | [feature.parent is None for feature in features])
    places = first(applies[np.argsort(-np.abs(z[applies]), kind="stable")], top)
    places = places[np.argsort(-z[places], kind="stable")]
    table = pd.DataFrame(
        {
            "id": [features[i].id for i in places],
            "name": [features[i].name for i in places],
            "score": scores[row, places],
            "z": z[places],
            "percentile": 100 * (scores[:, places] <= scores[row, places]).mean(axis=0),
        }
    )
    table.attrs.update(row=row + 1, name=model.names_[row])
    return table


def listing(model: Fitted, rows: np.ndarray) -> pd.DataFrame:
    """The columns with which every list of entities starts."""
    names = pd.Series(model.names_, dtype=str).iloc[rows].reset_index(drop=True)
    return pd.DataFrame({"rank": np.arange(1, len(rows) + 1), "row": rows + 1, "name": names})
