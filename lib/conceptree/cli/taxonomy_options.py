"""Options for reading a taxonomy's file."""

from typing import Annotated

import typer

from conceptree.cli.output import SheetOption

__all__ = ["LanguageOption", "SheetOption"]

LanguageOption = Annotated[
    str | None,
    typer.Option(
        "--language",
        metavar="CODE",
        help="The language of the labels to use, such as de or en-GB. By default, the file's "
        "main language.",
    ),
]
