"""What the commands for features share: their options, and opening what these name."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from conceptree.cli.output import note
from conceptree.errors import InputError

if TYPE_CHECKING:
    from conceptree.features.model import FeatureModel

Model = Annotated[Path, typer.Argument(metavar="MODEL", help="A model file written by fit.")]
FeatureArgument = Annotated[str, typer.Argument(metavar="FEATURE", help="An id or a name.")]
Top = Annotated[int, typer.Option(min=0, metavar="N", help="How many to list; 0 for all.")]
Where = Annotated[
    list[str] | None,
    typer.Option(
        metavar="CONDITION",
        help='Only rows that meet a condition, such as "region=north", "region!=north", '
        '"age>=65" or "date=2024-01..2024-06". May be repeated.',
    ),
]
SourceOption = Annotated[
    Path | None,
    typer.Option("--source", metavar="FILE", help="The fitted table, if it has moved."),
]
DayFirst = Annotated[
    bool | None,
    typer.Option("--day-first/--month-first", help="How to read a date such as 03/04/2024."),
]
Timezone = Annotated[
    str | None, typer.Option(metavar="NAME", help="Where days begin, such as Europe/Paris.")
]
Picture = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Also draw it, as PNG, SVG or PDF."),
]
NameColumn = Annotated[
    str | None, typer.Option("--name", metavar="COL", help="The column that names each row.")
]
TextColumns = Annotated[
    list[str] | None,
    typer.Option("--text", metavar="COL", help="The column of texts. May be repeated."),
]
Embeddings = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE.npy", help="Your own embeddings, with a row for each of the file's."
    ),
]


def open_model(path: Path) -> "FeatureModel":
    """Load a feature tree, refusing any other file."""
    from conceptree.loading import load_for_queries

    return load_for_queries(path)


def source_of(model: "FeatureModel", given: Path | None) -> Any:
    """The `source` of a query. The demo of format 2 is in no file of the user's."""
    if given is None and model.metadata_.get("builtin"):
        from conceptree.datasets.builtin import builtin_entities
        from conceptree.features.source import digest

        functions = builtin_entities()  # They vary with the installed libraries.
        return functions if digest(functions.texts) == model.source_.digest else None
    return given


def read_new_rows(
    model: "FeatureModel",
    file: Path | None,
    name: str | None,
    text: list[str] | None,
    encoding: str | None,
    embeddings: Path | None,
    *,
    in_chunks: bool = False,
    **reading: str | None,
) -> tuple[Any, Any]:
    """The entities of a file and their embeddings, each None if it is not given."""
    from conceptree.features.queries.user_table import open_rows, read_rows
    from conceptree.io.embeddings import read_embeddings

    if file is None:
        if name or text or embeddings:
            raise InputError("--name, --text and --embeddings go with a file, and none was given.")
        return None, None
    given: Any = {option: value for option, value in reading.items() if value}
    entities = (open_rows if in_chunks else read_rows)(model, file, name, text, encoding, **given)
    note(f"{file}: {entities}.")
    return entities, read_embeddings(embeddings) if embeddings else None
