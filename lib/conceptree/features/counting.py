"""From descriptions to counts: of the paper's plain words, or of the default method's terms."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from conceptree.features.inputs import check_enough
from conceptree.text.clean import clean
from conceptree.text.corpus import Corpus
from conceptree.text.lexicon import Lexicon, regroup, typed_words
from conceptree.text.phrases import add_phrases
from conceptree.text.repeats import without_notices, without_repeats
from conceptree.text.segmenting import as_written, korean_nouns, segmented
from conceptree.text.spelling import bare, mend, without_particle, without_shouting
from conceptree.text.vocabulary import learn_words, learn_written_words
from conceptree.text.words import words

MAX_LEARNED = 50_000
"""With more entities than this, so many are drawn at random to learn from. All are scored."""


class Counted(NamedTuple):
    """Every entity's `counts`, and the counts that are `learned` from, for the entities `rows`."""

    lexicon: Lexicon
    counts: sparse.csr_array
    rows: np.ndarray
    learned: sparse.csr_array


def count_words(
    given: Any,
    vocabulary: list[str] | None,
    ignore: Collection[str],
    random_state: int | None,
    keep: Collection[str] = (),
) -> Counted:
    """Count single words as they are spelt, and learn from every entity that has any."""
    ignore = [word for entry in ignore for word in (entry, *words(clean(entry)))]
    if vocabulary is None:
        corpus = Corpus.read(given)
        lexicon = learn_words(corpus.counts(), corpus.words, ignore).keeping(keep)
        counts = lexicon.count(corpus)
    else:
        lexicon = learn_words(given, vocabulary, ignore).keeping(keep)
        counts = regroup(given, lexicon.columns(vocabulary), len(lexicon.terms))
    rows = np.flatnonzero(np.diff(counts.indptr))
    return Counted(lexicon, counts, rows, counts[rows])


def count_terms(
    given: Any,
    vocabulary: list[str] | None,
    ignore: Collection[str],
    random_state: int | None,
    keep: Collection[str] = (),
) -> Counted:
    """Count words, with plurals joined, and phrases if there are texts to find them in."""
    corpus = None
    if vocabulary is None:
        corpus = without_shouting(Corpus.read(given, "segmented"))
        vocabulary = corpus.words
    rng = np.random.default_rng(random_state)
    # Equal bags of words have equal sums of random numbers, and in practice no others do.
    drawn: dict[str, float] = defaultdict(rng.random)
    marks = np.array([drawn[word.lower()] for word in vocabulary])
    if corpus is None:
        sums = given @ marks
    else:
        # As integers, so that the order of the words does not matter.
        sums = np.add.reduceat(marks.view(np.uint64)[corpus.ids], corpus.starts[:-1])
    _, rows = np.unique(sums, return_index=True)
    rows = np.sort(rng.permutation(np.sort(rows))[:MAX_LEARNED])
    check_enough(len(rows))
    ignore = [
        word for entry in ignore for word in (entry, *map(bare, typed_words(segmented(entry))))
    ]
    if corpus is None:
        lexicon = learn_written_words(given[rows], vocabulary, ignore)[0].keeping(keep)
        counts = regroup(given, lexicon.columns(vocabulary), len(lexicon.terms))
        learned = counts[rows]
    else:
        sample = mend(corpus.take(rows), {word.casefold() for word in vocabulary})
        nouns = korean_nouns(sample.words)
        sample = sample.respell(without_particle(word, nouns) for word in sample.words)
        sample = without_repeats(without_notices(sample))
        lexicon, stop, known = learn_written_words(sample.counts(), sample.words, ignore)
        lexicon = add_phrases(lexicon, sample, stop, known).keeping(keep)
        lexicon = replace(lexicon, terms=[*map(as_written, lexicon.terms)])
        counts, learned = lexicon.count(corpus), lexicon.count(sample)
    filled = np.flatnonzero(np.diff(learned.indptr))
    return Counted(lexicon, counts, rows[filled], learned[filled])
