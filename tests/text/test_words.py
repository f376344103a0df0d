import unicodedata

import numpy as np
import pytest

from conceptree.errors import InputError
from conceptree.text.clean import clean
from conceptree.text.corpus import Corpus
from conceptree.text.lexicon import Lexicon
from conceptree.text.vocabulary import learn_words
from conceptree.text.words import words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("हिन्दी भाषा सुंदर है", "हिन्दी भाषा सुंदर है"),
        ("Größe, niño: ÉTÉ", "größe niño été"),
        ("cafe\u0301 cafÃ© caf&eacute; caf&amp;eacute;", "café café café café"),
        ('<p class="x">one<br />two</p><script>var a</script><!-- no -->', "one two"),
        ("see https://example.org/a?b=c or www.example.org, me@example.org", "see or"),
        ("\x1b[32mbuild\x1b[0m failed", "build failed"),
        ("a < b and c > d", "a b and c d"),
        ("ﬁsh soft\xadware snake_case", "fish software snake case"),
    ],
)
def test_words_of_cleaned_text(text, expected):
    assert words(clean(text)) == expected.split()


def terms(texts):
    corpus = Corpus.read(texts)
    return learn_words(corpus.counts(), corpus.words).terms


@pytest.mark.parametrize(
    ("text", "content"),
    [
        ("The fire was in the mill, and they didn't have 12 of them", "fire mill"),
        ("El niño y la cigüeña están en el jardín de los abuelos", "abuelos cigüeña jardín niño"),
        ("Der Bär und die Möwe sind nicht auf dem Hügel mit uns", "bär hügel möwe"),
        ("Le château et la forêt sont dans les montagnes avec nous", "château forêt montagnes"),
        ("Kucing dan anjing yang ada di pasar itu tidak dengan kami", "anjing kucing pasar"),
        ("我 喜欢 猫 和 音乐", "和 喜欢 我 猫 音乐"),
    ],
)
def test_function_words_are_dropped_in_the_language_of_the_texts(text, content):
    assert terms([text, text]) == content.split()


def test_another_language_takes_no_english_words():
    text = "The war and the die of the man who was in a hat by the bin, with his son"
    others = ["The garden is full of roses, and the bees are in them"] * 50
    assert {"bin", "die", "hat", "man", "son", "war"} < set(terms([text, text, *others]))


@pytest.mark.parametrize(
    "text", ["这是一个关于机器学习的很长的句子", "これは機械学習についての長い文章です"]
)
def test_text_without_spaces_is_refused_with_the_way_out(text):
    with pytest.raises(InputError, match="default method reads them"):
        terms([text, text])


def test_only_stop_words():
    with pytest.raises(InputError, match="once stop words"):
        terms(["the of and", "the of and"])


def test_a_phrase_does_not_cross_punctuation_or_texts():
    lexicon = Lexicon(["ice", "cream", "ice cream"], {"ice": 0, "cream": 1, "ice cream": 2})
    counts = lexicon.count(Corpus.read(["Ice cream, ice, cream ice", "cream", ""]))
    assert counts.toarray().tolist() == [[3, 2, 1], [0, 1, 0], [0, 0, 0]]


def test_taking_texts_takes_their_counts():
    rng = np.random.default_rng(0)
    corpus = Corpus.read([" ".join(rng.choice(list("abcde"), n)) for n in rng.integers(6, size=30)])
    rows = rng.integers(30, size=20)
    assert (corpus.take(rows).counts() != corpus.counts()[rows]).nnz == 0


def test_the_fast_reader_finds_the_same_words():
    rng = np.random.default_rng(0)
    alphabet = list("abZ9 .,-_'\n\x1c/éÉß—’«हिंΣİ猫\u200c\xa0\ud800")
    texts = ["".join(rng.choice(alphabet, 30)) for _ in range(300)]
    corpus = Corpus.read(texts)
    for text, ids in zip(texts, np.split(corpus.ids, corpus.starts[1:-1]), strict=True):
        assert [corpus.words[i] for i in ids if i] == words(clean(text))


def test_batches_do_not_change_what_is_read(monkeypatch):
    texts = ["One, two", "", "  ", "—", "two’s three. ", "«one»"] * 3
    whole = Corpus.read(texts)
    assert whole.words == [".", "one", "two", "s", "three"]
    assert whole.ids[:12].tolist() == [1, 0, 2, 0, 0, 0, 0, 2, 3, 4, 0, 0]
    monkeypatch.setattr("conceptree.text.corpus._BATCH_BYTES", 5)
    parts = Corpus.read(texts)
    assert parts.words == whole.words
    assert parts.ids.tolist() == whole.ids.tolist()
    assert parts.starts.tolist() == whole.starts.tolist()
    assert len(Corpus.read([])) == 0


def test_cleaning_by_sentences_is_unicodes_normal_form():
    rng = np.random.default_rng(0)
    for _ in range(200):
        text = "".join(rng.choice([". ", "e", "\u0301", "ﬁ", "½", "\u1100", "\u1161", " "], 12))
        assert clean(text) == unicodedata.normalize("NFKC", text)
