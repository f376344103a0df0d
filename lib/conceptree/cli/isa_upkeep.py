"""`conceptree isa check`, `evaluate` and `build`."""

from enum import StrEnum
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
    VectorsOption,
    model_and_neighbours,
    open_model,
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
from conceptree.cli.taxonomy_options import LanguageOption
from conceptree.io.writing import check_output

_FAILED = 3


class FailOn(StrEnum):
    """What `check` can fail on."""

    loop = "loop"
    missing = "missing"
    tiers = "tiers"
    duplicate = "duplicate"
    skos = "skos"
    implied = "implied"
    reversed = "reversed"
    unrelated = "unrelated"
    certain = "certain"
    any = "any"


def check(
    taxonomy: TaxonomyArgument,
    every: Annotated[
        bool,
        typer.Option(
            "--all", help="List the weaker doubts, the notes on style and the sound links too."
        ),
    ] = False,
    accept: Annotated[
        Path | None,
        typer.Option(
            metavar="REVIEWED.csv",
            help="Rows of an earlier check that you have reviewed, and do not want to see again.",
        ),
    ] = None,
    fail_on: Annotated[
        list[FailOn] | None,
        typer.Option(help=f"Exit with {_FAILED} if a row has this reason. May be repeated."),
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
    """List a taxonomy's certain faults and its likely mistakes, each with its reason."""
    from conceptree.taxonomies.reading import read_taxonomy

    reading = {"language": language, "encoding": encoding, "sheet": sheet, "separator": separator}
    tree = read_taxonomy(taxonomy, id=id, label=label, parent=parent, **reading)
    with progress_bars():
        fitted, neighbours = model_and_neighbours(model, vectors)
        table = fitted.check(tree, vectors=neighbours, accept=accept)
    is_listed, kinds = table["kind"].isin(["fault", "mistake"]), table["kind"].value_counts()
    print_frame(table if every else table[is_listed], format)
    counts = [kinds.get(kind, 0) for kind in ("fault", "mistake", "weak", "style")]
    accepted = (table["detail"] == "accepted").sum()
    note(
        f"In {len(tree.links):,} links: {counts[0]:,} certain fault(s) and {counts[1]:,} likely "
        f"mistake(s). --all {'has added' if every else 'would add'} {counts[2]:,} weaker doubt(s) "
        f"and {counts[3]:,} note(s) on style.{f' {accepted:,} more are accepted.' * bool(accepted)}"
    )
    found = set(table.loc[is_listed | (table["kind"] == "style"), "reason"])
    found.update(["certain"] * bool(counts[0]), ["any"] * bool(is_listed.any()))
    if not found.isdisjoint(map(str, fail_on or ())):
        raise typer.Exit(_FAILED)


def evaluate(
    taxonomy: TaxonomyArgument,
    leaves: Annotated[
        int, typer.Option(min=1, metavar="N", help="How many leaves to take out.")
    ] = 300,
    described: Annotated[
        bool, typer.Option("--described", help="Place them with their synonyms and definitions.")
    ] = False,
    seed: Annotated[int, typer.Option(min=0, help="The random seed that chooses the leaves.")] = 0,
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
    """Take some leaves out of a taxonomy, and say how often `parents` puts them back."""
    from conceptree.taxonomies.reading import read_taxonomy

    reading = {"language": language, "encoding": encoding, "sheet": sheet, "separator": separator}
    tree = read_taxonomy(taxonomy, id=id, label=label, parent=parent, **reading)
    with progress_bars():
        fitted, neighbours = model_and_neighbours(model, vectors)
        table = fitted.evaluate(
            tree, leaves=leaves, described=described, vectors=neighbours, seed=seed
        )
    print_frame(table, format)
    terms, right = table["terms"][0], table["first_right"][0]
    note(f"The first parent was right for {right:.0%} of {terms:,} held-out leaves.")


def build(
    terms: Annotated[Path, typer.Argument(help="A file with one term a line.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="TAXONOMY.csv", help="The file to write.")
    ],
    model: ModelOption = None,
    vectors: VectorsOption = None,
    encoding: EncodingOption = None,
    format: FormatOption = Format.table,
) -> None:
    """Arrange terms into a first taxonomy, and list those that could not be placed."""
    from conceptree.isa.tasks.building import UNPLACED
    from conceptree.taxonomies.pairs import read_terms
    from conceptree.viz.spreadsheet import write_built

    check_output(output, terms, model, vectors, kind="taxonomy")
    given, fitted = read_terms(terms, encoding=encoding), open_model(model, vectors)
    with progress_bars():
        table = fitted.build(given)
    write_built(table, output)
    unplaced = table[table["basis"] == UNPLACED]
    print_frame(unplaced[["term", "note"]], format)
    added = table["added"].sum()
    note(
        f"Wrote {output}: {len(table) - added - len(unplaced):,} of your terms and {added:,} "
        f"broader concepts. {len(unplaced):,} term(s) could not be placed."
    )
