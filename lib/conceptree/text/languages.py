"""Which language texts are in."""

from collections.abc import Sequence

import regex

_SAMPLE, _OPENING = 2000, 300
# Handles and hashtags are in no dictionary.
_LETTERS = regex.compile(r"[@#]\w+(*SKIP)(*FAIL)|[\p{L}\p{M}]+")
MIN_FOREIGN = 0.03
"""With this share of its letters in texts that are not English, a table is not English."""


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
