"""Which rows of a later export are those of an earlier one."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray


def find_repeats(earlier: pd.DataFrame, later: pd.DataFrame) -> NDArray[np.intp]:
    """For each later row, the place of the earlier row that it repeats, or -1.

    Both tables have their texts as their index. A repeat has the same text and cells, except in
    columns such as a ticket's status, which are seen to change from one export to the next.
    """
    old, new = (table[~table.index.duplicated(keep=False)] for table in (earlier, later))
    shared = old.index.intersection(new.index)
    is_stable = (old.loc[shared] == new.loc[shared]).all().to_numpy()
    # What is left must still tell the rows apart, which a few stock answers do not.
    if len(set(_keys(earlier.loc[:, is_stable]))) >= 0.9 * len(set(_keys(earlier))):
        earlier, later = earlier.loc[:, is_stable], later.loc[:, is_stable]
    places = {key: place for place, key in enumerate(_keys(earlier))}
    found = np.array([places.get(key, -1) for key in _keys(later)])
    # A few short answers may be the same by chance.
    return found if len(set(found) - {-1}) > len(places) / 2 else np.full(len(later), -1)


def _keys(table: pd.DataFrame) -> list[tuple[str, ...]]:
    return list(table.itertuples(name=None))
