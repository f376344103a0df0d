"""A fitted `FeatureHierarchy` as JSON and arrays."""

from dataclasses import asdict, replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from conceptree.errors import InputError, warn
from conceptree.features.coding.state import Coding
from conceptree.features.coding.teaching import Earlier
from conceptree.features.embedded import Embedded
from conceptree.features.embedders import EMBEDDERS
from conceptree.features.embedding import Embedding
from conceptree.features.reader import Reader
from conceptree.features.source import Held, Source
from conceptree.features.tree import Feature, FeatureTree
from conceptree.io.archive import read_archive, write_archive
from conceptree.io.columns import is_bare_name
from conceptree.io.writing import is_forced
from conceptree.text.lexicon import Lexicon

_FIELDS: tuple[str, ...] = ("id", "parent", "name", "words", "threshold", "size", "fit")
_FIELDS += ("high_threshold", "standalone", "source", "summary", "is_renamed", "phrases")
_ROWS = ("vectors", "starts", "spans", "said", "counts", "answered", "keys")
_SPARSE_PARTS = ("data", "indices", "indptr", "shape")


def save(model: Any, path: str | PathLike[str]) -> None:
    """Write `model` to `path`, unless that would lose edits that only the file there has."""
    _check_edits(model, path)
    reader, rows, held = model._reader, model.rows_, model._held
    values: dict[str, Any] = {"input_columns": reader.input_columns}
    parameters = {
        name: value.item() if isinstance(value, np.generic) else value
        for name, value in model._saved_parameters().items()
    }
    # Where the work ran is a fact about a machine, and the file may be opened on another.
    parameters |= {"device": "auto", "n_jobs": None}
    embeddings = reader.embeddings
    if embeddings[0].kind == "transformer":
        warn(
            "A transformer of your own cannot be saved. To score new texts, the loaded model "
            "will need their embeddings."
        )
        embeddings, parameters["embedder"] = [replace(embeddings[0], kind="given")], None
    table = None if held.table is None else [[n, c.tolist()] for n, c in held.table.items()]
    meta = {
        "parameters": parameters,
        "unit": reader.unit,
        "embeddings": [*map(_settings, embeddings)],
        "terms": reader.lexicon.terms,
        "forms": reader.lexicon.forms,
        "reading": reader.lexicon.reading,
        **_packed(model.tree_, "", values),
        "history": [_packed(old, f"history/{n}/", values) for n, old in enumerate(model._history)],
        "phrases": [*rows.uses],
        "retired": model._retired,
        "source": asdict(model.source_.relative_to(path)),
        "names": _names_to_keep(model),
        "table": table,
        "table_is_given": held.is_given,
        "metadata": model.metadata_,
    }
    values["uses"] = np.array([*rows.uses.values()]) if rows.uses else None
    if model._earlier is not None and len(model._earlier.owners):
        values |= {f"earlier/{name}": part for name, part in model._earlier._asdict().items()}
    values |= {name: getattr(rows, name) for name in _ROWS}
    for number, embedding in enumerate(embeddings):
        fitted = vars(embedding.embedder).items() if embedding.reads_counts else ()
        values |= {f"{number}/{name}": value for name, value in fitted if name.endswith("_")}
        values[f"{number}/centre"] = embedding.centre
    arrays: dict[str, np.ndarray] = {}
    for name, value in values.items():
        if sparse.issparse(value):
            arrays |= {f"{name}.{part}": np.asarray(getattr(value, part)) for part in _SPARSE_PARTS}
        elif value is not None:
            arrays[name] = value
    write_archive(path, "features", meta, arrays)
    model._saved = model.tree_.coding


def _check_edits(model: Any, path: str | PathLike[str]) -> None:
    if is_forced() or not Path(path).is_file():
        return
    try:
        saved = read_archive(path, kind="features")[1].get("coding", {})
    except InputError:  # No model is there, so the rule for all files applies.
        return
    edits, last = saved.get("edits", 0), saved.get("last_edit", "")
    known = [model._saved, *(tree.coding for tree in (*model._history, model.tree_))]
    is_known = any(c and (c.edits, c.last_edit) == (edits, last) for c in known)
    # A wave's model has no edits of its own, so any other edited model may take its place.
    if last and not is_known and (edits or not model.tree_.coding.last_edit):
        raise InputError(
            f"{path}: the model in this file has changes that yours lacks, such as {last}. "
            "Choose another name, or save within `with overwriting():`."
        )


