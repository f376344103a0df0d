"""`conceptree features report`."""

from pathlib import Path
from typing import Annotated

import typer

from conceptree.cli.features_members import LaterFiles, MinBase, Weight, read_later
from conceptree.cli.features_options import (
    DayFirst,
    Embeddings,
    Model,
    SourceOption,
    TextColumns,
    Timezone,
    Where,
    open_model,
    source_of,
)
from conceptree.cli.output import EncodingOption, SeparatorOption, SheetOption, note, progress_bars
from conceptree.errors import InputError
from conceptree.io.writing import check_output


def report(
    model: Model,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE.html", help="The page to write.")
    ],
    title: Annotated[
        str | None, typer.Option(help="Its heading. By default, the model file's name.")
    ] = None,
    texts: Annotated[
        bool, typer.Option("--texts", help="Put every row's text and name in the page, for quotes.")
    ] = False,
    names: Annotated[
        bool, typer.Option("--names", help="Put every row's name in the page, but not its text.")
    ] = False,
    source: SourceOption = None,
    by: Annotated[
        list[str] | None,
        typer.Option(
            metavar="COL",
            help="A column to filter and compare by. May be repeated. By default, a few safe ones.",
        ),
    ] = None,
    no_groups: Annotated[
        bool, typer.Option("--no-groups", help="Leave every column out of the page.")
    ] = False,
    where: Where = None,
    weight: Weight = None,
    min_base: MinBase = 30,
    other: LaterFiles = None,
    day_first: DayFirst = None,
    timezone: Timezone = None,
    text: TextColumns = None,
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
    separator: SeparatorOption = None,
    embeddings: Embeddings = None,
) -> None:
    """Write one page, for any browser, with the features' sizes, their rows and comparisons."""
    from conceptree.viz.report import write_report

    if by and no_groups:
        raise InputError("Give either --by or --no-groups.")
    fitted = open_model(model)
    check_output(output, model, source, fitted.source_.path, *other or (), kind="report")
    rows, vectors = read_later(
        fitted, other, text, encoding, embeddings, sheet=sheet, separator=separator
    )
    with progress_bars():
        contents = write_report(
            fitted,
            output,
            title=title or model.stem,
            texts=texts,
            names=names,
            source=source_of(fitted, source),
            by=[] if no_groups else by or None,
            where=where,
            weight=weight,
            min_base=min_base,
            other=rows,
            embeddings=vectors,
            day_first=day_first,
            timezone=timezone,
        )
    note("Anyone who has the page can read what it holds:")
    for item in contents.held:
        note(f"- {item}")
    if not (by or no_groups):
        note("Only columns that look harmless go in unasked. To compare by any other, add --by.")
    if not texts:
        note("For quotes, and to read the rows' texts in it, add --texts.")
    note(f"Wrote {output.stat().st_size / 1e6:.1f} MB. Open {output.resolve().as_uri()}")
