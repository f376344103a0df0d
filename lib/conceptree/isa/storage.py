"""A model as the JSON and arrays of a model file, and back."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from conceptree.errors import InputError
from conceptree.isa.old_formats import Format2Scorer, RoleScorer
from conceptree.isa.scoring.beliefs import BeliefScorer, NetworkScorer
from conceptree.isa.scoring.concept_network import ConceptNetwork
from conceptree.isa.scoring.model import Model
from conceptree.isa.scoring.network import Network
from conceptree.isa.scoring.paper import Scorer
from conceptree.isa.tasks.own_taxonomy import OwnTaxonomyScorer
from conceptree.isa.vectors.base import Vectors, WordTable
from conceptree.isa.vectors.compact import Compact
from conceptree.taxonomies.graph import Taxonomy

Arrays = dict[str, np.ndarray]
_TAXONOMY = ("senses", "weights", "links")


def pack_model(model: Model) -> tuple[dict[str, Any], Arrays]:
    """Arrays are named like `angles.hidden`. An adapted model has its start under `base`."""
    scorer = model.scorer
    meta = {name: getattr(model, name) for name in ("calibration", "held_out", "candidates")}
    meta["weights"], arrays = {}, _named("angles", scorer.angles._asdict())
    if isinstance(scorer, RoleScorer):
        meta["weights"] = {k: v for k, v in vars(scorer).items() if not isinstance(v, Network)}
        arrays |= _named("roles", scorer.roles._asdict())
    if isinstance(scorer, BeliefScorer):
        taxonomy = scorer.taxonomy
        meta["weights"] = scorer.weights
        meta["taxonomy"] = {"labels": taxonomy.labels, "terms": taxonomy.terms}
        arrays |= _named("taxonomy", {part: getattr(taxonomy, part) for part in _TAXONOMY})
    if isinstance(scorer, NetworkScorer):
        arrays |= _named("terms", scorer.network.terms._asdict())
        arrays["concepts"] = scorer.network.concepts
    if isinstance(scorer, OwnTaxonomyScorer):
        meta["base"], base = pack_model(scorer.base)
        arrays |= _named("base", base)
    return meta, arrays


def unpack_model(meta: Mapping[str, Any], arrays: Mapping[str, np.ndarray], at: str = "") -> Model:
    """The inverse of `pack_model`, from the arrays whose names start with `at`."""

    def network(name: str) -> Network:
        return Network(*(arrays[f"{at}{name}.{part}"] for part in Network._fields))

    angles, weights = network("angles"), meta["weights"]
    if "taxonomy" in meta:
        parts: dict[str, Any] = {part: arrays[f"{at}taxonomy.{part}"] for part in _TAXONOMY}
        taxonomy = Taxonomy(**meta["taxonomy"], **parts)
    scorer: Scorer
    if "base" in meta:
        base = unpack_model(meta["base"], arrays, f"{at}base.")
        scorer = OwnTaxonomyScorer(angles, taxonomy, weights, base)
    elif "taxonomy" in meta:
        concepts = ConceptNetwork(network("terms"), arrays[f"{at}concepts"])
        kind = Format2Scorer if Format2Scorer.wrote(weights) else NetworkScorer
        scorer = kind(angles, taxonomy, weights, concepts)
    else:
        scorer = RoleScorer(angles, network("roles"), **weights) if weights else Scorer(angles)
    slope, intercept = meta["calibration"]
    return Model(scorer, (slope, intercept), meta["held_out"], meta["candidates"])


def _named(prefix: str, arrays: Mapping[str, np.ndarray]) -> Arrays:
    return {f"{prefix}.{name}": array for name, array in arrays.items()}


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
