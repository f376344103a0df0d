"""Tell a corpus's languages by their function words, and list those words."""

from collections.abc import Mapping
from functools import cache

import stopwordsiso
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

# What is left of English contractions once they are split at the apostrophe, and missing verbs.
_ENGLISH_EXTRA = "aren couldn did didn does doesn don hadn hasn haven isn ll shouldn ve wasn weren"
_ENGLISH_EXTRA += " wouldn doing having just"
# Content words on scikit-learn's list.
_ENGLISH_KEPT = "bill cry detail fire interest mill system thick thin"
_MIN_SHARE = 0.03
_MIN_DISTINCT = 5


@cache
def stop_words(language: str) -> frozenset[str]:
    """Return the function words of a language, given by its ISO 639-1 code."""
    if language == "en":
        # The ISO list for English has 1,300 words, among them "computer", "home" and "research".
        return (ENGLISH_STOP_WORDS | set(_ENGLISH_EXTRA.split())) - set(_ENGLISH_KEPT.split())
    return frozenset(stopwordsiso.stopwords(language))


def languages(frequency: Mapping[str, int]) -> list[str]:
    """Return the languages of a corpus, commonest first, from how often each word occurs.

    A language counts when its function words, less those of the languages before it, make up 3%
    of the corpus. With none, as in a list of keywords, the answer is English.
    """
    left = {word: count for word, count in frequency.items() if len(word) > 1 or not word.isascii()}
    least = _MIN_SHARE * sum(left.values())
    found: list[str] = []
    while True:
        met = {code: stop_words(code) & left.keys() for code in sorted(stopwordsiso.langs())}
        shares = {c: sum(left[w] for w in ws) for c, ws in met.items() if len(ws) >= _MIN_DISTINCT}
        best = max(shares, key=shares.__getitem__, default=None)
        if best is None or shares[best] < least:
            return found or ["en"]
        found.append(best)
        for word in met[best]:
            del left[word]
