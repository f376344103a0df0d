"""Draw a small decision tree."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from conceptree.metrics.trees import SmallTree
from conceptree.viz.style import GREY, INK


def decision_rows(tree: SmallTree, names: Sequence[str], path: str = "") -> list[tuple]:
    """Flatten a tree into (path, feature's name, positives, negatives, verdict) rows.

    A path spells the way from the root in "L" for low and "H" for high. A split whose leaves all
    agree becomes one leaf, with no name.
    """
    counts = tree.positives, tree.negatives
    if tree.below is None or tree.above is None or tree.feature is None:
        return [(path, "", *counts, tree.verdict)]
    rows = decision_rows(tree.below, names, path + "L") + decision_rows(
        tree.above, names, path + "H"
    )
    verdicts = {row[-1] for row in rows if not row[1]}
    if len(verdicts) == 1:
        return [(path, "", *counts, verdicts.pop())]
    return [(path, names[tree.feature], *counts, tree.verdict), *rows]


def draw_decision_tree(ax: Axes, rows: Sequence[tuple], title: str) -> None:
    """Draw `decision_rows`, with low scores to the left and high ones to the right."""
    leaves = [path for path, name, *_ in rows if not name]
    places = {}
    for path, *_ in rows:
        under = [place for place, leaf in enumerate(leaves) if leaf.startswith(path)]
        places[path] = sum(under) / len(under), -len(path)
    for path, name, positives, negatives, verdict in rows:
        x, y = places[path]
        if path:
            above = places[path[:-1]]
            ax.plot([above[0], x], [above[1], y], color=GREY, zorder=0)
            side = "low" if path[-1] == "L" else "high"
            plain = {"facecolor": "white", "edgecolor": "none", "pad": 1}
            ax.text((above[0] + x) / 2, y + 0.5, side, size=8, ha="center", va="center", bbox=plain)
        label = name or f"{'yes' if verdict else 'no'}\n{positives} of {positives + negatives}"
        colour = "#E4F0F8" if name else "#CDEBDD" if verdict else "#F1F1F1"
        box = {"boxstyle": "round,pad=0.4", "facecolor": colour, "edgecolor": GREY}
        ax.text(
            x, y, label, size=8.5, color=INK, ha="center", va="center", bbox=box, parse_math=False
        )
    ax.set(xlim=(-0.6, len(leaves) - 0.4), ylim=(min(y for _, y in places.values()) - 0.4, 0.5))
    ax.set_title(title, parse_math=False)
    ax.axis("off")
