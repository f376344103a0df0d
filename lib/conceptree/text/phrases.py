"""Find set phrases: "exchange rate", "top up", "not working", "type 1 diabetes"."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from itertools import product

import numpy as np
from simplemma import lemmatize

from conceptree.text.corpus import Corpus
from conceptree.text.lexicon import Lexicon
from conceptree.text.spelling import form, shown
from conceptree.text.wordlists import EMPTY_WORDS, is_filler, word_list

MIN_PHRASE_TEXTS = 5
MIN_PHRASE_SHARE = 0.2
"""A phrase accounts for at least this share of the occurrences of its rarest word."""
MIN_LIFT, MIN_MARKED_LIFT = 10, 3
"""Times that it is commoner than by chance: of two words, and of a word and what marks it."""
MIN_INSIDE = 0.7
"""Three words are a phrase in place of two of them that stand there this much of the time."""
MAX_PHRASES = 5000
MAX_TOKENS = 6_000_000
"""So many tokens show the commonest phrases. Of a longer corpus, texts are taken at even steps."""

# Kinds of token: w a word, f a filler, l a letter, 1 a number, these function words, x any other.
_MARKERS = {"n": "negations_before", "m": "negations_after", "p": "particles", "q": "prepositions"}
_KINDS = {w: k for k, name in (_MARKERS | {"o": "links"}).items() for w in word_list(name)}
_LETTERS = "wfl1nmpqox"
_PATTERN = re.compile("[wflnm]w|w[fl1mpq]|w[wol1]w|ww[l1p]")

Run = tuple[int, ...]


def add_phrases(
    lexicon: Lexicon, corpus: Corpus, stop: Container[str], known: Container[str]
) -> Lexicon:
    """Add the runs of two or three words that stand together much of the time."""
    corpus = corpus.take(np.arange(0, len(corpus), 1 + len(corpus.ids) // MAX_TOKENS)).trimmed()
    forms = [form(word, known) for word in corpus.words]
    units = corpus.respell(
        lexicon.terms[lexicon.forms[f]] if f in lexicon.forms else f for f in forms
    )
    terms, found = list(lexicon.terms), dict(lexicon.forms)
    counted = set(terms)
    kinds = [_kind(word, word in counted, word in stop) for word in units.words]
    closing = np.array([word in ".," for word in corpus.words])[np.roll(corpus.ids, -1)]
    closing |= np.array([word[0] in "-‐" for word in corpus.words])[corpus.ids]
    phrases = _phrases(units, kinds, closing)
    columns: dict[tuple[str, ...], int] = {}
    for run in sorted(phrases, key=lambda run: -len(phrases[run]))[:MAX_PHRASES]:
        uses = corpus.ids[phrases[run][:, None] + range(len(run))]
        spellings = [ids for ids, _ in Counter(map(tuple, uses.tolist())).most_common()]
        family = tuple(units.words[unit] for unit in run)
        if any(kinds[unit] in "nmpq" for unit in run):  # "topped up" and "top-ups" are "top up".
            family = tuple(lemmatize(word, lang="en").removesuffix("s") for word in family)
        if (column := columns.setdefault(family, len(terms))) == len(terms):
            name = " ".join(shown(corpus.words[i], forms[i]) for i in spellings[0])
            terms.append(re.sub(" (?=[-‐])|^[-‐]|['’]s$", "", name))
        found |= {" ".join(forms[i] for i in ids): column for ids in spellings}
    return Lexicon(terms, found, lexicon.reading)


def _kind(word: str, is_term: bool, is_stop: bool) -> str:
    if is_stop or word in EMPTY_WORDS:
        return _KINDS.get(word, "x")
    if len(word) == 1 and word.lower() != word.upper():
        return "l"
    if word.isdecimal() and len(word) <= 3:
        return "1"
    return "x" if not is_term or not word[0].isalnum() else "f" if is_filler(word) else "w"


def _phrases(units: Corpus, kinds: list[str], closing: np.ndarray) -> dict[Run, np.ndarray]:
    """Return the phrases and their places. `closing` tokens follow a hyphen or end a clause."""
    totals = np.bincount(units.ids, minlength=len(kinds))
    phrases: dict[Run, np.ndarray] = {}
    parts = set()
    for run, places in _runs(units, kinds):
        pattern, counts = "".join(kinds[unit] for unit in run), totals[list(run)]
        if len(run) == 3 and pattern != "wow":
            for pair in phrases.keys() & {run[:2], run[1:]}:
                if len(places) >= MIN_INSIDE * len(phrases[pair]):
                    phrases[run] = places
                    if kinds[pair[1]] not in "l1":  # People also ask for "type 1" alone.
                        parts.add(pair)
            continue
        lift = len(places) * len(units.ids) / counts[0] / counts[-1]
        bound = lift >= (MIN_LIFT if set(pattern) <= set("wfo") else MIN_MARKED_LIFT)
        # "log in" often ends a clause, and "money in" seldom does.
        closed = pattern != "wq" or closing[places + 1].mean() >= MIN_PHRASE_SHARE
        if bound and closed and len(places) >= MIN_PHRASE_SHARE * counts.min():
            phrases[run] = places
    return {run: places for run, places in phrases.items() if run not in parts}


def _runs(units: Corpus, kinds: list[str]) -> Iterator[tuple[Run, np.ndarray]]:
    """Yield the pairs, then the triples, that fit a pattern and are in enough texts."""
    codes = np.array([*map(_LETTERS.index, kinds)], dtype=np.int8)[units.ids]
    for length in (2, 3):
        fits = [bool(_PATTERN.fullmatch("".join(p))) for p in product(_LETTERS, repeat=length)]
        shifted = tuple(codes[i : len(codes) - length + i + 1] for i in range(length))
        places = np.flatnonzero(np.reshape(fits, [len(_LETTERS)] * length)[shifted])
        keys = units.ids[places[:, None] + range(length)] @ len(kinds) ** np.arange(length)
        order = np.argsort(keys, kind="stable")
        _, firsts, sizes = np.unique(keys[order], return_index=True, return_counts=True)
        for first, size in np.column_stack([firsts, sizes])[sizes >= MIN_PHRASE_TEXTS].tolist():
            among = places[order[first : first + size]]
            run = tuple(units.ids[among[0] : among[0] + length].tolist())
            texts = set(np.searchsorted(units.starts, among, side="right").tolist())
            if len(set(run)) == length and len(texts) >= MIN_PHRASE_TEXTS:
                yield run, among
