"""What a sceptic would compare with: methods that need little or no training."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.linalg import svds

from conceptree.datasets import wordnet
from conceptree.isa.scoring.equations import cosine
from conceptree.isa.scoring.paper import Scores
from conceptree.isa.training.relations import Relations
from conceptree.isa.vectors import Vectors
from conceptree.taxonomies.graph import Pair, Taxonomy
from experiments.datasets import hypernymy
from experiments.sato import inputs, lear, taxonomies
from experiments.sato.protocol import Method, evaluate, in_wordnet, training_pairs


def from_score(score: Callable[[Sequence[Pair]], np.ndarray]) -> Method:
    """Use one score for detection and grade, and its excess over the reverse's for direction."""

    def method(pairs: Sequence[Pair]) -> Scores:
        forward = score(pairs)
        return Scores(forward, forward - score([(b, a) for a, b in pairs]), forward)

    return method


def input_cosine(vectors: Vectors) -> Method:
    """The cosine of the two input vectors. It is symmetric, so it never gives a direction."""

    def score(pairs: Sequence[Pair]) -> np.ndarray:
        left, right = lear.sides(vectors, pairs)
        similarity = cosine(left.vectors.astype(float), right.vectors.astype(float)).round(12)
        return np.where(left.found & right.found, similarity, np.nan)

    return from_score(score)


def generality(relations: Relations) -> Method:
    """The number of words below the second word. The first word is not looked at."""
    below = Counter(relations.terms[term] for term in relations.hypernyms[:, 1].tolist())
    return from_score(lambda pairs: np.array([below[b.lower()] for _, b in pairs], dtype=float))


def wordnet_lookup() -> Method:
    """1 if WordNet lists the pair, in any sense and at any distance, else 0."""
    return from_score(lambda pairs: in_wordnet(pairs).astype(float))


def ppmi(counts: sparse.coo_array) -> sparse.coo_array:
    """Positive pointwise mutual information between rows and columns."""
    expected = counts.sum(axis=1)[counts.row] * counts.sum(axis=0)[counts.col] / counts.sum()
    values = np.log(counts.data / expected).clip(min=0)
    return sparse.coo_array((values, (counts.row, counts.col)), shape=counts.shape)


def hearst(counts: Sequence[tuple[str, str, int]], rank: int = 50) -> Method:
    """The PPMI of pattern counts, smoothed by a truncated SVD (Roller et al. 2018)."""
    index: dict[str, int] = {}
    rows = [index.setdefault(hyponym, len(index)) for hyponym, _, _ in counts]
    columns = [index.setdefault(hypernym, len(index)) for _, hypernym, _ in counts]
    values = [float(count) for _, _, count in counts]
    matrix = sparse.coo_array((values, (rows, columns)), shape=(len(index), len(index)))
    matrix.sum_duplicates()
    u, s, vt = svds(ppmi(matrix).tocsr(), k=rank, random_state=0)

    def score(pairs: Sequence[Pair]) -> np.ndarray:
        spelt = (term.lower().replace(" ", "_") for pair in pairs for term in pair)
        left, right = np.array([index.get(term, -1) for term in spelt]).reshape(-1, 2).T
        # Rounded, so that words which no pattern links tie instead of being ordered by noise.
        smoothed = (u[left] * s * vt.T[right]).sum(axis=1).round(9)
        return np.where((left >= 0) & (right >= 0), smoothed, np.nan)

    return from_score(score)


def run(vectors: str, seeds: Sequence[int]) -> pd.DataFrame:
    """Evaluate LEAR for each seed, and each of the others once."""
    opened, relations = inputs.vectors(vectors), training_pairs("inclusive")

    def trained_lear(seed: int) -> Method:
        antonyms, extra = wordnet.load().antonyms, sorted(hypernymy.words())
        return lear.method(lear.train(opened, relations, antonyms, extra_words=extra, seed=seed))

    builders: list[tuple[str, str, int, Callable[[], Method]]] = [
        *(("LEAR", "inclusive", seed, partial(trained_lear, seed)) for seed in seeds),
        ("Second word's generality", "inclusive", 0, partial(generality, relations)),
        ("WordNet look-up", "inclusive", 0, wordnet_lookup),
        ("Input cosine", "no WordNet", 0, partial(input_cosine, opened)),
        ("Hearst patterns", "no WordNet", 0, lambda: hearst(hypernymy.hearst_counts())),
    ]
    science, rows = Taxonomy.of(hypernymy.science()), []
    for variant, setting, seed, build in builders:
        start = time.process_time()
        key = {"vectors": vectors, "setting": setting, "variant": variant, "seed": seed}
        scores = evaluate(method := build()) | taxonomies.by_pair_scores(method, science, seeds)
        rows.append(key | scores | {"CPU seconds": time.process_time() - start})
    return pd.DataFrame(rows)
