"""A cross-tab: each feature's share of the rows in each group, period or file."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from conceptree.errors import InputError, warn
from conceptree.features.coding.code_names import code_places
from conceptree.features.queries import finding
from conceptree.features.queries.conditions import Mask, Where, describe
from conceptree.features.queries.dates import holds_dates
from conceptree.features.queries.fitted import Fitted, within_depth
from conceptree.features.queries.groups import Groups, period_groups, period_start, value_groups
from conceptree.features.queries.pool import FILE, Pool
from conceptree.features.queries.shares import FALSE_ALARMS, MIN_BASE, deviations, shares, tally

_FINDINGS = 5


def compare(
    model: Fitted,
    by: str | Sequence[str] | None = None,
    *,
    every: str | None = None,
    other: Any = None,
    embeddings: Any = None,
    depth: int | None = 1,
    where: Where | None = None,
    tone: str | None = None,
    weight: str | None = None,
    min_base: int = MIN_BASE,
    quotes: int = 0,
    day_first: bool | None = None,
    timezone: str | None = None,
    source: Any = None,
) -> pd.DataFrame:
    """Give each feature's count and share in each group of rows.

    For example, ``model.compare(["region", "age"])`` or ``model.compare("date", every="month")``.
    `write_crosstab` saves the result as a workbook, and `plot_comparison` draws it. Rows that are
    empty or hold no answer are left out.

    Args:
        by: The column whose values, or dates, are the groups, or a list of such columns.
        every: For dates: "day", "week", "month", "quarter" or "year".
        other: A later table, given as to `tag`, or a list of such tables. With `by`, their rows
            are counted together with the fitted ones. Without it, each table is a group.
        embeddings: Those of `other`, if the model was fitted on your own.
        depth: The levels of the tree to list; None for all.
        where: As for `rank`.
        tone: "complaint" or "praise", to count only the rows that speak of a feature in that way.
        weight: The column of survey weights.
        min_base: A group with fewer rows, or a smaller effective base, gets no share and no test.
        quotes: How many typical passages of each feature to add for the workbook.
        day_first: Whether 03/04/2024 is in April, where the column does not show it.
        timezone: The zone, such as "Europe/Paris", for times that state an offset.
        source: The fitted table, if the model does not know where it is.

    Returns:
        The columns `id`, `name`, `group`, `count`, `total`, `share`, `low` and `high` (a 95%
        interval), `p` (adjusted for all the tests of one `by`), `difference` ("higher" or "lower"
        than in the other rows, if by more than chance) and `by`. Periods add `trend` and `start`,
        and weights add `effective`. The clearest findings are in ``attrs["summary"]``, and what
        the figures are based on is in ``attrs["notes"]``.
    """
    labels = [by] if isinstance(by, str) else list(by or ())
    if not labels and other is None:
        raise InputError("Say what to compare: a column (--by) or a further file (--with).")
    if (every and not labels) or (timezone and not every):
        raise InputError("Dates are compared by a column and a period: --by COL --every month.")
    if min_base < 1:
        raise InputError(f"The minimum base must be at least 1, not {min_base}.")
    pool = Pool(model, other, embeddings, source, tone)
    chosen = pool.meeting(where, day_first) & (pool.unrepeated() if labels else True)
    base, weights = pool.base(chosen, weight)

    codes = code_places(model.tree_)
    places = [place for place in within_depth(model, depth) if place in codes]
    members, features = pool.members[:, places], [model.tree_[place] for place in places]
    names = pd.DataFrame({"id": [f.id for f in features], "name": [f.name for f in features]})
    audit_note, audit = pool.audit()
    failed = [id for id in pool.failed if id in names["id"].to_numpy()]
    tables, findings, titles = [], [], []
    for (column, period), groups in _banners(pool, labels, every, day_first, timezone).items():
        groups = _within(groups, base, column, period)
        part = names.merge(pd.DataFrame({"group": list(groups)}), how="cross").join(
            shares(members, groups, ordered=bool(period), weights=weights, min_base=min_base)
        )
        starts = [period_start(g, period).isoformat() if period else "" for g in part["group"]]
        part.insert(part.columns.get_loc("trend") + 1, "start", starts)
        tables.append(part.assign(by=column))
        findings += _findings(part, f"{column}: " if len(labels) > 1 else "")
        titles.append(f"{period} of {column}" if period and period != column else column)
    table = pd.concat(tables, ignore_index=True)
    unasked = [*(() if every else ("trend", "start")), *(() if weight else ("effective",))]
    table = table.drop(columns=["rest", *unasked])

    whole = tally(members, [np.flatnonzero(base)], weights)
    overall = names.assign(count=whole.members[:, 0], share=whole.share[:, 0])
    overall["level"] = [feature.level for feature in features]
    overall["failed"] = overall["id"].isin(failed)
    notes = _notes(table, chosen & ~pool.answered, base, where, weight, min_base)
    subject = {None: "rows", "complaint": "rows that complain", "praise": "rows that praise"}[tone]
    if tone:
        notes.append(f"Only {subject} are counted.")
    if offers := len(model.tree_) - len(codes):
        notes.append(f'Themes marked "new" are left out ({offers}). To count one, use move.')
    notes.append(audit_note)
    if failed:
        notes.append(
            f"These features failed the audit: {', '.join(failed)}. Their total was off, or most "
            "of their checked rows were wrong, so do not rely on their shares or differences."
        )
    table.attrs.update(
        subject=subject,
        audit=audit.to_dict("records"),
        quotes=_quotes(pool, places, base, quotes) if quotes else [],
        title=f"by {' and by '.join(titles)}",
        summary=_summary(findings, len(features), failed),
        notes=[*filter(None, [*notes, model.tree_.warning])],
        overall=overall.assign(total=whole.total[0], effective=whole.effective[0]).to_dict("list"),
    )
    return table


def _banners(
    pool: Pool, labels: list[str], every: str | None, day_first: bool | None, timezone: str | None
) -> dict[tuple[str, str | None], Groups]:
    """The groups of each column, under its header and its period. Only dates have a period."""
    if not labels:
        files = {name: np.flatnonzero(pool.origin == i) for i, name in enumerate(pool.files)}
        return {(FILE, None): files}
    columns = dict(map(pool.column, labels))
    dated = [column for column, cells in columns.items() if every and holds_dates(cells, column)]
    banners: dict[tuple[str, str | None], Groups] = {}
    for column, cells in columns.items():
        if every and (column in dated or not dated):
            banners[column, every] = period_groups(column, cells, every, day_first, timezone)
        else:
            banners[column, None] = value_groups(column, cells)
    return banners


def _within(groups: Groups, base: Mask, column: str, period: str | None) -> Groups:
    """The groups' rows that are in the base."""
    where = f'The column "{column}": '
    if len(groups) < 2:
        raise InputError(f"{where}there is no second {period or 'value'} to compare with.")
    groups = {label: rows[base[rows]] for label, rows in groups.items() if base[rows].any()}
    if len(groups) < 2:
        raise InputError(f"{where}the rows that are counted are in fewer than two groups.")
    if left := base.sum() - len(np.unique(np.concatenate(list(groups.values())))):
        warn(f"{where}{left:,} of {base.sum():,} rows are in no group, and are left out.")
    return groups


