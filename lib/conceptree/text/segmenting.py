"""Put spaces between the words of the languages that write none."""

import regex

UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_RUN = regex.compile(f"{UNSPACED}+")
_GAP = regex.compile(f"(?<={UNSPACED}) (?={UNSPACED})")


def segmented(text: str) -> str:
    """Split Chinese, Japanese, Thai, Lao, Khmer and Burmese by ICU's dictionaries.

    >>> segmented("北面是黑海").split()
    ['北面', '是', '黑海']
    """
    return text if text.isascii() else _RUN.sub(_words, text)


def joined(phrase: str) -> str:
    """Write a segmented phrase as its language does."""
    return _GAP.sub("", phrase)


def _words(run: regex.Match[str]) -> str:
    from icu4py.breakers import WordBreaker

    return f" {' '.join(WordBreaker(run[0], 'und'))} "
