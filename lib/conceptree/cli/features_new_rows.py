"""`conceptree features tag` and `scores`, which go through a file of any length."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from conceptree.cli.features_options import (
    DayFirst,
    Embeddings,
    Model,
    NameColumn,
    SourceOption,
    TextColumns,
    Where,
    open_model,
    read_new_rows,
    source_of,
)
from conceptree.cli.output import (
    EncodingOption,
    Format,
    FormatOption,
    SeparatorOption,
    SheetOption,
    note,
    print_listing,
    progress_bars,
)
from conceptree.errors import InputError
from conceptree.io.writing import check_output
from conceptree.viz.spreadsheet import table_format, write_table

if TYPE_CHECKING:
    import pandas as pd

NewRows = Annotated[
    Path | None,
    typer.Argument(metavar="[FILE]", help="New rows. Without one, those that were fitted."),
]
Jobs = Annotated[int | None, typer.Option(metavar="N", help="Processes; -1 for one on each core.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Work on the Dask cluster of this scheduler.")
]
ChunkSize = Annotated[
    int, typer.Option(min=1, metavar="N", help="The most rows to work on at a time.")
]


def tag(
    model: Model,
    file: NewRows = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write it as CSV, xlsx or Parquet."),
    ] = None,
    depth: Annotated[int | None, typer.Option(min=1, help="The levels to use.")] = None,
    wide: Annotated[
        bool, typer.Option("--wide", help="Add a column of 0 and 1 for each feature.")
    ] = False,
    source: SourceOption = None,
    where: Where = None,
    day_first: DayFirst = None,
    name: NameColumn = None,
    text: TextColumns = None,
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
    separator: SeparatorOption = None,
    embeddings: Embeddings = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    chunk_size: ChunkSize = 10_000,
    format: FormatOption = Format.table,
) -> None:
    """Write your table back with each row's features (topics or codes), or tag a new table."""
    fitted, total, tagged = open_model(model), 0, 0
    if file and source:
        raise InputError("Give new rows or --source, which names the fitted ones, but not both.")
    if output:
        table_format(output)
        check_output(output, model, file, source, fitted.source_.path, kind="tags")
    reading: Any = {"in_chunks": not where, "sheet": sheet, "separator": separator}
    rows, vectors = read_new_rows(fitted, file, name, text, encoding, embeddings, **reading)
    asked: Any = {"embeddings": vectors, "depth": depth, "wide": wide}
    if rows is None or where:
        asked |= {"where": where, "day_first": day_first, "source": source_of(fitted, source)}
        with progress_bars():
            parts: Any = [fitted.tag(rows, **asked)]
    else:
        work: Any = {"chunk_size": chunk_size, "n_jobs": jobs, "scheduler": scheduler}
        parts = fitted.tag_chunks(rows, **asked, **work)

    def counted() -> Iterator["pd.DataFrame"]:
        nonlocal total, tagged
        for part in parts:
            total, tagged = total + len(part), tagged + (part["main"] != "").sum()
            yield part

    _deliver(counted(), output, "tags", format)
    note(f"{tagged:,} of {total:,} rows have a feature." + (f" Wrote {output}." if output else ""))


def scores(
    model: Model,
    file: NewRows = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write it as CSV or Parquet."),
    ] = None,
    where: Where = None,
    day_first: DayFirst = None,
    name: NameColumn = None,
    text: TextColumns = None,
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
    separator: SeparatorOption = None,
    embeddings: Embeddings = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    chunk_size: ChunkSize = 10_000,
    format: FormatOption = Format.table,
) -> None:
    """List every row's score on every feature, for the fitted table or for a new one."""
    import pandas as pd

    from conceptree.features.queries.conditions import meeting
    from conceptree.features.queries.selecting import select
    from conceptree.features.queries.tagging import score_frame

    fitted = open_model(model)
    if output:
        table_format(output, "scores")
        check_output(output, model, file, fitted.source_.path, kind="scores")
    reading: Any = {"in_chunks": not where, "sheet": sheet, "separator": separator}
    rows, vectors = read_new_rows(fitted, file, name, text, encoding, embeddings, **reading)
    if rows is None:
        parts: Any = [score_frame(fitted.tree_, fitted.rows_)]
        parts[0].insert(0, "name", fitted.names_)
        parts[0] = parts[0][select(fitted, where, day_first=day_first)]
    else:
        work: Any = {"chunk_size": chunk_size, "n_jobs": jobs, "scheduler": scheduler}
        parts = fitted.score_chunks(rows, embeddings=vectors, **work)
        if where:
            keep = meeting(rows.table, where, day_first)
            parts = [pd.concat(parts)[keep]]
    _deliver(parts, output, "scores", format)
    if output:
        note(f"Wrote {output}.")


def _deliver(parts: Iterable["pd.DataFrame"], output: Path | None, kind: str, form: Format) -> None:
    with ExitStack() as bars:
        bars.enter_context(progress_bars())
        if output:
            return write_table(parts, output, kind)
        first = next(rest := iter(parts))
        if sys.stdout.isatty():
            bars.close()  # They would be drawn over the listing.
        rows = (row for part in chain([first], rest) for row in part.to_numpy(object).tolist())
        print_listing(list(first.columns), rows, form)


COMMANDS = (tag, scores)
