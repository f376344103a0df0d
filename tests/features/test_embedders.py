import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import pdist, squareform
from sklearn.manifold import ClassicalMDS

from conceptree.features.embedders import LSA, MDS
from conceptree.features.embedders.ppmi import unit_ppmi, word_shares


@pytest.fixture
def counts():
    rng = np.random.default_rng(0)
    rates = rng.dirichlet([0.3] * 4, 120) @ rng.dirichlet([0.2] * 80, 4)
    return sparse.csr_array(rng.poisson(150 * rates).astype(np.float32))


def ppmi(counts):
    return unit_ppmi(counts, word_shares(counts)).toarray()


def test_ppmi_by_hand():
    # Shares of 1/8, 3/8 and 1/2. The first row has twice its share of the first two words.
    assert ppmi(sparse.csr_array([[1, 3, 0], [0, 0, 4]])) == pytest.approx(
        np.array([[0.5**0.5, 0.5**0.5, 0], [0, 0, 1]])
    )


@pytest.mark.parametrize("dimensions", [3, 20])
def test_mds_agrees_with_scikit_learn(counts, dimensions):
    angles = squareform(2 / np.pi * np.arccos(1 - pdist(ppmi(counts), "cosine")))
    known = ClassicalMDS(dimensions, metric="precomputed").fit_transform(angles)
    mds = MDS(dimensions)
    assert pdist(mds.fit_transform(counts)) == pytest.approx(pdist(known), abs=1e-6)
    assert pdist(mds.transform(counts)) == pytest.approx(pdist(known), abs=1e-5)


def test_landmarks_give_nearly_the_exact_space(counts):
    exact, drawn = MDS(3).fit_transform(counts), MDS(3, max_landmarks=60).fit_transform(counts)
    assert np.corrcoef(pdist(exact), pdist(drawn))[0, 1] > 0.98


def test_lsa_agrees_with_a_full_svd(counts):
    left, values, _ = np.linalg.svd(ppmi(counts))
    known = left[:, :4] * values[:4]
    assert pdist(LSA(4).fit_transform(counts)) == pytest.approx(pdist(known), abs=1e-2)
