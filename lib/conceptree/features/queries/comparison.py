"""Each feature's share of some groups of rows, and which differences are more than chance."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from conceptree.errors import InputError
from conceptree.features.queries.fitted import Fitted, within_depth
from conceptree.features.queries.groups import Groups, group_rows, period_start
from conceptree.features.queries.lookup import Where, select
from conceptree.features.queries.source import read_rows, read_source
from conceptree.metrics.proportions import fisher, holm, wilson

#: If the groups do not differ, at most this share of tables has any flag at all.
FALSE_ALARMS = 0.05
#: A change that does last is taken to have turned back in half this share of features.
_TURNING_BACK = 0.01
_FINDINGS = 5


def compare(
    model: Fitted,
    by: str | None = None,
    *,
    every: str | None = None,
    other: Any = None,
    embeddings: Any = None,
    depth: int | None = 1,
    where: Where | None = None,
    day_first: bool | None = None,
    timezone: str | None = None,
    source: Any = None,
) -> pd.DataFrame:
    """Give each feature's count and share in each group of rows. `plot_comparison` draws it.

    For example, ``model.compare("region")`` or ``model.compare("date", every="month")``.

    Args:
        by: The column whose values, or dates, are the groups.
        every: For dates: "day", "week", "month", "quarter" or "year".
        other: In place of `by`, new rows to set against the fitted ones, as for `tag`.
        embeddings: Those of `other`, if the model was fitted on your own.
        depth: The levels of the tree to list; None for all.
        where: As for `rank`.
        day_first: Whether 03/04/2024 is in April, where the column does not show it.
        timezone: The zone, such as "Europe/Paris", for times that state an offset.
        source: The fitted table, to take the columns from it as it is now.

    Returns:
        The columns `id`, `name`, `group`, `count`, `total`, `share`, `low` and `high` (a 95%
        interval), `p` (adjusted for the whole table) and `difference` ("higher" or "lower" than
        in the other rows, if by more than chance). Periods add `trend` and `start`. The
        clearest findings are in ``attrs["summary"]``.
    """
    if (by is None) == (other is None):
        raise InputError("Give one thing to compare: a column (--by) or a second file (--with).")
    if (every and not by) or (not every and (timezone or day_first is not None)):
        raise InputError("Dates are compared by a column and a period: --by COL --every month.")
    current = None if source is None else read_source(model, source)
    members, chosen = model.members(), select(model, where, current)
    if by is not None:
        groups = group_rows(model, by, every, day_first, timezone, current)
        title = f"by {every} of {by}" if every and every != by else f"by {by}"
        groups = {label: rows[chosen[rows]] for label, rows in groups.items() if chosen[rows].any()}
        if len(groups) < 2:
            raise InputError("The rows that meet the conditions are in fewer than two groups.")
    else:
        new = read_rows(model, other)
        label = Path(new.path).name if new.path else "other"
        theirs = len(members) + np.flatnonzero(select(model, where, new))
        groups = {"fitted": np.flatnonzero(chosen), label if label != "fitted" else "other": theirs}
        title = f"in the fitted table and in {label}"
        members = np.vstack([members, model.members(new.texts, embeddings=embeddings)])
    places = within_depth(model, depth)
    features = [model.tree_[place] for place in places]
    names = pd.DataFrame({"id": [f.id for f in features], "name": [f.name for f in features]})
    table = names.merge(pd.DataFrame({"group": list(groups)}), how="cross")
    table = table.assign(**shares(members[:, places], groups, ordered=every is not None))
    if every is not None:
        table["start"] = [period_start(label, every).isoformat() for label in table["group"]]
    table.attrs.update(title=title, summary=_summary(table))
    return table


def shares(members: NDArray[np.bool_], groups: Groups, *, ordered: bool) -> dict[str, Any]:
    """The table's columns of figures. Each group is tested against all the other rows."""
    counts = np.column_stack([members[rows].sum(axis=0) for rows in groups.values()])
    totals = np.array([len(rows) for rows in groups.values()])
    everyone = np.unique(np.concatenate(list(groups.values())))
    all_counts, n = members[everyone].sum(axis=0)[:, None], len(everyone)

    p, signs = fisher(counts, totals, all_counts, n), np.sign(counts * n - all_counts * totals)
    # Two groups that divide the rows make one test, not two.
    if len(totals) == 2 and totals.sum() == n:
        p = np.repeat(holm(p[:, :1]), 2, axis=1)
    elif ordered:
        trends = np.array([_trend(row, totals) for row in counts])
        # Each boundary between periods could have been the turn, so each counts as a test.
        passed_over = np.ones((len(p), len(totals) - 2))
        p = holm(np.c_[p, trends[:, 0], passed_over])[:, : len(totals) + 1]
        signs = np.c_[signs, trends[:, 1].astype(int)]
    else:
        p = holm(p)
    signs = signs * (p <= FALSE_ALARMS)

    low, high = wilson(counts, totals)
    columns = {
        "count": counts,
        "total": totals,
        "share": counts / totals,
        "low": low,
        "high": high,
        "p": p[:, : len(totals)],
        "difference": np.array(["", "higher", "lower"])[signs[:, : len(totals)]],
    }
    if ordered:
        columns["trend"] = np.array(["", "rising", "falling"])[signs[:, -1:]]
    return {name: np.broadcast_to(cells, counts.shape).ravel() for name, cells in columns.items()}


