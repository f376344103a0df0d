"""What the queries need of a fitted model."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from conceptree.errors import InputError

Fitted = Any
"""A `FeatureModel`. It imports the queries, so they cannot name it."""


def within_depth(model: Fitted, depth: int | None) -> list[int]:
    """The places in the tree of the features on its first `depth` levels; None means all."""
    if depth is not None and depth < 1:
        raise InputError(f"depth must be at least 1, not {depth}.")
    return [place for place, f in enumerate(model.tree_) if depth is None or f.level <= depth]


def described(model: Fitted) -> NDArray[np.bool_]:
    """Which entities have a place that means something: an answer, which could be embedded."""
    return model.answered_ & model.embedding_.any(axis=1)
