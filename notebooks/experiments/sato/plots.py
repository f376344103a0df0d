"""The is-a chapters' figures. Each takes a small table that a notebook computed."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Arc, Wedge

from conceptree.viz.style import BLUE, GREEN, GREY, INK, PALETTE, RED, panels


def hierarchy(points: pd.DataFrame, titles: Mapping[str, str]) -> Figure:
    """Words in the plane, from the columns `model`, `chain`, `word`, `x` and `y`.

    Each chain runs from a specific word to general ones. There is a panel for each model.
    """
    figure, axes = panels(len(titles), width=9, height=4.8)
    for ax, (model, title) in zip(axes, titles.items(), strict=True):
        own = points[points["model"] == model]
        position = own["x"].to_numpy() + 1j * own["y"].to_numpy()
        # A rotation changes no score. The radius is drawn as log(1 + r), or the shortest
        # words would all lie on the origin.
        angle = np.angle(position / np.sum(position / abs(position)))
        radius = np.log1p(2 * abs(position) / abs(position).min())
        own = own.assign(x=radius * np.cos(angle), y=radius * np.sin(angle))
        for colour, (_, chain) in zip(PALETTE, own.groupby("chain", sort=False), strict=False):
            ax.plot(chain["x"], chain["y"], "o-", color=colour, markersize=4, linewidth=1)
        taken: list[complex] = []
        scale = radius.max()
        for word in own.drop_duplicates("word").itertuples():
            spot = next(
                spot
                for step in range(100)
                for spot in [
                    complex(word.x, word.y + (-1) ** step * (step // 2 + 0.6) * scale / 17)
                ]
                if all(
                    abs(spot.real - o.real) > scale / 5 or abs(spot.imag - o.imag) > scale / 19
                    for o in taken
                )
            )
            taken.append(spot)
            line = {"arrowstyle": "-", "color": GREY, "linewidth": 0.5, "shrinkA": 0}
            place = (spot.real, spot.imag)
            ax.annotate(
                word.word,
                (word.x, word.y),
                place,
                ha="center",
                va="center",
                fontsize=9,
                arrowprops=line,
            )
        ax.plot(0, 0, "+", color=INK, markersize=10)
        ax.update_datalim([(spot.real * 1.1, spot.imag * 1.1) for spot in taken])
        ax.set_aspect("equal", adjustable="datalim")
        ax.set(title=title, xticks=[], yticks=[])
        ax.spines[:].set(visible=True, color=GREY)
    return figure


def boundaries(
    points: pd.DataFrame, titles: Mapping[str, str], positive: float, negative: float
) -> Figure:
    """Words around a query, from `model`, `word`, `is_positive` and the cosine `distance`."""
    figure, axes = panels(len(titles), width=9, height=2.7)
    for ax, (model, title) in zip(axes, titles.items(), strict=True):
        own = points[points["model"] == model]
        ax.add_patch(Wedge((0, 0), positive, 0, 180, color=GREEN, alpha=0.2, linewidth=0))
        ax.add_patch(Arc((0, 0), 2 * negative, 2 * negative, theta2=180, color=RED, linestyle="--"))
        # Only the distance is the model's; the directions just keep the words apart.
        turns = np.exp(1j * np.linspace(0.1, np.pi - 0.1, len(own)))
        for word, turn in zip(own.itertuples(), turns, strict=True):
            spot, colour = word.distance * turn, BLUE if word.is_positive else RED
            ax.plot(spot.real, spot.imag, "o" if word.is_positive else "x", color=colour, ms=5)
            edge = max(word.distance + 0.1, negative + 0.15) * turn
            ax.plot([spot.real, edge.real], [spot.imag, edge.imag], color=GREY, lw=0.5, zorder=0)
            side = "left" if turn.real > 0.15 else "right" if turn.real < -0.15 else "center"
            ax.text(edge.real, edge.imag, word.word, color=colour, ha=side, va="bottom", fontsize=9)
        ax.plot(0, 0, "*", color=INK, markersize=9, zorder=1)
        ticks = [-negative, 0, negative]
        ax.set_xticks(ticks, [f"{abs(tick):g}" for tick in ticks])
        ax.set(title=title, yticks=[], aspect="equal", xlim=(-1.7, 1.5), ylim=(-0.06, 1.1))
        ax.set_xlabel("cosine distance from the query")
        ax.spines["left"].set_visible(False)
    return figure


def angle_spread(cosine: pd.Series, shares: Mapping[str, pd.Series]) -> Figure:
    """Histograms of the cosines between random words, given the middle of each bin."""
    figure, (ax,) = panels(height=3.2)
    for label, share in shares.items():
        ax.step(cosine, 100 * share, where="mid", label=label)
    ax.set(xlabel="cosine between two random words", ylabel="% of pairs", xlim=(-1, 1))
    ax.legend(frameon=False, loc="upper left")
    return figure


def calibration(bins: pd.DataFrame) -> Figure:
    """A reliability diagram, from the columns `seed`, `said` and `true`."""
    figure, (ax,) = panels(width=5, height=4)
    ax.plot([0, 1], [0, 1], color=GREY, linewidth=1)
    for seed, own in bins.groupby("seed"):
        ax.plot(own["said"], own["true"], "o-", markersize=4, label=f"seed {seed}")
    ax.set(xlabel="probability given", ylabel="share that is true", aspect="equal")
    ax.legend(frameon=False, loc="upper left")
    return figure
