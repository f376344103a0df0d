"""One HTML file in which to explore a feature tree, with no network and no Python."""

import base64
import hashlib
from importlib.resources import files
from os import PathLike
from typing import Any

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined

from conceptree.features.queries.fitted import Fitted, described
from conceptree.features.queries.likeness import PULL
from conceptree.io.archive import replacing

_TOP_ENTITIES = 8
#: Above this many numbers, the embedding takes one byte for each instead of two.
_PRECISE_NUMBERS = 5_000_000


def write_report(model: Fitted, path: str | PathLike[str], *, title: str = "Features") -> None:
    """Write a page with the searchable tree, a plot of any two features, and "like" with sliders.

    For example, ``write_report(model, "films.html", title="Films")``. The file holds the
    entities' names and embedding and the features' words, but no texts and no other columns.
    """
    script = (files(__name__) / "report.js").read_text("utf-8")
    pages = Environment(
        loader=PackageLoader(__name__, ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    scores = model.scores_
    html = pages.get_template("report.html").render(
        title=title,
        names=model.names_,
        tree=model.tree_,
        top={
            feature.id: np.argsort(-scores[:, i], kind="stable")[:_TOP_ENTITIES].tolist()
            for i, feature in enumerate(model.tree_)
        },
        data=_data(model, scores),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    with replacing(path) as temporary:
        temporary.write_bytes(html.encode("utf-8", "replace"))


def _data(model: Fitted, scores: np.ndarray) -> dict[str, Any]:
    """What the script computes from. Scores are left to it: they would outweigh the embedding."""
    points = model.embedding_
    bits = 16 if points.size <= _PRECISE_NUMBERS else 8
    steps = np.abs(points).max(axis=1) / (2 ** (bits - 1) - 1)
    rounded = np.rint(points / np.where(steps > 0, steps, 1)[:, None])
    spreads = scores.std(axis=0)
    spreads[spreads == 0] = 1
    return {
        "names": model.names_,
        "blank": np.flatnonzero(~described(model)).tolist(),
        "features": [{"id": f.id, "parent": f.parent, "name": f.name} for f in model.tree_],
        # With these, a product less the offset is a score in standard deviations.
        "directions": _encode(model.tree_.directions / spreads[:, None], "<f4"),
        "offsets": (scores.mean(axis=0) / spreads).tolist(),
        "bits": bits,
        "points": _encode(rounded, f"<i{bits // 8}"),
        "steps": _encode(steps, "<f4"),
        "pull": PULL,
    }


def _encode(array: Any, dtype: str) -> str:
    return base64.b64encode(np.asarray(array, dtype=dtype).tobytes()).decode()
