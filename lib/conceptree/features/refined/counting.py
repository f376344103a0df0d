"""Count terms for the refined method, which learns from each passage only once."""

from collections.abc import Collection
from typing import Any

import numpy as np

from conceptree.features.counting import Counted
from conceptree.features.inputs import check_enough
from conceptree.text.corpus import Corpus
from conceptree.text.lexicon import learn_words, regroup
from conceptree.text.phrases import add_phrases, join_forms
from conceptree.text.repeats import without_repeats

MAX_LEARNED = 50_000
"""With more entities than this, so many are drawn at random to learn from. All are scored."""


def count_terms(
    given: Any, vocabulary: list[str] | None, ignore: Collection[str], random_state: int | None
) -> Counted:
    """Count words, with plurals joined, and phrases if there are texts to find them in."""
    corpus = None
    if vocabulary is None:
        corpus = Corpus.read(given)
        vocabulary = corpus.words
    rng = np.random.default_rng(random_state)
    # Equal bags of words have equal sums of random numbers, and in practice no others do.
    marks = rng.random(len(vocabulary))
    if corpus is None:
        sums = given @ marks
    else:
        # As integers, so that the order of the words does not matter.
        sums = np.add.reduceat(marks.view(np.uint64)[corpus.ids], corpus.starts[:-1])
    _, rows = np.unique(sums, return_index=True)
    rows = np.sort(rng.permutation(np.sort(rows))[:MAX_LEARNED])
    check_enough(len(rows))
    sample = None if corpus is None else without_repeats(corpus.take(rows))
    learned = given[rows] if sample is None else sample.counts()
    lexicon, spoken = learn_words(learned, vocabulary, ignore=ignore)
    totals = regroup(learned, lexicon.columns(vocabulary), len(lexicon.terms)).sum(axis=0)
    lexicon = join_forms(lexicon, totals, spoken[0], ignore)
    if corpus is None or sample is None:
        counts = regroup(given, lexicon.columns(vocabulary), len(lexicon.terms))
        learned = counts[rows]
    else:
        lexicon = add_phrases(lexicon, sample)
        counts, learned = lexicon.count(corpus), lexicon.count(sample)
    filled = np.flatnonzero(np.diff(learned.indptr))
    return Counted(lexicon, counts, rows[filled], learned[filled])
