"""Split text into words."""

import re

import regex

BREAKS = frozenset('.,;:!?()[]"/|')
"""Marks that `tokens` keeps, because no phrase runs across them."""

_MARKS = "[" + re.escape("".join(sorted(BREAKS))) + "]"
# Combining marks and joiners belong to their word: without them Hindi falls apart into letters.
_TOKEN = regex.compile(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200c\u200d]*|" + _MARKS)
_ASCII_TOKEN = re.compile(r"[a-z0-9]+|" + _MARKS)
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}]{7}|[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]{20}")
_WHOLE_IN_ONE = regex.compile(r"[\p{Han}\p{Hangul}]")
_PIECES = bytes(
    byte if byte > 127 or chr(byte).isalnum() else ord("." if chr(byte) in BREAKS else " ")
    for byte in range(256)
)


def spaced(text: str) -> bytes:
    """Return `text` as lower-case UTF-8, with a space for each ASCII character that ends a word.

    Every break becomes a full stop between spaces. A piece beyond ASCII may still be several
    tokens, or none.
    """
    return text.lower().encode("utf-8", "replace").translate(_PIECES).replace(b".", b" . ")


def pieces(text: str) -> list[bytes]:
    """Cut `text` where `spaced` puts its spaces."""
    return spaced(text).split()


def tokens(text: str) -> list[str]:
    """Return the lower-case words and numbers of `text`, with its `BREAKS` between them."""
    return (_ASCII_TOKEN if text.isascii() else _TOKEN).findall(text.lower())


def words(text: str) -> list[str]:
    """Return the lower-case words and numbers of `text`."""
    return [token for token in tokens(text) if token not in BREAKS]


def is_unspaced(token: str) -> bool:
    """Whether `token` is a run of several words, in a script that puts no spaces between them."""
    return not token.isascii() and _UNSPACED.search(token) is not None


def can_name(token: str) -> bool:
    """Whether `token` could name something: it is no number, lone letter or unspaced sentence."""
    if len(token) == 1:
        return _WHOLE_IN_ONE.match(token) is not None
    return len(token) <= 40 and not token.isnumeric() and not is_unspaced(token)
