"""`conceptree features`: checking a model's codes, and taking them to other rows."""

import shlex
from pathlib import Path
from typing import Annotated, Any

import typer

from conceptree.cli.features_edits import check_model_output, edited_model
from conceptree.cli.features_options import (
    Embeddings,
    Model,
    NameColumn,
    SourceOption,
    TextColumns,
    open_model,
    read_new_rows,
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
from conceptree.io.writing import check_output
from conceptree.viz.spreadsheet import table_format, write_table

_SHEET = typer.Argument(metavar="SHEET", help="A sheet from review, with the codes corrected.")


def review(
    model: Model,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="SHEET", help="The .xlsx or .csv to write.")
    ],
    feature: Annotated[
        str | None, typer.Argument(metavar="[FEATURE]", help="Choose the rows for this one code.")
    ] = None,
    rows: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Without it 100, or 400 with --random.")
    ] = None,
    random: Annotated[
        bool, typer.Option("--random", help="Draw the rows at random, for an audit.")
    ] = False,
    seed: Annotated[int, typer.Option(min=0, help="The seed of --random.")] = 0,
    source: SourceOption = None,
) -> None:
    """Write a spreadsheet of the rows most worth checking, with the proposed codes to correct."""
    fitted = open_model(model)
    table_format(output)
    check_output(output, model, source, fitted.source_.path, kind="sheet")
    sheet = fitted.review(feature, rows=rows, random=random, random_state=seed, source=source)
    write_table(sheet, output, "sheet")
    note(f'Wrote {len(sheet):,} rows to {output}. Correct "codes", and delete the unchecked rows.')
    command = shlex.join(["audit" if random else "learn", str(model), str(output)])
    note(f"Then: conceptree features {command}")


def learn(
    model: Model,
    checked: Annotated[Path, _SHEET],
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
    separator: SeparatorOption = None,
    source: SourceOption = None,
    format: FormatOption = Format.table,
) -> None:
    """Keep the codes of a checked sheet for good, learn from them, and list what changed."""
    reading = {"encoding": encoding, "sheet": sheet, "separator": separator}
    with edited_model(model) as fitted:
        audited = len(fitted.tree_.coding.audits)
        changes = fitted.learn(checked, source=source, **reading)
    print_frame(changes, format)
    coded = len(fitted.tree_.coding.decisions)
    note(
        f"The model now holds {coded:,} rows that people coded. {len(changes):,} features changed."
    )
    if len(fitted.tree_.coding.audits) < audited:
        note("The audit no longer holds for those. Run audit again with its sheet.")


def audit(
    model: Model,
    checked: Annotated[
        Path | None,
        typer.Argument(
            metavar="[SHEET]",
            help="A corrected sheet from review --random. Without it, the last audit is listed.",
        ),
    ] = None,
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
    separator: SeparatorOption = None,
    source: SourceOption = None,
    format: FormatOption = Format.table,
) -> None:
    """Correct each code's count by a checked random sample, and give its precision and recall."""
    if checked is None:
        table = open_model(model).audit()
    else:
        reading = {"encoding": encoding, "sheet": sheet, "separator": separator}
        with edited_model(model) as fitted:
            table = fitted.audit(checked, source=source, **reading)
    print_frame(table, format)
    note('"count" is as tagged. With 95% confidence, you would count from "low" to "high" rows.')


def frame(
    model: Model,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Save it, as .xlsx or .csv."),
    ] = None,
    format: FormatOption = Format.table,
) -> None:
    """List a model's codes as a frame, which you can edit and give to fit --frame."""
    fitted = open_model(model)
    codes = fitted.frame()
    if output is None:
        print_frame(codes, format)
    else:
        check_output(output, model, fitted.source_.path, kind="frame")
        write_table(codes, output, "frame")
        note(f"Wrote {len(codes):,} codes to {output}.")


def wave(
    model: Model,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="New rows, or all rows to date.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="MODEL", help="The new model file to write.")
    ],
    name: NameColumn = None,
    text: TextColumns = None,
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
    separator: SeparatorOption = None,
    embeddings: Embeddings = None,
) -> None:
    """Make a model of another table with the same codes and ids, and offer its new themes."""
    fitted = open_model(model)
    check_model_output(output, model, file, fitted.source_.path, embeddings, is_wave=True)
    reading: dict[str, Any] = {"sheet": sheet, "separator": separator}
    with progress_bars():
        rows, vectors = read_new_rows(fitted, file, name, text, encoding, embeddings, **reading)
        later = fitted.wave(rows, embeddings=vectors)
    later.save(output)
    print(later.tree_.format(2))
    new = [f'{f.id} "{f.name}"' for f in later.tree_ if f.id not in fitted.tree_]
    note(f"New themes in the rows that fit no code: {', '.join(new) or 'none'}.")
    note(f"{later.tree_.remainder} Saved {output}.")


COMMANDS = (review, learn, audit, frame, wave)
