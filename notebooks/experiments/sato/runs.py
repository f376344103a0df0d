"""Train and evaluate the paper's method over settings, variants and seeds."""

import itertools
import time
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from conceptree.errors import InputWarning
from conceptree.isa import IsA
from conceptree.isa.scoring.equations import cosine
from conceptree.isa.scoring.paper import Scores
from conceptree.isa.training.relations import Relations
from conceptree.isa.vectors import Vectors
from conceptree.taxonomies.graph import Taxonomy
from experiments.datasets import hypernymy
from experiments.sato import inputs, protocol

_ANGLE_BINS = np.linspace(-1, 1, 41)


def fitted(relations: Relations | Taxonomy, vectors: Vectors, **parameters: Any) -> IsA:
    """Fit with no warning that some of WordNet lacks vectors: results count the pairs used."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", InputWarning)
        return IsA(vectors=vectors, **parameters).fit(relations)


def coverage(vectors: Vectors) -> pd.DataFrame:
    """For each task: its pairs, those whose words are both listed, and those with two vectors."""
    rows = []
    for task in hypernymy.TASKS:
        pairs = hypernymy.benchmark(task).pairs
        embedded = vectors.embed([word.lower() for pair in pairs for word in pair])
        both = [int(x.reshape(-1, 2).all(axis=1).sum()) for x in (embedded.known, embedded.found)]
        rows.append((task, len(pairs), *both))
    return pd.DataFrame(rows, columns=["task", "pairs", "listed", "with vectors"])


def random_cosines(model: IsA, count: int = 20_000) -> np.ndarray:
    """The cosines between the embeddings of random pairs of benchmark words."""
    embedded = model.embed(sorted(hypernymy.words()))
    embedded = embedded[~np.isnan(embedded[:, 0])]
    left, right = np.random.default_rng(0).integers(len(embedded), size=(2, count))
    return cosine(embedded[left], embedded[right])[left != right].clip(-1, 1)


def norms_alone(model: IsA) -> protocol.Method:
    """Answer every task with equation 4, which ignores the angles."""
    return lambda pairs: Scores(*[model.scores(pairs).direction] * 3)


def run(
    vectors: str,
    settings: Sequence[str],
    variants: Mapping[str, Mapping[str, Any]],
    seeds: Sequence[int],
) -> dict[str, pd.DataFrame]:
    """Return tables with a row for each training. `variants` names sets of `IsA` parameters."""
    opened = inputs.vectors(vectors)
    tables: dict[str, list[dict[str, Any]]] = {"scores": [], "norms": [], "models": []}
    angles = pd.DataFrame({"cosine": (_ANGLE_BINS[:-1] + _ANGLE_BINS[1:]) / 2})
    for setting, variant, seed in itertools.product(settings, variants, seeds):
        relations = protocol.training_pairs(setting)
        start = time.process_time()
        model = fitted(relations, opened, method="paper", random_state=seed, **variants[variant])
        seconds = time.process_time() - start
        key = {"vectors": vectors, "setting": setting, "variant": variant, "seed": seed}
        cosines = random_cosines(model)
        spread = {"mean cosine": cosines.mean(), "sd cosine": cosines.std()}
        tables["scores"].append(key | protocol.evaluate(model.scores))
        tables["norms"].append(key | protocol.evaluate(norms_alone(model)))
        tables["models"].append(key | model.held_out_ | spread | {"CPU seconds": seconds})
        shares = np.histogram(cosines, _ANGLE_BINS)[0] / len(cosines) / len(seeds)
        angles[f"{setting} {variant}"] = angles.get(f"{setting} {variant}", 0) + shares
    frames = {name: pd.DataFrame(rows) for name, rows in tables.items()}
    return frames | {"angles": angles, "coverage": coverage(opened)}
