import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from conceptree.metrics.calibration import fit_sigmoid
from experiments.metrics.calibration import expected_calibration_error


def test_the_error_by_hand():
    said, true = np.array([0.25, 0.25, 0.9, 1.0]), np.array([0, 1, 1, 1])
    assert expected_calibration_error(said, true) == pytest.approx((0.25 + 0.05) / 2)
    weighted = expected_calibration_error(said, true, np.array([3, 1, 2, 2]))
    assert weighted == pytest.approx(0.05 / 2)


def test_with_many_cases_the_sigmoid_is_logistic_regression():
    rng = np.random.default_rng(0)
    scores, weights = rng.normal(5, 3, 2000), rng.random(2000)
    labels = rng.random(2000) < expit(0.7 * scores - 2)
    reference = LogisticRegression(C=1e9).fit(scores[:, None], labels, weights)
    expected = (reference.coef_[0, 0], reference.intercept_[0])
    assert fit_sigmoid(scores, labels, weights, 10**9) == pytest.approx(expected, abs=0.01)


def test_a_few_cases_cannot_give_certainty_or_reverse_the_order():
    scores, labels = np.array([0.0, 1]), np.array([False, True])
    slope, intercept = fit_sigmoid(scores, labels, np.ones(2), 2)
    assert expit(slope * scores + intercept) == pytest.approx([0.25, 0.75], abs=0.001)
    assert fit_sigmoid(scores, ~labels, np.ones(2), 2)[0] > 0
