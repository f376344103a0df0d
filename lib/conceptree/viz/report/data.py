"""What the report's scripts compute from."""

import base64
from typing import Any

import numpy as np

from conceptree.features.queries.fitted import Fitted, described
from conceptree.features.queries.likeness import PULL

#: Above this many numbers, the embedding takes one byte for each instead of two.
_PRECISE_NUMBERS = 5_000_000


def page_data(model: Fitted, members: np.ndarray) -> dict[str, Any]:
    """The tree and the rows. Scores are left to the scripts: they would outweigh the embedding."""
    points, scores = model.embedding_, model.scores_
    bits = 16 if points.size <= _PRECISE_NUMBERS else 8
    steps = np.abs(points).max(axis=1) / (2 ** (bits - 1) - 1)
    rounded = np.rint(points / np.where(steps > 0, steps, 1)[:, None])
    spreads = scores.std(axis=0)
    spreads[spreads == 0] = 1
    fields = ("id", "parent", "name", "words", "size")
    return {
        "names": model.names_,
        "blank": np.flatnonzero(~described(model)).tolist(),
        "features": [{field: getattr(f, field) for field in fields} for f in model.tree_],
        "members": encode(np.packbits(members.T, axis=1), "u1"),
        "uncovered": int(np.count_nonzero(~members.any(axis=1))),
        "forms": _forms(model),
        # With these, a product less the offset is a score in standard deviations.
        "directions": encode(model.tree_.directions / spreads[:, None], "<f4"),
        "offsets": (scores.mean(axis=0) / spreads).tolist(),
        "bits": bits,
        "points": encode(rounded, f"<i{bits // 8}"),
        "steps": encode(steps, "<f4"),
        "pull": PULL,
    }


def encode(array: Any, dtype: str) -> str:
    """An array's bytes, row by row, in base 64."""
    return base64.b64encode(np.asarray(array, dtype=dtype).tobytes()).decode()


def _forms(model: Fitted) -> list[tuple[str, str]]:
    """The features' words, each with another spelling that the model counts as it."""
    shown, terms = {word for f in model.tree_ for word in f.words}, model.vocabulary_
    pairs = ((terms[column], form) for form, column in model._reader.lexicon.forms.items())
    return [(term, form) for term, form in pairs if term in shown and form != term]
