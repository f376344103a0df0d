"""One look for every figure."""

import io

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from conceptree.viz.typefaces import add_fonts

# Okabe and Ito's colours, which stay distinct under colour blindness.
BLUE, ORANGE, GREEN, RED, PURPLE = "#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7"
GREY, INK = "#B0B7BF", "#222832"
PALETTE = (BLUE, ORANGE, GREEN, RED, PURPLE, "#56B4E9", INK)


class Picture(Figure):
    """A figure that shows itself as the last value of a notebook cell, without pyplot."""

    def _repr_png_(self) -> bytes:
        add_fonts(self)
        stream = io.BytesIO()
        self.savefig(stream, format="png", metadata={"Software": None})
        return stream.getvalue()

    def __repr__(self) -> str:
        return "<Figure>"


def panels(columns: int = 1, *, width: float = 8, height: float = 3.6) -> tuple[Figure, list[Axes]]:
    """Return a figure, sized in inches, and its row of axes."""
    figure = Picture(figsize=(width, height), dpi=120, layout="constrained", facecolor="white")
    axes = list(figure.subplots(1, columns, squeeze=False)[0])
    for ax in axes:
        ax.spines[["top", "right"]].set_visible(False)
        ax.set_prop_cycle(color=PALETTE)
    return figure, axes
