"""Tell praise from complaint, for each theme in a row.

Tone is a direction among the same vectors as the themes: the difference between made-up praise and
made-up complaints about the same things. A theme takes the tone of the passages that have it.
"""

import tomllib
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from conceptree.features.embedded import Embedded
from conceptree.features.embedders.ppmi import unit_vectors
from conceptree.features.queries.fitted import Fitted
from conceptree.features.reader import CONTEXT

NAMES = {1: "praise", -1: "complaint", 0: ""}
NEUTRAL = 0.3
"""A passage has no tone if it is more like a plain statement than it is toned, by this margin."""


class Tones(NamedTuple):
    """For each row and feature: does a passage with that feature praise, and does one complain?"""

    praise: np.ndarray
    complaint: np.ndarray


def fit_tone(model: Fitted) -> np.ndarray | None:
    """Return the directions of praise and of plain statement, each followed by its intercept.

    Counts of words know too few of the examples' words, so a model with no encoder has no tone.
    """
    if not model._reader.has_encoder or model._reader.unit == "row":
        return None
    examples = tomllib.loads(files(__package__).joinpath("tone.toml").read_text("utf-8"))
    lists = (*zip(*examples["pairs"], strict=True), examples["neutral"])
    praise, complaint, plain = (
        model._reader.read(list(texts), device=model.device).embedding for texts in lists
    )
    gap, middle = (praise - complaint).mean(axis=0), (praise + complaint).mean(axis=0) / 2
    tone = 2 * gap / (gap @ gap)  # Typical praise scores 1, and a typical complaint -1.

    points = np.vstack([praise, complaint, plain])
    is_plain, centre = np.arange(len(points)) >= 2 * len(praise), points.mean(axis=0)
    points = points - centre
    plainness = points.T @ np.linalg.solve(points @ points.T + np.eye(len(points)), is_plain)
    intercepts = -middle @ tone, is_plain.mean() - centre @ plainness
    return np.column_stack([[tone, plainness], intercepts])


def has_tone(model: Fitted) -> bool:
    """Whether the model tells praise from complaint."""
    return model.tree_.coding.tone is not None


def passage_tones(model: Fitted, rows: Embedded | None = None) -> np.ndarray:
    """Return 1 for each passage of praise, -1 for a complaint, and 0 for any other.

    Given `rows`, only the model's `tree_` is used. Without, they are the fitted ones.
    """
    rows, weights = model.rows_ if rows is None else rows, model.tree_.coding.tone
    if weights is None:
        return np.zeros(len(rows.vectors), np.int8)
    tone, plainness = (_without_context(rows) @ weights[:, :-1].T + weights[:, -1]).T
    is_toned = rows.said & (np.abs(tone) > plainness - NEUTRAL)
    return np.asarray(np.sign(tone) * is_toned, dtype=np.int8)


def tones(model: Fitted, rows: Embedded | None = None) -> Tones:
    """Say which of their features the rows praise, and of which they complain; see `Tones`."""
    rows = model.rows_ if rows is None else rows
    has, tone = model.tree_.passage_members(rows), passage_tones(model, rows)[:, None]
    return Tones(*(rows.by_row(np.logical_or, has & (tone == sign)) for sign in (1, -1)))


def _without_context(rows: Embedded) -> np.ndarray:
    """Take out of each passage what it gained from its text, or mixed feelings would cancel."""
    context = unit_vectors(rows.embedding)[rows.owners]
    along = CONTEXT * np.einsum("ij,ij->i", rows.vectors, context)[:, None]
    length = along + np.sqrt(along**2 + 1 - CONTEXT**2)
    return np.asarray(length * rows.vectors - CONTEXT * context)
