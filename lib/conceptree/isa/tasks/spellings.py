"""Tell whether two terms are one, spelt in two ways."""

import re
from functools import lru_cache

from conceptree.text.terms import fold, normalise, singular

# Each needs enough of a word before it to leave "four", "rise" and "acre" alone.
_BRITISH = [
    (re.compile(pattern), american)
    for pattern, american in {
        r"(?<=.{3})our(?=(ed|ing|ful|ite|al|ist|ism|hood|y)?$)": "or",
        r"(?<=.{3}[iy])s(?=(e|ed|er|ing|ation|ational)$)": "z",
        r"(?<=.{2}[bt])re(?=(board|piece)?$)": "er",
        r"(?<=.{3})ogue$": "og",
        r"(?<=.{3})ence$": "ense",
        r"(?<=.{3}e)ll(?=(ed|er|ing|or)$)": "l",
        r"[ao]e(?=.{3})": "e",
        r"^jewellery$": "jewelry",
        r"^aluminium$": "aluminum",
        r"^programme$": "program",
        r"^pyjama": "pajama",
        r"^sulph": "sulf",
        r"^mould": "mold",
        r"^grey$": "gray",
        r"^tyre$": "tire",
        r"^yoghurt$": "yogurt",
    }.items()
]


def spelling_key(term: str) -> str:
    """What the spellings of one term share: `Colour_T-Shirts` and `color tshirt`."""
    letters = fold(normalise(term).replace("&", " and "))
    # A point between digits counts: version 1.1 is not version 11.
    words = re.split(r"(?:[\s\-‐–'’,/()]|\.(?!\d))+", letters)
    return "".join(map(_american_singular, words))


@lru_cache(maxsize=1 << 17)
def _american_singular(word: str) -> str:
    word = singular(word)
    for pattern, american in _BRITISH:
        word = pattern.sub(american, word)
    return word
