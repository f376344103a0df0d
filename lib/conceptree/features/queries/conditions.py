"""Which rows of a table meet conditions such as "region!=north" or "age=18..34"."""

import difflib
import operator
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from conceptree.errors import InputError
from conceptree.features.queries.dates import holds_dates, read_dates
from conceptree.features.queries.labels import (
    are_numbers,
    split_cells,
    to_numbers,
    with_tags_listed,
)
from conceptree.io.folding import fold
from conceptree.io.records import as_text
from conceptree.io.tables import find_column

#: Conditions as they are typed, or for each column the value to keep, or a list of such values.
Where = str | Sequence[str] | Mapping[str, object]
Mask = NDArray[np.bool_]

_SIGN = re.compile(r"!=|>=|<=|=|>|<")
_ORDERS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}


def meeting(
    table: pd.DataFrame,
    where: Where | None,
    day_first: bool | None = None,
    holder: str = "The table has ",
) -> Mask:
    """A mask of the rows that meet every condition, of which there must be some.

    Of several conditions with "=" on one column, any will do. A cell "a, b" equals both a and b.
    """
    keep = np.ones(len(table), dtype=bool)
    alternatives: dict[str, list[Mask]] = defaultdict(list)
    for column, sign, value in _conditions(list(table.columns), where or (), holder):
        cells = with_tags_listed(column, table[column].tolist())
        if sign == "=":
            alternatives[column].append(_equal(column, cells, value, day_first))
        elif sign == "!=":
            keep &= ~_equal(column, cells, value, day_first)
        else:
            keep &= _beyond(column, cells, [(sign, value)], day_first)
    for masks in alternatives.values():
        keep &= np.any(masks, axis=0)
    if not keep.any():
        raise InputError("No row meets all of the conditions at once.")
    return keep


def describe(where: Where) -> str:
    """The conditions as they are typed, for the heading of a table."""
    if isinstance(where, Mapping):
        where = [f"{label}={value}" for label in where for value in _values(where[label])]
    return where if isinstance(where, str) else ", ".join(where)


def suggest(asked: str, choices: Iterable[str]) -> str:
    """A sentence that offers the choices nearest to a misspelt or shortened one, if any are."""
    typed = {fold(choice): choice for choice in choices}
    key = fold(asked)
    longer = sorted((choice for choice in typed if key and key in choice), key=len)
    near = dict.fromkeys([*longer[:3], *difflib.get_close_matches(key, typed)])
    listed = ", ".join(f'"{typed[choice]}"' for choice in list(near)[:5])
    return f" Nearest: {listed}." if near else ""


def _values(wanted: object) -> list[str]:
    return [as_text(v) for v in (wanted if isinstance(wanted, list | tuple | set) else [wanted])]


def _conditions(columns: list[str], where: Where, holder: str) -> Iterator[tuple[str, str, str]]:
    """Each condition's column, sign and value."""
    if isinstance(where, Mapping):
        for label, wanted in where.items():
            column = find_column(columns, label, holder)
            yield from ((column, "=", value) for value in _values(wanted))
        return
    for condition in [where] if isinstance(where, str) else where:
        if not (signs := list(_SIGN.finditer(condition))):
            raise InputError(
                '--where takes COL=VALUE, as in "genre=comedy", or one of the signs !=, >=, <=, > '
                f'and < in place of =. "{condition}" has no such sign.'
            )
        # A header may hold a sign itself, as "Waited >1 hour" does.
        known = (s for s in signs if fold(condition[: s.start()]) in map(fold, columns))
        sign = next(known, signs[0])
        column = find_column(columns, condition[: sign.start()].strip(), holder)
        yield column, sign[0], condition[sign.end() :].strip()


def _equal(column: str, cells: list[str], value: str, day_first: bool | None) -> Mask:
    """The cells that are the value or list it, or else those in the range or period it names."""
    labels, key = split_cells(cells), _plain(value)
    found = {cell for cell in labels if key in map(_plain, [cell, *labels[cell]])}
    low, dots, high = value.partition("..")
    is_period = _days(value) is not None and _are_dates(column, cells)
    if is_period or (dots and not found):
        limits = [(">=", low), ("<=", high if dots else low)]
        return _beyond(column, cells, [(s, v.strip()) for s, v in limits if v.strip()], day_first)
    if value and not found:
        choices = list(dict.fromkeys(label for cell in labels for label in labels[cell]))
        hint = suggest(value, choices) or f" Its values include: {', '.join(choices[:8])}."
        raise InputError(f'No row has "{value}" in the column "{column}".{hint}')
    return np.array([cell in found for cell in cells])


def _plain(text: str) -> str:
    # pandas writes 1990 as 1990.0 if its column has a gap.
    return re.sub(r"(?<=\d)\.0+$", "", fold(text))


def _beyond(
    column: str, cells: list[str], limits: list[tuple[str, str]], day_first: bool | None
) -> Mask:
    """The numbers or dates on the right side of each limit. A gap is on neither side."""
    where = f'The column "{column}": '
    if is_dated := _are_dates(column, cells):
        spans = read_dates(cells, where, header=column, day_first=day_first)
        values: Any = np.array([span and span[0].date() for span in spans], "datetime64[D]")
    elif are_numbers(cells):
        values = to_numbers(cells)
    else:
        raise InputError(f"{where}it holds neither numbers nor dates, so use = or != with it.")
    keep = np.ones(len(cells), dtype=bool)
    for sign, limit in limits:
        ends = _days(limit) if is_dated else _number(limit)
        if ends is None:
            form = "2024-03-31, 2024-03 or 2024" if is_dated else "a number, such as 12.5"
            raise InputError(f'{where}"{limit}" cannot be compared with it. Write {form}.')
        # "Up to March" takes in the whole of March, and "after March" none of it.
        keep &= _ORDERS[sign](values, ends[sign in ("<=", ">")])
    return keep


def _are_dates(column: str, cells: list[str]) -> bool:
    """Bare years are compared as numbers, which also suits those of long ago."""
    are_years = all(re.fullmatch(r"\d{0,4}(\.0)?", cell) for cell in cells)
    return not are_years and holds_dates(cells, column)


def _number(limit: str) -> tuple[float, float] | None:
    return (float(limit),) * 2 if re.fullmatch(r"[+-]?\d*\.?\d+", limit) else None


def _days(limit: str) -> tuple[np.datetime64, np.datetime64] | None:
    """The first and last day of a year, a month or a day."""
    if not re.fullmatch(r"\d{4}(-\d\d){0,2}", limit):
        return None
    try:
        period = np.datetime64(limit)
    except ValueError:
        return None
    return period.astype("datetime64[D]"), (period + 1).astype("datetime64[D]") - 1