def turn(counts: NDArray[Any], totals: NDArray[Any]) -> int:
    """The period from which on the share differs most clearly from that before it."""
    count, total = np.cumsum(counts)[:-1], np.cumsum(totals)[:-1].astype(float)
    excess = count - total * counts.sum() / totals.sum()
    return 1 + int(np.argmax(excess**2 / (total * (totals.sum() - total))))


def deviations(counts: NDArray[Any], totals: NDArray[Any]) -> NDArray[np.float64]:
    """How far each group stands out from the whole: its part of Pearson's chi-squared."""
    share = counts.sum() / totals.sum()
    return np.asarray((counts - totals * share) ** 2 / (totals * share * (1 - share) + 1e-12))


def _trend(counts: NDArray[Any], totals: NDArray[Any]) -> tuple[float, int]:
    """Test the rows since the `turn` against those before it. Return the p-value and the sign.

    A spike is no trend, so the difference must hold without the period that stands out most. Nor
    is a wave that has passed, so the last quarter of those rows must keep half of the difference,
    and their second half must not clearly turn back from their first.
    """
    periods, first = np.arange(len(totals)), turn(counts, totals)
    later, usual = periods >= first, periods != deviations(counts, totals).argmax()
    after_each = totals.sum() - np.cumsum(totals)
    latest, second = (later & (after_each < totals[later].sum() / part) for part in (4, 2))

    def change(after: NDArray[np.bool_], before: NDArray[np.bool_]) -> float:
        return float(np.diff([counts[x].sum() / totals[x].sum() for x in (before, after)])[0])

    def test(part: NDArray[np.bool_], among: NDArray[np.bool_]) -> float:
        return float(fisher(*(x[rows].sum() for rows in (part, among) for x in (counts, totals))))

    if not (np.any(later & usual) and np.any(~later & usual) and (whole := change(later, ~later))):
        return 1.0, 0
    if change(later & usual, ~later & usual) / whole <= 0 or change(latest, ~later) / whole < 0.5:
        return 1.0, 0
    turns_back = np.any(later & ~second) and change(second, later & ~second) / whole < 0
    if turns_back and test(second, later) < _TURNING_BACK:
        return 1.0, 0
    return max(test(kept & later, kept) for kept in (usual, periods >= 0)), int(np.sign(whole))


def _summary(table: pd.DataFrame) -> str:
    """A line on the whole table, and a line for each of its clearest findings."""
    findings = []
    for (id, name), rows in table.groupby(["id", "name"], sort=False):
        counts, totals = rows["count"].to_numpy(), rows["total"].to_numpy()
        apart, flagged = deviations(counts, totals), (rows["difference"] != "").to_numpy()
        if "trend" in rows and (trend := rows["trend"].iloc[0]):
            first = turn(counts, totals)
            found = f"{trend}, from {_share(rows[:first]):.1%} of rows before"
            found += f" {rows['group'].iloc[first]} to {_share(rows[first:]):.1%} from then on"
        elif flagged.any():
            best = rows.iloc[np.argmax(apart * flagged)]
            rest = _share(rows.drop(index=best.name))
            found = f"{best['share']:.1%} of rows in {best['group']}, {rest:.1%} elsewhere"
        else:
            continue
        findings.append((-apart.sum(), f"{id} {name}: {found}."))
    whole = (
        f"{len(findings)} of {table['id'].nunique()} features differ by more than chance. If "
        f"none really did, at most {FALSE_ALARMS:.0%} of such tables would flag any."
    )
    return "\n".join([whole, *(line for _, line in sorted(findings)[:_FINDINGS])])


def _share(rows: pd.DataFrame) -> float:
    return float(rows["count"].sum() / rows["total"].sum())
