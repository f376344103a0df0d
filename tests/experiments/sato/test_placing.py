import numpy as np
import pytest

from conceptree.experiments.sato import near_misses, placing, upkeep
from conceptree.isa import IsA
from conceptree.isa.scorer import Scorer
from conceptree.isa.taxonomy import Taxonomy

KINDS = {
    "bird": ["swan", "goose", "heron", "sparrow", "eagle"],
    "tool": ["hammer", "screwdriver", "wrench", "chisel", "pliers"],
}
TREE = Taxonomy((child, parent) for parent, children in KINDS.items() for child in children)


@pytest.fixture(scope="module")
def model():
    return IsA.pretrained()


def test_the_matrix_is_the_scorers_detection_for_every_pair(model):
    refined = model.model_.scorer
    for scorer in (refined, Scorer(refined.angles)):
        encoded = scorer.encode(model.vectors_.embed(TREE.terms).vectors)
        left, right = np.indices((len(encoded),) * 2).reshape(2, -1)
        expected = scorer.compare(encoded[left], encoded[right], 0 * left).detection
        found = placing.detection_matrix(scorer, encoded, encoded)
        assert found.ravel() == pytest.approx(expected, abs=1e-3)


def test_plain_leaves_are_put_back(model):
    assert placing.held_out(model, TREE, ["swan", "wrench"])["parents"] == 1
    assert upkeep.leave_one_out(model, TREE, None, [0]) == [1]


def test_a_leaf_that_takes_its_parent_with_it_counts_as_a_miss(model):
    tree = Taxonomy([*TREE, ("violin", "instrument")])
    assert upkeep.leave_one_out(model, tree, None, [0]) == pytest.approx([10 / 11])


def test_near_misses_are_borrowed_only_from_similar_words():
    true = [("swan", "bird"), ("swan", "animal"), ("dog", "mammal"), ("dog", "animal")]
    borrowed = near_misses.borrowed([*true, ("car", "vehicle")], shared=1)
    assert borrowed == [("dog", "bird"), ("swan", "mammal")]
