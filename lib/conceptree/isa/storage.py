"""A model as the JSON and arrays of a model file, and back."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import numpy as np

from conceptree.errors import InputError
from conceptree.isa.fitting import Model
from conceptree.isa.network import Network
from conceptree.isa.refined import RefinedScorer
from conceptree.isa.scorer import Scorer
from conceptree.isa.vectors.base import Vectors, WordTable
from conceptree.isa.vectors.compact import Compact

Arrays = dict[str, np.ndarray]


def pack_model(model: Model) -> tuple[dict[str, Any], Arrays]:
    """Networks become arrays named like `angles.hidden`; the rest is JSON."""
    weights: dict[str, float] = {}
    arrays: Arrays = {}
    for field in fields(model.scorer):
        value = getattr(model.scorer, field.name)
        if isinstance(value, Network):
            arrays |= {f"{field.name}.{part}": array for part, array in value._asdict().items()}
        else:
            weights[field.name] = value
    meta = {name: getattr(model, name) for name in ("calibration", "held_out", "candidates")}
    return meta | {"weights": weights}, arrays


def unpack_model(meta: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> Model:
    """The inverse of `pack_model`."""

    def network(name: str) -> Network:
        return Network(*(arrays[f"{name}.{part}"] for part in Network._fields))

    scorer = Scorer(network("angles"))
    if meta["weights"]:
        scorer = RefinedScorer(scorer.angles, network("roles"), **meta["weights"])
    slope, intercept = meta["calibration"]
    return Model(scorer, (slope, intercept), meta["held_out"], meta["candidates"])


def pack_vectors(vectors: Vectors) -> tuple[dict[str, Any], Arrays]:
    """Vectors are stored by name. Those with none are stored whole."""
    if vectors.name is not None:
        return {"name": vectors.name}, {}
    if isinstance(vectors, Compact):
        arrays: Arrays = {"vectors.codes": vectors.codes, "vectors.centres": vectors.centres}
        return {"words": vectors.words, "source": vectors.source}, arrays
    if isinstance(vectors, WordTable):
        return {"words": vectors.words}, {"vectors.matrix": vectors.matrix}
    raise InputError(f"{vectors!r} has no name to be saved under. Set its `name`.")


def unpack_vectors(meta: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> Vectors | str:
    """The stored vectors, or the name to open them by."""
    if "name" in meta:
        return str(meta["name"])
    if "source" in meta:
        codes, centres = arrays["vectors.codes"], arrays["vectors.centres"]
        return Compact(meta["words"], codes, centres, meta["source"])
    return WordTable(meta["words"], arrays["vectors.matrix"])
