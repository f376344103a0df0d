"""Write a figure to a file."""

from os import PathLike
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

from conceptree.errors import InputError
from conceptree.io.writing import printable, replacing
from conceptree.viz.typefaces import add_fonts


def save_picture(figure: Figure, path: str | PathLike[str]) -> None:
    """Write `figure` as PNG, SVG or PDF, as the name of `path` says."""
    form = Path(path).suffix.lower()[1:]
    if form not in ("png", "svg", "pdf"):
        raise InputError(f"{path}: the picture's name must end in .png, .svg or .pdf.")
    # An SVG keeps its labels as text, unless they need fonts that its reader may not have.
    labels = "path" if add_fonts(figure) else "none"
    with replacing(path, "picture") as temporary, rc_context({"svg.fonttype": labels}):
        figure.savefig(temporary, format=form)
        if form == "svg":  # XML allows no control characters, and a user's labels may hold some.
            lines = temporary.read_text("utf-8").split("\n")
            temporary.write_text("\n".join(map(printable, lines)), "utf-8")
