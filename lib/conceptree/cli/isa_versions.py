"""`conceptree isa apply` and `diff`: write a new version of a taxonomy, and compare two."""

from pathlib import Path
from typing import Annotated

import typer

from conceptree.cli.isa_options import IdOption, LabelOption, ParentOption, TaxonomyArgument
from conceptree.cli.output import (
    EncodingOption,
    Format,
    FormatOption,
    SeparatorOption,
    SheetOption,
    note,
    print_frame,
)
from conceptree.cli.taxonomy_options import LanguageOption


def apply(
    taxonomy: TaxonomyArgument,
    decisions: Annotated[
        Path,
        typer.Argument(
            help="The rows of parents or check that you agree with, or the decisions that you "
            "saved on the taxonomy's page."
        ),
    ],
    output: Annotated[
        Path,
        typer.Option(
            "--output",
            "-o",
            metavar="NEW",
            help="The new file to write. For SKOS and OWL, a name that ends in .ru gets a SPARQL "
            "patch.",
        ),
    ],
    id: IdOption = None,
    label: LabelOption = None,
    parent: ParentOption = None,
    language: LanguageOption = None,
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
    separator: SeparatorOption = None,
    format: FormatOption = Format.table,
) -> None:
    """Write your decisions into a copy of a taxonomy, in its own format, and list the changes."""
    from conceptree.taxonomies.applying import apply_decisions

    reading = {"id": id, "label": label, "parent": parent, "language": language}
    reading |= {"encoding": encoding, "sheet": sheet, "separator": separator}
    changes = apply_decisions(taxonomy, decisions, output, **reading)
    print_frame(changes, format)
    note(f"Wrote {output}, with {len(changes):,} change(s).")


def diff(
    old: Annotated[Path, typer.Argument(help="The earlier version of a taxonomy.")],
    new: Annotated[Path, typer.Argument(help="The later version, in any format.")],
    id: IdOption = None,
    label: LabelOption = None,
    parent: ParentOption = None,
    language: LanguageOption = None,
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
    separator: SeparatorOption = None,
    format: FormatOption = Format.table,
) -> None:
    """List the concepts that were added, removed, moved and renamed between two versions."""
    from conceptree.taxonomies.comparing import CHANGES, diff_taxonomies
    from conceptree.taxonomies.reading import read_taxonomy

    reading = {"id": id, "label": label, "parent": parent, "language": language}
    reading |= {"encoding": encoding, "sheet": sheet, "separator": separator}
    changes = diff_taxonomies(read_taxonomy(old, **reading), read_taxonomy(new, **reading))
    print_frame(changes, format)
    note(", ".join(f"{(changes['change'] == kind).sum():,} {kind}" for kind in CHANGES) + ".")
