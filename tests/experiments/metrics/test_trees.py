import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, f1_score
from sklearn.tree import DecisionTreeClassifier

from experiments.metrics.trees import BinnedScores


def problem(seed, n):
    rng = np.random.default_rng(seed)
    scores = rng.normal(size=(n, 40)).astype(np.float32)
    signal = scores[:, 0] + np.abs(scores[:, 35]) + rng.normal(size=n)
    return scores, signal > np.quantile(signal, 0.8)


def both(scores, y, rows, depth):
    known = DecisionTreeClassifier(max_depth=depth, class_weight="balanced", random_state=0)
    return BinnedScores(scores).on(rows).fit(y[rows], depth), known.fit(scores[rows], y[rows])


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("depth", [1, 3])
def test_with_no_more_values_than_bins_it_is_scikit_learns_tree(seed, depth):
    scores, y = problem(seed, 2000)
    scores, rows = np.round(scores, 1), np.arange(0, 2000, 2)
    ours, known = both(scores, y, rows, depth)
    assert ours.column == known.tree_.feature[0]
    assert ours.threshold == pytest.approx(known.tree_.threshold[0])
    # Two features may tie for a split, so the counts are compared and not the rows.
    verdicts = ours.predict(scores, rows), known.predict(scores[rows])
    assert np.array_equal(*(confusion_matrix(y[rows], verdict) for verdict in verdicts))


@pytest.mark.parametrize("depth", [1, 3])
def test_binning_leaves_f1_as_it_was(depth):
    gaps = []
    for seed in range(10):
        scores, y = problem(seed, 3000)
        trees = both(scores, y, np.arange(2000), depth)
        ours, known = (f1_score(y[2000:], tree.predict(scores[2000:])) for tree in trees)
        gaps.append(ours - known)
    assert np.abs(gaps).mean() < 0.005


def test_the_top_of_a_deep_tree_is_the_shallow_tree():
    scores, y = problem(0, 300)
    learner = BinnedScores(scores).on(np.arange(300))
    assert (learner.fit(y, 3).predict(scores, depth=1) == learner.fit(y, 1).predict(scores)).all()


def test_constant_features_give_a_leaf():
    tree = BinnedScores(np.ones((10, 3))).on(np.arange(10)).fit(np.arange(10) < 3, 2)
    assert (tree.column, tree.size, tree.value) == (None, 10, 0.3)
