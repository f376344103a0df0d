"""`conceptree isa show`."""

from pathlib import Path
from typing import Annotated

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
    printable,
    progress_bars,
)
from conceptree.cli.taxonomy_options import LanguageOption
from conceptree.errors import InputError
from conceptree.io.writing import check_output


def show(
    taxonomy: TaxonomyArgument,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE.html", help="Write a page, and print nothing."
        ),
    ] = None,
    depth: Annotated[int | None, typer.Option(min=1, metavar="N", help="Levels to print.")] = None,
    title: Annotated[
        str | None, typer.Option(help="The page's heading. By default, the file's name.")
    ] = None,
    check: Annotated[
        bool, typer.Option(help="Check the taxonomy, and put the doubts in the page.")
    ] = True,
    accept: Annotated[
        Path | None,
        typer.Option(
            metavar="DECISIONS.csv",
            help="Decisions saved from an earlier page. The doubts that you kept as "
            "they were are set aside.",
        ),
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
    """Print a taxonomy as a tree, or write a page on which to search it and decide its doubts."""
    from conceptree.taxonomies.reading import read_taxonomy
    from conceptree.viz.taxonomy import write_taxonomy_page
    from conceptree.viz.taxonomy.outline import format_tree, show_taxonomy

    if (model or vectors or accept) and not (output and check):
        raise InputError(
            "--accept, --model and --vectors are for a page with doubts. Add -o FILE.html."
        )
    if output:
        if depth or format is not Format.table:
            raise InputError("--depth and --format are for printing. Leave them out, or -o.")
        if output.suffix.lower() not in (".html", ".htm"):
            raise InputError(f"{output}: a page's name must end in .html. For a table, --format.")
        check_output(output, taxonomy, model, vectors, accept, kind="report")
    reading = {"id": id, "label": label, "parent": parent, "language": language}
    reading |= {"encoding": encoding, "sheet": sheet, "separator": separator}
    tree = read_taxonomy(taxonomy, **reading)
    if output:
        doubts = None
        if check:
            with progress_bars():
                fitted, neighbours = model_and_neighbours(model, vectors)
                doubts = fitted.check(tree, vectors=neighbours)
        write_taxonomy_page(
            tree, output, doubts=doubts, accept=accept, title=title or taxonomy.stem
        )
        note(f"Wrote {len(tree.labels):,} concepts. Open {output.resolve().as_uri()}")
    elif format is Format.table:
        for line in format_tree(tree, depth):
            print(printable(line))
    else:
        print_frame(show_taxonomy(tree, depth=depth), format)
