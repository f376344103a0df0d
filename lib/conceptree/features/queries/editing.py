"""A user's changes to the tree. Each is made in place, and leaves the other features their ids."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

import numpy as np

from conceptree.errors import InputError, name_lines
from conceptree.features.coding.code_frames import next_id
from conceptree.features.coding.code_names import ID, tidy
from conceptree.features.coding.history import commit
from conceptree.features.coding.sheets import know_keys
from conceptree.features.coding.teaching import Lesson, decisions_of, hints_of
from conceptree.features.embedders.ppmi import unit_vectors
from conceptree.features.queries.axes import require_feature, word_direction
from conceptree.features.queries.fitted import Fitted
from conceptree.features.queries.keywords import look_for
from conceptree.features.tree import NEVER, Feature, FeatureTree
from conceptree.io.folding import fold


def add(
    model: Fitted,
    name: str,
    words: str | Sequence[str] = (),
    *,
    describe: str | None = None,
    rows: Sequence[int] = (),
    under: str | None = None,
    source: Any = None,
) -> Feature:
    """Add a feature with a new id, by its meaning or by its words. It may have no row yet.

    For example, ``model.add("Lost cards", describe="My card was lost or stolen")``.

    Args:
        name: What to call it. With nothing else, the name says what it means.
        words: It has every row that uses one of these words or phrases, and with no `describe` or
            `rows`, no other.
        describe: What it means, best as someone would write it.
        rows: The numbers of rows that have it, counted from 1. It also gets those like them.
        under: Its parent, whose members alone it may have, unless that is a subtotal.
        source: The fitted table, if the model does not know where it is.
    """
    tree, typed = model.tree_, [words] if isinstance(words, str) else [*words]
    parent = None if under is None else require_feature(model, under)
    new = _blank(model, name, parent)
    new = replace(new, standalone=not parent or parent.is_subtotal, summary=tidy(describe or ""))
    if absent := [row for row in rows if not 1 <= row <= len(model.rows_)]:
        raise InputError(
            f"There is no {name_lines(absent, 'row')}: the last is {len(model.rows_)}."
        )
    hints, decisions = tree.coding.hints, tree.coding.decisions
    if new.summary or len(rows) or not typed:
        places, grown = [row - 1 for row in rows], tree.having([*tree, new])
        hints = {**hints, new.id: _hint(model, new, places)}
        if places:
            know_keys(model, source=source)
            given = decisions_of(model, grown, dict.fromkeys(places, (new.id,)), ())
            decisions = decisions.updated(given)
        new = Lesson(model, grown, decisions, hints).taught([new.id])[-1]
    if typed:
        phrases = look_for(model, typed, source)
        new = replace(new, phrases=phrases, words=tuple(map(tidy, typed)))
        if new.id not in hints:
            uses = np.any([model.rows_.using(phrase) for phrase in phrases], axis=0)
            direction, fit = word_direction(model.rows_.vectors, uses)
            new = replace(new, direction=direction.astype(new.direction.dtype), fit=fit)
    commit(model, [*tree, new], f'adding "{new.name}"', hints=hints, decisions=decisions)
    return model.tree_[new.id]


def rename(model: Fitted, feature: str, new_name: str) -> Feature:
    """Give a feature a name of your own, which `save` keeps. Its id and members stay."""
    old = require_feature(model, feature)
    renamed = model.tree_.renamed(old.id, _free_name(model, new_name, [old]))
    commit(model, [*renamed], f'renaming "{old.name}"')
    return old


def move(model: Fitted, *features: str, under: str | None = None) -> list[Feature]:
    """Put features under another, which gains their rows, or with no `under` at the top.

    They keep their ids and members. A theme that was offered beside a frame joins the frame.
    """
    tree, moved = model.tree_, _require_all(model, features)
    parent = None if under is None else require_feature(model, under)
    edited = _moved(tree, moved, parent)
    commit(model, edited, f"moving {_listed(moved)}")
    return [model.tree_[feature.id] for feature in moved]


def group(model: Fitted, name: str, *features: str) -> Feature:
    """Put features under a new subtotal, which counts each row that has any of them once."""
    tree, moved = model.tree_, _require_all(model, features)
    parents = {feature.parent for feature in moved}
    new = _blank(
        model, name, tree[above] if len(parents) == 1 and (above := parents.pop()) else None
    )
    first = min(tree.place(feature.id) for feature in moved)
    grown = tree.having([*[*tree][:first], new, *[*tree][first:]])
    commit(model, _moved(grown, moved, new), f'grouping "{new.name}"')
    return model.tree_[new.id]


def merge(model: Fitted, *features: str, name: str | None = None) -> Feature:
    """Make one feature of several, with all their members and sub-features.

    It has the id, the place and by default the name of the one nearest the top, or the first.
    """
    tree, parts = model.tree_, sorted(_require_all(model, features), key=lambda f: f.level)
    if len(parts) < 2:
        raise InputError("Give two or more different features to merge.")
    for part in parts:
        if above := next((f for f in tree.above(part.id) if f in parts), None):
            raise InputError(
                f"Feature {part.id} is under {above.id}, which has all its rows already. "
                "To remove it, drop it."
            )
    kept, ids = parts[0], [part.id for part in parts]
    changed = _pinned(tree, [*parts, *tree.above(kept.id)]) | _keeping(tree, parts[1:], kept)
    for child in (child for part in parts[1:] for child in tree.children(part.id)):
        changed[child.id] = replace(changed.get(child.id, child), parent=kept.id)

    words = dict.fromkeys(filter(None, sum(zip_longest(*(part.words for part in parts)), ())))
    spreads = [max(float((model.embedding_ @ part.direction).std()), 1e-12) for part in parts]
    direction = np.mean([p.direction / s for p, s in zip(parts, spreads, strict=True)], axis=0)
    changed[kept.id] = replace(
        kept,
        name=kept.name if name is None else _free_name(model, name, parts),
        is_renamed=kept.is_renamed or name is not None,
        words=tuple(words),
        direction=(direction * spreads[0]).astype(kept.direction.dtype),
        lines=_lines(tree, parts),
        standalone=True,
        source=next((part.source for part in parts if part.source != "found"), "found"),
    )
    commit(
        model,
        [changed.get(f.id, f) for f in tree if f not in parts[1:]],
        f"merging {_listed(parts)}",
        hints={id: hint for id, hint in tree.coding.hints.items() if id not in ids},
        decisions=tree.coding.decisions.merged(ids),
        since={**tree.coding.since, kept.id: max(tree.coding.since.get(id, 0) for id in ids)},
    )
    return model.tree_[kept.id]


def drop(model: Fitted, *features: str) -> list[Feature]:
    """Remove features, with all that is under them.

    The others keep their ids and members, but a subtotal counts only what is left under it.
    """
    tree, asked = model.tree_, _require_all(model, features)
    gone = [f for f in tree if any(above in asked for above in (f, *tree.above(f.id)))]
    if len(gone) == len(tree):
        raise InputError("That would drop every feature. Add one of your own first.")
    changed = _keeping(tree, [f for f in gone if not (f.parent and tree[f.parent] in gone)])
    left = [changed.get(f.id, f) for f in tree if f not in gone]
    commit(model, left, f"dropping {_listed(asked)}")
    return gone


def _blank(model: Fitted, name: str, parent: Feature | None) -> Feature:
    """A new feature with no rule, which so far is a subtotal."""
    tree, above = model.tree_, parent.id if parent else None
    id = next_id(above, [*(feature.id for feature in tree), *model._retired])
    fields = _free_name(model, name), (), 0 * tree[0].direction, NEVER, 0, 0.0
    return Feature(id, above, *fields, standalone=True, source="added")


def _hint(model: Fitted, new: Feature, places: list[int]) -> np.ndarray:
    named = hints_of(model, [[new.name, *filter(None, [new.summary])]])
    hint = unit_vectors(named + unit_vectors(model.embedding_[places]).sum(axis=0))[0]
    if not hint.any():
        raise InputError(
            f'This model cannot tell what "{new.summary or new.name}" means. Describe it in words '
            "of the texts with --describe, or give --rows or --words."
        )
    return np.asarray(hint)


def _moved(tree: FeatureTree, moved: list[Feature], parent: Feature | None) -> list[Feature]:
    gainers = [parent, *tree.above(parent.id)] if parent else []
    if looped := next((feature for feature in moved if feature in gainers), None):
        raise InputError(f"Feature {looped.id} cannot go under itself, or what is under it.")
    changed, is_framed = _pinned(tree, gainers), any(f.source == "frame" for f in tree)
    for feature in moved:
        changed[feature.id] = replace(
            feature,
            parent=parent.id if parent else None,
            lines=_lines(tree, [feature]) if feature.needs_parent else feature.lines,
            standalone=True,
            source="added" if is_framed and feature.source == "found" else feature.source,
        )
    return [changed.get(feature.id, feature) for feature in tree]


def _lines(tree: FeatureTree, features: Iterable[Feature]) -> tuple[FeatureTree, ...]:
    """The rules by which these features have members of their own."""
    ruled = (feature for feature in features if not feature.is_subtotal)
    return tuple(line for feature in ruled for line in feature.lines or (tree.line(feature.id),))


def _pinned(tree: FeatureTree, gainers: Collection[Feature]) -> dict[str, Feature]:
    """The children that would gain members with these parents, tied to the rules of today."""
    children = (child for parent in gainers for child in tree.children(parent.id))
    return {f.id: replace(f, lines=_lines(tree, [f])) for f in children if f.needs_parent}


def _keeping(
    tree: FeatureTree, leaving: Collection[Feature], heir: Feature | None = None
) -> dict[str, Feature]:
    """The features above some that leave, with the rules by which they had members from those."""
    changed: dict[str, Feature] = {}
    for feature in leaving:
        keeper = next((f for f in tree.above(feature.id) if not f.is_subtotal), None)
        branch = [f for f in tree if f.standalone and feature in (f, *tree.above(f.id))]
        if keeper and branch and not (heir and keeper in tree.above(heir.id)):
            own = changed[keeper.id].lines if keeper.id in changed else _lines(tree, [keeper])
            changed[keeper.id] = replace(keeper, lines=own + _lines(tree, branch), standalone=True)
    return changed


def _require_all(model: Fitted, features: Sequence[str]) -> list[Feature]:
    if not features:
        raise InputError("Give one or more features, by their ids or names.")
    return list(dict.fromkeys(require_feature(model, feature) for feature in features))


def _listed(features: Iterable[Feature]) -> str:
    return ", ".join(f'"{feature.name}"' for feature in features)


def _free_name(model: Fitted, name: str, bearers: Sequence[Feature] = ()) -> str:
    """Tidy a name, and refuse one that a feature other than the `bearers` has."""
    if not (name := tidy(name)) or ID.fullmatch(name):
        raise InputError(f'"{name}" cannot be a name: it is empty, or would be read as an id.')
    for other in model.tree_:
        if other not in bearers and fold(other.name) == fold(name):
            raise InputError(f'Feature {other.id} is already called "{other.name}".')
    return name
