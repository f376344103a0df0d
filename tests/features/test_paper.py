import numpy as np
import pytest
from scipy import sparse

import planted
from conceptree import FeatureHierarchy
from conceptree.features import paper
from conceptree.features.paper import Space, orthogonalise
from conceptree.features.tree import Node


def fit(**options):
    # The 24 specialities span 23 dimensions.
    return FeatureHierarchy("paper", n_components=23, **options).fit(planted.corpus()[0])


@pytest.fixture(scope="module")
def model():
    return fit()


def test_a_planted_hierarchy_is_found_again(model):
    _, field, _ = planted.corpus()
    assert len(model.tree_.roots) == 8
    for root in model.tree_.roots:
        (name,) = {name for name, _ in planted.origins(root.words)}
        assert (model.domain(root.id) == (field == planted.FIELDS.index(name))).all()
        below = [planted.origins(child.words) for child in model.tree_.children(root.id)]
        specialities = [sorted(s for _, s in found if s != "w") for found in below]
        assert sorted(filter(None, specialities)) == [["x"], ["y"], ["z"]]


def test_equation_1_by_hand():
    assert orthogonalise(np.array([3.0, 1.0]), np.array([2.0, 2.0])).tolist() == [1, -1]


def test_orthogonal_sub_features(model):
    turned = fit(orthogonal=True)
    assert planted.shape(turned) == planted.shape(model)
    for child in (feature for feature in turned.tree_ if feature.parent):
        assert child.direction @ turned.tree_[child.parent].direction == pytest.approx(0, abs=1e-9)
        assert child.size == model.tree_[child.id].size


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_depth(depth):
    model = fit(depth=depth, preference=0.5)
    assert max(feature.level for feature in model.tree_) == depth
    for child in (feature for feature in model.tree_ if feature.parent):
        assert set(child.words) <= set(model.tree_[child.parent].words)
        assert child.size == model.domain(child.id).sum()


@pytest.mark.parametrize("inside", [5, 20])
def test_a_tiny_domain_or_one_whose_words_do_not_vary_is_a_leaf(inside):
    embedding = np.linspace(1, -1, 40)[:, None]
    counts = np.column_stack([np.arange(40) < 20, np.arange(40) >= 30])
    if inside == 5:
        counts[2:, 0] = False
    node = Node(np.arange(2), np.ones(1), embedding[inside, 0], 1.0)
    Space(embedding, sparse.csc_array(counts)).split(node, depth=2, preference=1)
    assert node.children == []


def test_only_the_best_words_are_clustered(model, monkeypatch):
    space = Space(model.embedding_, sparse.csc_array(model.counts_))
    everything = space.primary_words().columns
    monkeypatch.setattr(paper, "MAX_WORDS", 50)
    assert space.primary_words().columns.tolist() == everything[:50].tolist()
