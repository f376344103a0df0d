import numpy as np
import pytest
from sklearn.cluster import AffinityPropagation
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score, euclidean_distances

from conceptree.errors import ConvergenceError, InputError
from conceptree.features import affinity
from conceptree.features.affinity import affinity_propagation


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("preference", [0.7, 1.3])
def test_agrees_with_scikit_learn(seed, preference):
    points, _ = make_blobs(150, n_features=20, centers=12, cluster_std=4, random_state=seed)
    median = np.median(-euclidean_distances(points, squared=True))
    known = AffinityPropagation(preference=preference * median, random_state=0).fit(points)
    labels = affinity_propagation(points, preference=preference)
    assert adjusted_rand_score(known.labels_, labels) == 1


def test_copies_of_five_directions_are_five_clusters():
    directions = np.random.default_rng(0).normal(size=(5, 10))
    assert affinity_propagation(np.tile(directions, (20, 1))).tolist() == [0, 1, 2, 3, 4] * 20


@pytest.mark.parametrize("n", [0, 1, 7])
def test_equal_points_are_one_cluster(n):
    assert affinity_propagation(np.ones((n, 3))).tolist() == [0] * n


def test_more_damping_is_tried_before_giving_up(monkeypatch):
    tried = []
    monkeypatch.setattr(affinity, "_propagate", lambda _, damping: tried.append(damping))
    with pytest.raises(ConvergenceError, match="did not converge"):
        affinity_propagation(np.eye(3))
    assert tried == pytest.approx([0.5, 0.6, 0.7, 0.8, 0.9, 0.95])


def test_too_many_words_are_refused_with_the_memory_they_would_take():
    with pytest.raises(InputError, match="30,000 words would take 45 GB"):
        affinity_propagation(np.zeros((30_000, 2)))
