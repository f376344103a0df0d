"""`conceptree features`: which rows have a feature, and how their share differs between groups."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from conceptree.cli.features_options import (
    DayFirst,
    Embeddings,
    Model,
    SourceOption,
    TextColumns,
    Timezone,
    Top,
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
    print_frame,
    progress_bars,
)
from conceptree.errors import InputError
from conceptree.io.writing import check_output

if TYPE_CHECKING:
    import pandas as pd


class Period(StrEnum):
    """The periods into which dates fall."""

    day = "day"
    week = "week"
    month = "month"
    quarter = "quarter"
    year = "year"


class Tone(StrEnum):
    """How a row speaks of a feature."""

    complaint = "complaint"
    praise = "praise"


ToneOption = Annotated[
    Tone | None, typer.Option(help="Only the rows that complain of the feature, or praise it.")
]
LaterFiles = Annotated[
    list[Path] | None,
    typer.Option(
        "--with",
        metavar="FILE",
        help="A later table, whose rows are coded and counted with no new fit. May be repeated.",
    ),
]
Weight = Annotated[str | None, typer.Option(metavar="COL", help="The column of survey weights.")]
MinBase = Annotated[
    int, typer.Option(min=1, metavar="N", help="A group with fewer rows gets no share and no test.")
]
_OUTPUTS = {".xlsx": "crosstab", ".png": "picture", ".svg": "picture", ".pdf": "picture"}


def find(
    model: Model,
    feature: Annotated[
        str,
        typer.Argument(metavar="FEATURE", help='An id, a name, or "none" for rows that have none.'),
    ],
    where: Where = None,
    tone: ToneOption = None,
    top: Top = 0,
    day_first: DayFirst = None,
    source: SourceOption = None,
    format: FormatOption = Format.table,
) -> None:
    """List the rows that have a feature (a topic or code). CSV and JSON give each row whole."""
    from conceptree.features.queries.user_table import excerpt

    fitted = open_model(model)
    table = fitted.find(
        feature,
        where=where,
        tone=tone.value if tone else None,
        top=top or None,
        day_first=day_first,
        source=source_of(fitted, source),
    )
    found = "Feature {id}, {name}" if table.attrs["id"] else "Answers with no feature"
    note(f"{found}: {{count:,}} rows.".format(**table.attrs))
    if format is Format.table:
        quoted = "passage" if table.attrs["id"] else "text"
        filled = [field for field in ("score", "tone") if table[field].fillna("").ne("").any()]
        table = table[["row", "name", *filled]].assign(**{quoted: table[quoted].map(excerpt)})
    print_frame(table, format)


def compare(
    model: Model,
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="COL", help="A column of groups, or of dates. May be repeated."),
    ] = None,
    every: Annotated[Period | None, typer.Option(help="For dates, the period.")] = None,
    other: LaterFiles = None,
    depth: Annotated[int, typer.Option(min=1, help="The levels of the tree to list.")] = 1,
    where: Where = None,
    tone: ToneOption = None,
    weight: Weight = None,
    min_base: MinBase = 30,
    quotes: Annotated[
        int, typer.Option(min=0, metavar="N", help="Add N typical quotes a feature to the .xlsx.")
    ] = 0,
    flagged: Annotated[
        bool, typer.Option("--flagged", help="Only features that differ by more than chance.")
    ] = False,
    day_first: DayFirst = None,
    timezone: Timezone = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Also write a cross-tab (.xlsx) or a chart (.png, .svg or .pdf).",
        ),
    ] = None,
    top: Annotated[int, typer.Option(min=1, max=60, metavar="N", help="Features to draw.")] = 12,
    source: SourceOption = None,
    text: TextColumns = None,
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
    separator: SeparatorOption = None,
    embeddings: Embeddings = None,
    format: FormatOption = Format.table,
) -> None:
    """Count each feature (topic or code) by group, period or file, and flag what differs."""
    kind = output and _OUTPUTS.get(output.suffix.lower())
    if quotes and kind != "crosstab":
        raise InputError("--quotes go into a cross-tab. Name one with -o FILE.xlsx.")
    fitted = open_model(model)
    if output:
        if not kind:
            raise InputError(f"{output}: the name must end in .xlsx, .png, .svg or .pdf.")
        check_output(output, model, source, fitted.source_.path, *other or (), kind=kind)
    rows, vectors = read_later(
        fitted, other, text, encoding, embeddings, sheet=sheet, separator=separator
    )
    with progress_bars():
        table = fitted.compare(
            by,
            every=every.value if every else None,
            other=rows,
            embeddings=vectors,
            depth=depth,
            where=where,
            weight=weight,
            tone=tone.value if tone else None,
            min_base=min_base,
            quotes=quotes,
            day_first=day_first,
            timezone=timezone,
            source=source_of(fitted, source),
        )
    if flagged:
        has_flag = (table.filter(["difference", "trend"]) != "").any(axis=1)
        table = table[table["id"].isin(table["id"][has_flag])]
    if output and len(table) and kind == "crosstab":
        from conceptree.viz.crosstab import write_crosstab

        write_crosstab(table, output)
    elif output and len(table):
        from conceptree.viz.share_chart import plot_comparison

        plot_comparison(table, output, top=top)
    print_frame(_readable(table) if format is Format.table else table, format)
    for line in (*table.attrs["notes"], *table.attrs["summary"].split("\n")):
        note(line)
    if output:
        note(f"Wrote {output}." if len(table) else "No feature is listed, so no file is written.")


def read_later(
    fitted: Any,
    files: list[Path] | None,
    text: list[str] | None,
    encoding: str | None,
    embeddings: Path | None,
    **reading: Any,
) -> tuple[list[Any] | None, Any]:
    """The tables that `--with` names, and the embeddings that go with them."""
    paths: Any = files or [None]
    read = [read_new_rows(fitted, f, None, text, encoding, embeddings, **reading) for f in paths]
    return [rows for rows, _ in read] if files else None, read[0][1]


def _readable(table: "pd.DataFrame") -> Any:
    """A comparison for the eye: percentages, and each feature's name and trend only once."""
    repeated, known = table.duplicated(["by", "id"]), table["share"].notna()
    shown = table.drop(columns=["low", "high", "p", "start", "by"], errors="ignore")
    shown["share"] = [f"{share:6.1%}" for share in table["share"]]
    spans = [f"{row.low:5.1%} to {row.high:5.1%}" for row in table.itertuples()]
    shown.insert(6, "95% interval", spans)
    shown.loc[~known, ["share", "95% interval"]] = ""
    if "effective" in shown:
        shown["effective"] = shown["effective"].round().astype(int)
    if table["by"].nunique() > 1:
        shown.insert(2, "by", table["by"])
    shown.loc[repeated, shown.columns.intersection(["id", "name", "by", "trend"])] = ""
    return shown


COMMANDS = (find, compare)
