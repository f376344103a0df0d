"""Test the default method on terms that are hidden from its training and from its look-up."""

import time
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score, roc_auc_score

from conceptree.isa import IsA
from conceptree.isa.training import sampling
from conceptree.isa.training.relations import Relations
from conceptree.isa.vectors import Vectors
from conceptree.isa.vectors.base import Ints, Mask
from conceptree.linalg import unit
from conceptree.taxonomies.graph import Pair, Taxonomy
from experiments.datasets import hypernymy, wordnet_base
from experiments.metrics.calibration import expected_calibration_error, reliability
from experiments.sato import inputs, near_misses, protocol, runs


def marked(taxonomy: Taxonomy, terms: Iterable[str]) -> Mask:
    """Which of a taxonomy's terms are among `terms`."""
    wanted = set(terms)
    return np.array([term in wanted for term in taxonomy.terms])


def draw(taxonomy: Taxonomy, usable: Mask, count: int, rng: np.random.Generator) -> Mask:
    """Mark `count` random terms whose commonest sense is a `usable` concept."""
    terms, concepts = taxonomy.senses[taxonomy.weights == 1].T
    chosen = rng.permutation(np.unique(terms[usable[concepts]]))[:count]
    return np.isin(np.arange(len(taxonomy.terms)), chosen)


def nouns(taxonomy: Taxonomy) -> Mask:
    """WordNet's concepts under `entity`."""
    return np.isin(np.arange(len(taxonomy.labels)), taxonomy.below(0)[1:])


def cousins(whole: Taxonomy, leaves: Ints, rng: np.random.Generator) -> list[tuple[Pair, Pair]]:
    """For each leaf: an ancestor one to three levels up, and its sibling of the nearest size."""
    found = []
    for leaf in (whole.terms[number] for number in leaves):
        senses = whole.senses_of(leaf)
        true = max(senses, key=senses.__getitem__)
        for _ in range(rng.integers(1, 4)):
            true = (whole.parents[true] or [true])[0]
        above = {concept for sense in senses for concept in whole.above(sense)}
        rivals = [c for parent in whole.parents[true] for c in whole.children[parent]]
        sizes = {c: len(whole.below(c)) for c in rivals if c not in above and whole.children[c]}
        if sizes:
            size = len(whole.below(true))
            false = min(sizes, key=lambda concept: abs(np.log(sizes[concept] / size)))
            found.append(((leaf, whole.labels[true]), (leaf, whole.labels[false])))
    return found


def calibration(
    model: IsA, whole: Taxonomy, sides: tuple[Mask, Mask], rng: np.random.Generator
) -> tuple[float, pd.DataFrame]:
    """The error and the reliability bins on the stated mix, for the terms that `sides` marks."""
    directions = unit(model.vectors_.embed_many(whole.terms))
    relations = Relations.of(whole).without(np.asarray(~directions.any(axis=1)))
    mix = sampling.HardMix(whole, relations, directions).draw(*sides, rng)
    pairs = [(whole.terms[left], whole.terms[right]) for left, right in mix.pairs.tolist()]
    cases = model.predict_proba(pairs)[:, 1], mix.labels, mix.weights
    bins = pd.DataFrame(dict(zip(("said", "true", "share"), reliability(*cases), strict=True)))
    return expected_calibration_error(*cases), bins


def trial(wordnet: Taxonomy, vectors: Vectors, seed: int) -> tuple[dict[str, float], pd.DataFrame]:
    """Hide BLESS's hyponyms and random leaves; train; and test on each."""
    rng, bless = np.random.default_rng(seed), hypernymy.benchmark("BLESS")
    is_leaf = nouns(wordnet) & (wordnet.children.counts == 0)
    known = vectors.embed(wordnet.terms).known
    leaves = draw(wordnet.without(~known), is_leaf, 1000, rng)
    asked = leaves | marked(wordnet, (hyponym for hyponym, _ in bless.pairs))
    hypernyms = marked(wordnet, (y for _, y in hypernymy.benchmark("DBLESS").pairs))
    hidden = asked | wordnet.with_relatives(asked) & ~hypernyms
    # A hidden term could still be looked up in the singular, or with other hyphens.
    hidden |= marked(
        wordnet, (s for t in np.flatnonzero(asked) for s in wordnet.spellings(wordnet.terms[t]))
    )
    start = time.process_time()
    rest = wordnet_base.with_context(wordnet.without(hidden), vectors)
    model = runs.fitted(rest, vectors, random_state=seed)
    row = {"seed": seed, "CPU seconds": time.process_time() - start, "hidden terms": hidden.sum()}
    whole = wordnet_base.with_context(wordnet, vectors)
    pairs = cousins(whole, np.flatnonzero(leaves), rng)
    odds = model.decision_function([pair for both in pairs for pair in both])
    row["Cousins"] = roc_auc_score([1, 0] * len(pairs), odds)
    row["BLESS"] = average_precision_score(
        bless.gold, protocol.filled(model.scores, bless.pairs).detection
    )
    row["Calibration error"], bins = calibration(model, whole, (leaves, ~hidden), rng)
    return row | near_misses.evaluate(model), bins


def run(vectors: str, seeds: Sequence[int]) -> dict[str, pd.DataFrame]:
    """A `trial` for each seed."""
    wordnet = wordnet_base.read()
    rows, bins = zip(
        *(trial(wordnet, inputs.vectors(vectors), seed) for seed in seeds), strict=True
    )
    tables = (table.assign(seed=seed) for table, seed in zip(bins, seeds, strict=True))
    return {"hidden": pd.DataFrame(rows), "bins": pd.concat(tables)}
