from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import planted
from conceptree import FeatureHierarchy
from conceptree.datasets.catalogue import Catalogue, label_table
from experiments.alshaikh.domains import embed
from experiments.alshaikh.methods import learned_candidates, random_candidates
from experiments.alshaikh.protocol import choose, score_grid
from experiments.metrics.f1 import split


@pytest.fixture(scope="module")
def catalogue():
    texts, field, _ = planted.corpus(240)
    labels = {"field": label_table([planted.FIELDS[f]] for f in field)}
    return Catalogue("Planted", "made up", list(map(str, range(240))), texts, labels=labels)


def test_test_rows_play_no_part_in_tuning(catalogue):
    _, placed, _ = embed(catalogue)
    labels = catalogue.labels["field"]
    splits = {0: {"field": split(labels, 0)}}
    flipped = labels.copy()
    flipped.loc[splits[0]["field"].test[1]] ^= True
    grid = list(random_candidates(placed.shape[1], 0))[:3]
    true, false = (
        choose(score_grid(placed, grid, {"field": y}, splits)) for y in (labels, flipped)
    )
    assert true.drop(columns="test").equals(false.drop(columns="test"))
    assert (true["test"] > false["test"]).all()


def test_the_setting_is_chosen_by_tuning_and_ahc_follows_sub():
    rows = [("Sub", 0.7, 0.9, 0.1), ("Sub", 1, 0.5, 0.9), ("AHC", 0.7, 0.1, 0.2), ("AHC", 1, 1, 1)]
    grid = pd.DataFrame(rows, columns=["method", "setting", "tuning", "test"])
    assert choose(grid.assign(task="t", depth=1, seed=0))["test"].tolist() == [0.1, 0.2]


def test_labels_play_no_part_in_the_features(catalogue):
    assert np.array_equal(embed(catalogue)[1], embed(replace(catalogue, labels={}))[1])


@pytest.mark.parametrize(("method", "orthogonal"), [("Sub", False), ("Ortho", True)])
def test_what_is_evaluated_is_what_the_estimator_finds(catalogue, method, orthogonal):
    space, _, _ = embed(catalogue)
    grid = {(m, s): d for m, s, d in learned_candidates(space, space.primary_words())}
    model = FeatureHierarchy("paper", orthogonal=orthogonal).fit(catalogue.texts)
    by_level = sorted(model.tree_, key=lambda feature: feature.level)
    np.testing.assert_allclose(grid[method, 1.0], [f.direction for f in by_level], atol=1e-6)
