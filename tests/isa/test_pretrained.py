import os

import numpy as np
import pytest

from conceptree import load
from conceptree.isa import IsA
from conceptree.isa.estimator import PRETRAINED
from conceptree.isa.network import Network
from conceptree.isa.refined import RefinedScorer, role_logit
from conceptree.isa.vectors import WordTable

SWANS = [("swan", "bird"), ("bird", "swan"), ("swan", "vehicle"), ("swan", "goose")]


def test_it_is_small_and_knows_many_words(pretrained):
    assert PRETRAINED.stat().st_size <= 10_000_000
    assert len(pretrained.vectors_.words) >= 50_000


def test_a_swan_is_a_bird_and_nothing_else(pretrained):
    assert pretrained.predict(SWANS).tolist() == [True, False, False, False]


def test_case_plurals_and_underscores_do_not_count(pretrained):
    spellings = [("ice cream", "dessert"), ("Ice_Creams", "DESSERTS"), (" ice  cream ", "dessert")]
    assert len(set(pretrained.decision_function(spellings).round(9))) == 1


def test_a_word_that_is_listed_only_in_the_plural_is_known():
    vectors = WordTable(["earbuds", "dog"], [[1, 0], [0, 1]])
    embedded = RefinedScorer.read(["Earbuds", "dogs", "cats"], vectors).embedded
    assert embedded.vectors.tolist() == [[1, 0], [0, 1], [0, 0]]
    assert embedded.known.tolist() == [True, True, False]


def test_a_phrases_head_word_counts(pretrained):
    pairs = [
        ("chocolate milk", "milk"),
        ("chocolate milk", "beverage"),
        ("milk chocolate", "candy"),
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
def test_the_shipped_file_reaches_its_targets(pretrained):
    from conceptree.experiments.sato.protocol import evaluate

    scores = evaluate(pretrained.scores)
    assert scores["BLESS"] >= 0.90
    assert scores["HyperLex"] >= 0.63


@pytest.mark.filterwarnings("ignore::conceptree.errors.InputWarning")
def test_adapting_learns_the_users_pairs_and_keeps_the_rest(pretrained, torch, tmp_path):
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


def test_the_default_score_by_hand():
    # An embedding, then a vector and a bias as hyponym, then the same as hypernym.
    left, right = np.array([[3.0, 4, 2, 0.5, 1, -1]]), np.array([[2.0, 0, -1, 0, 3, 0.25]])
    assert role_logit(left[:, 2:], right[:, 2:]) == 2 * 3 + 0.5 + 0.25
    network = Network.random(2, 2, 2, np.random.default_rng(0))
    scorer = RefinedScorer(network, network, angle_weight=2, grade_weight=3, head_bonus=4)
    detection, direction, grade = scorer.compare(left, right, np.array([1]))
    forward, backward, by_angle = 6.75 + 4, -1 + 0 - 1 - 4, 2 * 0.6 * np.log(2.5)
    assert detection == pytest.approx([forward + by_angle])
    assert direction == pytest.approx([(forward - backward) / 2 + by_angle])
    assert grade == pytest.approx([forward + 3 * (0.6 + 3 / 7)])
