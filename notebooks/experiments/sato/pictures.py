"""The points of the paper's two figures, which it sketches and we take from trained models."""

from collections.abc import Mapping, Sequence

import pandas as pd

from conceptree.isa import IsA
from conceptree.isa.scoring.equations import cosine


def chain_points(models: Mapping[str, IsA], chains: Sequence[Sequence[str]]) -> pd.DataFrame:
    """Where two-dimensional models put each word of each chain."""
    rows = [
        (name, chain[0], word, x, y)
        for name, model in models.items()
        for chain in chains
        for word, (x, y) in zip(chain, model.embed(chain), strict=True)
    ]
    return pd.DataFrame(rows, columns=["model", "chain", "word", "x", "y"])


def query_points(
    models: Mapping[str, IsA], query: str, positives: Sequence[str], negatives: Sequence[str]
) -> pd.DataFrame:
    """Each word's cosine distance from the query, in each model. One in both lists is positive."""
    words = list(dict.fromkeys([*positives, *negatives]))
    rows = [
        (name, word, word in positives, 1 - similarity)
        for name, model in models.items()
        for word, similarity in zip(
            words, cosine(model.embed(words), model.embed(query)), strict=True
        )
    ]
    return pd.DataFrame(rows, columns=["model", "word", "is_positive", "distance"])
