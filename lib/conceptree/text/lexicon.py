"""The terms that a model knows, and how to count them in texts."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from conceptree.errors import InputError
from conceptree.text.corpus import Corpus
from conceptree.text.stopwords import languages, stop_words
from conceptree.text.words import can_name, is_unspaced

MAX_TERMS = 100_000


@dataclass(frozen=True)
class Lexicon:
    """`terms` name the columns, and `forms` gives the column of each spelling.

    A form is a lower-case word, or a phrase of two with a space between them.
    """

    terms: list[str]
    forms: dict[str, int]

    def count(self, corpus: Corpus) -> sparse.csr_array:
        """Return the texts-by-terms counts. The words of a phrase also count on their own."""
        counts = corpus.tally(self.columns(corpus.words)[corpus.ids], len(self.terms))
        numbers = {word: number for number, word in enumerate(corpus.words)}
        pairs = sorted(
            (numbers[parts[0]] * len(numbers) + numbers[parts[1]], column)
            for form, column in self.forms.items()
            if len(parts := form.split(" ")) == 2 and parts[0] in numbers and parts[1] in numbers
        )
        if not pairs:
            return counts
        keys, columns = np.array(pairs).T
        opens = np.zeros(len(numbers), dtype=bool)
        opens[keys // len(numbers)] = True
        places = np.flatnonzero(opens[corpus.ids[:-1]])
        found = corpus.ids[places].astype(np.int64) * len(numbers) + corpus.ids[places + 1]
        nearest = np.searchsorted(keys, found).clip(max=len(keys) - 1)
        phrases = np.full(len(corpus.ids), -1, dtype=np.int32)
        phrases[places] = np.where(keys[nearest] == found, columns[nearest], -1)
        return counts + corpus.tally(phrases, len(self.terms))

    def columns(self, words: Sequence[str]) -> np.ndarray:
        """Return each word's column, or -1."""
        return np.array([self.forms.get(word.lower(), -1) for word in words], dtype=np.int32)


def regroup(counts: sparse.csr_array, columns: np.ndarray, width: int) -> sparse.csr_array:
    """Move each column `j` of `counts` to `columns[j]`, adding those that meet; -1 drops it."""
    kept = np.flatnonzero(columns >= 0).astype(np.int32)
    ones = np.ones(len(kept), dtype=np.float32)
    moves = sparse.csr_array((ones, (kept, columns[kept])), shape=(len(columns), width))
    moved = sparse.csr_array(counts @ moves)
    moved.sort_indices()
    return moved


def learn_words(
    counts: sparse.csr_array, words: Sequence[str], *, ignore: Collection[str] = ()
) -> tuple[Lexicon, list[str]]:
    """Return the content words that occur in two texts or more, and the corpus's languages."""
    lowered = sorted({word.lower() for word in words})
    everything = Lexicon(lowered, {word: column for column, word in enumerate(lowered)})
    counts = regroup(counts, everything.columns(words), len(lowered))
    totals = dict(zip(lowered, counts.sum(axis=0).tolist(), strict=True))
    _refuse_unspaced(totals)
    spoken = languages({word: total for word, total in totals.items() if word[:1].isalpha()})
    dropped = {word.lower() for word in ignore}.union(*map(stop_words, spoken))
    frequency = np.bincount(counts.indices, minlength=len(lowered))
    commonest = np.argsort(-frequency, kind="stable")[: np.count_nonzero(frequency >= 2)]
    usable = [w for c in commonest if (w := lowered[c]) and w not in dropped and can_name(w)]
    if not usable:
        raise InputError(
            "No word is left once stop words, numbers, ignored words and words that occur in "
            "only one text are dropped. Is this the column with the descriptions?"
        )
    terms = sorted(usable[:MAX_TERMS])
    return Lexicon(terms, {term: column for column, term in enumerate(terms)}), spoken


def _refuse_unspaced(totals: dict[str, float]) -> None:
    letters = sum(len(word) * total for word, total in totals.items())
    if sum(len(word) * n for word, n in totals.items() if is_unspaced(word)) > 0.3 * letters:
        raise InputError(
            "These texts have no spaces between their words, as in Chinese, Japanese or Thai. "
            "Split them with a tokeniser for the language and join the tokens with spaces."
        )
