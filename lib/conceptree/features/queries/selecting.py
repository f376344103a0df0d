"""From what a user types to rows: an entity by its name, and a filter on the other columns."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from conceptree.errors import InputError
from conceptree.features.queries.conditions import Where, meeting, suggest
from conceptree.features.queries.fitted import Fitted, described
from conceptree.features.queries.user_table import read_source
from conceptree.io.folding import fold
from conceptree.io.tables import find_column


def find_entity(names: Sequence[str], name: str) -> int:
    """The index of the entity called `name`, or of row 7 for "#7". Rows count from 1."""
    name = str(name)
    rows = [i for i, other in enumerate(names) if other == name]
    if len(rows) != 1 and (number := re.fullmatch(r"#(\d{1,18})", name.strip())):
        if not 1 <= int(number[1]) <= len(names):
            raise InputError(f"There is no row {number[1]}: the rows are 1 to {len(names)}.")
        return int(number[1]) - 1
    key = fold(name)
    rows = rows or [i for i, other in enumerate(names) if fold(other) == key]
    if not rows:
        raise InputError(f'No row is called "{name}".{suggest(name, names)}')
    if len(rows) > 1:
        listed = ", ".join(f'"{names[i]}" (row {i + 1})' for i in rows[:10])
        raise InputError(
            f"{len(rows)} rows have that name: {listed}{', ...' if len(rows) > 10 else ''}. "
            f'Choose one by its row, as in "#{rows[0] + 1}".'
        )
    return rows[0]


def find_described(model: Fitted, name: str) -> int:
    """The index of an entity, refusing one of which nothing is known."""
    row = find_entity(model.names_, name)
    if not described(model)[row]:
        raise InputError(f'"{model.names_[row]}" has no text, or no word that the model counts.')
    return row


def model_column(model: Fitted, label: str) -> tuple[str, list[str]]:
    """The header and the cells of a column of the fitted table."""
    found = find_column(model.table_.columns, label, "The table has ")
    return found, model.table_[found].tolist()


def fitted_table(model: Fitted, source: Any = None) -> pd.DataFrame:
    """The columns of the fitted rows: those of `source`, unless it has the texts alone."""
    if source is None or isinstance(source, list | pd.Series):
        return model.table_
    return read_source(model, source).table


def select(
    model: Fitted, where: Where | None, source: Any = None, day_first: bool | None = None
) -> NDArray[np.bool_]:
    """A mask of the fitted rows that meet every condition."""
    if not where:
        return np.ones(len(model.rows_), dtype=bool)
    return meeting(fitted_table(model, source), where, day_first)


def first(order: NDArray[np.intp], top: int | None) -> NDArray[np.intp]:
    """The first `top` of `order`, or all of it for None."""
    if top is not None and top < 1:
        raise InputError(f"top must be at least 1, not {top}.")
    return order[:top]
