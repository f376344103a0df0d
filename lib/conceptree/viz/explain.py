"""Draw an explanation: for each class, its small tree beside its signed list."""

import textwrap
from os import PathLike
from pathlib import Path

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from conceptree.errors import InputError
from conceptree.features.queries.explanation import Account, Branch, Explanation, number
from conceptree.io.archive import replacing
from conceptree.viz.style import BLUE, GREY, INK, RED, Picture

_MOST_ACCOUNTS = 50


def plot_explanation(explanation: Explanation, path: str | PathLike[str] | None = None) -> Figure:
    """Return a Matplotlib figure of what `explain` found, and write it to `path` if one is given.

    For example, ``plot_explanation(model.explain("genre", top=3), "genres.png")``. The file may
    be PNG, SVG or PDF.
    """
    accounts = explanation.accounts
    form = Path(path or "figure.png").suffix.lower()[1:]
    if form not in ("png", "svg", "pdf"):
        raise InputError(f"{path}: the picture's name must end in .png, .svg or .pdf.")
    if len(accounts) > _MOST_ACCOUNTS:
        raise InputError(f"A picture holds at most {_MOST_ACCOUNTS} classes. Ask for fewer.")
    shapes = [_shape(account.tree) for account in accounts]
    heights = [max(0.95 * levels, 2.5) for levels, _ in shapes]
    widths = [max(1.35 * max(leaves for _, leaves in shapes), 4.5), 4.2]

    # Labels are the user's text, in which a dollar sign starts no formula. An SVG keeps them as
    # text, so that a browser can show the scripts that Matplotlib's font lacks.
    with rc_context({"text.parse_math": False, "font.size": 9, "svg.fonttype": "none"}):
        size = sum(widths), sum(heights)
        figure = Picture(figsize=size, dpi=120, layout="constrained", facecolor="white")
        rows = figure.subfigures(len(accounts), squeeze=False, height_ratios=heights)[:, 0]
        for row, account, (levels, leaves) in zip(rows, accounts, shapes, strict=True):
            title = f"{_wrap(account.label, 40, 1)}: {explanation.verdict(account)}"
            row.suptitle(title, x=0.01, ha="left", fontweight="bold", fontsize=10)
            left, right = (part.subplots() for part in row.subfigures(1, 2, width_ratios=widths))
            left.set(xlim=(0, leaves), ylim=(levels - 0.6, -0.5))
            left.set_axis_off()
            _draw_branch(left, account.tree, 0, 0)
            _draw_list(right, account, "units" if explanation.kind == "numbers" else "log-odds")
        if path is not None:
            with replacing(path) as temporary:
                figure.savefig(temporary, format=form)
    return figure


def _shape(branch: Branch) -> tuple[int, int]:
    """The levels and the leaves of a tree."""
    if branch.above is None or branch.below is None:
        return 1, 1
    (a, leaves_a), (b, leaves_b) = _shape(branch.above), _shape(branch.below)
    return 1 + max(a, b), leaves_a + leaves_b


def _draw_branch(ax: Axes, branch: Branch, start: int, level: int) -> float:
    """Draw a branch over the leaves from `start` on, and return where its top stands."""
    if branch.above is None or branch.below is None:
        x, text = start + 0.5, branch.outcome.replace(" (", "\n(")
        fill = "#CFE6F5" if branch.verdict else "#EEF0F2"
    else:
        low = _draw_branch(ax, branch.below, start, level + 1)
        high = _draw_branch(ax, branch.above, start + _shape(branch.below)[1], level + 1)
        x, text, fill = (low + high) / 2, _wrap(branch.feature or "", 24, 2), "white"
        for end, sign in ((low, "≤"), (high, ">")):
            ax.plot([x, end], [level, level + 1], color=GREY, zorder=1)
            place = x + 0.55 * (end - x), level + 0.55
            ground = {"facecolor": "white", "linewidth": 0, "pad": 1}
            ax.text(*place, f"{sign} {branch.threshold:.2f}", ha="center", va="center", bbox=ground)
    box = {"boxstyle": "round,pad=0.35", "facecolor": fill, "edgecolor": GREY}
    ax.text(x, level, text, ha="center", va="center", color=INK, bbox=box)
    return x


def _draw_list(ax: Axes, account: Account, unit: str) -> None:
    weights = list(account.weights.values())
    colours = [BLUE if weight > 0 else RED for weight in weights]
    bars = ax.barh(range(len(weights)), weights, height=0.6, color=colours)
    ax.bar_label(bars, [number(weight, "+") for weight in weights], padding=3)
    ax.set_yticks(range(len(weights)), [_wrap(name, 26, 2) for name in account.weights])
    reach = max(map(abs, weights)) or 1
    left = min(weights) - 0.6 * reach if min(weights) < 0 else 0
    ax.set(xlim=(left, max(*weights, 0) + 0.6 * reach), ylim=(4.5, -0.5), xticks=[])
    ax.set_xlabel(f"{unit} per standard deviation")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def _wrap(text: str, width: int, lines: int) -> str:
    return textwrap.fill(text, width, max_lines=lines, placeholder="…")
