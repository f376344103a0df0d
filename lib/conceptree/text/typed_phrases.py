"""Find the words and phrases that a user typed, whatever their case, accents and punctuation."""

import regex

from conceptree.io.folding import fold
from conceptree.text.clean import clean

# Where a script has no spaces, each character stands for a word.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Hangul}]"
_WORD = regex.compile(rf"(?V1){_UNSPACED}|[\w--{_UNSPACED}]+[+#]*|\p{{Extended_Pictographic}}")


def searchable(text: str) -> str:
    """Return a text's words with a space around each, so that `in` finds whole phrases.

    >>> searchable("on time") in searchable("Never on-time!")
    True
    >>> searchable("on time") in searchable("The operation time")
    False
    """
    return f" {' '.join(_WORD.findall(fold(clean(text))))} "
