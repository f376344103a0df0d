"""Draw a comparison: a panel for each feature, with bars for groups or a line for periods."""

import math
from os import PathLike

import numpy as np
import pandas as pd
from matplotlib import dates, rc_context, ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from conceptree.errors import InputError
from conceptree.features.queries.shares import deviations
from conceptree.viz.saving import save_picture
from conceptree.viz.style import BLUE, GREY, INK, RED, Picture

#: More bars than this in a panel cannot be read.
MOST_BARS = 12
_COLOURS = {"higher": RED, "lower": BLUE, "": GREY}
_MARKS = {"higher": "▲", "lower": "▼", "": ""}


def plot_comparison(
    table: pd.DataFrame, path: str | PathLike[str] | None = None, *, top: int = 12
) -> Figure:
    """Return a Matplotlib figure of what `compare` found, and write it to `path` if one is given.

    For example, ``plot_comparison(model.compare("region"), "regions.png")``. It shows the `top`
    features: those that differ most clearly, then the largest. The file may be PNG, SVG or PDF.
    """
    if table.empty or top < 1:
        raise InputError("There is no feature to draw.")
    if (table := table.dropna(subset="share")).empty:
        raise InputError("No group has enough rows for a share. Lower --min-base to draw them.")
    features = sorted((rows for _, rows in table.groupby(["by", "id"], sort=False)), key=_interest)
    shown = features[:top]
    most = max((len(rows) for rows in shown if not _is_dated(rows)), default=0)
    bars, has_lines = min(most, MOST_BARS), any(map(_is_dated, shown))
    columns = 2 if len(shown) == 4 else min(len(shown), 3)
    lines = math.ceil(len(shown) / columns)
    size = max(3.5 * columns, 6.6), lines * max(1.8 * has_lines, 0.7 + 0.22 * bars) + 0.7

    # Labels are the user's text, in which a dollar sign starts no formula.
    with rc_context({"text.parse_math": False, "font.size": 9}):
        figure = Picture(figsize=size, dpi=120, layout="constrained", facecolor="white")
        for place, rows in enumerate(shown, 1):
            ax = figure.add_subplot(lines, columns, place)
            ax.spines[["top", "right"]].set_visible(False)
            (_draw_line if _is_dated(rows) else _draw_bars)(ax, rows)
            trend = (
                f"  ({rows['trend'].iloc[0]})" if "trend" in rows and rows["trend"].iloc[0] else ""
            )
            label = _cut(f"{rows['id'].iloc[0]} {rows['name'].iloc[0]}", 32 - len(trend) // 2)
            ax.set_title(label + trend, loc="left", fontsize=9, fontweight="bold")
        subject = table.attrs.get("subject", "rows")
        title = f"Share of {subject} {table.attrs.get('title', 'in each group')}"
        if len(shown) < len(features):
            title += f": {len(shown)} of {len(features)} charts"
        figure.suptitle(title, x=0.01, ha="left", fontweight="bold", fontsize=11)
        key = f"{'Whiskers' if bars else 'Bands'} are 95% intervals. ▲ ▼ differ from the other"
        key += " rows by more than chance. Scales vary."
        if most > bars:
            key += f"\nOf {most} groups, each panel has the {bars} highest."
        figure.supxlabel(key, x=0.01, ha="left", fontsize=8, color=INK)
        if path is not None:
            save_picture(figure, path)
    return figure


def _is_dated(rows: pd.DataFrame) -> bool:
    return "start" in rows and bool(rows["start"].iloc[0])


def _interest(rows: pd.DataFrame) -> tuple[bool, float]:
    if (rows.filter(["difference", "trend"]) != "").any(axis=None):
        return False, -deviations(rows).sum()
    return True, -rows["count"].sum()


def _draw_bars(ax: Axes, rows: pd.DataFrame) -> None:
    if len(rows) > MOST_BARS:
        # By the interval's lower end, or the smallest groups would lead by chance.
        rows = rows.nlargest(MOST_BARS, "low").sort_values("share", ascending=False)
    # A group of a few rows has a wide interval, which must not shrink the other bars.
    reach = min(rows["high"].max(), 1.5 * rows["share"].max()) or 1
    places, is_cut = np.arange(len(rows)), (rows["high"] > reach).to_numpy()
    rows = rows.assign(high=rows["high"].clip(upper=reach))
    ax.plot(rows["high"][is_cut], places[is_cut], marker=5, linestyle="", color=INK, markersize=3)
    ax.barh(places, rows["share"], 0.7, color=[_COLOURS[flag] for flag in rows["difference"]])
    ax.hlines(places, rows["low"], rows["high"], color=INK, linewidth=1)
    for place, row in enumerate(rows.itertuples()):
        label = f"  {row.share:.1%} {_MARKS[row.difference]}"
        ax.text(row.high, place, label, va="center", fontsize=8)
    ax.set_yticks(places, [f"{_cut(r.group, 20)} ({r.total:,})" for r in rows.itertuples()])
    ax.set(xlim=(0, 1.55 * reach), ylim=(len(rows) - 0.4, -0.6), xticks=[])
    ax.spines["bottom"].set_visible(False)
    ax.tick_params(length=0)


def _draw_line(ax: Axes, rows: pd.DataFrame) -> None:
    starts, share = rows["start"].to_numpy("datetime64[D]"), rows["share"].to_numpy()
    ax.fill_between(starts, rows["low"], rows["high"], color=GREY, alpha=0.4, linewidth=0)
    ax.plot(starts, share, ".-" if len(rows) <= 40 else "-", color=INK, linewidth=1.2, markersize=4)
    for flag, marker in (("higher", "^"), ("lower", "v")):
        flagged = (rows["difference"] == flag).to_numpy()
        ax.plot(starts[flagged], share[flagged], marker, color=_COLOURS[flag], markersize=6)
    ticks = np.unique(np.linspace(0, len(rows) - 1, 3).round().astype(int))
    ax.set_xticks(dates.date2num(starts[ticks]), rows["group"].iloc[ticks].tolist(), fontsize=8)
    # A period of a few rows has a wide interval, which must not flatten the rest.
    ax.set_ylim(0, 1.1 * max(rows["high"].quantile(0.8), share.max()))
    ax.yaxis.set_major_locator(ticker.MaxNLocator(4, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_formatter(lambda value, _: f"{100 * value:g}%")


def _cut(text: str, width: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= width else text[: width - 1] + "…"
