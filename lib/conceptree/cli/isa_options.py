"""The options that the `isa` commands share, and what they open."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from conceptree.cli.output import note

if TYPE_CHECKING:
    from conceptree.isa import IsA
    from conceptree.isa.vectors import Vectors

TaxonomyArgument = Annotated[
    Path,
    typer.Argument(help="The taxonomy's file: a spreadsheet, an outline, JSON, SKOS, OWL or OBO."),
]
ModelOption = Annotated[
    Path | None,
    typer.Option(
        "--model",
        metavar="MODEL",
        help="A model that you trained, to use in place of the packaged one.",
    ),
]
VectorsOption = Annotated[
    str | None,
    typer.Option(
        "--vectors",
        metavar="VECTORS",
        help="Word vectors to use in place of the packaged ones: a fastText, word2vec or GloVe "
        "file, or en_core_web_lg.",
    ),
]
EncoderOption = Annotated[
    str | None,
    typer.Option(
        "--vectors",
        metavar="VECTORS",
        help="What to compare texts with, in place of the default sentence encoder: another "
        "encoder's name or folder, a file of word vectors, or `packaged` for no download.",
    ),
]
IdOption = Annotated[
    str | None,
    typer.Option("--id", metavar="COL", help="The taxonomy's column of ids, if it is not found."),
]
LabelOption = Annotated[
    str | None, typer.Option("--label", metavar="COL", help="The taxonomy's column of labels.")
]
ParentOption = Annotated[
    str | None,
    typer.Option(
        "--parent", metavar="COL", help="The taxonomy's column of parents, as ids or labels."
    ),
]


def vectors_named(name: str, device: str = "cpu") -> "Vectors":
    from conceptree.datasets import named_vectors
    from conceptree.io.folders import cache_folder
    from conceptree.isa.vectors import open_vectors

    return open_vectors(
        named_vectors.locate(name), cache=cache_folder() / "encoders", device=device
    )


def open_model(path: Path | None, vectors: str | None = None) -> "IsA":
    from conceptree.isa import IsA
    from conceptree.loading import load

    model = IsA.pretrained() if path is None else load(path, kind="isa")
    return model if vectors is None else model.set_params(vectors=vectors_named(vectors))


def model_and_neighbours(
    path: Path | None, name: str | None
) -> tuple["IsA", "Vectors | str | None"]:
    """The model, and any vectors that are not its own, which then only find neighbours."""
    from conceptree.isa.vectors.opening import NO_ENCODER, SentenceVectors

    model = open_model(path)
    if name is None or name == NO_ENCODER:
        return model, name
    vectors = vectors_named(name)
    if model.accepts(vectors) or (path is not None and not isinstance(vectors, SentenceVectors)):
        return model.set_params(vectors=vectors), None
    note(f"Finding neighbours with {name}; the model keeps its own vectors.")
    return model, vectors
