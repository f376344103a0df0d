"""Divide the rows into groups, by the values of a column or by the periods of its dates."""

from collections import defaultdict
from datetime import date, datetime

import numpy as np
from numpy.typing import NDArray

from conceptree.errors import InputError, warn
from conceptree.features.queries.dates import Span, holds_dates, read_dates
from conceptree.features.queries.labels import (
    kind_of,
    plain_number,
    to_classes,
    to_numbers,
    with_tags_listed,
)

#: How each kind of period is labelled. A week starts on Monday, as in ISO 8601.
PERIODS = {
    "day": "%Y-%m-%d",
    "week": "%G-W%V",
    "month": "%Y-%m",
    "quarter": "%Y-Q{quarter}",
    "year": "%Y",
}
#: A column with more values than this names rows, not groups.
MOST_GROUPS = 200

Groups = dict[str, NDArray[np.intp]]


def value_groups(column: str, cells: list[str]) -> Groups:
    """The rows of each value: numbers in their order, and other values the largest first."""
    where, cells = f'The column "{column}": ', with_tags_listed(column, cells)
    is_dated = (kind := kind_of(cells)) != "numbers" and holds_dates(cells, column)
    kind = "classes" if is_dated else kind
    cells = [*map(plain_number, cells)] if kind == "numbers" else cells
    groups = to_classes(cells, several=kind == "lists")
    if len(groups) > MOST_GROUPS:
        raise InputError(
            f"{where}it has {len(groups):,} values, and the limit is {MOST_GROUPS} groups. "
            + ("Give a period, as in --every month." if is_dated else "Choose another.")
        )
    if kind == "lists":
        warn(f"{where}its cells list several values, so a row may be in several groups.")
    if kind == "numbers":
        labels = np.array(list(groups))[np.argsort(to_numbers(list(groups)))].tolist()
        groups = {label: groups[label] for label in labels}
    return groups


def period_groups(
    column: str, cells: list[str], every: str, day_first: bool | None, timezone: str | None
) -> Groups:
    """The rows of each period, the earliest first."""
    if every not in PERIODS:
        raise InputError(f'No period is called "{every}". Choose from: {", ".join(PERIODS)}.')
    where = f'The column "{column}": '
    spans = read_dates(cells, where, header=column, day_first=day_first, timezone=timezone)
    return by_period(cells, spans, every, where)


def period_start(label: str, every: str) -> date:
    """The first day of the period that bears this label."""
    if every == "quarter":
        return date(int(label[:4]), 3 * int(label[-1]) - 2, 1)
    return date.fromisoformat(label if every == "week" else f"{label}-01-01"[:10])


def by_period(cells: list[str], spans: list[Span | None], every: str, where: str) -> Groups:
    """The rows of each period, given what `read_dates` made of the cells."""

    def label(moment: datetime) -> str:
        return moment.strftime(PERIODS[every]).format(quarter=(moment.month + 2) // 3)

    rows = defaultdict(list)
    for row, span in enumerate(spans):
        if span is not None:
            if label(span[0]) != label(span[1]):
                raise InputError(
                    f'{where}"{cells[row]}" in row {row + 1} does not say which {every} it is. '
                    "Choose a longer period."
                )
            rows[label(span[0])].append(row)
    return {period: np.array(rows[period]) for period in sorted(rows)}
