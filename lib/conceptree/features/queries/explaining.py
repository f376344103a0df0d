"""Explain a column by a small tree and a short signed list over the features."""

from collections.abc import Iterable
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from conceptree.errors import InputError
from conceptree.features.inputs import one_column
from conceptree.features.queries import labels
from conceptree.features.queries.axes import standardise
from conceptree.features.queries.explanation import Explanation
from conceptree.features.queries.fitted import Fitted
from conceptree.features.queries.selecting import Where, first, model_column, select
from conceptree.io.records import as_text

#: The fewest rows, in a class and outside it, that leave three to hold out.
SMALLEST_CLASS = 10
Array = NDArray[Any]


def explain(
    model: Fitted,
    label: str | Iterable[object],
    *,
    kind: str | None = None,
    depth: int = 2,
    top: int | None = 12,
    where: Where | None = None,
    random_state: int = 0,
) -> Explanation:
    """Explain a column by a small tree and a short signed list over the features.

    For example, ``model.explain("genre")``. Both are fitted on 70% of the rows that have a
    label, and scored on the rest beside a trivial baseline: by F1 for each class, or by
    R-squared for numbers. A row that repeats a text of the 70% is not scored.

    Args:
        label: A column of `table_`, or a value for each entity.
        kind: "classes", "lists" (several classes in a cell) or "numbers". By default, what
            the cells look like.
        depth: The levels of each tree.
        top: How many classes to explain, the largest first; None for all.
        where: As for `rank`.
        random_state: Chooses the rows that are held out.

    Returns:
        An `Explanation`, which prints itself and has `to_frame`. `plot_explanation` draws it.
    """
    # scikit-learn takes longer to load than any other query takes to answer.
    from conceptree.features.queries.small_models import explain_class, explain_numbers

    column, cells = model_column(model, label) if isinstance(label, str) else _cells(label)
    if len(cells) != len(model.names_):
        raise InputError(f"There are {len(cells):,} labels for {len(model.names_):,} rows.")
    if kind not in (None, "classes", "lists", "numbers") or depth < 1:
        raise InputError('kind must be "classes", "lists" or "numbers", and depth at least 1.')
    chosen = select(model, where)
    cells = labels.with_tags_listed(column, list(compress(cells, chosen)))
    kind = kind or labels.kind_of(cells)
    z = standardise(model.scores_)[chosen]
    names = [f"{feature.id} {feature.name}" for feature in model.tree_]

    targets: dict[str, Array]
    if kind == "numbers":
        numbers = labels.to_numbers(cells)
        known = np.isfinite(numbers)
        if known.sum() < 2 * SMALLEST_CLASS or np.ptp(numbers[known]) == 0:
            need = f"at least {2 * SMALLEST_CLASS} numbers, not all the same"
            raise InputError(f'"{column}" needs {need}; it has {known.sum()}.')
        targets, omitted = {column: numbers}, []
    else:
        classes = labels.to_classes(cells, several=kind == "lists")
        everyone = np.arange(len(cells))
        known = np.isin(everyone, np.concatenate([[], *classes.values()]))
        sizes = np.array([len(rows) for rows in classes.values()])
        large = np.flatnonzero(np.minimum(sizes, known.sum() - sizes) >= SMALLEST_CLASS)
        if not len(large):
            raise InputError(
                f'None of the {len(classes):,} classes in "{column}" can be explained: a class '
                f"needs at least {SMALLEST_CLASS} rows in it and {SMALLEST_CLASS} outside it."
            )
        shown = [list(classes)[i] for i in first(large, top)]
        targets = {name: np.isin(everyone, classes[name]) for name in shown}
        omitted = [name for name in classes if name not in targets]

    z, keys = z[known], model.rows_.keys[chosen][known]
    one = explain_numbers if kind == "numbers" else explain_class
    explained = [one(k, z, y[known], keys, names, depth, random_state) for k, y in targets.items()]
    return Explanation(column, kind, tuple(explained), len(z), len(cells) - len(z), tuple(omitted))


def _cells(label: Iterable[object]) -> tuple[str, list[str]]:
    if hasattr(label, "columns"):
        return one_column(label)
    values = label if isinstance(label, pd.Series) else pd.Series(list(label), dtype=object)
    listed = (sorted(v) if isinstance(v, set | np.ndarray) else v for v in values.astype(object))
    gaps = values.isna()
    cells = ["" if gap else as_text(value) for value, gap in zip(listed, gaps, strict=True)]
    return str(values.name or "label"), cells
