"""Choose the words that are counted."""

from collections import Counter
from collections.abc import Callable, Collection, Container, Sequence
from itertools import compress

import numpy as np
import pandas as pd
import simplemma
from scipy import sparse

from conceptree.errors import InputError
from conceptree.text.lexicon import NEGATIONS, Lexicon, regroup
from conceptree.text.spelling import MAX_ACRONYM, acronyms, bare, form, shown
from conceptree.text.stopwords import (
    foreign_words,
    function_words,
    languages,
    stop_words,
)
from conceptree.text.terms import singular
from conceptree.text.wordlists import word_list
from conceptree.text.words import can_name, is_unspaced

MAX_TERMS = 100_000
NOT_PLURALS = word_list("not_plurals")
_SIMPLEMMA_CODES = {"no": "nb", "hr": "hbs"}


def learn_words(
    counts: sparse.csr_array, words: Sequence[str], ignore: Collection[str] = ()
) -> Lexicon:
    """Return the words, in lower case, that are in two texts or more and on no stop list."""
    counts, lowered = _merge(counts, [word.lower() for word in words])
    spoken = languages(_totals(counts, lowered), stop_words)
    dropped = {word.lower() for word in ignore}.union(*map(stop_words, spoken))
    terms = _commonest(counts, lowered, lambda word: word not in dropped and can_name(word))
    return Lexicon(terms, {term: column for column, term in enumerate(terms)})


def learn_written_words(
    counts: sparse.csr_array, words: Sequence[str], ignore: Collection[str]
) -> tuple[Lexicon, frozenset[str], set[str]]:
    """Return the content words, with their forms joined; the function words; and all forms.

    A term bears the name of its commonest spelling. Ignoring one form of a word ignores them all.
    """
    known = {form(word) for word in words if "ı" in word}
    short = (bare(word) for word in words if len(word) <= MAX_ACRONYM and not word.islower())
    known |= set(filter(str.isupper, short))
    forms = [form(word, known) for word in words]
    cased = _merge(counts, forms)
    lowered = _merge(cased[0], [form(word) if word.isupper() else word for word in cased[1]])
    spoken = languages(_totals(*lowered), function_words)
    stop = function_words(spoken[0]) | foreign_words(*lowered, spoken)
    own = acronyms(*cased, stop) - {word.upper() for word in NEGATIONS & stop}
    forms = [form(word) if word.isupper() and word not in own else word for word in forms]
    merged, distinct = _merge(counts, forms)
    repeated = set(compress(distinct, np.bincount(merged.indices) >= 2))
    uses: Counter[tuple[str, str]] = Counter()
    for word, its_form, total in zip(words, forms, counts.sum(axis=0).tolist(), strict=True):
        if its_form in repeated:
            uses[its_form, shown(bare(word), its_form)] += total
    names: dict[str, str] = {}
    for (its_form, name), _ in uses.most_common():
        names.setdefault(its_form, name)

    def says_something(word: str) -> bool:
        if len(word) == 1 and word.isalpha() and not can_name(word):
            return names[word].isupper() and word.lower() not in stop
        return word not in stop and can_name(word, emoji=True)

    usable = set(_commonest(merged, distinct, says_something))
    ignored = {form(lemma(word.lower(), spoken[0], usable)) for word in ignore if word}
    columns: dict[str, int] = {}
    terms, found = list[str](), {}
    for word, name in ((word, name) for word, name in names.items() if word in usable):
        family = word if word in own else form(lemma(name.lower(), spoken[0], usable))
        if family.lower() not in ignored and form(word) not in ignored:
            if family not in columns:
                columns[family] = len(terms)
                terms.append(name)
            found[word] = columns[family]
    return Lexicon(terms, found, "segmented"), stop, set(distinct)


def lemma(word: str, language: str, known: Container[str] = ()) -> str:
    """In English the singular, as "mining" is not "mine". In other languages the base form."""
    if language == "en":
        return singular(word, NOT_PLURALS, known)
    if language == "ar" and len(word) > 4:
        word = word.removeprefix("ال")  # With its article, "the school" is taken for "teacher".
    try:
        return simplemma.lemmatize(word, lang=_SIMPLEMMA_CODES.get(language, language))
    except ValueError:  # It has no dictionary for this language.
        return word


def _merge(counts: sparse.csr_array, forms: Sequence[str]) -> tuple[sparse.csr_array, list[str]]:
    """Add the columns that have the same form."""
    columns, distinct = pd.factorize(np.array(forms, dtype=object))
    return regroup(counts, columns.astype(np.int32), len(distinct)), distinct.tolist()


def _commonest(
    counts: sparse.csr_array, words: Sequence[str], usable: Callable[[str], bool]
) -> list[str]:
    frequency = np.bincount(counts.indices, minlength=len(words))
    repeated = sorted(np.flatnonzero(frequency >= 2).tolist(), key=words.__getitem__)
    found = [column for column in repeated if (word := words[column]) and usable(word)]
    if not found:
        raise InputError(
            "No word is left once stop words, numbers, ignored words and words that occur in "
            "only one text are dropped. Is this the column with the descriptions?"
        )
    commonest = np.argsort(-frequency[found], kind="stable")[:MAX_TERMS]
    return [words[found[place]] for place in np.sort(commonest).tolist()]


def _totals(counts: sparse.csr_array, words: Sequence[str]) -> dict[str, int]:
    """Return how often each word occurs, refusing texts that have no spaces."""
    totals = dict(zip(words, counts.sum(axis=0).tolist(), strict=True))
    letters = sum(len(word) * total for word, total in totals.items())
    if sum(len(word) * n for word, n in totals.items() if is_unspaced(word)) > 0.3 * letters:
        raise InputError(
            "These texts have no spaces between their words, as in Chinese, Japanese or Thai. "
            "The default method reads them. For the paper's, put spaces between the words."
        )
    return {word: total for word, total in totals.items() if word[:1].isalpha()}