def _quotes(pool: Pool, places: list[int], base: Mask, top: int) -> list[dict[str, Any]]:
    listed = []
    for place in places:
        feature = pool.model.tree_[place]
        for row, quote in finding.quotes(pool, place, base, top):
            file = pool.origin[row]
            origin: dict[str, Any] = {FILE: pool.files[file]} if pool.later else {}
            origin["row"] = int(row - pool.starts[file] + 1)
            listed.append({"id": feature.id, "name": feature.name, **origin, "quote": quote})
    return listed


def _notes(
    table: pd.DataFrame,
    silent: Mask,
    base: Mask,
    where: Where | None,
    weight: str | None,
    min_base: int,
) -> list[str]:
    """What a reader of the table must be told about its base."""
    notes = [f"The base is {base.sum():,} rows with an answer"]
    notes[0] += f", where {describe(where)}." if where else "."
    if silent.any():
        notes[0] += f' Left out: {silent.sum():,} that are empty or no answer, like "No comment".'
    if weight:
        notes.append(
            f'Shares are weighted by "{weight}", and counts are not. Intervals and tests rest on '
            "the effective base."
        )
    if small := len(table[table["share"].isna()].groupby(["by", "group"])):
        notes.append(
            f"Groups with a base under {min_base} get no share and no test: there "
            f"{'is 1' if small == 1 else f'are {small:,}'}. --min-base sets this limit."
        )
    return notes


def _findings(table: pd.DataFrame, prefix: str) -> list[tuple[float, str, str]]:
    """The strength, the id and a sentence for each feature that has a flag."""
    findings = []
    for (id, name), rows in table.groupby(["id", "name"], sort=False):
        apart, flagged = deviations(rows), (rows["difference"] != "").to_numpy()
        if trend := rows["trend"].iloc[0]:
            # The periods that hold the first and the last quarter of the rows.
            reached = rows["total"].cumsum() / rows["total"].sum()
            early, late = rows[reached.shift(fill_value=0) < 0.25], rows[reached > 0.75]
            found = f"{trend}, from {_span(early)} to {_span(late)}"
        elif flagged.any():
            is_pair = len(rows) == 2 and flagged.all()
            best = rows.iloc[np.argmax(rows["share"] if is_pair else apart * flagged)]
            found = f"{best['share']:.1%} of rows in {best['group']}, {best['rest']:.1%} elsewhere"
        else:
            continue
        findings.append((-apart.sum(), id, f"{id} {name}: {prefix}{found}."))
    return findings


def _span(rows: pd.DataFrame) -> str:
    parts = rows["share"].fillna(rows["count"] / rows["total"])
    periods = "..".join(dict.fromkeys(rows["group"].iloc[[0, -1]]))
    return f"{np.average(parts, weights=rows['effective']):.1%} of rows in {periods}"


def _summary(findings: list[tuple[float, str, str]], features: int, failed: list[str]) -> str:
    """A line on the whole table, and a line for each of its clearest findings."""
    whole = (
        f"{len({id for _, id, _ in findings})} of {features} features differ by more than chance. "
        f"If none really did, at most {FALSE_ALARMS:.0%} of such comparisons would flag any."
    )
    doubt = " But it failed the audit."
    lines = (line + doubt * (id in failed) for _, id, line in sorted(findings)[:_FINDINGS])
    return "\n".join([whole, *lines])
