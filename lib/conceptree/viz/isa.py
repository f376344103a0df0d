"""Pictures of is-a results: new terms under their parents, and a grid of scored pairs."""

from collections.abc import Sequence
from itertools import count

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.text import Text

from conceptree.taxonomies.reading import as_taxonomy
from conceptree.viz.style import GREY, INK, RED, panels


def placements(links: Sequence[tuple[str, str]], placed: pd.DataFrame) -> Figure:
    """A small tree as an outline, with the best parents that `parents` found for new terms."""
    tree = as_taxonomy(links)
    best = placed[(placed["rank"] == 1) & (placed["note"] == "")]
    figure, (ax,) = panels(width=4.8, height=3.6)
    rows = count()

    def line(text: str, depth: int, top: int | None, colour: str = INK) -> tuple[int, Text]:
        row = next(rows)
        if top is not None:
            x, y = [depth - 0.8, depth - 0.8, depth - 0.1], [top + 0.4, row, row]
            ax.plot(x, y, color=GREY if colour == INK else colour, linewidth=1, zorder=-row)
        return row, ax.text(depth, row, text, va="center", color=colour, fontweight="bold")

    def remark(text: str, beside: Text, colour: str) -> None:
        ax.annotate(f"   {text}", (1, 0.5), xycoords=beside, va="center", color=colour, fontsize=9)

    def branch(term: int, depth: int, top: int | None) -> None:
        row, label = line(tree.labels[term], depth, top)
        below = tree.children[term]
        inner = [c for c in below if tree.children[c] or (best["parent"] == tree.labels[c]).any()]
        remark(", ".join(tree.labels[c] for c in below if c not in inner), label, INK)
        for new in best[best["parent"] == tree.labels[term]].itertuples():
            remark(f"new, score {new.score:.2f}", line(new.term, depth + 1, row, RED)[1], RED)
        for child in inner:
            branch(child, depth + 1, row)

    for root in np.flatnonzero(tree.parents.counts == 0):
        branch(int(root), 0, None)
    ax.set(xlim=(-0.2, 8.5), ylim=(next(rows) - 0.5, -0.7))
    ax.set_axis_off()
    return figure


def kinds(scored: pd.DataFrame) -> Figure:
    """A grid of probabilities, from `score_pairs` on every hyponym with every hypernym."""
    grid = scored.pivot_table("probability", "hyponym", "hypernym", sort=False)
    figure, (ax,) = panels(width=2 + 0.85 * grid.shape[1], height=1 + 0.42 * len(grid))
    ax.imshow(grid, cmap="Blues", vmin=0, vmax=1.15, aspect="auto")
    for (row, column), value in np.ndenumerate(grid.to_numpy()):
        colour = "white" if value > 0.7 else INK
        ax.text(column, row, f"{value:.2f}", ha="center", va="center", color=colour)
    ax.set_xticks(range(grid.shape[1]), grid.columns)
    ax.set_yticks(range(len(grid)), grid.index)
    ax.tick_params(length=0, labeltop=True, labelbottom=False)
    ax.set_title("The probability that each row is a kind of each column", fontsize=11, pad=10)
    ax.spines[:].set_visible(False)
    return figure
