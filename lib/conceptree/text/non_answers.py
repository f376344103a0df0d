"""Tell a non-answer, such as "n/a", "nothing" or "did not answer", from a short answer."""

import regex

from conceptree.text.segmenting import segmented
from conceptree.text.wordlists import LISTS

_DENIALS, _WORDS = (frozenset(LISTS["non_answers"][key].split()) for key in ("denials", "words"))
#: With other words, these are complaints.
_WHOLE = ("no response", "not available", "no abstract available")
_ALLOWED = _DENIALS | _WORDS
_WORD = regex.compile(
    r"\bn[/.]a\b|\bk\.a\b|\bn\.v\.t\b|\br\.a\.s\b|[\p{L}\p{M}']+|\p{Extended_Pictographic}"
)
_LONGEST = 60


def is_answer(text: str) -> bool:
    """Whether a text says anything.

    >>> [is_answer(text) for text in ("No comment.", "-", "Keine Angabe", "No parking", "👍")]
    [False, False, False, True, True]
    """
    if len(text) > _LONGEST:
        return _WORD.search(text) is not None
    plain = segmented(text).casefold().replace("’", "'").replace("at this time", "")
    if plain.strip(" .[]") in _WHOLE:
        return False
    words = set(_WORD.findall(plain))
    return bool(words - _ALLOWED or (words and not words & _DENIALS))
