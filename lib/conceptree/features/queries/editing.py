"""A user's changes to the tree. Each is made in place, and leaves the other features their ids."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from conceptree.errors import InputError
from conceptree.features.queries.axes import require_feature
from conceptree.features.queries.fitted import Fitted
from conceptree.features.queries.keywords import feature_from_words
from conceptree.features.tree import Feature, FeatureTree
from conceptree.io.folding import fold
from conceptree.io.writing import printable


def rename(model: Fitted, feature: str, new_name: str) -> Feature:
    """Rename a feature, and return it as it was."""
    old = require_feature(model, feature)
    model.tree_ = model.tree_.renamed(old.id, _free_name(model, new_name, [old]))
    return old


def add(model: Fitted, name: str, words: str | Sequence[str], under: str | None = None) -> Feature:
    """Add a feature for some words, and return it; see `FeatureHierarchy.add`."""
    name, parent = _free_name(model, name), None if under is None else require_feature(model, under)
    prefix = f"{parent.id}." if parent else ""
    # No id is given twice, or a table tagged last week would name another feature.
    taken = (id for id in (*(f.id for f in model.tree_), *model._retired) if id.startswith(prefix))
    id = f"{prefix}{1 + max((int(id[len(prefix) :].split('.')[0]) for id in taken), default=0)}"
    new = feature_from_words(model, [words] if isinstance(words, str) else list(words), parent)
    _set(
        model, [*model.tree_, replace(new, id=id, name=name, lifted=parent.lifted if parent else 0)]
    )
    return model.tree_[id]


def merge(model: Fitted, features: Sequence[str], name: str | None = None) -> Feature:
    """Make one feature of several, and return it; see `FeatureHierarchy.merge`."""
    tree, parts = model.tree_, sorted(_require_all(model, features), key=lambda f: f.level)
    if len(parts) < 2:
        raise InputError("Give two or more different features to merge.")
    for part in parts:
        if above := next((f for f in _ancestors(tree, part) if f in parts), None):
            raise InputError(
                f"Feature {part.id} is under {above.id}, which has all its rows already. "
                "To remove it, drop it."
            )
    kept, changed = parts[0], {}
    # Whatever is above the merged feature gains its new members.
    for gainer in (kept, *_ancestors(tree, kept)):
        if gained := [p for p in parts[1:] if gainer not in _ancestors(tree, p)]:
            lines = tuple(line for f in (gainer, *gained) for line in _lines(tree, f))
            changed[gainer.id] = replace(gainer, lines=lines)
    # Whatever is below keeps just the members that it had.
    widened = {*changed, *(part.id for part in parts)}
    for feature in tree:
        if feature.parent in widened and feature not in parts:
            changed.setdefault(feature.id, replace(feature, lines=_lines(tree, feature)))
    for part in parts[1:]:
        for feature in (f for f in tree if part in _ancestors(tree, f)):
            changed[feature.id] = replace(
                changed.get(feature.id, feature),
                parent=kept.id if feature.parent == part.id else feature.parent,
                lifted=feature.lifted + part.level - kept.level,
            )

    words = dict.fromkeys(filter(None, sum(zip_longest(*(part.words for part in parts)), ())))
    spreads = [max(float((model.embedding_ @ part.direction).std()), 1e-12) for part in parts]
    direction = np.mean([p.direction / s for p, s in zip(parts, spreads, strict=True)], axis=0)
    changed[kept.id] = replace(
        changed[kept.id],
        name=kept.name if name is None else _free_name(model, name, parts),
        words=tuple(words),
        direction=(direction * spreads[0]).astype(kept.direction.dtype),
    )
    _set(model, [changed.get(f.id, f) for f in tree if f not in parts[1:]])
    return model.tree_[kept.id]


def drop(model: Fitted, features: Sequence[str]) -> list[Feature]:
    """Remove features with all that is under them, and return those removed."""
    tree, asked = model.tree_, _require_all(model, features)
    gone = [f for f in tree if any(above in asked for above in (f, *_ancestors(tree, f)))]
    if len(gone) == len(tree):
        raise InputError("That would drop every feature. Add one of your own first.")
    _set(model, [feature for feature in tree if feature not in gone])
    return gone


def _require_all(model: Fitted, features: Sequence[str]) -> list[Feature]:
    return list(dict.fromkeys(require_feature(model, feature) for feature in features))


def _ancestors(tree: FeatureTree, feature: Feature) -> Iterator[Feature]:
    while feature.parent is not None:
        yield (feature := tree[feature.parent])


def _lines(tree: FeatureTree, feature: Feature) -> tuple[FeatureTree, ...]:
    return feature.lines or (tree.line(feature.id),)


def _free_name(model: Fitted, name: str, bearers: Sequence[Feature] = ()) -> str:
    """Tidy a name, and refuse one that a feature other than the `bearers` has."""
    name = " ".join(printable(name).split())
    if re.fullmatch(r"(\d+(\.\d+)*)?", name):
        raise InputError(f'"{name}" cannot be a name: it is empty, or would be read as an id.')
    for other in model.tree_:
        if other not in bearers and fold(other.name) == fold(name):
            raise InputError(f'Feature {other.id} is already called "{other.name}".')
    return name


def _set(model: Fitted, features: list[Feature]) -> None:
    """Make these the tree, each before its children, and count their members again."""
    unordered = FeatureTree(features)

    def walk(parent: str | None) -> Iterator[Feature]:
        for feature in unordered.children(parent):
            yield feature
            yield from walk(feature.id)

    tree = model.tree_.having([*walk(None)]).recounted(model.rows_)
    model._retired = [*model._retired, *(f.id for f in model.tree_ if f.id not in tree)]
    model.tree_ = tree
