"""The columns that a report filters and compares by, and each row's group in them."""

import warnings
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from conceptree.errors import InputError, InputWarning, warn
from conceptree.features.queries.dates import holds_dates, read_dates
from conceptree.features.queries.groups import (
    PERIODS,
    Groups,
    by_period,
    period_start,
    value_groups,
)
from conceptree.features.queries.labels import kind_of
from conceptree.features.queries.pool import Pool
from conceptree.io.columns import column_kind, is_harmless
from conceptree.viz.report.data import bits

#: More bars, or more filters, than this are hard to read, so they must be asked for.
MOST_GROUPS, MOST_COLUMNS = 20, 8
#: A value that fewer rows have may point at a person, so it is named only if asked for.
_FEWEST_ROWS = 5
#: A chart has room for this many periods, and is clearest with about a dozen.
_MOST_PERIODS, _BEST_PERIODS = 120, 12

#: A column's groups, under None, or those of its dates under each kind of period.
Ways = dict[str | None, Groups]


def comparisons(
    pool: Pool,
    by: str | Sequence[str] | None,
    kept: np.ndarray,
    day_first: bool | None,
    timezone: str | None,
) -> list[dict[str, Any]]:
    """The groups of each column, and of each period that suits a column of dates."""
    if by is None:
        columns = _unasked(pool, day_first, timezone)
    else:
        asked = dict(map(pool.column, [by] if isinstance(by, str) else by))
        columns = {name: _asked(name, cells, day_first, timezone) for name, cells in asked.items()}
    found = []
    for column, ways in columns.items():
        ways = {every: _among(groups, kept) for every, groups in ways.items()}
        if not all(ways.values()) or (by is None and max(map(len, ways.values())) < 2):
            continue
        usual = min(ways, key=lambda every: abs(np.log(len(ways[every]) / _BEST_PERIODS)))
        for every, groups in ways.items():
            inside = np.zeros((len(kept), len(groups)), dtype=bool)
            for mask, rows in zip(inside.T, groups.values(), strict=True):
                mask[rows] = True
            days = [period_start(group, every).toordinal() for group in groups] if every else []
            way = {"column": column, "every": every, "usual": every == usual, "days": days}
            found.append(way | {"groups": list(groups), "rows": bits(inside)})
    return found


def _among(groups: Groups, kept: np.ndarray) -> Groups:
    return {label: rows[kept[rows]] for label, rows in groups.items() if kept[rows].any()}


def _asked(column: str, cells: list[str], day_first: bool | None, timezone: str | None) -> Ways:
    # A few years are clearer as bars than as a line.
    if holds_dates(cells, column) and (
        kind_of(cells) != "numbers" or len(set(cells)) > MOST_GROUPS
    ):
        return _periods(column, cells, day_first, timezone)
    if len(groups := _values(column, cells)) < 2:
        raise InputError(f'The column "{column}": there is no second value to compare with.')
    return {None: groups}


def _unasked(pool: Pool, day_first: bool | None, timezone: str | None) -> dict[str, Ways]:
    """Dates and harmless categories. Never ids, people, free text, or what hardly varies."""
    found: dict[str, Ways] = {}
    texts = pool.model.metadata_.get("columns", {}).get("text", ())
    for column, cells in (pool.column(label) for label in pool.table if label not in texts):
        kind = column_kind(column, cells)
        if kind == "date" and not holds_dates(cells, column):
            kind = "category"  # Such as "Spring 2024".
        if kind == "date" and sum(map(bool, cells)) >= len(cells) / 10:
            try:
                found[column] = _periods(column, cells, day_first, timezone)
            except InputError as error:
                warn(f"The report leaves out a column. {error}")
        elif kind == "category" and is_harmless(column):
            with suppress(InputError):  # Too many values.
                groups = _without_rare(_values(column, cells))
                sizes = sorted(map(len, groups.values()))
                if len(groups) <= MOST_GROUPS and sum(sizes[:-1]) >= len(cells) / 20:
                    found[column] = {None: groups}
    if others := list(found)[MOST_COLUMNS:]:
        warn(f'{len(others)} more columns, from "{others[0]}" on, are left out. Choose with --by.')
    return dict(list(found.items())[:MOST_COLUMNS])


def _values(column: str, cells: list[str]) -> Groups:
    # The page itself says how many rows are left out.
    with warnings.catch_warnings(action="ignore", category=InputWarning):
        return value_groups(column, cells)


def _without_rare(groups: Groups) -> Groups:
    rare = [groups.pop(label) for label, rows in list(groups.items()) if len(rows) < _FEWEST_ROWS]
    return groups | ({"(rare values)": np.unique(np.concatenate(rare))} if rare else {})


def _periods(column: str, cells: list[str], day_first: bool | None, timezone: str | None) -> Ways:
    """A column's rows by each kind of period that its dates can tell and a chart can show."""
    where = f'The column "{column}": '
    spans = read_dates(cells, where, header=column, day_first=day_first, timezone=timezone)
    ways: Ways = {}
    for every in PERIODS:
        with suppress(InputError):  # "March 2024" is in no one week.
            groups = by_period(cells, spans, every, where)
            if 1 < len(groups) <= (np.inf if every == "year" else _MOST_PERIODS):
                ways[every] = groups
    if not ways:
        raise InputError(f"{where}there is no second period to compare with.")
    return ways
