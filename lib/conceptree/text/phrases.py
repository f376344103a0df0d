"""Improve a lexicon of words: join the forms of a word, and add set phrases."""

from collections import Counter
from collections.abc import Collection

import numpy as np
import simplemma

from conceptree.text.corpus import Corpus
from conceptree.text.lexicon import Lexicon

MIN_PHRASE_TEXTS = 5
MIN_PHRASE_SHARE = 0.2
"""A phrase accounts for at least this share of the occurrences of its rarer word."""
MAX_PHRASES = 5000
_IRREGULAR = ("men", "children", "ae", "ices", "i", "ia", "feet", "teeth", "mice", "geese", "ena")


def join_forms(
    lexicon: Lexicon, totals: np.ndarray, language: str, ignore: Collection[str]
) -> Lexicon:
    """Give a plural the column of its singular, under the name of the commoner of the two.

    In English only endings of the plural are joined, as "mining" is not "mine". In other languages
    all inflections are. Ignoring one form of a word ignores them all.
    """
    ignored = {_lemma(word.lower(), language) for word in ignore if word}
    families: dict[str, list[int]] = {}
    for column, term in enumerate(lexicon.terms):
        families.setdefault(_lemma(term, language), []).append(column)
    kept = [members for lemma, members in families.items() if lemma not in ignored]
    terms = [lexicon.terms[max(members, key=totals.__getitem__)] for members in kept]
    return Lexicon(terms, {lexicon.terms[m]: i for i, members in enumerate(kept) for m in members})


def add_phrases(lexicon: Lexicon, corpus: Corpus) -> Lexicon:
    """Add the pairs of words that stand together much of the time, like "serial killer"."""
    width = len(lexicon.terms)
    columns = lexicon.columns(corpus.words)[corpus.ids]
    totals = np.bincount(columns[columns >= 0], minlength=width)
    common = np.append(totals >= MIN_PHRASE_TEXTS, False)[columns]
    places = np.flatnonzero(common[:-1] & common[1:] & (columns[:-1] != columns[1:]))
    keys = columns[places].astype(np.int64) * width + columns[places + 1]
    pairs, together = np.unique(keys, return_counts=True)
    first, second = totals[pairs // width], totals[pairs % width]
    bound = together >= np.maximum(MIN_PHRASE_TEXTS, MIN_PHRASE_SHARE * np.minimum(first, second))
    # Beside a very common word, chance alone would pass the test above.
    bound &= together * totals.sum() >= 10 * first * second
    best = pairs[bound][np.argsort(-together[bound], kind="stable")[:MAX_PHRASES]]
    found = np.isin(keys, best)
    places, keys = places[found], keys[found]
    texts = np.searchsorted(corpus.starts, places, side="right")
    spread = Counter(np.unique(keys * (len(corpus) + 1) + texts) // (len(corpus) + 1))
    spelt = zip(
        *(a.tolist() for a in (keys, corpus.ids[places], corpus.ids[places + 1])), strict=True
    )
    terms, forms, added = list(lexicon.terms), dict(lexicon.forms), {}
    for (key, left, right), _ in Counter(spelt).most_common():
        if spread[key] >= MIN_PHRASE_TEXTS:
            form = f"{corpus.words[left]} {corpus.words[right]}"
            if key not in added:
                added[key] = len(terms)
                terms.append(form)
            forms[form] = added[key]
    return Lexicon(terms, forms)


def _lemma(word: str, language: str) -> str:
    if language == "en" and not word.endswith(("s", *_IRREGULAR)):
        return word
    try:
        return simplemma.lemmatize(word, lang=language).lower()
    except ValueError:  # It has no dictionary for this language.
        return word
