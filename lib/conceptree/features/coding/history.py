"""Every change to a fitted tree goes through `commit`, so that `undo` can take it back."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from conceptree.errors import InputError
from conceptree.features.coding.code_names import code_places
from conceptree.features.queries.fitted import Fitted
from conceptree.features.tree import Feature, FeatureTree

UNDOABLE = 20
"""A model keeps so many earlier trees."""


def commit(model: Fitted, features: Sequence[Feature], edit: str, **coding: Any) -> None:
    """Make these the features, and change these fields of the `Coding`, as one step.

    An audit stays with each feature whose members stay the same.
    """
    old = model.tree_
    new = arranged(old.having(features))
    new.coding = replace(old.coding, edits=old.coding.edits + 1, last_edit=edit, **coding)
    hints = {id: hint for id, hint in new.coding.hints.items() if id in new}
    audits = {id: audit for id, audit in new.coding.audits.items() if id in new}
    if audits:
        before, after = old.members(model.rows_), new.members(model.rows_)
        is_same = {id: (before[:, old.place(id)] == after[:, new.place(id)]).all() for id in audits}
        audits = {id: audit for id, audit in audits.items() if is_same[id]}
    fresh = {new[p].id for p in code_places(new)} - {old[p].id for p in code_places(old)}
    since = {**new.coding.since, **dict.fromkeys(sorted(fresh), new.coding.edits)}
    new.coding = replace(new.coding, hints=hints, audits=audits, since=since)
    model._history = (*model._history, old)[-UNDOABLE:]
    _set(model, new.recounted(model.rows_))


def undo(model: Fitted) -> str:
    """Take back the last change, such as `add`, `drop`, `learn` or `audit`.

    The last 20 can be taken back, one at a time, also after the model was saved and loaded.
    """
    if not model._history:
        raise InputError("There is no change left to undo.")
    edit = model.tree_.coding.last_edit
    _set(model, model._history[-1])
    model._history = model._history[:-1]
    return str(edit)


def has_edits(model: Fitted) -> bool:
    """Whether a user has changed the model since its fit. Old files show it only in their tree."""
    tree = model.tree_
    is_old = not model.rows_.keys.any()
    return bool(tree.coding.edits or (is_old and (model._retired or any(f.lines for f in tree))))


def arranged(tree: FeatureTree) -> FeatureTree:
    """Put each feature before its children, and settle what follows from its place.

    That is its level, and a subtotal's direction. A theme offered beside a frame joins the frame
    once it is above or under one of its codes.
    """
    codes = {tree[place].id for place in code_places(tree)}

    def walk(feature: Feature, level: int) -> list[Feature]:
        below = [f for child in tree.children(feature.id) for f in walk(child, level + 1)]
        feature = replace(feature, lifted=feature.id.count(".") + 1 - level)
        if feature.is_subtotal and below:
            feature = replace(feature, direction=np.mean([f.direction for f in below], axis=0))
        return [feature, *below]

    def branches() -> Iterator[Feature]:
        for root in tree.roots:
            branch = walk(root, 1)
            has_code = any(feature.id in codes for feature in branch)
            for f in branch:
                yield replace(f, source="added") if has_code and f.id not in codes else f

    return tree.having([*branches()])


def _set(model: Fitted, tree: FeatureTree) -> None:
    # No id is given twice, or a table tagged last week would name another feature.
    given = dict.fromkeys([*model._retired, *(feature.id for feature in model.tree_)])
    model.tree_, model._retired = tree, [id for id in given if id not in tree]
