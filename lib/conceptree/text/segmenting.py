"""Find the words of scripts in which spaces do not mark them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import regex

UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_RUN = regex.compile(f"{UNSPACED}+")
_GAP = regex.compile(f"(?<={UNSPACED}) (?={UNSPACED})")
# Within a Hebrew word, quotation marks abbreviate. Modifier letters stand in, and keep it whole.
_HEBREW_MARK = regex.compile(r"""(?<=\p{Hebrew})["'״׳’”](?=\p{Hebrew})""")
_AS_WRITTEN = str.maketrans("ʺʹ", "״׳")
_HANGUL = regex.compile(r"\p{Hangul}{2,}")
_KOREAN_ENDINGS = sorted(
    (
        first + second
        for first in (
            "",
            "들",
            "에",
            "에서",
            "에게",
            "으로",
            "로",
            "와",
            "과",
            "까지",
            "부터",
            "보다",
        )
        for second in ("", "이", "가", "은", "는", "을", "를", "의", "도", "만", "이나", "처럼")
        if first or second
    ),
    key=len,
    reverse=True,
)


def segmented(text: str) -> str:
    """Split Chinese, Japanese, Thai, Lao, Khmer and Burmese by ICU's dictionaries.

    >>> segmented("北面是黑海").split()
    ['北面', '是', '黑海']
    """
    if text.isascii():
        return text
    text = _HEBREW_MARK.sub(lambda mark: "ʺ" if mark[0] in '"״”' else "ʹ", text)
    # Normalising has split a Thai vowel in two, which the dictionary would not know.
    return _RUN.sub(_words, text.replace("\u0e4d\u0e32", "\u0e33"))


def as_written(phrase: str) -> str:
    """Write a segmented phrase as its language does."""
    return phrase if phrase.isascii() else _GAP.sub("", phrase).translate(_AS_WRITTEN)


def korean_stems(word: str) -> Iterator[str]:
    """Yield what a word would be without a particle, the shortest first."""
    if not word.isascii() and _HANGUL.fullmatch(word):
        yield from filter(None, (word[: -len(e)] for e in _KOREAN_ENDINGS if word.endswith(e)))


def korean_nouns(words: Iterable[str]) -> set[str]:
    """Return the stems that are met in two forms, or three if they are one syllable.

    So 배송이 and 배송을 give 배송 (delivery), but 고양이 (cat) does not lose its last syllable.
    """
    forms, words = defaultdict[str, set[str]](set), set(words)
    for word in words:
        for stem in korean_stems(word):
            forms[stem] |= {word, stem} & words
    nouns = {stem for stem, met in forms.items() if len(met) >= (2 if len(stem) > 1 else 3)}
    return {noun for noun in nouns if len(noun) < 3 or nouns.isdisjoint(korean_stems(noun))}


def _words(run: regex.Match[str]) -> str:
    from icu4py.breakers import WordBreaker

    return f" {' '.join(WordBreaker(run[0], 'und'))} "
