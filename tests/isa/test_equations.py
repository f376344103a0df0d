from math import log

import numpy as np
import pytest

from conceptree.isa.scoring import equations
from conceptree.isa.scoring.network import Network

SWAN, BIRD = np.array([[3.0, 4.0]]), np.array([[2.0, 0.0]])  # cosine .6, norms 5 and 2


def test_equations_4_7_and_8_by_hand():
    assert equations.hierarchical_difference(SWAN, BIRD) == pytest.approx([3 / 7])
    assert equations.hyper_score(SWAN, BIRD) == pytest.approx([0.6 * log(2.5)])
    assert equations.grade_score(SWAN, BIRD) == pytest.approx([0.6 + 3 / 7])


def test_reversing_a_pair_negates_detection_and_direction():
    left, right = np.random.default_rng(0).normal(size=(2, 50, 5))
    for score in (equations.hyper_score, equations.hierarchical_difference):
        assert score(left, right) == pytest.approx(-score(right, left))


def test_a_zero_vector_scores_zero():
    assert equations.hyper_score(0 * SWAN, BIRD) == 0


def test_the_network_is_a_relu_layer_and_then_a_linear_one():
    network = Network(np.eye(2), np.array([-4.0, 1.0]), np.array([[7.0], [-2.0]]), np.array([1.0]))
    assert network(SWAN).tolist() == [[7 * 0 - 2 * 5 + 1]]
