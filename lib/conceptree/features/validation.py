"""What the file of a feature tree must hold. A field with a default is absent from older files."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec

from conceptree.io.schema import Arrays, Finite, expect, floats, integers, sparse_matrix


class SavedParameters(msgspec.Struct):
    method: Literal["paper", "refined"]
    embedder: str | None
    n_components: Finite | None
    depth: Finite | None
    preference: Finite
    orthogonal: bool | int
    rescale: bool | int
    ignore: list[str]
    n_jobs: Finite | None
    device: str
    random_state: Finite | None
    roots: Finite | None = None
    keep: list[str] = []


class SavedPlacement(msgspec.Struct):
    kind: Literal["lsa", "weighted-lsa", "mds", "encoder", "given"]
    scale: Annotated[float, msgspec.Meta(gt=0, lt=1e300)]
    fingerprint: str | None


class SavedFeature(msgspec.Struct):
    id: str
    parent: str | None
    name: str
    words: list[str]
    threshold: Finite
    size: Annotated[int, msgspec.Meta(ge=0)]
    fit: Finite
    high_threshold: Finite | None = None
    lines: "list[list[SavedFeature]]" = []
    lifted: int = 0
    direction: list[Finite] = []  # Only within `lines`: the tree's own directions are an array.


class SavedSource(msgspec.Struct):
    path: str | None
    encoding: str | None
    digest: str | None
    seed: int | None = None


class SavedTree(msgspec.Struct):
    parameters: SavedParameters
    placement: SavedPlacement
    encoder: str | None
    terms: list[str]
    forms: dict[str, Annotated[int, msgspec.Meta(ge=0)]]
    features: list[SavedFeature]
    names: list[str]
    table: list[tuple[str, list[str]]]
    metadata: dict[str, Any]
    reading: Literal["plain", "written"] = "plain"
    uncovered: int | None = None
    retired: list[str] = []
    source: SavedSource | None = None


def check(meta: Mapping[str, Any], arrays: Arrays) -> None:
    """Raise `ValueError` or `KeyError` unless the file's JSON and arrays make one whole tree."""
    saved = msgspec.convert(meta, SavedTree)
    rows, terms = len(saved.names), len(saved.terms)
    (dimensions,) = floats(arrays, "centre", None)
    floats(arrays, "directions", len(saved.features), dimensions)
    floats(arrays, "embedding", rows, dimensions)
    sparse_matrix(arrays, "counts", rows, terms)
    expect((arrays["counts.data"] >= 0).all(), "counts")
    if "input_columns" in arrays:
        integers(arrays, "input_columns", None, within=range(-1, terms))
    expect(saved.forms and max(saved.forms.values()) < terms, "forms")
    expect(all(len(cells) == rows for _, cells in saved.table), "table")
    _check_embedder(saved, arrays, dimensions)

    earlier: set[str | None] = {None}
    for feature in saved.features:
        is_placed = feature.parent in earlier and feature.id not in earlier
        expect(is_placed and feature.size <= rows, "features")
        _check_lines(feature, dimensions)
        earlier.add(feature.id)


def _check_embedder(saved: SavedTree, arrays: Arrays, dimensions: int) -> None:
    kind, terms = saved.placement.kind, len(saved.terms)
    names = (saved.encoder, saved.placement.fingerprint)
    expect(all((name is not None) == (kind == "encoder") for name in names), "encoder")
    if kind == "lsa":
        (inputs,) = floats(arrays, "embedder/shares_", terms)
    elif kind == "weighted-lsa":
        (inputs,) = floats(arrays, "embedder/shares_", None)
        integers(arrays, "embedder/columns_", terms, within=range(-1, inputs))
    elif kind == "mds":
        floats(arrays, "embedder/shares_", terms)
        (inputs,) = floats(arrays, "embedder/mean_", None)
        sparse_matrix(arrays, "embedder/landmarks_", terms, inputs)
    else:
        return
    floats(arrays, "embedder/projection_", inputs, dimensions)


def _check_lines(feature: SavedFeature, dimensions: int) -> None:
    for line in feature.lines:
        expect(line and all(len(link.direction) == dimensions for link in line), "features")
        for link in line:
            _check_lines(link, dimensions)
