"""Split a text into passages: its sentences, and the clauses that "but" sets against each other."""

from itertools import pairwise

import regex

MAX_PASSAGES = 32
"""A text of more sentences has several in each passage."""
MIN_LETTERS = 10
"""A shorter piece, such as "Yes.", says too little alone, and joins its neighbour."""

_CONTRASTS = "but|however|aber|jedoch|mais|pero|porém|maar|però|ale|но|אבל|하지만|그러나"
_CONTRASTS += "|although|even[ ]though|(?<!even[ ]|as[ ])though|whereas|except|despite"
_CONCESSIONS = "while|whilst|although|though|even[ ]though|despite|other[ ]than|apart[ ]from"
_BREAK = regex.compile(
    rf"""
    # The first line only saves time. It passes over the places where no case below can match.
    (?: (?<= \p{{P}} ) | (?= \n | \s (?: \s | (?i:{_CONTRASTS})\b | แต่ ) ) ) (?:
    (?<! \b(?:\p{{L}}|\p{{Lu}}\p{{Ll}}{{1,2}}|vs|\d\d?)\. )         # Not after Dr., e.g. or 3. Mai
    (?<= [.!?;…।؟]["'”’)]? ) \s+
    | (?<= \p{{Ll}}{{2}}[.!?] ) (?= \p{{Lu}}\p{{Ll}} )                  # A forgotten space
    | (?<= [。！？]|\p{{Han}}[!?;] ) (?![。！？!?”」])
    | (?<= \S ) [ \t\r]*\n\s* (?! [\p{{Ll}}\s] )                    # Not a wrapped line
    | \s+ (?= (?i:{_CONTRASTS})\b | แต่ )
    | (?<= , ) \s+ (?= (?:yet|while|whilst)\b )
    | (?<= (?:^|[.!?]\s) (?i:{_CONCESSIONS})\b [^,.]{{8,200}} , ) \s+  # While it is small, ...
    | (?<= [，,、] ) (?= 但|不过|可是|しかし|でも ) )
    """,
    regex.VERBOSE,
)
_WHOLE_SYLLABLE = regex.compile(r"[\p{Han}\p{Hangul}\p{Hiragana}\p{Katakana}]")


def split(text: str) -> list[tuple[int, int]]:
    """Return where each passage starts and ends. Together they are the whole text.

    >>> text = "The staff were kind but I waited hours. Thanks."
    >>> [text[start:end] for start, end in split(text)]
    ['The staff were kind ', 'but I waited hours. Thanks.']
    >>> text = "While the room was small, the view was grand even though it rained."
    >>> [text[start:end] for start, end in split(text)]
    ['While the room was small, ', 'the view was grand ', 'even though it rained.']
    """
    cuts = [0]
    for found in _BREAK.finditer(text):
        cut = found.end()
        if _says_enough(text[cuts[-1] : cut]) and _says_enough(text[cut : cut + 100]):
            cuts.append(cut)
    if len(cuts) > MAX_PASSAGES:
        cuts = [cuts[n * len(cuts) // MAX_PASSAGES] for n in range(MAX_PASSAGES)]
    return list(pairwise([*cuts, len(text)]))


def _says_enough(piece: str) -> bool:
    piece = piece[:100]
    syllables = 0 if piece.isascii() else len(_WHOLE_SYLLABLE.findall(piece))
    return sum(map(str.isalpha, piece)) + 2 * syllables >= MIN_LETTERS
