"""`conceptree isa classify` and `map`."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from conceptree.cli.isa_options import (
    EncoderOption,
    IdOption,
    LabelOption,
    ModelOption,
    ParentOption,
    TaxonomyArgument,
    model_and_neighbours,
)
from conceptree.cli.output import (
    EncodingOption,
    Format,
    FormatOption,
    SeparatorOption,
    SheetOption,
    note,
    print_frame,
    print_listing,
    progress_bars,
)
from conceptree.cli.taxonomy_options import LanguageOption
from conceptree.io.writing import check_output

if TYPE_CHECKING:
    import pandas as pd


def classify(
    taxonomy: TaxonomyArgument,
    items: Annotated[Path, typer.Argument(help="A table with one item in each row.")],
    text: Annotated[
        list[str] | None,
        typer.Option(metavar="COL", help="A column that describes the items. May be repeated."),
    ] = None,
    examples: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Items that are filed already: a table like ITEMS with a column concept_id. "
            "A result that you have corrected will do.",
        ),
    ] = None,
    top: Annotated[
        int, typer.Option(min=1, metavar="N", help="How many concepts to list for each item.")
    ] = 1,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write CSV, xlsx or Parquet."),
    ] = None,
    model: ModelOption = None,
    vectors: EncoderOption = None,
    id: IdOption = None,
    label: LabelOption = None,
    parent: ParentOption = None,
    language: LanguageOption = None,
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
    separator: SeparatorOption = None,
    format: FormatOption = Format.table,
) -> None:
    """File each row of a table under a concept of a taxonomy, and say how sure that is.

    --encoding, --sheet and --separator say how to read ITEMS.
    """
    from conceptree.isa.tasks.classifying import classify_chunks
    from conceptree.taxonomies.reading import read_taxonomy
    from conceptree.viz.spreadsheet import table_format, write_table

    if output:
        table_format(output)
        check_output(output, taxonomy, items, examples, model, kind="classified")
    tree = read_taxonomy(taxonomy, id=id, label=label, parent=parent, language=language)
    rows = sure = partly = 0

    def parts() -> Iterator["pd.DataFrame"]:
        nonlocal rows, sure, partly
        fitted, encoder = model_and_neighbours(model, vectors)
        reading = {"encoding": encoding, "sheet": sheet, "separator": separator}
        for part in classify_chunks(
            fitted, tree, items, text=text, examples=examples, top=top, vectors=encoder, **reading
        ):
            first = part[part["rank"] == 1]
            is_sure, is_same = first["sure_id"] != "", first["sure_id"] == first["concept_id"]
            rows, sure = rows + len(first), sure + (is_sure & is_same).sum()
            partly += (is_sure & ~is_same).sum()
            yield part

    if output:
        with progress_bars():
            write_table(parts(), output, "classified")
    else:
        with progress_bars():
            head = next(rest := parts())
        listed = (row for part in chain([head], rest) for row in part.to_numpy(object).tolist())
        print_listing(list(head.columns), listed, format)
    note(
        f"The first concept is sure for {sure:,} of {rows:,} rows. For {partly:,} more, only a "
        f"broader concept is sure.{f' Wrote {output}.' * bool(output)}"
    )


def map_taxonomies(
    source: Annotated[Path, typer.Argument(help="The taxonomy whose concepts are to be matched.")],
    target: Annotated[Path, typer.Argument(help="The taxonomy in which to find their matches.")],
    top: Annotated[
        int, typer.Option(min=1, metavar="N", help="How many matches to list for each concept.")
    ] = 1,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE.sssom.tsv", help="Write an SSSOM file."),
    ] = None,
    model: ModelOption = None,
    vectors: EncoderOption = None,
    id: IdOption = None,
    label: LabelOption = None,
    parent: ParentOption = None,
    language: LanguageOption = None,
    target_language: Annotated[
        str | None,
        typer.Option(metavar="CODE", help="The language of TARGET's labels, if it is another."),
    ] = None,
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
    separator: SeparatorOption = None,
    format: FormatOption = Format.table,
) -> None:
    """Propose for each concept of one taxonomy an exact or a broader match in another, or none.

    The options for columns, --encoding, --sheet and --separator say how to read SOURCE.
    """
    from conceptree.isa.tasks.mapping import EXACT, NO_MATCH
    from conceptree.taxonomies.reading import read_taxonomy
    from conceptree.viz.sssom import check_mapping_name, write_mapping

    if output:
        check_mapping_name(output)
        check_output(output, source, target, model, kind="mapping")
    reading = {"encoding": encoding, "sheet": sheet, "separator": separator, "language": language}
    ours = read_taxonomy(source, id=id, label=label, parent=parent, **reading)
    theirs = read_taxonomy(target, language=target_language or language)
    with progress_bars():
        fitted, encoder = model_and_neighbours(model, vectors)
        table = fitted.map(ours, theirs, top=top, vectors=encoder)
    if output:
        write_mapping(table, output)
    else:
        print_frame(table, format)
    first = table[table["rank"] == 1]
    exact, none = (first["predicate_id"] == EXACT).sum(), (first["object_id"] == NO_MATCH).sum()
    note(
        f"Of {len(first):,} concepts, {exact:,} have an exact match, {len(first) - exact - none:,} "
        f"a broader one, and {none:,} none.{f' Wrote {output}.' * bool(output)}"
    )
