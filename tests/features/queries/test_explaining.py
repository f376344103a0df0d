import numpy as np
import pandas as pd
import pytest
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.linear_model import LinearRegression

import dishes
from conceptree import InputError, InputWarning
from conceptree.features.queries import labels
from conceptree.features.queries.explaining import explain
from conceptree.features.queries.small_models import forward_selection

POINTS = np.random.default_rng(0).normal(size=(1000, 40))
MODEL = dishes.by_hand(POINTS)


def test_a_planted_rule_is_found_again():
    members = (POINTS[:, 2] > 0.5) & (POINTS[:, 6] < 0)
    target = explain(MODEL, np.where(members, "in", "out")).targets[1]
    tree = target.tree
    assert (target.label, target.size) == ("in", members.sum())
    assert (tree.feature, tree.above.feature) == ("3 axis3", "7 axis7")
    assert (tree.threshold, tree.above.threshold) == pytest.approx((0.5, 0), abs=0.1)
    leaves = tree.below, tree.above.above, tree.above.below
    assert [leaf.verdict for leaf in leaves] == [False, False, True]
    assert {k: np.sign(w) for k, w in target.weights.items()} == {"3 axis3": 1, "7 axis7": -1}
    assert target.tree_score > 0.97 > target.list_score > target.baseline + 0.3
    assert target.baseline == pytest.approx(2 * members.mean() / (1 + members.mean()), abs=0.005)


def test_numbers_are_explained_in_their_own_units():
    noise = np.random.default_rng(1).normal(size=1000)
    prices = pd.Series(100 + 8 * POINTS[:, 0] - 4 * POINTS[:, 1] + 20**0.5 * noise, name="price")
    prices[:7] = np.nan
    found = explain(MODEL, prices)
    [target] = found.targets
    assert (found.column, found.measure, found.rows, found.gaps) == ("price", "R-squared", 993, 7)
    assert target.weights == pytest.approx({"1 axis1": 8, "2 axis2": -4}, abs=0.5)
    assert target.list_score == pytest.approx(80 / 100, abs=0.05)
    assert -0.03 < target.baseline <= 0 < target.tree_score < target.list_score


def test_scores_are_held_out_so_noise_gains_nothing():
    rng = np.random.default_rng(2)
    model = dishes.by_hand(rng.normal(size=(200, 300)))
    [target] = explain(model, rng.normal(size=200), depth=4).targets
    assert max(target.tree_score, target.list_score) < 0.05
    assert len(target.weights) == 1
    table = explain(model, rng.choice(list("abcd"), 200), depth=4).to_frame()
    assert table[["tree_score", "list_score"]].mean().max() < table["baseline"].mean() + 0.05


def test_forward_selection_agrees_with_scikit_learn():
    rng = np.random.default_rng(3)
    z = rng.normal(size=(500, 10)) @ (np.eye(10) + 0.5 * rng.normal(size=(10, 10)))
    y, everyone = z @ rng.normal(size=10), np.arange(500)
    reference = SequentialFeatureSelector(
        LinearRegression(), n_features_to_select=4, cv=[(everyone, everyone)]
    )
    assert sorted(forward_selection(z, y, 4)) == reference.fit(z, y).get_support(True).tolist()


def test_lists_are_split_and_gaps_are_counted():
    cells = dishes.table()["tags"]
    found = dishes.model().explain("Tags", top=4)
    sizes = (dishes.make_up() > 0.25).sum()
    assert (found.kind, found.gaps, len(found.omitted)) == ("lists", (cells == "").sum(), 2)
    assert [target.size for target in found.targets] == sorted(sizes, reverse=True)[:4]
    assert all(a.size == sizes[a.label] and a.list_score > a.baseline + 0.2 for a in found.targets)
    as_lists = [cell.split(", ") if cell else None for cell in cells]
    assert dishes.model().explain(as_lists, top=4).targets == found.targets


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        (["1", "2.5", "", "n/a", "-3"], "numbers"),
        (["0", "1", "1"], "classes"),
        (["a, b, c", "a", "c"], "lists"),
        (["a|b", "b"], "lists"),
        (["['a', 'b']", "['b']"], "lists"),
        (["Oil, Gas", "Oil, Gas", "Retail"], "classes"),
        (["Yes", "No", "No, I would not", "Yes, I would, with changes"], "classes"),
        (["Action", "Crime", "Action, Western", "Crime, Western"], "lists"),
        (["U", "PG", "12", "15", "18"], "classes"),
    ],
)
def test_the_kind_of_a_column(cells, kind):
    assert labels.kind_of(cells) == kind


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234.5", "1,000", ".5", "1e3"], [1234.5, 1000, 0.5, 1000]),
        (["1.234,5", "1,250", "1\xa0234,5"], [1234.5, 1.25, 1234.5]),
        (["$3", "12 %", "(4)", "−5", "6-", "１２"], [3, 12, -4, -5, -6, 12]),
        (["1.200 €", "950 €", "12.345 €"], [1200, 950, 12345]),
        (["0,853", "1,204"], [0.853, 1.204]),
        (["0.853", "1.200", "1"], [0.853, 1.2, 1]),
        (["", "N/A", "NaN", "2"], [np.nan, np.nan, np.nan, 2]),
    ],
)
def test_numbers_as_spreadsheets_write_them(cells, numbers):
    np.testing.assert_array_equal(labels.to_numbers(cells), numbers)


def test_cells_that_are_no_numbers_are_named():
    with pytest.warns(InputWarning, match='rows 2, 3, 4 and 1 more, as in "about 5"'):
        numbers = labels.to_numbers(["7", "about 5", "#DIV/0!", "1e999", "2024-01-02"])
    np.testing.assert_array_equal(numbers, [7, *[np.nan] * 4])


def test_a_doubtful_comma_is_reported():
    with pytest.warns(InputWarning, match='"1,250" in row 2 is read as 1250'):
        labels.to_numbers(["7", "1,250"])
    with pytest.warns(InputWarning, match='"1.254" in row 2 is read as 1.254'):
        labels.to_numbers(["7", "1.254"])


def test_only_tags_are_separated_by_spaces():
    cells = ["vip refund", "vip", ""]
    assert labels.with_tags_listed("Tags", cells) == ["vip; refund", "vip", ""]
    assert labels.with_tags_listed("Rating", ["very good", "good"]) == ["very good", "good"]
    assert labels.with_tags_listed("Tags", ["soil science", "rain"]) == ["soil science", "rain"]


def test_spellings_of_a_class_are_one_class():
    classes = labels.to_classes(["Drama", "drama", "NA", "", "Drama"], several=False)
    assert {k: rows.tolist() for k, rows in classes.items()} == {"Drama": [0, 1, 4], "NA": [2]}


@pytest.mark.parametrize(
    ("label", "options", "message"),
    [
        (["a", "b"], {}, "2 labels for 1,000 rows"),
        ([f"id{i}" for i in range(1000)], {}, "None of the 1,000 classes"),
        (["same"] * 1000, {}, "10 outside it"),
        ([""] * 1000, {}, "None of the 0 classes"),
        ([""] * 1000, {"kind": "numbers"}, "at least 20 numbers"),
        (["a"] * 1000, {"kind": "dates"}, "kind must be"),
    ],
)
def test_refusals(label, options, message):
    with pytest.raises(InputError, match=message):
        explain(MODEL, label, **options)
