"""`conceptree features name`: have a language model write names and summaries."""

from typing import Annotated

import typer

from conceptree.cli.features_edits import edited_model
from conceptree.cli.features_options import Model, SourceOption, source_of
from conceptree.cli.output import Format, FormatOption, print_frame, progress_bars


def name(
    model: Model,
    llm: Annotated[
        str,
        typer.Option(
            metavar="URL", help="An OpenAI-compatible server, such as http://localhost:8080/v1."
        ),
    ],
    llm_model: Annotated[str, typer.Option(metavar="NAME", help="A model on that server.")],
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="How long to wait for each answer.")
    ] = 60,
    source: SourceOption = None,
    format: FormatOption = Format.table,
) -> None:
    """Have a language model rename and summarise the themes. It is sent passages of your texts."""
    with edited_model(model) as fitted, progress_bars():
        named = fitted.name(llm, llm_model, timeout=timeout, source=source_of(fitted, source))
    print_frame(named, format)
