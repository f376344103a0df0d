"""From descriptions to counts of terms."""

from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from conceptree.text.corpus import Corpus
from conceptree.text.lexicon import Lexicon, learn_words, regroup


class Counted(NamedTuple):
    """Every entity's `counts`, and the counts that are `learned` from, for the entities `rows`."""

    lexicon: Lexicon
    counts: sparse.csr_array
    rows: np.ndarray
    learned: sparse.csr_array


def count_words(
    given: Any, vocabulary: list[str] | None, ignore: Collection[str], random_state: int | None
) -> Counted:
    """Count single words as they are spelt, and learn from every entity that has any."""
    if vocabulary is None:
        corpus = Corpus.read(given)
        given, vocabulary = corpus.counts(), corpus.words
    lexicon, _ = learn_words(given, vocabulary, ignore=ignore)
    counts = regroup(given, lexicon.columns(vocabulary), len(lexicon.terms))
    rows = np.flatnonzero(np.diff(counts.indptr))
    return Counted(lexicon, counts, rows, counts[rows])
