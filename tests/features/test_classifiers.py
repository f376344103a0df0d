import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import cohen_kappa_score

from conceptree.errors import ConvergenceError, InputError
from conceptree.features import classifiers
from conceptree.features.classifiers import fit_classifiers


def problem(seed, scale):
    """Off-centre points with uneven axes, and targets from one positive to nearly all."""
    rng = np.random.default_rng(seed)
    points = scale * (rng.normal(size=(400, 12)) * np.geomspace(1, 0.05, 12) + 1)
    signal = points @ rng.normal(size=(12, 18)) / scale + rng.normal(size=(400, 18))
    sizes = np.geomspace(1, 390, 18).astype(int)
    return points, np.argsort(np.argsort(-signal, axis=0), axis=0) < sizes


def assert_converged(points, targets):
    fitted = fit_classifiers(points, sparse.csc_array(targets))
    for y, weights, intercept, kappa in zip(targets.T, *fitted, strict=True):
        known = LogisticRegression(class_weight="balanced", tol=1e-10, max_iter=5000).fit(points, y)
        cosine = weights @ known.coef_[0] / np.linalg.norm(weights) / np.linalg.norm(known.coef_)
        assert cosine > 0.999
        predicted = points @ weights + intercept > 0
        assert np.mean(predicted == known.predict(points)) >= 0.99
        assert kappa == pytest.approx(cohen_kappa_score(y, predicted), abs=1e-6)


@pytest.mark.parametrize(("seed", "scale"), [(0, 0.03), (1, 0.3), (2, 1.0)])
def test_agrees_with_scikit_learn_run_to_convergence(seed, scale):
    assert_converged(*problem(seed, scale))


def test_separable_words_in_a_large_embedding_converge_too():
    rng = np.random.default_rng(0)
    points = 3 * rng.standard_t(4, size=(1500, 40))
    signal = points @ rng.normal(size=(40, 12)) + 8 * rng.normal(size=(1500, 12))
    assert_converged(points, np.argsort(np.argsort(-signal, axis=0), axis=0) < np.arange(3, 15))


def test_blocks_and_workers_do_not_change_the_answer(monkeypatch):
    points, targets = problem(3, 0.3)
    whole = fit_classifiers(points, sparse.csc_array(targets))
    monkeypatch.setattr(classifiers, "BLOCK_CELLS", 1)
    blocks = fit_classifiers(points, sparse.csc_array(targets), n_jobs=2)
    np.testing.assert_allclose(blocks.weights, whole.weights, atol=1e-2)


def test_the_path_through_torch_agrees():
    torch = pytest.importorskip("torch")
    points, targets = problem(4, 0.3)
    device = "cuda" if torch.cuda.is_available() else "cpu:0"
    there = fit_classifiers(points, sparse.csc_array(targets), device=device)
    here = fit_classifiers(points, sparse.csc_array(targets))
    np.testing.assert_allclose(there.weights, here.weights, atol=1e-2)
    with pytest.raises(InputError, match='device "abacus"'):
        fit_classifiers(points, sparse.csc_array(targets), device="abacus")


def test_a_block_that_does_not_converge_is_an_error(monkeypatch):
    points, targets = problem(0, 1.0)
    monkeypatch.setattr(classifiers, "MAX_STEPS", 2)
    with pytest.raises(ConvergenceError):
        fit_classifiers(points, sparse.csc_array(targets))


@pytest.mark.parametrize("value", [0, 1])
def test_a_target_of_one_class_is_refused(value):
    with pytest.raises(ValueError, match="both positives and negatives"):
        fit_classifiers(np.eye(4), sparse.csc_array(np.full((4, 1), value)))
