import numpy as np
from scipy import sparse
from scipy.special import expit

from conceptree.features.logistic import Objective


def test_gradients_follow_the_textbook_formula():
    rng = np.random.default_rng(0)
    design, x, penalty = (
        a.astype(np.float32)
        for a in (rng.normal(1, 1, (6000, 5)), rng.normal(size=(2, 5)), rng.random(5))
    )
    y = rng.random((3, 6000)) < [[0.01], [0.05], [0.2]]
    objective = Objective(design, penalty, sparse.csr_array(y.astype(np.float32)), "cpu")
    which = np.array([2, 0])
    found = objective.gradient(x, which)
    y = y[which]
    share = y.mean(axis=1, keepdims=True)
    weights = np.where(y, 0.5 / share, 0.5 / (1 - share))
    known = (weights * (expit(x @ design.T) - y)) @ design + penalty * x
    assert np.linalg.norm(found - known) < 1e-4 * np.linalg.norm(known)
