"""`conceptree isa check`, `evaluate` and `build`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from conceptree.cli.isa_options import (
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
    note,
    print_frame,
    progress_bars,
)
from conceptree.io.writing import check_output

_FAILED = 3


class Reason(StrEnum):
    """What `check` can fail on."""

    loop = "loop"
    missing = "missing"
    tiers = "tiers"
    duplicate = "duplicate"
    implied = "implied"
    reversed = "reversed"
    unrelated = "unrelated"
    certain = "certain"
    any = "any"


def check(
    taxonomy: TaxonomyArgument,
    every: Annotated[bool, typer.Option("--all", help="List the sound links too.")] = False,
    accept: Annotated[
        Path | None,
        typer.Option(metavar="REVIEWED.csv", help="Rows of an earlier check to leave out."),
    ] = None,
    fail_on: Annotated[
        list[Reason] | None,
        typer.Option(help=f"Exit with {_FAILED} if a row has this reason. May be repeated."),
    ] = None,
    model: ModelOption = None,
    vectors: VectorsOption = None,
    id: IdOption = None,
    label: LabelOption = None,
    parent: ParentOption = None,
    encoding: EncodingOption = None,
    format: FormatOption = Format.table,
) -> None:
    """List a taxonomy's certain faults, then its doubtful links, each with its reason."""
    from conceptree.isa.tasks.structure import CERTAIN
    from conceptree.taxonomies.reading import read_taxonomy

    tree = read_taxonomy(taxonomy, id=id, label=label, parent=parent, encoding=encoding)
    with progress_bars():
        fitted, neighbours = model_and_neighbours(model, vectors)
        table = fitted.check(tree, vectors=neighbours, accept=accept)
    listed = table[table["reason"] != ""]
    print_frame(table if every else listed, format)
    certain, accepted = listed["reason"].isin(CERTAIN), (table["detail"] == "accepted").sum()
    note(
        f"{len(listed):,} of {len(table):,} links are in doubt, {certain.sum():,} of them "
        f"certainly at fault.{f' {accepted:,} more are accepted.' * bool(accepted)}"
    )
    failing = set(map(str, fail_on or ()))
    failed = listed["reason"].isin(failing) | (certain & ("certain" in failing))
    if (failed | ("any" in failing)).any():
        raise typer.Exit(_FAILED)


def evaluate(
    taxonomy: TaxonomyArgument,
    leaves: Annotated[int, typer.Option(min=1, metavar="N", help="Leaves to hold out.")] = 300,
    described: Annotated[
        bool, typer.Option("--described", help="Place them with their synonyms and definitions.")
    ] = False,
    seed: Annotated[int, typer.Option(min=0, help="Chooses the leaves.")] = 0,
    model: ModelOption = None,
    vectors: VectorsOption = None,
    id: IdOption = None,
    label: LabelOption = None,
    parent: ParentOption = None,
    encoding: EncodingOption = None,
    format: FormatOption = Format.table,
) -> None:
    """Hold leaves out, and say how often `parents` puts them back, at each score."""
    from conceptree.taxonomies.reading import read_taxonomy

    tree = read_taxonomy(taxonomy, id=id, label=label, parent=parent, encoding=encoding)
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
