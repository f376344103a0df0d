import numpy as np
import pytest

from experiments.metrics.ranking import best_threshold, reciprocal_rank, threshold_accuracy


def test_the_threshold_lies_halfway_between_the_classes():
    assert best_threshold(np.array([4.0, 1, 2, 6]), np.array([1, -1, -1, 1])) == 3


def test_with_one_class_the_threshold_lies_beyond_every_score():
    assert best_threshold(np.array([1.0, 2]), np.array([-1, -1])) == np.inf
    assert best_threshold(np.array([1.0, 2]), np.array([1, 1])) == -np.inf


@pytest.mark.parametrize("seed", range(5))
def test_no_other_threshold_is_better_even_with_ties(seed):
    rng = np.random.default_rng(seed)
    scores, labels = rng.integers(6, size=30).astype(float), rng.random(30) < 0.5
    best = max(np.mean((scores > cut) == labels) for cut in np.arange(-1, 7))
    assert np.mean((scores > best_threshold(scores, np.where(labels, 1, -1))) == labels) == best


def test_a_wrong_direction_costs_an_accepted_pair():
    positive = np.arange(2000) < 1000
    assert threshold_accuracy(positive * 1.0, positive, draws=20) == 1
    directed = np.arange(2000) % 2 == 0
    accuracy = threshold_accuracy(positive * 1.0, positive, directed, draws=20)
    assert accuracy == pytest.approx(0.75, abs=0.002)


def test_the_threshold_is_tested_on_other_items_than_chose_it():
    # Whichever of two items chooses the threshold, it is wrong for the other.
    assert threshold_accuracy(np.array([0.0, 1]), np.array([False, True]), draws=10) == 0


def test_reciprocal_rank_counts_the_first_correct_item():
    assert reciprocal_rank("abcd", {"d", "c"}) == 1 / 3
    assert reciprocal_rank("abcd", {"e"}) == 0
