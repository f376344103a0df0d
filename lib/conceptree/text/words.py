"""Split text into words: plainly, as runs of letters in lower case, or as they are written."""

import re

import regex

from conceptree.text.segmenting import segmented

BREAKS = frozenset('.,;:!?()[]"/|')
"""Marks that `tokens` keeps, because no phrase runs across them."""

_MARKS = "[" + re.escape("".join(sorted(BREAKS))) + "]"
# Combining marks and joiners belong to their word: without them Hindi falls apart into letters.
_WORD = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200c\u200d]*"
_TOKEN = regex.compile(f"{_WORD}|{_MARKS}")
_ASCII_TOKEN = re.compile(r"[a-z0-9]+|" + _MARKS)
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}]{7}|[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]{20}")
_WHOLE_IN_ONE = regex.compile(r"[\p{Han}\p{Hangul}]")
_PIECES = bytes(
    byte if byte > 127 or chr(byte).isalnum() else ord("." if chr(byte) in BREAKS else " ")
    for byte in range(256)
)
# Not copyright and trade mark signs, which Unicode counts as emoji.
_EMOJI = r"(?![©®™])[\p{Extended_Pictographic}\p{Regional_Indicator}]"
_WRITTEN = regex.compile(
    r"""
    (?: (?<=\w)['’](?i:m|re|ve|ll|d)\b | \b\p{L}['’](?=\p{L}\p{L}) ) (*SKIP)(*FAIL)  # we'd, l'eau
    | (?<!\w)@\w+ | (?<![\w.])\.(?i:net)\b                      # @handle, .NET
    | \p{Sc}\d+ | \d+[%\p{Sc}] | \d+(?:[.,]\d+)+                # no "extra 1" from "extra $1"
    | \p{L}(?:\.\p{L})+\b | \p{Lu}+&\p{Lu}+\b                  # U.S, R&D
    | (?:(?<=\w)[-‐])?                                         # the hyphen of top-up
      (?: \p{L}[+\#](?![\w+])                                  # C#
        | WORD (?:[_\xad]WORD)* (?: \+\+ | \.(?:js|NET)\b | ['’](?i:s|t)\b )? )
    | (?=EMOJI)\X | [.!?,;:()\[\]"/|—–“”«»،।。、] | --+ | ^-$
    """.replace("WORD", _WORD).replace("EMOJI", _EMOJI),
    regex.VERBOSE,
)
_MARK = dict.fromkeys(".!?।。", ".") | dict.fromkeys([*',;:()[]"/|—–“”«»،、-', "--", "---"], ",")
_COMMAS = bytes.maketrans(b';:()[]"/|', b";" * 9)
# A pattern that starts with one fixed character is found several times faster.
_LINE_END = r"(?<=[^\W\d].)\s+(?=[^\W\d])(?!(?:and|or|to|und|oder|en|og|och)\b)"
_LINE_ENDS = {hyphen: re.compile(hyphen + _LINE_END) for hyphen in "-‐"}
_COPYRIGHT = re.compile(r"(?:©|\([Cc]\) (?=\d{4}))(?:[^.]|\.\S){0,100}|All [Rr]ights [Rr]eserved")


def spaced(text: str) -> bytes:
    """Return `text` as lower-case UTF-8, with a space for each ASCII character that ends a word.

    Every break becomes a full stop between spaces. A piece beyond ASCII may still be several
    tokens, or none.
    """
    return text.lower().encode("utf-8", "replace").translate(_PIECES).replace(b".", b" . ")


def tokens(text: str) -> list[str]:
    """Return the lower-case words and numbers of `text`, with its `BREAKS` between them."""
    return (_ASCII_TOKEN if text.isascii() else _TOKEN).findall(text.lower())


def spaced_as_written(text: str) -> bytes:
    """Return `text` as UTF-8, with a soft hyphen where a word may be broken at a line's end."""
    if "©" in text or "c) " in text or "C) " in text or "ll rights" in text or "ll Rights" in text:
        text = _COPYRIGHT.sub(" ", text)
    for hyphen, line_end in _LINE_ENDS.items():
        text = line_end.sub("\xad", text) if hyphen in text else text
    # With their marks set apart, most pieces are bare words, which need no pattern.
    data = text.encode("utf-8", "replace").translate(_COMMAS).replace(b";", b" , ")
    return data.replace(b", ", b" , ").replace(b". ", b" . ")


def tokens_as_written(piece: str) -> list[str]:
    """Return the words of `piece`, with "." where a sentence ends and "," for any other break."""
    return [_MARK.get(token, token) for token in _WRITTEN.findall(piece)]


READINGS = {
    "plain": (spaced, tokens),
    "written": (spaced_as_written, tokens_as_written),
    "segmented": (lambda text: spaced_as_written(segmented(text)), tokens_as_written),
}
"""For each reading, how to cut a text into pieces, and a piece into tokens.

The paper's method reads plainly, and the default is "segmented". Files of format 2 are "written".
"""


def words(text: str) -> list[str]:
    """Return the lower-case words and numbers of `text`."""
    return [token for token in tokens(text) if token not in BREAKS]


def is_unspaced(token: str) -> bool:
    """Whether `token` is a run of several words, in a script that puts no spaces between them."""
    return not token.isascii() and _UNSPACED.search(token) is not None


def can_name(token: str, *, emoji: bool = False) -> bool:
    """Whether `token` could name something: it is no number, lone letter or unspaced sentence."""
    if emoji and not any(map(str.isalpha, token)):
        return regex.match(_EMOJI, token) is not None
    if len(token) == 1:
        return _WHOLE_IN_ONE.match(token) is not None
    return len(token) <= 40 and not token.isnumeric() and not is_unspaced(token)
