"""Tell praise from complaint, for each theme in a row.

Tone is a direction among the same vectors as the themes: the difference between made-up praise and
made-up complaints about the same things. In each row, a theme takes the tone that prevails in the
passages that have it.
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
DENIAL = 0.35
"""A passage that is so much like "No complaints", on a scale to 1, is praise."""


class Tones(NamedTuple):
    """For each row and feature: does the row praise that feature, and does it complain of it?"""

    praise: np.ndarray
    complaint: np.ndarray


def fit_tone(model: Fitted) -> np.ndarray | None:
    """Return the directions of praise, plain statement and denial, each with its intercept.

    Counts of words know too few of the examples' words, so a model with no encoder has no tone.
    """
    if not model._reader.has_encoder or model._reader.unit == "row":
        return None
    examples = tomllib.loads(files(__package__).joinpath("tone.toml").read_text("utf-8"))
    lists = (*zip(*examples["pairs"], strict=True), examples["neutral"], examples["denials"])
    praise, complaint, plain, denial = (
        model._reader.read(list(texts), device=model.device).embedding for texts in lists
    )
    gap, middle = (praise - complaint).mean(axis=0), (praise + complaint).mean(axis=0) / 2
    tone = 2 * gap / (gap @ gap)  # Typical praise scores 1, and a typical complaint -1.
    plainness = _apart(plain, np.vstack([praise, complaint]))
    others = np.vstack([praise[~np.isin(lists[0], examples["denials"])], complaint, plain])
    return np.array([np.r_[tone, -middle @ tone], plainness, _apart(denial, others)])


def _apart(ones: np.ndarray, zeros: np.ndarray) -> np.ndarray:
    """Return the weights and the intercept of a ridge regression that tells two sets apart."""
    points = np.vstack([ones, zeros])
    is_one, centre = np.arange(len(points)) < len(ones), points.mean(axis=0)
    points = points - centre
    weights = points.T @ np.linalg.solve(points @ points.T + np.eye(len(points)), is_one)
    return np.asarray(np.r_[weights, is_one.mean() - centre @ weights])


def has_tone(model: Fitted) -> bool:
    """Whether the model tells praise from complaint."""
    return model.tree_.coding.tone is not None


def passage_tones(model: Fitted, rows: Embedded | None = None) -> np.ndarray:
    """Return each passage's tone: about 1 for clear praise, -1 for a clear complaint, 0 for none.

    Given `rows`, only the model's `tree_` is used. Without, they are the fitted ones.
    """
    rows, weights = model.rows_ if rows is None else rows, model.tree_.coding.tone
    if weights is None:
        return np.zeros(len(rows.vectors))
    tone, plainness, denial = (_without_context(rows) @ weights[:, :-1].T + weights[:, -1]).T
    toned = np.where(np.abs(tone) > plainness - NEUTRAL, tone, 0)
    return np.asarray(np.where(denial > DENIAL, np.maximum(tone, denial), toned) * rows.said)


def tones(model: Fitted, rows: Embedded | None = None) -> Tones:
    """Say which of their features the rows praise, and of which they complain; see `Tones`."""
    rows = model.rows_ if rows is None else rows
    sign = np.sign(tone := passage_tones(model, rows))[:, None]
    counts = prevailing(model, rows, tone)
    return Tones(*(rows.by_row(np.logical_or, counts & (sign == way)) for way in (1, -1)))


def prevailing(model: Fitted, rows: Embedded, tone: np.ndarray) -> np.ndarray:
    """Say which passages have a feature, in the `tone` that their row gives it on balance.

    One sentence is easily misjudged, and a long answer has many. A complaint that counts for a
    feature also counts for those above it, whatever else the row praises.
    """
    tree = model.tree_
    weighed = tree.passage_members(rows) * tone.astype(np.float32)[:, None]
    return tree.with_children(weighed * rows.by_row(np.add, weighed)[rows.owners] > 0)


def _without_context(rows: Embedded) -> np.ndarray:
    """Take out of each passage what it gained from its text, or mixed feelings would cancel."""
    context = unit_vectors(rows.embedding)[rows.owners]
    along = CONTEXT * np.einsum("ij,ij->i", rows.vectors, context)[:, None]
    length = along + np.sqrt(along**2 + 1 - CONTEXT**2)
    return np.asarray(length * rows.vectors - CONTEXT * context)
