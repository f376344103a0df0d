import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score

from experiments.metrics.f1 import common_classes, mean_f1, single_feature_f1, split


def labels(seed=0):
    members = np.random.default_rng(seed).random((200, 3)) < [0.1, 0.3, 0.5]
    return pd.DataFrame(members, index=np.arange(200) * 2)


@pytest.mark.parametrize(("tuning_set", "sizes"), [(False, (140, 60)), (True, (120, 40))])
def test_splits_are_stratified_and_tuning_holds_no_test_row(tuning_set, sizes):
    table = labels()
    tuning, (train, test) = split(table, 0, tuning_set=tuning_set)
    assert (len(train), len(test)) == sizes
    assert not set(test) & set(train)
    for fitted, scored in tuning:
        assert not set(fitted) & set(scored)
        assert not set(test) & {*fitted, *scored}
    assert table.loc[test, 0].sum() == pytest.approx(table[0].mean() * len(test), abs=1)
    assert set(split(table, 1, tuning_set=tuning_set).test[1]) != set(test)


def test_mean_f1_agrees_with_scikit_learn():
    a, b = labels(0).to_numpy(), labels(1).to_numpy()
    assert mean_f1(a, b) == pytest.approx(f1_score(a, b, average="macro"))


def test_classes_need_seven_members():
    table = pd.DataFrame({size: np.arange(20) < size for size in (6, 7, 13, 14)})
    assert list(common_classes(table)) == [7, 13]


@pytest.mark.parametrize("seed", range(5))
def test_single_feature_f1_is_the_best_of_every_rule(seed):
    rng = np.random.default_rng(seed)
    scores = rng.integers(8, size=(60, 4))
    y = scores[:, 2] * (-1) ** seed + rng.normal(0, 2, 60) > 4 * (-1) ** seed
    rules = [s * column > cut for column in scores.T for s in (1, -1) for cut in range(-8, 8)]
    best, rows = max(f1_score(y, rule) for rule in rules), np.arange(60)
    assert single_feature_f1(scores * 1.0, pd.DataFrame(y), (rows, rows)) == pytest.approx(best)


def test_single_feature_f1_chooses_on_the_training_rows_alone():
    y = np.array([1, 1, 0, 0] * 2, dtype=bool)
    scores = np.array([[1, 1, 0, 0, 0, 0, 1, 1], [1, 0, 1, 0, 1, 1, 0, 0]], dtype=float).T
    assert single_feature_f1(scores, pd.DataFrame(y), (np.arange(4), np.arange(4, 8))) == 0