def restore(model: Any, meta: dict[str, Any], arrays: dict[str, np.ndarray]) -> None:
    """Give `model` the fitted state that `save` wrote."""
    values: dict[str, Any] = {name: array for name, array in arrays.items() if "." not in name}
    for name in (name.removesuffix(".data") for name in arrays if name.endswith(".data")):
        *parts, shape = (arrays[f"{name}.{part}"] for part in _SPARSE_PARTS)
        values[name] = sparse.csr_array(tuple(parts), shape=tuple(shape))
    lexicon = Lexicon(meta["terms"], meta["forms"], meta["reading"])
    embeddings = tuple(_embedding(n, one, values) for n, one in enumerate(meta["embeddings"]))
    model._reader = Reader(lexicon, embeddings, values.get("input_columns"), meta["unit"])
    uses = dict(zip(meta.get("phrases", ()), values.get("uses", ()), strict=True))
    model.rows_ = Embedded(**{n: values[n] for n in _ROWS}, terms=lexicon.terms, uses=uses)
    model.metadata_, model._retired = meta["metadata"], meta["retired"]
    model.source_, table = Source(**meta["source"]), None
    if meta["table"] is not None:
        columns = {place: cells for place, (_, cells) in enumerate(meta["table"])}
        table = pd.DataFrame(columns, index=range(len(meta["names"])), dtype=str)
        table = table.set_axis([name for name, _ in meta["table"]], axis=1)
    model._held = Held(meta["names"], table, meta["table_is_given"])
    earlier, n = enumerate(meta.get("history", ())), len(model.rows_)
    model.tree_ = _tree(meta, "", arrays, n)
    model._saved = model.tree_.coding
    model._history = tuple(_tree(old, f"history/{step}/", arrays, n) for step, old in earlier)
    if "earlier/vectors" in arrays:
        model._earlier = Earlier(arrays["earlier/vectors"], arrays["earlier/owners"])


def _packed(tree: FeatureTree, prefix: str, values: dict[str, Any]) -> dict[str, Any]:
    """Return a tree's JSON, and add its arrays to `values`."""
    coding, arrays = tree.coding.packed()
    values[f"{prefix}directions"] = tree.directions
    values |= {f"{prefix}coding/{name}": array for name, array in arrays.items()}
    meta = {name: getattr(tree, name) for name in ("uncovered", "unanswered", "warning")}
    return meta | {"features": [*map(_fields, tree)], "coding": coding}


def _tree(meta: dict[str, Any], prefix: str, arrays: dict[str, Any], rows: int) -> FeatureTree:
    directions, start = arrays[f"{prefix}directions"], f"{prefix}coding/"
    listed = zip(meta["features"], directions, strict=True)
    features = [_feature(fields | {"direction": direction}) for fields, direction in listed]
    own = {
        name.removeprefix(start): part for name, part in arrays.items() if name.startswith(start)
    }
    coding = Coding.unpacked(meta.get("coding", {}), own, rows, directions.shape[1])
    return FeatureTree(features, meta["uncovered"], meta["unanswered"], meta["warning"], coding)


def _names_to_keep(model: Any) -> list[str]:
    """A column that is only headed "name" may hold people, so it is not saved unasked."""
    columns, names = model.metadata_.get("columns", {}), model._held.names
    is_guessed = columns.get("name_asked") is False and model.source_.path is not None
    if is_guessed and is_bare_name(columns["name"] or ""):
        return [f"row {row}" for row in range(1, len(names) + 1)]
    return names


def _settings(embedding: Embedding) -> dict[str, Any]:
    settings = {key: getattr(embedding, key) for key in ("kind", "scale", "weight", "fingerprint")}
    return settings | {"embedder": embedding.embedder if embedding.kind == "encoder" else None}


def _embedding(number: int, settings: dict[str, Any], values: dict[str, Any]) -> Embedding:
    embedding = Embedding(**settings, centre=values[f"{number}/centre"])
    if embedding.reads_counts:
        embedding.embedder = EMBEDDERS[embedding.kind](len(embedding.centre))
        for name, value in values.items():
            if name.startswith(f"{number}/") and name.endswith("_"):
                setattr(embedding.embedder, name.partition("/")[2], value)
    return embedding


def _fields(feature: Feature) -> dict[str, Any]:
    fields = {name: getattr(feature, name) for name in _FIELDS}
    lines = [[_fields(f) | {"direction": f.direction.tolist()} for f in t] for t in feature.lines]
    return fields | ({"lines": lines, "lifted": feature.lifted} if lines or feature.lifted else {})


def _feature(fields: dict[str, Any]) -> Feature:
    lines = tuple(FeatureTree([*map(_feature, line)]) for line in fields.get("lines", ()))
    words, direction = tuple(fields["words"]), np.asarray(fields["direction"])
    fields = {**fields, "words": words, "direction": direction, "lines": lines}
    return replace(Feature(**fields), phrases=tuple(fields.get("phrases", ())))
