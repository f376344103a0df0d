"""Which texts use a word or phrase. It reads them itself, so that every method is judged alike."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np
import simplemma
from sklearn.feature_extraction.text import CountVectorizer


class WordUse:
    """An index of texts that ignores case and inflection."""

    def __init__(self, texts: Sequence[str], language: str = "en") -> None:
        self._lemma = cache(lambda word: simplemma.lemmatize(word, lang=language).lower())
        self._texts = [f" {' '.join(self._lemmas(text))} " for text in texts]
        counter = CountVectorizer(analyzer=str.split)
        self._counts = counter.fit_transform(self._texts).tocsc()
        self._columns = counter.vocabulary_

    def rows(self, terms: Sequence[str]) -> np.ndarray:
        """Return which texts have any of the terms. A phrase's words must stand in a row."""
        found = np.zeros(len(self._texts), dtype=bool)
        for words in map(self._lemmas, terms):
            if words and all(word in self._columns for word in words):
                rows = min((self._counts[:, self._columns[w]].indices for w in words), key=len)
                phrase = f" {' '.join(words)} "
                found[rows] |= len(words) == 1 or [phrase in self._texts[row] for row in rows]
        return found

    def _lemmas(self, text: str) -> list[str]:
        return list(map(self._lemma, re.findall(r"[^\W_]+", text.lower())))
