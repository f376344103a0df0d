import os

import pytest

from conceptree import load
from conceptree.isa import IsA
from conceptree.isa.estimator import PRETRAINED
from conceptree.isa.scoring.paper import read_phrases
from conceptree.isa.vectors import WordTable

SWANS = [("swan", "bird"), ("bird", "swan"), ("swan", "vehicle"), ("swan", "goose")]


def test_it_is_small_and_knows_many_words(pretrained):
    assert sum(file.stat().st_size for file in PRETRAINED.parent.iterdir()) <= 14_000_000
    assert len(pretrained.vectors_.words) >= 50_000


def test_a_swan_is_a_bird_and_nothing_else(pretrained):
    assert pretrained.predict(SWANS).tolist() == [True, False, False, False]


def answers(model, text, **options):
    pairs = [tuple(pair.strip().split("/")) for pair in text.split(",")]
    return model.score_pairs(pairs, **options)


@pytest.mark.parametrize(
    ("pairs", "basis", "true"),
    [
        ("oak/tree, tiger/animal, mouse/device, crane/bird, whisper/talk", "listed", True),
        ("lion/reptile, violin/wind instrument, swan/footwear, whale/fish", "listed", False),
        ("dog/person, tiger/person, cat/vehicle", "listed", False),
        ("hoodie/clothing, mojito/cocktail, leather boots/footwear", "inferred", True),
        ("hoodie/footwear, mojito/beer, electric scooter/animal", "inferred", False),
    ],
)
def test_listed_and_new_terms_are_told_from_their_near_misses(pretrained, pairs, basis, true):
    table = answers(pretrained, pairs)
    assert (table["probability"] > 0.5).tolist() == [true] * len(table)
    assert set(table["basis"]) == {basis}


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("cat/pet, goldfish/pet, shark/predator", "lion/pet, elephant/pet, cow/predator"),
        ("axe/weapon, bicycle/vehicle", "bicycle/motor vehicle, nurse/doctor"),
        ("France/country, violin/instrument", "Paris/country, London/country"),
        ("toy car/toy, toy shop/shop, faux fur coat/coat", "toy car/vehicle, plastic tulip/plant"),
    ],
    ids=["a role", "a near branch", "a rarer synonym", "an imitation"],
)
def test_everyday_answers(pretrained, true, false):
    assert answers(pretrained, true)["probability"].min() > 0.5
    assert answers(pretrained, false)["probability"].max() < 0.5


def test_a_reason_is_the_path_or_where_the_term_belongs(pretrained):
    assert answers(pretrained, "Swans/bird, bird/swan, violin/wind instrument")["why"].tolist() == [
        "Swans > aquatic bird > bird",
        "the reverse: swan > aquatic bird > bird",
        "violin > bowed stringed instrument > stringed instrument",
    ]


def test_a_reason_says_when_it_rests_on_another_sense_or_on_a_guess(pretrained):
    whys = answers(pretrained, "hammer/power tool, air fryer/kitchen appliance")["why"].tolist()
    assert whys[0].endswith("(in one sense of hammer)")
    assert whys[1] == "perhaps air fryer > kitchen appliance"


def test_a_term_is_a_kind_of_itself_and_of_its_synonyms(pretrained):
    table = answers(pretrained, "sofa/couch, couch/sofa, sofa/sofas, qzxv/qzxv")
    assert table["probability"].min() > 0.95
    assert table["why"].tolist() == ["sofa = couch", "couch = sofa", *["the same term"] * 2]


def test_a_users_taxonomy_overrules_wordnet_with_no_training(pretrained):
    shop = {"Fruits": ["apple", "pear", "tomato"], "Tools": ["hammer", "drill", "wrench"]}
    links = [(child, parent) for parent in shop for child in shop[parent]]
    links += [("Fruits", "Stock"), ("Tools", "Stock")]
    asked = "tomato/stock, hammer/fruit, peach/stock, peach/tools, democracy/stock, pear/food"
    table = answers(pretrained, asked, taxonomy=links)
    assert (table["probability"] > 0.5).tolist() == [True, False, True, False, False, True]
    assert table["basis"].tolist() == ["listed"] * 2 + ["inferred"] * 4
    assert table["why"].tolist()[:4] == [
        "tomato > Fruits > stock",
        "hammer > Tools",
        "peach > Fruits > stock",
        "peach > Fruits",
    ]


def test_wordnet_offers_parents_for_listed_and_new_terms(pretrained):
    table = pretrained.parents(["dinghy", "pitbull"], top=3)
    assert table["parent"][0] == "small boat"
    assert table["note"][0] == "already there as dinghy, under small boat"
    assert pretrained.predict([(parent, "dog") for parent in table["parent"][3:]]).any()


def test_case_plurals_and_underscores_do_not_count(pretrained):
    spellings = [("ice cream", "dessert"), ("Ice_Creams", "DESSERTS"), (" ice  cream ", "dessert")]
    assert len(set(pretrained.decision_function(spellings).round(9))) == 1


def test_a_word_that_is_listed_only_in_the_plural_is_known():
    vectors = WordTable(["earbuds", "dog"], [[1, 0], [0, 1]])
    embedded = read_phrases(["Earbuds", "dogs", "cats"], vectors).embedded
    assert embedded.vectors.tolist() == [[1, 0], [0, 1], [0, 0]]
    assert embedded.known.tolist() == [True, True, False]


def test_a_phrases_head_word_counts(pretrained):
    pairs = [
        ("chocolate milk", "milk"),
        ("chocolate milk", "beverage"),
        ("milk chocolate", "food"),
    ]
    assert pretrained.predict(pairs).all()
    assert not pretrained.predict([("milk", "chocolate milk"), ("bird cage", "bird")]).any()


@pytest.mark.vectors
def test_the_full_vectors_know_more_and_agree(pretrained):
    full = IsA.pretrained(vectors=os.environ["CONCEPTREE_VECTORS"])
    assert full.predict_proba(SWANS) == pytest.approx(pretrained.predict_proba(SWANS), abs=0.15)
    assert full.vectors_.embed(["judgmentally"]).known[0]
    assert not pretrained.vectors_.embed(["judgmentally"]).known[0]


@pytest.mark.data
def test_the_shipped_file_has_the_figures_that_the_book_prints(pretrained):
    from experiments.results import Results, project_root
    from experiments.sato import near_misses, protocol

    (printed,) = Results(project_root() / "data/results").read("isa/packaged")["scores"].iloc
    scores = protocol.evaluate(pretrained.scores) | near_misses.evaluate(pretrained)
    assert scores == pytest.approx(printed.to_dict(), abs=0.005)


@pytest.mark.filterwarnings("ignore::conceptree.errors.InputWarning")
def test_adapting_learns_the_users_pairs_and_keeps_the_rest(pretrained, tmp_path):
    shop = {
        "bargain": ["sock", "pencil", "mug", "candle", "soap", "towel", "spoon", "napkin"],
        "luxury": ["yacht", "caviar", "diamond", "mansion", "champagne", "limousine", "truffle"],
    }
    pairs = [(thing, shelf) for shelf, things in shop.items() for thing in things]
    assert pretrained.predict(pairs).mean() < 0.5
    IsA.pretrained().fit(pairs).save(tmp_path / "shop")
    adapted = load(tmp_path / "shop")
    assert adapted.predict(pairs).all()
    assert adapted.predict(SWANS).tolist() == [True, False, False, False]
