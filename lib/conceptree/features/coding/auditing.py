"""Correct a model's counts by a random sample of rows that a person checked."""

from typing import Any

import numpy as np
import pandas as pd

from conceptree.errors import InputError, warn
from conceptree.features.coding.code_names import code_places
from conceptree.features.coding.decisions import UNDECIDED, YES
from conceptree.features.coding.history import commit
from conceptree.features.coding.sheets import read_checked, unchecked
from conceptree.features.coding.state import Audit
from conceptree.features.queries.fitted import Fitted
from conceptree.features.source import text_keys
from conceptree.features.tree import FeatureTree
from conceptree.metrics.corrected import corrected_counts


def audit(
    model: Fitted, checked: Any = None, *, source: Any = None, **reading: Any
) -> pd.DataFrame:
    """Say how true each code's count is, from a sheet of ``review(random=True)`` that was checked.

    No row's codes change. The model keeps the result in place of any earlier one, for as long as a
    code keeps its members, and with no sheet that result is returned. The arguments are as for
    `learn`. Rows that were learned from are left out of the sample.

    Returns:
        For each code: `id`, `name`, `count` (as tagged), `estimate` (the rows that the person would
        give it), `low` and `high` (a 95% interval for that), `precision` and `recall` in the
        sample, the number of rows `checked`, and in `with_code` how many of these have the code.
    """
    if checked is None:
        if not model.tree_.coding.audits:
            raise InputError("There is no audit of these counts. Start one with review --random.")
        return audited(model)
    sheet, tree = read_checked(model, checked, source, **reading), model.tree_
    if not sheet.is_random:
        raise InputError(
            f"{sheet.name}: its rows were chosen as doubtful, so they would misjudge the others. "
            "Give it to learn, and audit a sheet from review --random."
        )
    places = sheet.decisions.places
    if not (counts := unchecked(model)[places]).any():
        raise InputError(
            f"{sheet.name}: the model has learned from all these rows, so they cannot test it. "
            "Draw others with review --random."
        )
    if learned := np.isin(places, tree.coding.decisions.places).sum():
        warn(f"{sheet.name}: {learned:,} rows were learned from, and do not count in the audit.")
    sample, truth = places[counts], sheet.decisions.values[counts] == YES
    truth = tree.with_children(truth)
    is_unasked = tree.with_children(_open(tree, sheet.decisions.values)).max(axis=0)

    members, is_open, audits = model.members(), _undecided(model), {}
    for place in (place for place in code_places(tree) if not is_unasked[place]):
        tags, rows = members[:, [place]], np.flatnonzero(is_open[:, place])
        found = corrected_counts(tags[rows], np.searchsorted(rows, sample), truth[:, [place]])
        known = tags.sum() - tags[rows].sum()
        totals = (round(float(known + part[0])) for part in found[:3])
        shares = (None if np.isnan(part[0]) else float(part[0]) for part in found[3:])
        audits[tree[place].id] = Audit._make(
            [*totals, *shares, len(sample), int(truth[:, place].sum())]
        )
    commit(model, [*tree], f"the audit of {len(sample):,} rows", audits=audits)
    return audited(model)


def audited(model: Fitted) -> pd.DataFrame:
    """Return the listing of `audit`, for the features whose members are still those audited."""
    audits = model.tree_.coding.audits
    lines = [(f.id, f.name, f.size, *audits[f.id]) for f in model.tree_ if f.id in audits]
    table = pd.DataFrame(lines, columns=["id", "name", "count", *Audit._fields])
    return table.astype({"precision": float, "recall": float})


def audit_note(model: Fitted) -> str:
    """Return a sentence that says whether the counts are audited."""
    tree = model.tree_
    audits, codes = tree.coding.audits, len(code_places(tree))
    if not audits:
        return "The counts are not audited: they are the model's, and people may count otherwise."
    which = (
        "The counts" if len(audits) >= codes else f"The counts of {len(audits)} of {codes} codes"
    )
    return f"{which} were audited on {next(iter(audits.values())).checked:,} random rows."


def _undecided(model: Fitted) -> np.ndarray:
    """Say for each row and feature whether it rests on the model, and not on a person."""
    tree, decisions = model.tree_, model.tree_.coding.decisions
    here = decisions.places >= 0
    values = np.zeros((len(model.rows_), len(tree)), np.int8)
    values[decisions.places[here]] = decisions.on([feature.id for feature in tree])[here]
    has_text = model.rows_.keys != text_keys([""])[0]
    return np.asarray(tree.with_children(_open(tree, values)) & has_text[:, None])


def _open(tree: FeatureTree, decisions: np.ndarray) -> np.ndarray:
    """Say where nothing is decided. A subtotal needs no decision beside its children's."""
    is_ruled = [not (feature.is_subtotal and tree.children(feature.id)) for feature in tree]
    return np.asarray((decisions == UNDECIDED) & is_ruled)
