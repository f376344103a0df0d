"""What the file of an is-a model must hold."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from conceptree.io.schema import Arrays, Finite, expect, floats, integers
from conceptree.isa.scoring.beliefs import CASES


class SavedTraining(msgspec.Struct):
    method: Literal["paper", "refined"]
    dim: Finite | None
    loss: str
    negatives: str | None
    steps: Finite | None
    epochs: Finite | None
    adapt: bool | Finite | None
    refit: bool | Finite | None
    device: str
    random_state: Finite | None


class SavedVectors(msgspec.Struct):
    """Vectors are saved by `name`, or whole. Those with a `source` are compressed."""

    name: str | msgspec.UnsetType = msgspec.UNSET
    words: list[str] = []
    source: str | msgspec.UnsetType = msgspec.UNSET


class SavedTaxonomy(msgspec.Struct):
    labels: list[str]
    terms: list[str]


class SavedScorer(msgspec.Struct, kw_only=True):
    """A model that was adapted to a taxonomy holds the one that it started from as `base`."""

    calibration: tuple[Finite, Finite]
    held_out: dict[str, Any]
    candidates: list[str]
    weights: dict[str, Any]
    taxonomy: SavedTaxonomy | None = None
    base: "SavedScorer | None" = None


class SavedIsA(SavedScorer):
    parameters: SavedTraining
    vectors: SavedVectors
    fingerprints: Annotated[list[str], msgspec.Meta(min_length=1)]


def check(meta: Mapping[str, Any], arrays: Arrays) -> None:
    """Raise `ValueError` or `KeyError` unless the file's JSON and arrays make one whole model."""
    saved = msgspec.convert(meta, SavedIsA)
    inputs, _ = floats(arrays, "angles.hidden", None, None)
    _check_scorer(saved, arrays, inputs, at="")
    words = len(saved.vectors.words)
    if saved.vectors.source is not msgspec.UNSET:
        slices, centres, width = floats(arrays, "vectors.centres", None, None, None)
        integers(arrays, "vectors.codes", words, slices, within=range(centres))
        expect(slices * width == inputs, "vectors")
    elif saved.vectors.name is msgspec.UNSET:
        floats(arrays, "vectors.matrix", words, inputs)


def _check_scorer(saved: SavedScorer, arrays: Arrays, inputs: int, at: str) -> None:
    """Check the arrays whose names start with `at`."""
    _check_network(arrays, f"{at}angles", inputs)
    if saved.taxonomy is None:
        if msgspec.convert(saved.weights, dict[str, Finite]):  # The default method of format 1.
            _check_network(arrays, f"{at}roles", inputs)
            expect(
                saved.weights.keys() == {"angle_weight", "grade_weight", "head_bonus"}, "weights"
            )
        return
    weights = msgspec.convert(saved.weights, dict[str, dict[str, Finite]])
    expect(weights.keys() >= set(CASES), "weights")
    terms, concepts = len(saved.taxonomy.terms), len(saved.taxonomy.labels)
    (senses,) = floats(arrays, f"{at}taxonomy.weights", None)
    integers(arrays, f"{at}taxonomy.senses", senses, 2, within=range(max(terms, concepts)))
    expect((arrays[f"{at}taxonomy.senses"].max(axis=0) < (terms, concepts)).all(), "taxonomy")
    integers(arrays, f"{at}taxonomy.links", None, 2, within=range(concepts))
    if saved.base is not None:
        _check_scorer(saved.base, arrays, inputs, f"{at}base.")
    else:
        outputs = _check_network(arrays, f"{at}terms", inputs)
        parents = np.count_nonzero(np.bincount(arrays[f"{at}taxonomy.links"][:, 1]))
        integers(arrays, f"{at}concepts", int(parents), outputs, within=range(-128, 128))


def _check_network(arrays: Arrays, name: str, inputs: int) -> int:
    """Check a network's layers, and return its number of outputs."""
    _, units = floats(arrays, f"{name}.hidden", inputs, None)
    floats(arrays, f"{name}.hidden_bias", units)
    _, outputs = floats(arrays, f"{name}.output", units, None)
    floats(arrays, f"{name}.output_bias", outputs)
    return outputs
