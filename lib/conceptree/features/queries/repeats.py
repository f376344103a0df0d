"""Which rows of a later export are those of an earlier one."""

from collections import defaultdict, deque

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from conceptree.features.queries.dates import holds_dates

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
        return _matches(earlier[[ids.idxmax(), *date]], later[[ids.idxmax(), *date]])
    # What is left must still tell the rows apart, which a few stock answers do not.
    stable = [*earlier.columns[agrees.all()], *date]
    if len(set(_keys(earlier[stable]))) >= _DISTINCT * len(set(_keys(earlier))):
        earlier, later = earlier[stable], later[stable]
    # A few short answers may be the same by chance.
    known = set(_keys(earlier))
    is_overlap = len(known.intersection(_keys(later))) > len(known) / 2
    return _matches(earlier, later) if is_overlap else np.full(len(later), -1)


def _matches(earlier: pd.DataFrame, later: pd.DataFrame) -> NDArray[np.intp]:
    """Each earlier row is matched once, so a further row that only looks the same is a new one."""
    places = defaultdict[tuple[str, ...], deque[int]](deque)
    for place, key in enumerate(_keys(earlier)):
        places[key].append(place)
    return np.array([places[key].popleft() if places.get(key) else -1 for key in _keys(later)])


def _keys(table: pd.DataFrame) -> list[tuple[str, ...]]:
    return list(table.itertuples(name=None))
