"""The quick ways through a corpus give what the plain ways give."""

import hashlib

import numpy as np
import pytest

from conceptree.features.counting import count_terms
from conceptree.features.source import digest
from conceptree.text import phrases
from conceptree.text.corpus import Corpus
from conceptree.text.words import tokens_as_written

PARTS = ["top-up", "C++", "U.S.", "café", "Łódź", "3.5", "R&D", "it's", "x", "😀", "名", "²", "@me"]


def spelt(corpus):
    words = np.array(corpus.words, dtype=object)[corpus.ids]
    return [list(text) for text in np.split(words, corpus.starts[1:-1])]


def random_texts(seed, parts):
    rng = np.random.default_rng(seed)
    return ["".join(rng.choice(parts, rng.integers(12))) for _ in range(60)]


@pytest.mark.parametrize("seed", range(5))
def test_setting_marks_apart_changes_no_token(seed):
    texts = random_texts(
        seed, [f"{p}{mark}" for p in PARTS[:-1] if p != "²" for mark in ' ;:()["/']
    )
    expected = [[*tokens_as_written(text), "."] for text in texts]
    assert spelt(Corpus.read(texts, "written")) == expected


@pytest.mark.parametrize("seed", range(5))
def test_splitting_and_trimming_keep_each_word_in_its_text(seed):
    corpus = Corpus.read(random_texts(seed, ["ab ", "cde ", "f ", "gh "]))
    parts = {number: list(word) for number, word in enumerate(corpus.words) if word != "gh"}
    expected = [[p for w in text for p in ([w] if w == "gh" else w)] for text in spelt(corpus)]
    assert spelt(corpus.split(parts)) == expected
    trimmed = corpus.take(np.array([3, 7])).trimmed()
    assert spelt(trimmed) == [spelt(corpus)[3], spelt(corpus)[7]]
    assert set(trimmed.words) == {word for text in spelt(trimmed) for word in text}


@pytest.mark.parametrize("seed", range(5))
def test_the_digest_is_that_of_single_spaced_texts(seed):
    spaces = [chr(code) for code in range(0x3001) if chr(code).isspace()]
    texts = random_texts(seed, [*PARTS, *spaces, "\u200b", *[" "] * 9])
    plain = "".join(" ".join(text.split()) + "\n" for text in texts)
    assert digest(texts) == hashlib.sha256(plain.encode()).hexdigest()


def test_phrases_found_in_a_part_of_a_long_corpus_are_counted_in_all_of_it(monkeypatch):
    rng = np.random.default_rng(0)
    words = [a + b + "o" for a in ("bal", "cor", "dun", "fir", "gam") for b in "bdfgklmnprstvz"]
    texts = [" ".join(rng.choice(words, 20)) + " exchange rate" * (i % 7 == 0) for i in range(700)]
    monkeypatch.setattr(phrases, "MAX_TOKENS", 4000)
    lexicon, counts, *_ = count_terms(texts, None, (), 0)
    assert counts[:, [lexicon.forms["exchange rate"]]].sum() == 100
