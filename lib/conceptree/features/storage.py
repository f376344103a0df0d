"""A fitted `FeatureHierarchy` as JSON and arrays."""

import warnings
from dataclasses import asdict
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from conceptree.errors import InputWarning
from conceptree.features.embedders import EMBEDDERS
from conceptree.features.embedding import Embedding
from conceptree.features.source import Source
from conceptree.features.tree import Feature, FeatureTree
from conceptree.io.archive import write_archive
from conceptree.text.lexicon import Lexicon

_FIELDS = ("id", "parent", "name", "words", "threshold", "size", "fit", "high_threshold")
_SPARSE_PARTS = ("data", "indices", "indptr", "shape")


def save(model: Any, path: str | PathLike[str]) -> None:
    """Write `model` to `path`."""
    embedding = model._embedder
    parameters = {
        name: value.item() if isinstance(value, np.generic) else value
        for name, value in model._saved_parameters().items()
    }
    # Where the work ran is a fact about a machine, and the file may be opened on another.
    parameters |= {"device": "cpu", "n_jobs": None}
    kind = embedding.kind
    if kind == "transformer":
        warnings.warn(
            "A transformer of your own cannot be saved. To score new texts, the loaded model "
            "will need their embeddings.",
            InputWarning,
            stacklevel=3,
        )
        kind, parameters["embedder"] = "given", None
    meta = {
        "parameters": parameters,
        "placement": {"kind": kind, "scale": embedding.scale, "fingerprint": embedding.fingerprint},
        "encoder": embedding.embedder if kind == "encoder" else None,
        "terms": model._lexicon.terms,
        "forms": model._lexicon.forms,
        "reading": model._lexicon.reading,
        "features": [_fields(feature) for feature in model.tree_],
        "uncovered": model.tree_.uncovered,
        "retired": model._retired,
        "source": asdict(model.source_.relative_to(path)),
        "names": model.names_,
        "table": [[name, column.tolist()] for name, column in model.table_.items()],
        "metadata": model.metadata_,
    }
    values = {
        "directions": model.tree_.directions,
        "embedding": model.embedding_,
        "centre": embedding.centre,
        "counts": model.counts_,
        "input_columns": model._input_columns,
    }
    if kind in EMBEDDERS:
        fitted = vars(embedding.embedder).items()
        values |= {f"embedder/{name}": value for name, value in fitted if name.endswith("_")}
    arrays: dict[str, np.ndarray] = {}
    for name, value in values.items():
        if sparse.issparse(value):
            arrays |= {f"{name}.{part}": np.asarray(getattr(value, part)) for part in _SPARSE_PARTS}
        elif value is not None:
            arrays[name] = value
    write_archive(path, "features", meta, arrays)


def restore(model: Any, meta: dict[str, Any], arrays: dict[str, np.ndarray]) -> None:
    """Give `model` the fitted state that `save` wrote."""
    values: dict[str, Any] = {name: array for name, array in arrays.items() if "." not in name}
    for name in (name.removesuffix(".data") for name in arrays if name.endswith(".data")):
        *parts, shape = (arrays[f"{name}.{part}"] for part in _SPARSE_PARTS)
        values[name] = sparse.csr_array(tuple(parts), shape=tuple(shape))
    embedding = Embedding(**meta["placement"], embedder=meta["encoder"], centre=values["centre"])
    if embedding.kind in EMBEDDERS:
        embedding.embedder = EMBEDDERS[embedding.kind](len(embedding.centre))
        for name, value in values.items():
            if name.startswith("embedder/"):
                setattr(embedding.embedder, name.removeprefix("embedder/"), value)
    model._embedder = embedding
    model._lexicon = Lexicon(meta["terms"], meta["forms"], meta.get("reading", "plain"))
    model._input_columns = values.get("input_columns")
    model.names_, model.metadata_ = meta["names"], meta["metadata"]
    model.source_, model._retired = Source(**meta.get("source", {})), meta.get("retired", [])
    model.embedding_, model.counts_ = values["embedding"], values["counts"]
    columns = {place: cells for place, (_, cells) in enumerate(meta["table"])}
    table = pd.DataFrame(columns, index=range(len(model.names_)), dtype=str)
    model.table_ = table.set_axis([name for name, _ in meta["table"]], axis=1)
    model.tree_ = FeatureTree(
        [
            _feature(fields | {"direction": direction})
            for fields, direction in zip(meta["features"], values["directions"], strict=True)
        ],
        meta.get("uncovered"),
    )


def _fields(feature: Feature) -> dict[str, Any]:
    fields = {name: getattr(feature, name) for name in _FIELDS}
    lines = [[_fields(f) | {"direction": f.direction.tolist()} for f in t] for t in feature.lines]
    return fields | ({"lines": lines, "lifted": feature.lifted} if lines or feature.lifted else {})


def _feature(fields: dict[str, Any]) -> Feature:
    lines = tuple(FeatureTree([*map(_feature, line)]) for line in fields.get("lines", ()))
    words, direction = tuple(fields["words"]), np.asarray(fields["direction"])
    fields = {**fields, "words": words, "direction": direction, "lines": lines}
    return Feature(**fields)
