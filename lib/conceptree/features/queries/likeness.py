"""Like this one, but more of that and less of this."""

import math
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from conceptree.errors import InputError, InputWarning
from conceptree.features.queries.axes import find_axis, standardise
from conceptree.features.queries.fitted import Fitted, described
from conceptree.features.queries.ranking import listing
from conceptree.features.queries.selecting import Where, find_described, first, select
from conceptree.features.queries.user_table import has_source, with_excerpts
from conceptree.features.tree import FeatureTree

#: The difference that is asked for by default, in standard deviations of a feature.
AMOUNT = 1.0
#: The standard deviations of similarity that are given up to avoid falling short by one. Chosen on
#: the built-in data and the buildings: at 5, near-copies of the anchor that do not differ creep in.
PULL = 8.0


def like(
    model: Fitted,
    name: str,
    *,
    more: str | Sequence[str] = (),
    less: str | Sequence[str] = (),
    amount: float = AMOUNT,
    where: Where | None = None,
    top: int | None = 10,
    source: Any = None,
) -> pd.DataFrame:
    """List the entities that are like one, but have more of some features and less of others.

    For example, ``model.like("Alien", more="comedy", less="gore")``.

    Args:
        name: The entity to start from.
        more: A feature, or a list of them.
        less: A feature, or a list of them.
        amount: How much more or less, in standard deviations. 0 gives the nearest entities.
        where: As for `rank`.
        top: How many to list; None for all.
        source: As for `rank`.

    Returns:
        The columns `rank`, `row`, `name`, `similarity` (a cosine), the change in each asked
        feature in standard deviations, and in `more` and `less` the top-level features on
        which the result is furthest above and below the start. `text` is as for `rank`.
    """
    if not (math.isfinite(amount) and amount >= 0):
        raise InputError(f"The amount must be 0 or more, in standard deviations, not {amount}.")
    anchor = find_described(model, name)
    similarity = cosines(model.embedding_, anchor)

    asked: dict[str, tuple[int, NDArray[np.float64]]] = {}
    for sign, features in ((1, more), (-1, less)):
        for feature in [features] if isinstance(features, str) else features:
            axis = find_axis(model, feature)
            z = standardise(axis.scores)
            if asked.setdefault(axis.label, (sign, z - z[anchor]))[0] != sign:
                raise InputError(f'Both more and less of "{axis.label}" were asked for.')

    order = steer(similarity, [(sign * amount, change) for sign, change in asked.values()])
    allowed = select(model, where) & described(model)
    allowed[anchor] = False
    rows = first(order[allowed[order]], top)

    table = listing(model, rows).assign(similarity=similarity[rows])
    for label, (sign, change) in asked.items():
        table[f"change in {label}"] = change[rows]
        best = change[rows[:10]]
        if amount and (wrong := np.sum(sign * best <= 0)) > len(best) / 2:
            warnings.warn(
                f"{wrong} of the first {len(best)} do not have {'more' if sign > 0 else 'less'} "
                f'of "{label}". Few rows meet all that was asked, or the amount is too small.',
                InputWarning,
                stacklevel=2,
            )
    table["more"], table["less"] = _differences(model, anchor, rows)
    if has_source(model, source):
        table = with_excerpts(table, model, source)
    table.attrs.update(row=anchor + 1, name=model.names_[anchor])
    return table


def cosines(embedding: NDArray[Any], anchor: int) -> NDArray[np.float64]:
    """The cosine of every entity with the anchor; 0 for an entity at the origin."""
    norms = np.linalg.norm(embedding, axis=1).astype(np.float64)
    return np.asarray(embedding @ embedding[anchor] / np.maximum(norms * norms[anchor], 1e-30))


def steer(
    similarity: NDArray[np.float64], asked: Sequence[tuple[float, NDArray[np.float64]]]
) -> NDArray[np.intp]:
    """Order entities by similarity, less their shortfall on each (signed amount, change) asked.

    Going beyond the amount earns nothing. If it did, the few entities at the far end of a
    feature would answer every question about it. The report's script repeats this formula.
    """
    merit = standardise(similarity)
    for amount, change in asked:
        merit -= PULL * np.maximum(abs(amount) - np.sign(amount) * change, 0)
    return np.argsort(-merit, kind="stable")


def _differences(model: Fitted, anchor: int, rows: NDArray[np.intp]) -> list[list[str]]:
    """For each row, the top-level feature that it has most more of, and most less of."""
    roots = model.tree_.roots
    z = standardise(FeatureTree(roots).scores(model.rows_))
    change = z[rows] - z[anchor]
    return [
        [roots[gap.argmax()].name if gap.max() > 0 else "" for gap in sign * change]
        for sign in (1, -1)
    ]
