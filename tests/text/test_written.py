"""The default method reads words as people write them."""

import random

import numpy as np
import pytest

from conceptree import FeatureHierarchy, InputError, load
from conceptree.features.counting import count_terms, count_words
from conceptree.features.queries.axes import find_axis
from conceptree.text.corpus import Corpus
from conceptree.text.vocabulary import lemma
from conceptree.text.wordlists import is_filler

GLUE = ["the", "with", "and", "for", "of", "in"]


def texts(*themes, glue=GLUE, each=30):
    """Texts of three terms of a theme, with function words between. Each theme gains four words."""
    rng = random.Random(0)
    pools = [
        [*t.split("|"), *(f"zz{a}{b}" for b in "wxyz")]
        for a, t in zip("abcdefgh", themes, strict=False)
    ]
    return [
        " ".join(f"{rng.choice(glue)} {term}" for term in rng.sample(pool, 3)) + "."
        for pool in pools * each
    ]


def learn(given, ignore=(), keep=()):
    return count_terms(given, None, ignore, 0, keep).lexicon


def vocabulary(lexicon):
    return {term for term in lexicon.terms if "zz" not in term}


def read(lexicon, text):
    return {lexicon.terms[column] for column in lexicon.count_texts([text]).indices}


def typed(lexicon, text):
    return [None if column is None else lexicon.terms[column] for column in lexicon.find(text)]


@pytest.mark.parametrize(
    "terms",
    [
        "C++|C#|R|F#|.NET|node.js|R&D|5G",
        "AIDS|aid|US|IT|WHO|CAT|cats",
        "😡|⚽|🇸🇪|👩‍🚀|@sky_hop",
        "học_sinh|giáo_viên|हिन्दी",
        "mine|back|top|call|front|bill",
        "opera|opus|glasses|glass|leaves|leave|lives|live",
        "cola|colon|electronics|electronic|planes|plan|caves|cafe",
    ],
)
def test_each_is_a_term_of_its_own(terms):
    lexicon = learn(texts(*terms.split("|")))
    assert vocabulary(lexicon) == set(terms.split("|"))
    for term in terms.split("|"):
        assert read(lexicon, f"Is it ({term}) to us?") == {term}
        assert typed(lexicon, term) == [term]


@pytest.mark.parametrize(
    "spellings",
    [
        "Fußball|Fussball|FUSSBALL",
        "İnternet|internet|İNTERNET",
        "ışık|Işık|IŞIK",
        "مدرسة|مَدْرَسَة|مدرسـة",
        "οδός|ΟΔΟΣ",
        "👍|👍🏽|👍️",
        "PIN|pin|PINs|Pin's",
        "US|U.S.",
        "leaf|leaves",
        "iPhone|iphones",
        "topic|topics",
        "midwife|midwives",
        "lens|lenses",
        "man|men",
        "sourdough|#Sourdough",
        "irrigation|irrig- ation|irri-\r\ngation",
        "top up|top-up|topped up|top-ups",
        "not working|isn’t working|NOT working",
    ],
)
def test_spellings_are_one_term(spellings):
    lexicon = learn(texts(spellings, "oven", "saddle", "guitar"))
    found = [
        lexicon.find(spelling)
        for spelling in spellings.split("|")
        if "-\r" not in spelling and "- " not in spelling
    ]
    [column] = found[0]
    assert column is not None and all(other == [column] for other in found)
    counts = lexicon.count_texts([f"the {spelling}" for spelling in spellings.split("|")])
    assert (counts.toarray()[:, column] == 1).all()


def test_capitals_that_shout_make_no_acronym():
    lexicon = learn(texts("AIDS", "aid|aids", "US", "IT"))
    assert read(lexicon, "SEND US THE AIDS, IT IS ZZAW") == {*typed(lexicon, "aids"), "zzaw"}
    assert read(lexicon, "Send IT the AIDS") == {"IT", "AIDS"}
    assert typed(lexicon, "us") == ["US"]


def test_a_phrase_may_hold_a_letter_a_number_or_a_function_word():
    phrases = (
        "vitamin D|vitamin A|type 1 diabetes|type 2 diabetes|point of sale|COVID-19|not working"
    )
    lexicon = learn(texts(*phrases.split("|"), "working"))
    found = {term for term in vocabulary(lexicon) if " " in term or "-" in term}
    assert found == {*phrases.split("|"), "type 1", "type 2"}
    for phrase in phrases.split("|"):
        assert typed(lexicon, phrase.lower()) == typed(lexicon, phrase.upper()) == [phrase]
    assert read(lexicon, "Vitamin d") == {"vitamin D", "vitamin", "D"}
    assert read(lexicon, "It wasn't working") == {"not working"}
    assert read(lexicon, "If not, working") == {"working"}


def test_articles_and_light_verbs_make_no_phrase_and_no_name():
    lexicon = learn(texts("my card is", "please get refunds", "need money in it", "can't log in,"))
    named = {term for term in vocabulary(lexicon) if not is_filler(term)}
    assert named == {"card", "refunds", "money", "log", "can't log", "log in"}


