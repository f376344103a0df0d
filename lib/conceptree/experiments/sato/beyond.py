"""Our tests of the default method: the benchmarks, calibration, parents and link checking."""

import time
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from conceptree.datasets import hypernymy, wordnet_pairs
from conceptree.experiments.sato import inputs, near_misses, placing, protocol, runs, taxonomies
from conceptree.isa import IsA, holdout
from conceptree.isa.taxonomy import Taxonomy
from conceptree.metrics.calibration import expected_calibration_error, reliability


def held_out_nouns(seed: int, count: int = 1000) -> list[str]:
    """WordNet nouns that have a parent, drawn evenly: names, phrases and rare words too."""
    nouns = wordnet_pairs.nouns()
    linked = [term for term, number in nouns.index.items() if nouns.parents[number]]
    return [linked[i] for i in np.random.default_rng(seed).permutation(len(linked))[:count]]


def calibration(
    model: IsA, words: Sequence[str], both: bool, seed: int
) -> tuple[float, pd.DataFrame]:
    """The error and the reliability bins on the mix of WordNet pairs in which `words` occur.

    With `both`, the true pairs have one of them on each side.
    """
    relations = wordnet_pairs.relations()
    marked = np.isin(relations.terms, words)[relations.hypernyms]
    true = relations.hypernyms[marked.all(axis=1) if both else marked.any(axis=1)]
    mix = holdout.mix(relations, true, np.random.default_rng(seed), size=10_000)
    pairs = [(relations.terms[left], relations.terms[right]) for left, right in mix.pairs.tolist()]
    answered = ~np.isnan(model.scores(pairs).detection)
    cases = model.predict_proba(pairs)[answered, 1], mix.labels[answered], mix.weights[answered]
    bins = pd.DataFrame(dict(zip(("said", "true", "share"), reliability(*cases), strict=True)))
    return expected_calibration_error(*cases), bins


def run(vectors: str, seeds: Sequence[int]) -> dict[str, pd.DataFrame]:
    """Train both methods with no benchmark word and no held-out noun, and test them."""
    opened, science = inputs.vectors(vectors), Taxonomy(hypernymy.science())
    key = {"vectors": vectors, "setting": "exclusive", "variant": "refined"}
    scores: list[dict[str, Any]] = []
    placed: list[dict[str, Any]] = []
    bins = []
    for seed in seeds:
        nouns = held_out_nouns(seed)
        for method in ("paper", "refined"):
            relations = protocol.excluding(protocol.training_pairs("exclusive", method), nouns)
            start = time.process_time()
            model = runs.fitted(relations, opened, method=method, random_state=seed)
            row = {"seed": seed, "CPU seconds": time.process_time() - start}
            placed.append(
                {"method": method, "seed": seed}
                | placing.held_out_by_pairs(model, wordnet_pairs.nouns(), nouns)
                | taxonomies.by_pair_scores(model.scores, science, [seed])
                | near_misses.evaluate(model)
            )
        placed[-1] |= placing.held_out(model, wordnet_pairs.nouns(), nouns)
        groups = {"random held-out nouns": nouns, "benchmark words": sorted(hypernymy.words())}
        for label, words in groups.items():
            row[f"ECE, {label}"], table = calibration(model, words, words is not nouns, seed)
            bins.append(table.assign(words=label, seed=seed))
        scores.append(key | row | protocol.evaluate(model.scores))
    return {
        "scores": pd.DataFrame(scores),
        "placing": pd.DataFrame(placed),
        "bins": pd.concat(bins),
    }
