import copy
from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import Ridge
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import LeaveOneOut, cross_val_predict

import dishes
from conceptree import FeatureHierarchy, InputError, InputWarning, demo_entities, load
from conceptree.features.queries.axes import word_scores
from conceptree.features.queries.ranking import profile, rank
from conceptree.features.queries.selecting import find_entity

SMALL = dishes.by_hand(
    [[1, -2, 5], [3, 0, 1], [-3, 2, 3], [-1, 0, -9]],
    "abcd",
    {"1": "hot, dry", "2": "wet", "2.1": "hot, steam"},
    Genre=["drama, war", "Drama", "", "war"],
    year=["1999", "2000", "1999", "1999"],
)


@pytest.mark.parametrize("feature", ["1", 1, "hot, dry", " HOT ", "1 hot, dry"])
def test_rank_by_id_name_or_first_word(feature):
    table = rank(SMALL, feature)
    assert table[["rank", "row", "name", "score"]].to_numpy().tolist() == [
        [1, 2, "b", 3],
        [2, 1, "a", 1],
        [3, 4, "d", -1],
        [4, 3, "c", -3],
    ]
    assert table["z"].tolist() == pytest.approx(np.array([3, 1, -1, -3]) / 5**0.5)


def test_a_sub_features_members_come_first():
    # "a" scores highest, but it does not have the parent.
    assert "".join(rank(SMALL, "2.1")["name"]) == "cabd"


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ({"lowest": True, "top": 3}, "cda"),
        ({"where": {"genre": "DRAMA"}}, "ba"),
        ({"where": {"genre": "drama", "year": 1999}}, "a"),
        ({"where": {"genre": ["drama", "war"]}}, "bad"),
        ({"where": {"genre": ""}}, "c"),
    ],
)
def test_rank_options(options, names):
    assert "".join(rank(SMALL, "1", **options)["name"]) == names


@pytest.mark.parametrize(
    ("feature", "options", "message"),
    [
        ("7.1", {}, "No feature has the id 7.1"),
        ("wett", {}, 'Nearest: "wet"'),
        ("1", {"where": {"kind": "x"}}, "Its columns are: Genre, year"),
        ("1", {"where": {"genre": "dramma"}}, '(?i)Nearest: "drama"'),
        ("1", {"where": {"genre": "war", "year": "2000"}}, "all of the conditions"),
        ("1", {"top": -1}, "at least 1"),
    ],
)
def test_rank_refusals(feature, options, message):
    with pytest.raises(InputError, match=message):
        rank(SMALL, feature, **options)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("words", "theme"), [("Honey toffee", "sweet"), ("squid tuna", "marine"), ("kale", "green")]
)
def test_words_find_the_planted_theme(words, theme):
    rows = dishes.model().rank(words)["row"] - 1
    assert dishes.make_up()[theme][rows].mean() > 0.6


def test_a_word_sprinkled_at_random_draws_a_warning():
    rng, model = np.random.default_rng(0), dishes.by_hand(dishes.make_up())
    counts = sparse.csr_array(np.c_[rng.random(400) < 0.2, np.full(400, 30)])
    model.rows_ = replace(model.rows_, counts=counts)
    model.columns = lambda text: [0]
    with pytest.warns(InputWarning, match='"word" fits badly'):
        assert len(rank(model, "word")) == 10


def test_an_unknown_word_in_a_phrase_is_reported():
    with pytest.warns(InputWarning, match='counts only "honey"'):
        assert dishes.model().rank("honey unobtainium").attrs["name"] == "honey"


def test_a_words_direction_and_fit_agree_with_scikit_learn():
    rng = np.random.default_rng(0)
    points = rng.normal(size=(60, 20)) + 3
    uses = points[:, 0] + rng.normal(size=60) > 3.7
    counts = sparse.csr_array(np.c_[uses, 10 - uses])
    ridge = Ridge(alpha=0.1 * 60 * points.var(axis=0).mean())
    scores, fit = word_scores(points, counts, [0])
    assert np.corrcoef(scores, ridge.fit(points, uses).predict(points))[0, 1] == pytest.approx(1)
    held_out = cross_val_predict(ridge, points, uses * 1.0, cv=LeaveOneOut())
    assert fit == pytest.approx(roc_auc_score(uses, held_out))


def test_profile_lists_a_sub_feature_only_inside_its_domain():
    assert profile(SMALL, "a")["id"].tolist() == ["1", "2"]
    table = profile(SMALL, "C")
    assert table[["id", "percentile"]].to_numpy().tolist() == [["2", 100], ["2.1", 75], ["1", 25]]
    assert table["z"].tolist() == pytest.approx([2**0.5, 3 / 29**0.5, -3 / 5**0.5])
    assert profile(SMALL, "c", top=2)["id"].tolist() == ["2", "1"]


NAMES = ["Amélie", "Twin", "twin", "Dune", "Dune", "#2", "007", "Alien (1979)"]


@pytest.mark.parametrize(
    ("asked", "index"), [(" AMELIE", 0), ("twin", 2), ("#5", 4), ("#2", 5), ("007", 6)]
)
def test_names_are_found(asked, index):
    assert find_entity(NAMES, asked) == index


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ("Amelia", 'Nearest: "Amélie"'),
        ("alien", r'Nearest: "Alien \(1979\)"'),
        ("Dune", r'"Dune" \(row 4\), "Dune" \(row 5\).*"#4"'),
        ("#9", "rows are 1 to 8"),
        ("7", "No row is called"),
    ],
)
def test_names_that_need_a_choice(asked, message):
    with pytest.raises(InputError, match=message):
        find_entity(NAMES, asked)


def test_a_rename_is_saved_and_moves_nothing(tmp_path):
    before = dishes.model()
    copy.copy(before).rename("1", " My \x1b\nname ").save(tmp_path / "m")
    after = load(tmp_path / "m")
    assert (after.tree_["1"].name, after.tree_["1"].words) == ("My name", before.tree_["1"].words)
    assert after.rank("my name").equals(before.rank("1"))
    for feature, name, message in [
        ("2", "my NAME", "already called"),
        ("2", "3.1", "read as an id"),
        ("2", " ", "empty"),
        ("My nam", "x", 'Nearest: "My name"'),
    ]:
        with pytest.raises(InputError, match=message):
            after.rename(feature, name)


def test_queries_need_a_fit():
    with pytest.raises(NotFittedError):
        FeatureHierarchy().rank("1")


@pytest.mark.encoder
def test_words_that_no_text_uses_rank_by_their_meaning():
    guests = demo_entities()
    assert not any("insomnia" in text or "automobile" in text for text in guests.texts)
    model = FeatureHierarchy().fit(guests)
    for asked, codes in (("insomnia", "Noise|Bed"), ("somewhere for my automobile", "Parking")):
        rows = model.rank(asked, top=10)["row"] - 1
        assert guests.table["codes"][rows].str.contains(codes).mean() >= 0.8
