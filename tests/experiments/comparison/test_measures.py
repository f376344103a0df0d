"""Each measure of the comparison, on a case that is worked out by hand."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from experiments.comparison.checks import matched, shape
from experiments.comparison.measure import Found, f1_table, summarise
from experiments.comparison.peers import high_scorers
from experiments.comparison.word_use import WordUse
from experiments.metrics.f1 import split

TEXTS = ["Top-up failed", "I topped up", "up on top", "two FEES", "a coffee", "nothing"]


def rows(n, *columns):
    return np.column_stack([np.isin(np.arange(n), column) for column in columns])


@pytest.mark.parametrize(
    ("terms", "expected"),
    [(["top up"], [0, 1]), (["fee"], [3]), (["fail", "coffees"], [0, 4]), (["tea", ""], [])],
)
def test_a_word_is_used_in_any_inflection_and_a_phrase_only_in_order(terms, expected):
    assert np.flatnonzero(WordUse(TEXTS).rows(terms)).tolist() == expected


def test_true_counts_and_coverage():
    members = rows(6, [0, 2], [0, 5], [3, 4, 2], [])
    words = [["top up"], ["x"] * 10 + ["fail"], ["fee"], ["fee"]]
    found = Found("", "", members * 1.0, members, ["1", "1.1", "2", "3"], [], words)
    # One of two is enough; an eleventh word, one of three and no members at all are not.
    assert summarise(found, WordUse(TEXTS)) == pytest.approx(
        {"features": 4, "roots": 3, "true counts": 1 / 4, "coverage": 4 / 6}
    )


def test_members_f1_is_that_of_the_feature_with_the_best_threshold():
    labels = pd.DataFrame({"a": np.arange(100) < 20})
    test = split(labels, 0).test[1]
    inside, outside = test[test < 20], test[test >= 20]
    assert len(inside) == 6
    scores = np.column_stack([np.arange(100) % 2, labels["a"]]) * 1.0
    members = rows(100, range(20), [*inside[:3], outside[0]])
    found = Found("", "", scores, members, [], [], [])
    [row] = f1_table(found, {"task": labels}, [0]).to_dict("records")
    assert (row["f1"], row["members' f1"]) == (1, pytest.approx(2 * 3 / (6 + 4)))


def test_members_of_a_peer_start_a_third_of_the_way_from_the_median_to_the_top():
    # The median is 100 and the 99.5th percentile 199, so the threshold is 133.
    assert np.flatnonzero(high_scorers(np.arange(201.0)[:, None])).tolist() == [*range(134, 201)]


def test_nesting_and_length():
    lengths = np.arange(100.0)
    tops = rows(100, range(30), range(14, 34), range(15, 35))
    features = [("1", None), ("1.1", "1"), ("1.2", "1"), ("2", None)]
    model = SimpleNamespace(
        tree_=[SimpleNamespace(id=id, parent=parent) for id, parent in features],
        scores_=np.column_stack([tops, -lengths]),
        members=lambda: rows(100, range(30), [20], [21], range(40)),
    )
    # The children have 16 and 15 of their top 20 in the parent, which itself falls with length.
    correlation = (0.16 - 0.3 * 0.2) / np.sqrt(0.3 * 0.7 * 0.2 * 0.8)
    assert shape(model, lengths) == pytest.approx(
        {"nested": 1 / 2, "largest": 0.4, "parent correlation": correlation, "length": 2 / 4}
    )


def test_a_feature_recurs_only_once_and_with_its_sign():
    a, b, c = np.random.default_rng(0).normal(size=(3, 500))
    assert matched(np.column_stack([a, a + b / 10, b, c]), np.column_stack([-c, b, a])) == 2 / 4
    assert matched(a[:, None], np.empty((500, 0))) == 0
    assert np.isnan(matched(np.empty((500, 0)), a[:, None]))
