"""`conceptree isa apply`: write a new version of a taxonomy."""

from pathlib import Path
from typing import Annotated

import typer

from conceptree.cli.isa_options import IdOption, LabelOption, ParentOption, TaxonomyArgument
from conceptree.cli.output import EncodingOption, Format, FormatOption, note, print_frame


def apply(
    taxonomy: TaxonomyArgument,
    decisions: Annotated[
        Path, typer.Argument(help="The CSV of parents or check, with the rows that you keep.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="NEW", help="The new file to write.")
    ],
    id: IdOption = None,
    label: LabelOption = None,
    parent: ParentOption = None,
    encoding: EncodingOption = None,
    format: FormatOption = Format.table,
) -> None:
    """Write reviewed decisions into a copy of a taxonomy, in its own format; list the changes."""
    from conceptree.taxonomies.applying import apply_decisions

    changes = apply_decisions(
        taxonomy, decisions, output, id=id, label=label, parent=parent, encoding=encoding
    )
    print_frame(changes, format)
    note(f"Wrote {output}, with {len(changes):,} change(s).")
