"""Repair text as it comes out of exports and web pages."""

import html
import re
import unicodedata
from itertools import filterfalse

_HIDDEN = re.compile(
    r"<(script|style)\b[^<>]*>[^<]*(?:<(?!/?\1)[^<]*)*</\1\s*>|<!--[^<>]*-->", re.IGNORECASE
)
_TAG = re.compile(r"</?[a-zA-Z][\w:-]*(?:\s[^<>]*)?/?>")
#: Jira's markup: blocks such as {code}, mentions, attached pictures and the marks of headings.
_JIRA = re.compile(
    r"\{(?:noformat|code|quote|color|panel)(?::[^{}\n]{0,80})?\}|\[~[\w.:@-]+\]"
    r"|![^!|\n]{1,100}\.(?:png|jpe?g|gif)(?:\|[^!\n]{0,80})?!|(?<!\S)h[1-6]\.(?= [A-Z])"
)
_COLOUR = re.compile(r"\x1b\[[\d;]*[a-zA-Z]")
_ADDRESS = re.compile(r"\b(?:https?://|ftp://|www\.)[^\s<>]+|\b[\w.+-]{1,64}@[\w-]+\.[\w.-]+")


def clean(text: str) -> str:
    """Return `text` with mojibake and entities repaired, and with no markup or addresses."""
    if "&" in text:
        # Twice, because exports often escape text that was escaped already.
        text = html.unescape(html.unescape(text))
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    if not text.isascii():
        text = _normalise(_fix_encoding(text)).replace("\xad", "")
    if "<" in text:
        text = _TAG.sub(" ", _HIDDEN.sub(" ", text))
    if "{" in text or "[~" in text or ".png" in text or text[:3] in ("h1.", "h2.", "h3."):
        text = _JIRA.sub(" ", text)
    if "://" in text or "www." in text or "@" in text:
        text = _ADDRESS.sub(" ", text)
    return text


def _fix_encoding(text: str) -> str:
    import ftfy

    # Looking for mojibake is slow, and only the words beyond ASCII can hold any.
    *sentences, last = text.split(". ")
    words = ". ".join([*filterfalse(str.isascii, sentences), last]).split(" ")
    suspects = " a ".join(["", *filterfalse(str.isascii, words), ""])
    return ftfy.fix_encoding(text) if ftfy.badness.is_bad(suspects) else text


def _normalise(text: str) -> str:
    """Return NFKC. Sentence by sentence, those in ASCII cost nothing."""
    return ". ".join([unicodedata.normalize("NFKC", part) for part in text.split(". ")])
