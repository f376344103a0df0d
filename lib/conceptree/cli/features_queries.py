"""`conceptree features`: the commands that put questions to a saved tree."""

from enum import StrEnum
from typing import Annotated

import typer

from conceptree.cli.features_options import (
    DayFirst,
    Model,
    Picture,
    SourceOption,
    Top,
    Where,
    open_model,
    source_of,
)
from conceptree.cli.output import Format, FormatOption, note, print_frame, printable
from conceptree.io.writing import check_output


class Kind(StrEnum):
    """What a column of labels holds."""

    classes = "classes"
    lists = "lists"
    numbers = "numbers"


Name = Annotated[str, typer.Argument(metavar="NAME", help='The name of a row, or "#7" for row 7.')]


def rank(
    model: Model,
    feature: Annotated[
        str, typer.Argument(metavar="FEATURE", help="An id, a name, or any word or phrase.")
    ],
    where: Where = None,
    top: Top = 10,
    lowest: Annotated[bool, typer.Option("--lowest", help="Start from the other end.")] = False,
    day_first: DayFirst = None,
    source: SourceOption = None,
    format: FormatOption = Format.table,
) -> None:
    """List the rows that score highest on a feature, its members first, or on any word."""
    fitted = open_model(model)
    table = fitted.rank(
        feature,
        where=where,
        top=top or None,
        lowest=lowest,
        day_first=day_first,
        source=source_of(fitted, source),
    )
    found, name = table.attrs["id"], table.attrs["name"]
    note(f"By feature {found}: {name}." if found else f'By a direction of its own for "{name}".')
    print_frame(table, format)


def like(
    model: Model,
    name: Name,
    more: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FEATURE", help="A feature or a word to have more of. May be repeated."
        ),
    ] = None,
    less: Annotated[
        list[str] | None, typer.Option(metavar="FEATURE", help="One to have less of.")
    ] = None,
    amount: Annotated[
        float, typer.Option(metavar="X", help="How much, in standard deviations.")
    ] = 1.0,
    where: Where = None,
    top: Top = 10,
    source: SourceOption = None,
    format: FormatOption = Format.table,
) -> None:
    """List the rows that are like one row, but have more or less of some features."""
    fitted = open_model(model)
    table = fitted.like(
        name,
        more=more or (),
        less=less or (),
        amount=amount,
        where=where,
        top=top or None,
        source=source_of(fitted, source),
    )
    note("Like {name} (row {row}).".format(**table.attrs))
    print_frame(table, format)


def profile(model: Model, name: Name, top: Top = 10, format: FormatOption = Format.table) -> None:
    """List the features on which one row stands out."""
    table = open_model(model).profile(name, top=top or None)
    note("Profile of {name} (row {row}).".format(**table.attrs))
    print_frame(table, format)


def explain(
    model: Model,
    label: Annotated[str, typer.Option(metavar="COL", help="The column to explain.")],
    kind: Annotated[
        Kind | None, typer.Option(help="What its cells hold. By default, what they look like.")
    ] = None,
    depth: Annotated[int, typer.Option(min=1, max=4, help="The levels of each small tree.")] = 2,
    top: Annotated[
        int, typer.Option(min=0, metavar="N", help="How many classes, largest first; 0 for all.")
    ] = 12,
    where: Where = None,
    seed: Annotated[
        int, typer.Option(min=0, max=2**32 - 1, help="Chooses the rows that are held out.")
    ] = 0,
    output: Picture = None,
    format: FormatOption = Format.table,
) -> None:
    """Find the few features that best predict a column, and test them on rows kept aside."""
    if output:
        check_output(output, model, kind="picture")
    explanation = open_model(model).explain(
        label,
        kind=kind.value if kind else None,
        depth=depth,
        top=top or None,
        where=where,
        random_state=seed,
    )
    if output:
        from conceptree.viz.explain import plot_explanation

        plot_explanation(explanation, output)
        note(f"Wrote {output}.")
    if format is Format.table:
        print("\n".join(map(printable, str(explanation).split("\n"))))
    else:
        note(explanation.summary)
        print_frame(explanation.to_frame(), format)


COMMANDS = (rank, like, profile, explain)
