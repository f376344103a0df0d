"""`conceptree features`: the commands that change a saved tree."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from conceptree.cli.features_options import FeatureArgument, Model, SourceOption, open_model
from conceptree.cli.output import note
from conceptree.errors import InputError
from conceptree.io.writing import check_output, is_forced, locked

if TYPE_CHECKING:
    from conceptree.features.model import FeatureModel

Features = Annotated[list[str], typer.Argument(metavar="FEATURE...", help="Ids or names.")]
Name = Annotated[str, typer.Argument(metavar="NAME", help="What to call it.")]


def add(
    model: Model,
    name: Name,
    # An option takes one value, so those after the first arrive as arguments.
    more: Annotated[list[str] | None, typer.Argument(hidden=True, metavar="WORD")] = None,
    describe: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="What it means, best as someone would write it."),
    ] = None,
    rows: Annotated[
        list[int] | None, typer.Option(metavar="ROW...", help="The numbers of rows that have it.")
    ] = None,
    words: Annotated[
        list[str] | None,
        typer.Option(metavar="WORD...", help="A row with any of these has it. Quote a phrase."),
    ] = None,
    under: Annotated[
        str | None,
        typer.Option(
            metavar="FEATURE", help="A subtotal, or a parent whose rows alone it may have."
        ),
    ] = None,
    source: SourceOption = None,
) -> None:
    """Add a feature of your own, from its name, a description, example rows or words."""
    from conceptree.features.queries import editing
    from conceptree.features.queries.keywords import other_forms

    words, rows = words or [], rows or []
    for value in more or ():
        if rows and value.isdecimal():
            rows.append(int(value))
        elif words:
            words.append(value)
        else:
            raise InputError(f'"{value}" belongs to no option. Put quotes around several words.')
    with edited_model(model) as fitted:
        options = {"describe": describe, "rows": rows, "under": under, "source": source}
        new = editing.add(fitted, name, words, **options)  # type: ignore[arg-type]
    by = f", by {', '.join(words)}" if words else ""
    note(f'Added feature {new.id}, "{new.name}": {new.size:,} rows{by}.')
    if not words and new.size:
        command = shlex.join(["review", str(model), new.id, "-o", "check.xlsx"])
        note(f"That is a first guess. To correct it: conceptree features {command}")
    if words and (forms := other_forms(fitted, new)[:8]):
        note(f"Similar spellings that it does not count: {', '.join(forms)}.")


def merge(
    model: Model,
    features: Features,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="By default, that of the first.")
    ] = None,
) -> None:
    """Make one feature of several. It has all their rows and sub-features."""
    from conceptree.features.queries import editing

    with edited_model(model) as fitted:
        before, merged = fitted.tree_, editing.merge(fitted, *features, name=name)
    gone = ", ".join(feature.id for feature in before if feature.id not in fitted.tree_)
    note(f'Merged {gone} into feature {merged.id}, "{merged.name}", with {merged.size:,} rows.')
    for feature in fitted.tree_:
        if feature is not merged and feature.size != before[feature.id].size:
            note(f'Feature {feature.id}, "{feature.name}", now has {feature.size:,}.')


def group(model: Model, name: Name, features: Features) -> None:
    """Put features under a new subtotal, which counts each row that has any of them once."""
    from conceptree.features.queries import editing

    with edited_model(model) as fitted:
        new = editing.group(fitted, name, *features)
    note(f'Added the subtotal {new.id}, "{new.name}", with {new.size:,} rows.')


def move(
    model: Model,
    features: Features,
    under: Annotated[
        str | None, typer.Option(metavar="FEATURE", help="The new parent. Without it, the top.")
    ] = None,
) -> None:
    """Move features under another, or to the top. A theme that is marked new joins the frame."""
    from conceptree.features.queries import editing

    with edited_model(model) as fitted:
        before, moved = fitted.tree_, editing.move(fitted, *features, under=under)
    for feature in moved:
        place = f'under "{fitted.tree_[feature.parent].name}"' if feature.parent else "at the top"
        note(f'Feature {feature.id}, "{feature.name}", is now {place}.')
    for feature in fitted.tree_:
        if feature.size != before[feature.id].size:
            note(f'Feature {feature.id}, "{feature.name}", now has {feature.size:,} rows.')


def drop(model: Model, features: Features) -> None:
    """Remove features, with all that is under them."""
    from conceptree.features.queries import editing

    with edited_model(model) as fitted:
        gone = editing.drop(fitted, *features)
    for feature in gone:
        note(f'Dropped feature {feature.id}, "{feature.name}".')
    note(fitted.tree_.remainder)


def rename(
    model: Model,
    feature: FeatureArgument,
    new_name: Annotated[str, typer.Argument(metavar="NEW_NAME")],
) -> None:
    """Give a feature a name of your own, in the model file."""
    from conceptree.features.queries import editing

    with edited_model(model) as fitted:
        old = editing.rename(fitted, feature, new_name)
    note(f'Feature {old.id}, "{old.name}", is now "{fitted.tree_[old.id].name}".')


def undo(model: Model) -> None:
    """Take back the last change to a model. Repeat it for up to 20 changes."""
    from conceptree.features.coding import history

    with edited_model(model) as fitted:
        edit = history.undo(fitted)
    note(f"Took back {edit}.")


COMMANDS = (add, merge, group, move, drop, rename, undo)


@contextmanager
def edited_model(path: Path) -> Iterator["FeatureModel"]:
    """Open a feature tree, and save it again if the block succeeds."""
    with locked(path):
        opened = path.exists() and path.stat().st_mtime_ns
        fitted = open_model(path)
        check_output(path)
        yield fitted
        if path.stat().st_mtime_ns != opened:
            raise InputError(f"{path}: it was changed meanwhile. Run this command again.")
        fitted.save(path)


def check_model_output(path: Path, *inputs: Path | str | None, is_wave: bool = False) -> None:
    """Refuse to write a new model over a file of the user's, or over a model with their edits.

    A wave's model has the edits of the one before. Another wave brings them again; a fit does not.
    """
    from conceptree.features.coding.history import has_edits

    check_output(path, *inputs, kind="features")
    if is_forced() or not path.exists():
        return
    try:
        existing = open_model(path)
    except InputError:  # A damaged model is there to be replaced.
        return
    last = existing.tree_.coding.last_edit
    if has_edits(existing) or (last and not is_wave):
        raise InputError(
            f"{path}: this model holds your changes{f', such as {last},' if last else ','} and a "
            "new one would lose them. Choose another name, or give --force to overwrite it. To "
            "carry them to other rows, use conceptree features wave."
        )
