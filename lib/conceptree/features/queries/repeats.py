"""Which rows of a later export are those of an earlier one."""

from collections import defaultdict, deque

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from conceptree.features.queries.dates import holds_dates

Key = tuple[str, ...]
#: A column is an id if so many of its cells differ, and so many rows have the same id and text.
_DISTINCT, _BEYOND_CHANCE = 0.9, 3


def find_repeats(earlier: pd.DataFrame, later: pd.DataFrame) -> NDArray[np.intp]:
    """For each later row, the place of the earlier row that it repeats, or -1.

    Both tables have their texts as their index. A repeat has the same text and id. With no id, it
    has the same cells, except in columns such as a ticket's status that change between exports.
    """
    old, new = (table[~table.index.duplicated(keep=False)] for table in (earlier, later))
    shared = old.index.intersection(new.index)
    agrees = old.loc[shared] == new.loc[shared]
    # A ticket keeps its first date. Whoever says the same again in a later wave has another.
    dated = [column for column, cells in earlier.items() if holds_dates(cells.tolist(), column)]
    date = list(agrees[dated].sum().nlargest(1).index)
    ids = agrees.sum()[earlier.nunique() >= _DISTINCT * len(earlier)]
    if (ids >= _BEYOND_CHANCE).any():
        columns = [ids.idxmax(), *date]
        return _matches(_keys(earlier[columns]), _keys(later[columns]))
    # What is left must still tell the rows apart, which a few stock answers do not.
    columns = [*earlier.columns[agrees.all()], *date]
    keys, whole = _keys(earlier[columns]), _keys(earlier)
    if len(set(keys)) < _DISTINCT * len(set(whole)):
        keys, columns = whole, list(earlier.columns)
    # A few short answers may be the same by chance.
    known, others = set(keys), _keys(later[columns])
    is_overlap = len(known.intersection(others)) > len(known) / 2
    return _matches(keys, others) if is_overlap else np.full(len(later), -1)


def _matches(earlier: list[Key], later: list[Key]) -> NDArray[np.intp]:
    """Each earlier row is matched once, so a further row that only looks the same is a new one."""
    places = defaultdict[Key, deque[int]](deque)
    for place, key in enumerate(earlier):
        places[key].append(place)
    return np.array([places[key].popleft() if places.get(key) else -1 for key in later])


def _keys(table: pd.DataFrame) -> list[Key]:
    return list(table.itertuples(name=None))
