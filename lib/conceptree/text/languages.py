"""Which language texts are in."""

from collections import Counter
from collections.abc import Sequence

import regex

from conceptree.text.segmenting import segmented

_SAMPLE, _OPENING = 2000, 300
# Handles and hashtags are in no dictionary.
_LETTERS = regex.compile(r"[@#]\w+(*SKIP)(*FAIL)|[\p{L}\p{M}]+")
MIN_FOREIGN = 0.03
"""With this share of its letters in texts that are not English, a table is not English."""
MIN_OTHER = 0.1
"""With this share of its texts in other languages than the commonest, a table is mixed."""


def are_english(texts: Sequence[str]) -> bool:
    """Whether nearly all texts are English: half of their letters are in words of a dictionary."""
    from simplemma import is_known

    total = foreign = 0
    for text in texts[:: 1 + len(texts) // _SAMPLE]:
        words = _LETTERS.findall(text[:_OPENING])
        letters = sum(map(len, words))
        known = sum(len(word) for word in words if word.isascii() and is_known(word.lower(), "en"))
        total, foreign = total + letters, foreign + letters * (2 * known < letters)
    return foreign <= MIN_FOREIGN * total


def languages_of(texts: Sequence[str]) -> list[str]:
    """Return each text's language, by its function words, or "" if it has too few to tell."""
    from conceptree.text.stopwords import function_words, stopwordsiso

    used = [set(_LETTERS.findall(segmented(text[:_OPENING]).casefold())) for text in texts]
    speakers: dict[str, list[str]] = {word: [] for words in used for word in words}
    for language in sorted(stopwordsiso.langs()):
        for word in function_words(language) & speakers.keys():
            speakers[word] += [language] * (len(word) > 1 or not word.isascii())
    votes = [Counter(language for word in words for language in speakers[word]) for words in used]
    # Languages share many function words, so one that is common in the table gets the benefit.
    firsts = Counter(max(sorted(its), key=its.__getitem__) for its in votes if its)
    prior = {language: 1.5 * firsts[language] / len(texts) for language in stopwordsiso.langs()}
    best = [max(sorted(its), key=lambda one: its[one] + prior[one], default="") for its in votes]
    return [language * (its[language] >= 2) for language, its in zip(best, votes, strict=True)]


def main_language(texts: Sequence[str]) -> str | None:
    """Of a table in several languages, return the commonest, or English if it is half as common."""
    counts = Counter(filter(None, languages_of(texts[:: 1 + len(texts) // _SAMPLE])))
    most = max(counts.values(), default=0)
    if most >= (1 - MIN_OTHER) * counts.total():
        return None
    return "en" if 2 * counts["en"] >= most else counts.most_common(1)[0][0]


def are_mixed(texts: Sequence[str]) -> bool:
    """Whether the texts are in several languages, so that like texts may share no word."""
    return main_language(texts) is not None
