import numpy as np
import pytest

import dishes
from experiments import like


def test_shared_results_by_hand():
    assert like.shared(np.array([[1, 2, 3], [2, 3, 4], [3, 5, 6]])) == pytest.approx(
        (2 + 1 + 1) / 3
    )


def test_each_criterion_fails_the_rule_that_ignores_it():
    model = dishes.by_hand(np.random.default_rng(0).normal(size=(2000, 20)))
    table = like.measure(model, like.sample(2000, 100, 0), ["1"], like.RULES).set_index("rule")
    assert table.loc["nearest only", "higher"] == pytest.approx(0.5, abs=0.1)
    assert table.loc["nearest only", "nearness"] == pytest.approx(5.5 / 2000)
    assert table.loc["feature only", "shared"] > 9.5
    assert table.loc["feature only", "nearness"] == pytest.approx(0.5, abs=0.1)


def test_what_is_measured_is_what_users_get():
    model, anchors = dishes.model(), np.array([20, 30, 40])
    [row] = like.measure(model, anchors, ["2"], {"like": like.RULES["like"]}).itertuples()
    tables = [model.like(f"#{anchor + 1}", more="2") for anchor in anchors]
    assert row.gain == pytest.approx(np.median([t.filter(like="change in") for t in tables]))
    assert row.shared == like.shared(np.array([table["row"] for table in tables]))


def test_more_of_a_word_brings_more_of_its_class():
    task = dishes.make_up() > 0.25
    [row] = like.against_labels(dishes.model(), task, {"sweet": "honey toffee"}, np.arange(30))
    assert row["nearest only"] < row["all"] == task["sweet"].mean() < row["like"]
