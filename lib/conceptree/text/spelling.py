"""Give the spellings of a word one form: Straße and STRASSE, but not AIDS and aids."""

import re
from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from itertools import compress
from math import ceil

import numpy as np
from scipy import sparse

from conceptree.text.corpus import Corpus
from conceptree.text.segmenting import korean_stems

MAX_ACRONYM = 6
"""A longer word in capitals is the same word."""
MIN_ACRONYM_SHARE = 0.1
"""Capitals that are rarer than this among a word's uses are emphasis, except in these words."""
TOPIC_TEXTS = 50
"""So many of a spelling's texts are enough to tell what they are about."""
_ACRONYMS = ("IT", "US", "WHO")
# Arabic and Hebrew vowel marks, the Arabic stretching stroke, and an emoji's style and skin tone.
_OPTIONAL = re.compile("[\u064b-\u0652\u0670\u0640\u05b0-\u05c7\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]")
# Letters that writers exchange for another, or that lose their mark in capitals.
_VARIANTS = str.maketrans("أإآیکёșțάέήίόύώ’‐", "ااايكеşţαεηιουω'-")
_AROUND = re.compile(r"['’][sS]$|(?<=^[A-Z]{2})s$|(?<=[A-Z]{3})s$|(?<=\b\w)\.(?=\w\b)")
_NOT = re.compile(r"\w+n't|cannot|(?:ca|wo|did|does|is|was|has|have|could|would)nt")


def bare(word: str) -> str:
    """Return a word without a hyphen before it, a possessive, or an acronym's dots and plural."""
    word = word[1:] if word.startswith(("-", "‐")) else word
    return _AROUND.sub("", word) if word.endswith(("s", "S")) or "." in word else word


def form(word: str, known: Container[str] = ()) -> str:
    """Return what the spellings of `word` share. Acronyms that are `known` keep their capitals."""
    if word.isascii() and word.isalpha() and word[1:].islower() and word[0] != "I":
        # Most words need nothing more, and a large corpus has a million to go through.
        return "not" if word[-1] == "t" and _NOT.fullmatch(word.lower()) else word.lower()
    if (word := bare(word)).isupper() and word in known:
        return word
    if "I" in word and (turkish := form(word.replace("I", "ı"))) in known:
        return turkish
    if not (word := word.casefold()).isascii():
        word = _OPTIONAL.sub("", word.translate(_VARIANTS)).replace("i\u0307", "i")
    return "not" if word.endswith("t") and _NOT.fullmatch(word) else word


def shown(word: str, form: str) -> str:
    """Return `word` in lower case, unless it is short and in capitals."""
    if bare(word).isupper() and len(bare(word)) <= MAX_ACRONYM:
        return word
    word = _OPTIONAL.sub("", word) if word[:1].isalpha() else word
    return (word.replace("I", "ı") if "ı" in form else word).replace("İ", "i").lower()


def without_shouting(corpus: Corpus) -> Corpus:
    """Lower the capitals of sentences that have hardly a word without them."""
    loud = np.array([word.isupper() for word in corpus.words])
    quiet = np.array([word != word.upper() for word in corpus.words])
    starts = corpus.sentences()
    louds, quiets = (np.add.reduceat(x[corpus.ids], starts[:-1], dtype=int) for x in (loud, quiet))
    places = np.repeat(louds > np.maximum(1, 4 * quiets), np.diff(starts)) & loud[corpus.ids]
    numbers, ids = np.unique(corpus.ids[places], return_inverse=True)
    # Only the words that a model knows can tell whether I is the capital of i or of Turkish ı.
    lowered = ["I".join(map(str.lower, corpus.words[n].split("I"))) for n in numbers.tolist()]
    changed = corpus.ids.copy()
    changed[places] = len(corpus.words) + ids
    return Corpus(corpus.words + lowered, changed, corpus.starts)


def without_particle(word: str, nouns: Container[str]) -> str:
    """Return the Korean noun that a word is a form of, or else the word."""
    return word if word in nouns else next((s for s in korean_stems(word) if s in nouns), word)


def mend(corpus: Corpus, known: Container[str]) -> Corpus:
    """Join "irrig- ation". The parts of "long- term" stay apart, as only the last is `known`."""

    def parts(word: str) -> list[str]:
        found = word.split("\xad")
        apart = len(found) == 1 or form(found[-1], known) in known or found[-1].istitle()
        return found if apart and form("".join(found), known) not in known else ["".join(found)]

    broken = {number: parts(w) for number, w in enumerate(corpus.words) if "\xad" in w}
    return corpus.split(broken) if broken else corpus


def acronyms(counts: sparse.csr_array, words: Sequence[str], stop: Collection[str]) -> set[str]:
    """Return the words in capitals that are not the word in lower case: AIDS and IT, but not PIN.

    `words` are distinct. Two spellings of a content word are one if they are in like texts.
    """
    number = {word: column for column, word in enumerate(words)}
    totals, found, doubtful = counts.sum(axis=0), set(), {}
    for word in (word for word in words if word.isupper() and word != "I"):
        lower, own = form(word), number[word]
        rare = lower in number and totals[own] < MIN_ACRONYM_SHARE * totals[number[lower]]
        if lower in stop:
            if not rare or word in _ACRONYMS or len(word) == 1:
                found.add(word)
            continue
        rivals = [number[w] for w in {lower, lower + "s", lower.removesuffix("s")} if w in number]
        if not (rare or len(word) == 1 or min(totals[own], totals[rivals].sum()) < 3):
            doubtful[word] = [own, *rivals]
    return found | set(compress(doubtful, _in_unlike_texts(counts, doubtful.values())))


def _in_unlike_texts(counts: sparse.csr_array, groups: Iterable[list[int]]) -> Iterator[bool]:
    """Yield whether the texts with a group's first column differ from those with its others.

    The topic of some texts is their mean tf-idf less that of all, without the group's columns.
    """
    from sklearn.feature_extraction.text import TfidfTransformer

    rows = sparse.csr_array(TfidfTransformer(sublinear_tf=True).fit_transform(counts))
    uses, mean = rows.tocsc(), rows.mean(axis=0, dtype=np.float64)
    leaning, square, total = rows @ mean, mean @ mean, np.zeros(len(mean))
    for group in groups:
        having = [uses.indices[uses.indptr[c] : uses.indptr[c + 1]] for c in group]
        both = having[0], np.unique(np.concatenate(having[1:]))
        texts = [among[:: ceil(len(among) / TOPIC_TEXTS)] for among in both]
        # The topics' products, from sparse sums: a dense topic is as long as the vocabulary.
        parts = [rows[among] for among in texts]
        products, own = np.zeros((2, 2)), np.zeros((2, len(group)))
        for i, part in enumerate(parts):
            np.add.at(total, part.indices, part.data / np.float64(len(texts[i])))
            own[i] = total[group] - mean[group]
            for j in range(i + 1):
                product = total[parts[j].indices] @ parts[j].data / len(texts[j])
                products[i, j] = product - sum(leaning[texts[k]].mean() for k in (i, j)) + square
            total[part.indices] = 0
        products -= own @ own.T
        # The mean of n unrelated texts has a squared length of 1 / n by chance.
        yield 4 * products[1, 0] < products.trace() - sum(1 / len(among) for among in texts)
