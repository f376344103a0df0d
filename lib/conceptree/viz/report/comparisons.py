"""The columns that a report compares by, and the figures of `compare` for each."""

import warnings
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from conceptree.errors import InputError, InputWarning, warn
from conceptree.features.queries.dates import holds_dates, read_dates
from conceptree.features.queries.fitted import Fitted
from conceptree.features.queries.groups import (
    PERIODS,
    Groups,
    by_period,
    period_start,
    value_groups,
)
from conceptree.features.queries.labels import kind_of
from conceptree.features.queries.lookup import model_column
from conceptree.features.queries.shares import shares
from conceptree.viz.report.data import encode

#: More bars than this are hard to read, so a column with more values must be asked for.
MOST_GROUPS = 20
#: A chart has room for this many periods, and is clearest with about a dozen.
_MOST_PERIODS, _BEST_PERIODS = 120, 12


def comparisons(
    model: Fitted,
    members: np.ndarray,
    by: str | Sequence[str] | None,
    day_first: bool | None,
    timezone: str | None,
) -> list[dict[str, Any]]:
    """A comparison for each column of groups, and for each period that suits a column of dates."""
    labels = model.table_.columns if by is None else [by] if isinstance(by, str) else by
    found = []
    for column, cells in dict(model_column(model, label) for label in labels).items():
        # Prices and codes pass for years or a spreadsheet's days, so numbers are taken for dates
        # only if they are asked for and are too many to be groups.
        is_dates = holds_dates(cells) and (
            kind_of(cells) != "numbers" or (by is not None and len(set(cells)) > MOST_GROUPS)
        )
        try:
            if is_dates:
                ways = _periods(column, cells, day_first, timezone)
            else:
                # The page itself says how many rows are left out.
                with warnings.catch_warnings(action="ignore", category=InputWarning):
                    ways = {None: value_groups(column, cells)}
                if len(ways[None]) < 2:
                    raise InputError(f'The column "{column}" has no second value.')
        except InputError as error:
            if by is not None:
                raise
            if is_dates:
                warn(f"The report leaves out a column. {error}")
            continue
        if by is None and len(ways.get(None, ())) > MOST_GROUPS:
            continue
        usual = min(ways, key=lambda every: abs(np.log(len(ways[every]) / _BEST_PERIODS)))
        for every, groups in ways.items():
            figures = _figures(model, members, groups, every)
            found.append({"column": column, "every": every, "usual": every == usual, **figures})
    return found


def _periods(
    column: str, cells: list[str], day_first: bool | None, timezone: str | None
) -> dict[str | None, Groups]:
    """A column's rows by each kind of period that its dates can tell and a chart can show."""
    where = f'The column "{column}": '
    spans = read_dates(cells, where, day_first=day_first, timezone=timezone)
    ways: dict[str | None, Groups] = {}
    for every in PERIODS:
        with suppress(InputError):  # "March 2024" is in no one week.
            groups = by_period(cells, spans, every, where)
            if 1 < len(groups) <= (np.inf if every == "year" else _MOST_PERIODS):
                ways[every] = groups
    if not ways:
        raise InputError(f"{where}there is no second period to compare with.")
    return ways


def _figures(
    model: Fitted, members: np.ndarray, groups: Groups, every: str | None
) -> dict[str, Any]:
    inside = np.zeros((len(groups), len(members)), dtype=bool)
    for mask, rows in zip(inside, groups.values(), strict=True):
        mask[rows] = True
    # The roots are tested as `compare` tests them by default, and the rest as with every level.
    roots = np.array([feature.parent is None for feature in model.tree_])
    table = {
        k: v.to_numpy() for k, v in shares(members, groups, ordered=bool(every), min_base=1).items()
    }
    for name, cells in shares(members[:, roots], groups, ordered=bool(every), min_base=1).items():
        table[name] = table[name].copy()
        table[name][np.repeat(roots, len(groups))] = cells
    signs = (table["difference"] == "higher") * 1 - (table["difference"] == "lower")
    return {
        "groups": list(groups),
        "totals": inside.sum(axis=1).tolist(),
        "missing": int(np.count_nonzero(~inside.any(axis=0))),
        "rows": encode(np.packbits(inside, axis=1), "u1"),
        "table": encode(np.c_[table["count"], table["low"], table["high"], signs], "<f4"),
        "trends": table["trend"][:: len(groups)].tolist() if every else [],
        "days": [period_start(group, every).toordinal() for group in groups] if every else [],
    }
