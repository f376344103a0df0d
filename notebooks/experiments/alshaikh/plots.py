"""The figures of the chapters on features."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter, ScalarFormatter

from conceptree.viz.style import GREY, INK, panels


def draw_separation(
    ax: Axes, x: np.ndarray, y: np.ndarray, marked: np.ndarray, colour: str, title: str
) -> None:
    """Plot entities by their height `y` above a hyperplane, with the `marked` ones in colour."""
    ax.scatter(x[~marked], y[~marked], s=5, color=GREY, linewidths=0)
    ax.scatter(x[marked], y[marked], s=5, color=colour, linewidths=0)
    ax.axhline(0, color=INK, linewidth=1)
    ax.set_title(title, size=9, loc="left", parse_math=False)


def plot_feature_counts(grids: Mapping[str, pd.DataFrame], paper: pd.DataFrame) -> Figure:
    """Plot test F1 against the number of features, with the range over seeds as a band.

    `paper` has a row for each task and a column for each method. Its values mark the right edge.
    """
    figure, axes = panels(len(grids))
    for ax, (title, grid) in zip(axes, grids.items(), strict=True):
        for method, reported in paper.loc[grid["task"].iloc[0]].items():
            runs = grid[grid["method"] == method].groupby("features")["test"]
            (line,) = ax.plot(runs.mean(), "o-", markersize=3, label=method)
            edge = ax.get_yaxis_transform()
            ax.plot(1, reported, "<", color=line.get_color(), transform=edge, clip_on=False)
            ax.update_datalim([(runs.mean().index[0], reported)])
            ax.fill_between(
                runs.mean().index,
                runs.min(),
                runs.max(),
                color=line.get_color(),
                alpha=0.1,
                linewidth=0,
            )
        ax.autoscale_view()
        ax.set(xscale="log", xlabel="Features", ylabel="F1 at depth 3")
        ax.xaxis.set(major_formatter=ScalarFormatter(), minor_formatter=NullFormatter())
        ax.set_xticks([100, 300, 1000, 2500])
        ax.set_title(title, size=10)
    figure.legend(
        *axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=5, frameon=False
    )
    return figure
