"""The phrases of some passages that could name a theme."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import regex
from scipy import sparse

from conceptree.text.corpus import Corpus
from conceptree.text.languages import languages_of
from conceptree.text.lexicon import Lexicon
from conceptree.text.segmenting import as_written, korean_nouns
from conceptree.text.spelling import bare, form, mend, shown, without_particle, without_shouting
from conceptree.text.stopwords import function_words
from conceptree.text.wordlists import is_filler, word_list

LONGEST = 4
SHORT = 100
"""A text uses a term in full if that is one in so many of its terms, or more."""
MIN_PASSAGES = 3
"""A phrase that fewer passages have is one person's wording, and must not be quoted in a name."""
_OPENERS, _CLOSERS = word_list("negations_before"), word_list("particles")
# A lone Chinese character is seldom a word; kana alone are endings; and these Korean are verbs.
_NO_NAME = regex.compile(
    r"\p{Han}|[\p{Hiragana}ー]+|\p{Han}\p{Hiragana}+|\p{Hangul}*[다요며는게한된할될]"
)


def can_name(term: str) -> bool:
    """Whether a counted term says enough to be a name, or to start or end one."""
    return not is_filler(term) and (term.isascii() or not _NO_NAME.fullmatch(term))


@dataclass(frozen=True)
class Phrases:
    """`uses` has a row for each phrase and a column for each passage, from 0 to 1."""

    uses: sparse.csr_array
    texts: Sequence[str]

    @classmethod
    def of_terms(cls, counts: sparse.csr_array, terms: Sequence[str]) -> "Phrases":
        """Take the words and set phrases that are counted."""
        kept = [column for column, term in enumerate(terms) if can_name(term)]
        # A passing mention in a long text counts for little.
        lengths = np.maximum(counts.sum(axis=1) / SHORT, 1).astype(np.float32)
        uses = sparse.csr_array(counts[:, kept].T.multiply(1 / lengths)).minimum(1).sqrt()
        return cls(uses, [terms[column] for column in kept])

    @classmethod
    def of_language(cls, texts: Sequence[str], language: str, lexicon: Lexicon) -> "Phrases":
        """Take the words of the texts in one language, however rare, for a table of several."""
        spoken = zip(texts, languages_of(texts), strict=True)
        corpus = Corpus.read([text * (its == language) for text, its in spoken], lexicon.reading)
        nouns, stop = korean_nouns(corpus.words), function_words(language)
        corpus = corpus.respell(without_particle(bare(w).lower(), nouns) for w in corpus.words)
        kept = [
            n
            for n, w in enumerate(corpus.words)
            if regex.fullmatch(r"[\p{L}\p{M}]{2,}", w) and form(w) not in stop
        ]
        return cls.of_terms(corpus.counts()[:, kept], [as_written(corpus.words[n]) for n in kept])

    @classmethod
    def of_texts(
        cls, texts: Sequence[str], counts: sparse.csr_array, lexicon: Lexicon
    ) -> "Phrases":
        """Add the runs of words that start and end with a term, in their commonest spelling."""
        terms = cls.of_terms(counts, lexicon.terms)
        corpus = mend(without_shouting(Corpus.read(texts, lexicon.reading)), lexicon.forms)
        forms, columns = lexicon.spell(corpus.words), lexicon.columns(corpus.words)
        is_term = np.array([c >= 0 and can_name(lexicon.terms[c]) for c in columns.tolist()])
        opens, closes = (is_term | np.isin(forms, list(more)) for more in (_OPENERS, _CLOSERS))
        # Between the ends stand only terms and short function words.
        fits = (columns >= 0) | np.array([word.isalpha() and len(word) <= 4 for word in forms])
        units = np.where(columns >= 0, columns, -1 - np.unique(forms, return_inverse=True)[1])
        owners = np.repeat(np.arange(len(corpus)), np.diff(corpus.starts))
        names, users, known = [], [], set(terms.texts)
        for length in range(2, min(LONGEST, len(corpus.ids)) + 1):
            runs = np.lib.stride_tricks.sliding_window_view(corpus.ids, length)
            is_phrase = opens[runs[:, 0]] & closes[runs[:, -1]] & fits[runs].all(axis=1)
            places = np.flatnonzero(is_phrase & (2 * is_term[runs].sum(axis=1) >= length))
            for same in _repeated(units[runs[places]]):
                spelling = Counter(map(tuple, runs[places[same]].tolist())).most_common(1)[0][0]
                phrase = _spelt([(corpus.words[n], forms[n]) for n in spelling])
                using = np.unique(owners[places[same]])
                if (
                    len(using) >= MIN_PASSAGES
                    and phrase not in known
                    and len({*spelling}) == length
                ):
                    names.append(phrase)
                    users.append(using)
        cells = np.concatenate([np.zeros(0, dtype=int), *users])
        starts, shape = np.cumsum([0, *map(len, users)]), (len(users), len(texts))
        uses = sparse.csr_array((np.ones(len(cells), np.float32), cells, starts), shape)
        return cls(sparse.vstack([terms.uses, uses], format="csr"), [*terms.texts, *names])


def _spelt(tokens: list[tuple[str, str]]) -> str:
    """Write words, each given with its form. A Korean noun is written without its particle."""
    words = [
        base if regex.match(r"\p{Hangul}", word) else shown(word, base) for word, base in tokens
    ]
    return as_written(regex.sub(" (?=[-‐])|^[-‐]", "", " ".join(words)))


def _repeated(rows: np.ndarray) -> list[np.ndarray]:
    """Return the places of each row that occurs often enough."""
    order = np.lexsort(rows.T)
    edges = np.flatnonzero(np.r_[True, np.diff(rows[order], axis=0).any(axis=1), True])
    enough = np.flatnonzero(np.diff(edges) >= MIN_PASSAGES)
    return [order[edges[n] : edges[n + 1]] for n in enough.tolist()]
