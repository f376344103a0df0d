"""What the report's scripts compute from. A row that is not `kept` leaves no trace in it."""

import base64
from typing import Any

import numpy as np

from conceptree.features.coding.code_names import code_places
from conceptree.features.coding.tone import has_tone
from conceptree.features.queries.axes import standardise
from conceptree.features.queries.finding import TYPICAL
from conceptree.features.queries.fitted import Fitted
from conceptree.features.queries.likeness import PULL
from conceptree.features.queries.pool import Pool

#: Above this many numbers, a matrix takes one byte for each instead of two.
_PRECISE_NUMBERS = 5_000_000


def counted_data(pool: Pool, kept: np.ndarray, base: np.ndarray) -> dict[str, Any]:
    """The tree, and which rows have which features. Every report holds these."""
    model, members = pool.model, pool.members & base[:, None]
    fields, codes = ("id", "parent", "name", "words", "summary"), code_places(model.tree_)
    features = [
        {field: getattr(feature, field) for field in fields}
        | {"new": place not in codes, "size": int(members[:, place].sum())}
        for place, feature in enumerate(model.tree_)
    ]
    tones = ("complaint", "praise") if has_tone(model) else ()
    return {
        "rows": len(kept),
        "files": list(zip(pool.files, pool.starts.tolist(), strict=True))[1:],
        "features": features,
        "forms": _forms(model),
        "kept": bits(kept[:, None]),
        "answered": bits(base[:, None]),
        "members": bits(members),
        "tones": {tone: bits(pool.members_in(tone) & base[:, None]) for tone in tones},
        "scores": _rounded((standardise(pool.scores) * kept[:, None]).T),
    }


def readable_data(pool: Pool, kept: np.ndarray, *, names: bool, texts: bool) -> dict[str, Any]:
    """The rows' names and texts, if they are asked for, and with either their embedding."""

    def masked(cells: list[str]) -> list[str]:
        return [cell if keep else "" for cell, keep in zip(cells, kept, strict=True)]

    data: dict[str, Any] = dict.fromkeys(("names", "texts", "passages", "points"))
    if names and not _are_numbered(pool, own := _names(pool)):
        data["names"] = masked(own)
    if texts:
        found = (pool.passages(place) for place in range(len(pool.model.tree_)))
        data["passages"] = [encode(listed[kept[listed[:, 0]]], "<i4") for listed in found]
        data["texts"] = masked([*map(pool.model.prepared, pool.texts)])
    if data["names"] or texts:
        data["points"] = _rounded(np.vstack([p.embedding for p in pool.parts]) * kept[:, None])
    return data | {"pull": PULL, "typical": TYPICAL}


def encode(array: Any, dtype: str) -> str:
    """An array's bytes, row by row, in base 64."""
    return base64.b64encode(np.asarray(array, dtype=dtype).tobytes()).decode()


def bits(sets: np.ndarray) -> str:
    """A bit for each row of each set, of which `sets` has one a column."""
    return encode(np.packbits(sets.T, axis=1), "u1")


def _rounded(matrix: np.ndarray) -> dict[str, Any]:
    """Each line of a matrix in whole steps of its own."""
    width = 16 if matrix.size <= _PRECISE_NUMBERS else 8
    steps = np.abs(matrix).max(axis=1) / (2 ** (width - 1) - 1)
    values = np.rint(matrix / np.where(steps > 0, steps, 1)[:, None])
    return {
        "bits": width,
        "steps": encode(steps, "<f4"),
        "values": encode(values, f"<i{width // 8}"),
    }


def _names(pool: Pool) -> list[str]:
    return [*pool.model.names_, *(name for rows in pool.later for name in rows.names)]


def _are_numbered(pool: Pool, names: list[str]) -> bool:
    numbers = np.arange(len(pool.origin)) - pool.starts[pool.origin] + 1
    return all(name in (f"{i}", f"row {i}") for i, name in zip(numbers, names, strict=True))


def _forms(model: Fitted) -> list[tuple[str, str]]:
    """The features' words, each with another spelling that the model counts as it."""
    shown, terms = {word for f in model.tree_ for word in f.words}, model.vocabulary_
    pairs = ((terms[column], form) for form, column in model._reader.lexicon.forms.items())
    return [(term, form) for term, form in pairs if term in shown and form != term]
