"""The terms that a model knows, and how to count them in texts."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from conceptree.errors import InputError
from conceptree.io.folding import fold
from conceptree.text.clean import clean
from conceptree.text.corpus import Corpus
from conceptree.text.segmenting import segmented
from conceptree.text.spelling import bare, form, mend, without_particle, without_shouting
from conceptree.text.wordlists import word_list
from conceptree.text.words import tokens_as_written, words

NEGATIONS = word_list("negations_before") | word_list("negations_after")


@dataclass(frozen=True)
class Lexicon:
    """`terms` name the columns, and `forms` gives the column of each spelling.

    A form is a word, or a phrase with spaces between its words. The "plain" `reading` takes runs of
    letters in lower case, and the others what `spelling.form` gives.
    """

    terms: list[str]
    forms: dict[str, int]
    reading: str = "plain"

    @cached_property
    def _words(self) -> set[str]:
        return {word for phrase in self.forms for word in phrase.split(" ")}

    @cached_property
    def _loose(self) -> dict[str, int]:
        return {_loosely(phrase): column for phrase, column in reversed(self.forms.items())}

    def spell(self, words: Iterable[str]) -> list[str]:
        """Return the form of each word."""
        if self.reading == "segmented":
            words = (without_particle(word, self._words) for word in words)
        return [w.lower() if self.reading == "plain" else form(w, self._words) for w in words]

    def columns(self, words: Sequence[str]) -> np.ndarray:
        """Return each word's column, or -1."""
        return np.array([self.forms.get(word, -1) for word in self.spell(words)], dtype=np.int32)

    def keeping(self, keep: Iterable[str]) -> "Lexicon":
        """Return the lexicon with a term for each of these words or phrases."""
        terms, forms = list(self.terms), dict(self.forms)
        for typed in keep:
            parts = words(clean(typed)) if self.reading == "plain" else self._typed(typed)
            if not parts or (len(parts) > 2 and self.reading == "plain"):
                raise InputError(
                    f'Cannot keep "{typed}". Give a word or a phrase: for the paper\'s method, of '
                    "two words at most."
                )
            # In capitals, a word that is dropped in lower case stays apart from it: MIT and mit.
            apart = {bare(w) for w in parts if w.isupper() and form(w) not in self._words}
            known = self._words | apart
            phrase = " ".join(w if self.reading == "plain" else form(w, known) for w in parts)
            if forms.setdefault(phrase, len(terms)) == len(terms):
                terms.append(" ".join(typed.split()))
        return Lexicon(terms, forms, self.reading)

    def count_texts(self, texts: Sequence[str]) -> sparse.csr_array:
        """Return the texts-by-terms counts."""
        corpus = Corpus.read(texts, self.reading)
        return self.count(corpus if self.reading == "plain" else without_shouting(corpus))

    def count(self, corpus: Corpus) -> sparse.csr_array:
        """Count the terms. The words of a phrase also count on their own, unless it denies them."""
        corpus = mend(corpus, self._words)
        corpus = corpus.respell(self.spell(corpus.words))
        width, ids = len(self.terms), corpus.ids
        numbers = {word: number for number, word in enumerate(corpus.words)}
        alone = np.array([self.forms.get(word, -1) for word in corpus.words], dtype=np.int32)[ids]
        denials = [numbers[word] for word in NEGATIONS & numbers.keys() if self.reading != "plain"]
        phrases = defaultdict(list)
        for phrase, column in self.forms.items():
            parts = phrase.split(" ")
            fits = len(parts) == 2 or (len(parts) > 2 and self.reading != "plain")
            if fits and all(part in numbers for part in parts):
                phrases[len(parts)].append([*map(numbers.get, parts), column])
        counts = sparse.csr_array((len(corpus), width), dtype=np.float32)
        for length, listed in phrases.items():
            table = np.array(listed)
            places, rows = corpus.find(table[:, :-1])
            texts = np.searchsorted(corpus.starts, places, side="right") - 1
            cells = np.array([texts, table[rows, -1]], dtype=np.int32)
            counts += sparse.csr_array((np.ones(len(rows), np.float32), tuple(cells)), counts.shape)
            denied = places[np.asarray(np.isin(table[:, :-1], denials).any(axis=1))[rows]]
            alone[denied[:, None] + np.arange(length)] = -1
        return corpus.tally(alone, width) + counts

    def _typed(self, typed: str) -> list[str]:
        return typed_words(segmented(clean(typed)) if self.reading == "segmented" else typed)

    def find(self, typed: str) -> list[int | None]:
        """Return the columns of the terms in what a user typed, and None for each other word."""
        if self.reading == "plain":
            found = words(clean(typed))
            wholes = [
                whole for whole in (typed.strip().lower(), " ".join(found)) if whole in self.forms
            ]
            return [self.forms.get(word) for word in wholes[:1] or found]
        left, columns = self.spell(self._typed(typed)), []
        longest = max(phrase.count(" ") + phrase.count("_") for phrase in self.forms) + 1
        while left:
            for length in range(min(longest, len(left)), 0, -1):
                phrase = " ".join(left[:length])
                if (
                    column := self.forms.get(phrase, self._loose.get(_loosely(phrase)))
                ) is not None:
                    break
            columns.append(column)
            del left[:length]
        return columns


def _loosely(phrase: str) -> str:
    return fold(phrase.replace("_", " ").replace("-", " "))


def typed_words(typed: str) -> list[str]:
    """Return the words of a few that a user typed, as they are written."""
    return [word for word in tokens_as_written(clean(typed)) if word not in ".,"]


def regroup(counts: sparse.csr_array, columns: np.ndarray, width: int) -> sparse.csr_array:
    """Move each column `j` of `counts` to `columns[j]`, adding those that meet; -1 drops it."""
    kept = np.flatnonzero(columns >= 0).astype(np.int32)
    ones = np.ones(len(kept), dtype=np.float32)
    moves = sparse.csr_array((ones, (kept, columns[kept])), shape=(len(columns), width))
    moved = sparse.csr_array(counts @ moves)
    moved.sort_indices()
    return moved