@pytest.mark.parametrize(
    ("content", "glue"),
    [
        ("trabajo|empleo|tiempo|R", "el la de con para los"),
        ("zeit|recht|mensch|uhr", "der die das und mit für"),
        ("città|lavoro|mondo|vita", "della che con per sono nella"),
        ("force|valeur|pièce|retour", "le les dans avec pour qu'il"),
        ("работа|война|деньги|город", "это как для что или они"),
        ("waktu|ibu|masalah|bank", "yang dan dengan untuk dari itu"),
    ],
)
def test_only_function_words_are_stop_words(content, glue, monkeypatch):
    # Each language's dictionary takes seconds to load.
    monkeypatch.setattr("simplemma.lemmatize", lambda word, lang: word)
    lexicon = learn(texts(*content.split("|"), glue=glue.split()))
    assert vocabulary(lexicon) == set(content.split("|"))


def test_a_few_texts_in_another_language_add_none_of_its_function_words():
    spanish = texts("abono", glue=["de la", "con el", "para los", "que en", "son las"], each=6)
    lexicon = learn(texts("son", "oven", "saddle", "guitar", each=90) + spanish)
    assert vocabulary(lexicon) == {"son", "oven", "saddle", "guitar", "abono"}


def test_languages_whose_codes_differ_have_their_lemmas(monkeypatch):
    monkeypatch.setattr("simplemma.lemmatize", lambda word, lang: lang)
    assert (lemma("bilene", "no"), lemma("knjige", "hr")) == ("nb", "hbs")


def test_only_broken_words_are_joined():
    lexicon = learn(texts("long|term", "import|export", "cali- bration", "oven"))
    assert read(lexicon, "long-\nterm import- and export") == {"long", "term", "import", "export"}
    assert vocabulary(lexicon) == {"long", "term", "import", "export", "calibration", "oven"}


def test_short_notices_are_not_counted():
    ends = ["© {} Halden B.V. All rights reserved.", "Printed {} by Orbis.", "Sent from my phone"]
    given = texts("oven", "saddle", "guitar", "hedge")
    given = [f"{text} {ends[row % 3].format(1900 + row)}" for row, text in enumerate(given)]
    assert vocabulary(learn(given)) == {"oven", "saddle", "guitar", "hedge"}


def test_texts_made_of_stock_sentences_keep_their_words():
    stock = [
        "My parcel never came.",
        "The oven is faulty.",
        "Send me an invoice.",
        "I want a refund.",
    ]
    stock += ["The courier was rude.", "My password has expired."]
    given = [f"{a} {b} {c}" for a in stock for b in stock for c in stock]
    assert {"parcel", "oven", "invoice", "refund"} <= vocabulary(learn(given))


@pytest.mark.parametrize("count", [count_terms, count_words])
def test_kept_words_and_phrases_are_counted(count):
    given = [*texts("oven", "saddle", "guitar"), "Nothing is as rare as a quagga, all in"]
    counted = count(given, None, ["quagga"], 0, ["nothing", "quagga", "all in"])
    last = {counted.lexicon.terms[column] for column in counted.counts[[-1]].indices}
    assert last == {"nothing", "quagga", "all in"}
    with pytest.raises(InputError, match='Cannot keep "!"'):
        count(given, None, (), 0, ["!"])


def test_ignoring_a_word_ignores_its_forms_and_no_other_word():
    assert vocabulary(learn(texts("C++", "C", "oven|ovens", "ATM"), ["c++", "Ovens", "atm"])) == {
        "C"
    }


def test_counts_do_not_depend_on_the_other_texts():
    rng = np.random.default_rng(0)
    hard = "AIDS aids US us not working top up -up irrig- ation C++ Işık ışık 😡 . , © \ud800"
    parts = hard.split()
    given = [" ".join(rng.choice(parts, size)) for size in rng.integers(12, size=200)]
    counted = count_terms(given, None, (), 0, ["top up", "not working", "us not us"])
    alone = [counted.lexicon.count_texts([text]).toarray()[0] for text in given[:60]]
    assert (counted.counts[:60].toarray() == alone).all()


def test_runs_of_tokens_are_found_where_they_are():
    corpus = Corpus.read(["a b a b", "b a"])
    places, rows = corpus.find(np.array([[2, 1], [1, 2]]))
    assert (places.tolist(), rows.tolist()) == ([0, 1, 2, 5], [1, 0, 1, 0])


def test_a_saved_model_ranks_by_what_is_typed(tmp_path):
    given = texts("not working|C++", "working|C#", "CAT|vitamin D", "cat|vitamin C", each=40)
    model = FeatureHierarchy(keep="with").fit(given)
    model.save(tmp_path / "m.ctree")
    loaded = load(tmp_path / "m.ctree")
    assert np.allclose(loaded.transform(given), model.scores_, atol=1e-5)
    for asked in ("not working|C++", "working|C#", "CAT|vitamin D", "cat|vitamin C"):
        for term in asked.split("|"):
            best = np.argsort(-find_axis(loaded, term).scores)[:10]
            theme = ("not", "wor", "CAT", "cat").index(asked[:3])
            assert (best % 4 == theme).all()
    assert "with" in loaded.vocabulary_
    with pytest.raises(InputError, match='"vitamin" would mean the opposite'):
        find_axis(loaded, "no vitamin")
