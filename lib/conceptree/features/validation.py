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


class SavedEmbedding(msgspec.Struct, forbid_unknown_fields=True):
    kind: Literal["lsa", "weighted-lsa", "mds", "encoder", "given"]
    scale: Annotated[float, msgspec.Meta(gt=0, lt=1e300)]
    weight: Finite
    fingerprint: str | None
    embedder: str | None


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
    standalone: bool = False
    source: Literal["found", "frame", "added"] = "found"
    summary: str = ""
    is_renamed: bool = False
    phrases: list[str] = []
    direction: list[Finite] = []  # Only within `lines`: the tree's own directions are an array.


class SavedSource(msgspec.Struct):
    path: str | None
    reading: dict[Literal["encoding", "sheet", "separator"], str]
    digest: str | None
    seed: int | None = None
    where: list[str] = []


class SavedTree(msgspec.Struct):
    features: list[SavedFeature]
    uncovered: int | None
    unanswered: int
    warning: str


class SavedModel(SavedTree):
    parameters: SavedParameters
    unit: Literal["row", "text", "passage"]
    embeddings: Annotated[list[SavedEmbedding], msgspec.Meta(min_length=1)]
    terms: list[str]
    forms: dict[str, Annotated[int, msgspec.Meta(ge=0)]]
    names: list[str]
    table: list[tuple[str, list[str]]] | None
    table_is_given: bool
    metadata: dict[str, Any]
    reading: Literal["plain", "written", "segmented"]
    retired: list[str]
    source: SavedSource
    history: list[SavedTree] = []
    phrases: list[str] = []


def check(meta: Mapping[str, Any], arrays: Arrays) -> None:
    """Raise `ValueError` or `KeyError` unless the file's JSON and arrays make one whole tree."""
    saved = msgspec.convert(meta, SavedModel)
    rows, terms = len(saved.names), len(saved.terms)
    listed = enumerate(saved.embeddings)
    dimensions = sum(_check_embedding(one, f"{n}/", arrays, terms) for n, one in listed)
    expect(saved.unit == "passage" or len(saved.embeddings) == 1, "embeddings")
    passages, _ = floats(arrays, "vectors", None, dimensions)
    integers(arrays, "starts", rows + 1, within=range(passages + 1))
    starts = arrays["starts"]
    expect(starts[0] == 0 and starts[-1] == passages and (starts[1:] > starts[:-1]).all(), "starts")
    integers(arrays, "spans", passages, 2, within=range(2**31))
    for name, kind, length in ("said", "b", passages), ("answered", "b", rows), ("keys", "u", rows):
        expect((arrays[name].dtype.kind, arrays[name].shape) == (kind, (length,)), name)
    sparse_matrix(arrays, "counts", rows, terms)
    expect((arrays["counts.data"] >= 0).all(), "counts")
    if "input_columns" in arrays:
        integers(arrays, "input_columns", None, within=range(-1, terms))
    expect(saved.forms and max(saved.forms.values()) < terms, "forms")
    expect(all(len(cells) == rows for _, cells in saved.table or ()), "table")
    if saved.phrases:
        uses = arrays["uses"]
        expect((uses.dtype.kind, uses.shape) == ("b", (len(saved.phrases), passages)), "uses")
    if "earlier/vectors" in arrays:
        kept, _ = floats(arrays, "earlier/vectors", None, dimensions)
        integers(arrays, "earlier/owners", kept, within=range(len(arrays["coding/keys"])))
    _check_tree(saved, "", arrays, rows, dimensions)
    for step, tree in enumerate(saved.history):
        _check_tree(tree, f"history/{step}/", arrays, rows, dimensions)


def _check_tree(saved: SavedTree, prefix: str, arrays: Arrays, rows: int, dimensions: int) -> None:
    floats(arrays, f"{prefix}directions", len(saved.features), dimensions)
    earlier: set[str | None] = {None}
    for feature in saved.features:
        is_placed = feature.parent in earlier and feature.id not in earlier
        expect(is_placed and feature.size <= rows, "features")
        _check_lines(feature, dimensions)
        earlier.add(feature.id)


def _check_embedding(saved: SavedEmbedding, prefix: str, arrays: Arrays, terms: int) -> int:
    """Return its number of dimensions."""
    kind, (dimensions,) = saved.kind, floats(arrays, f"{prefix}centre", None)
    names = (saved.embedder, saved.fingerprint)
    expect(all((name is not None) == (kind == "encoder") for name in names), "encoder")
    if kind == "lsa":
        (inputs,) = floats(arrays, f"{prefix}shares_", terms)
    elif kind == "weighted-lsa":
        (inputs,) = floats(arrays, f"{prefix}shares_", None)
        integers(arrays, f"{prefix}columns_", terms, within=range(-1, inputs))
    elif kind == "mds":
        floats(arrays, f"{prefix}shares_", terms)
        (inputs,) = floats(arrays, f"{prefix}mean_", None)
        sparse_matrix(arrays, f"{prefix}landmarks_", terms, inputs)
    else:
        return dimensions
    floats(arrays, f"{prefix}projection_", inputs, dimensions)
    return dimensions


def _check_lines(feature: SavedFeature, dimensions: int) -> None:
    for line in feature.lines:
        expect(line and all(len(link.direction) == dimensions for link in line), "features")
        for link in line:
            _check_lines(link, dimensions)
