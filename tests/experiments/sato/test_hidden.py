import numpy as np
import pytest

from conceptree.isa import IsA
from conceptree.taxonomies.graph import Taxonomy
from experiments.sato import hidden, near_misses

KINDS = {
    "bird": ["swan", "goose", "heron", "sparrow", "eagle"],
    "tool": ["hammer", "screwdriver", "wrench", "chisel", "pliers"],
}
TREE = Taxonomy.of((child, parent) for parent, children in KINDS.items() for child in children)


@pytest.fixture(scope="module")
def model():
    return IsA.pretrained()


def test_plain_leaves_are_put_back(model):
    assert model.evaluate(TREE)["first_right"][0] == 1


def test_a_cousin_is_the_sibling_of_the_nearest_size():
    others = [("bird", "thing"), ("tool", "thing"), ("fish", "thing"), ("cod", "fish")]
    tree, rng = Taxonomy.of([*TREE, *others]), np.random.default_rng(0)
    found = hidden.cousins(tree, [tree.index["swan"]] * 10, rng)
    assert set(found) == {(("swan", "bird"), ("swan", "tool"))}


def test_near_misses_are_borrowed_only_from_similar_words():
    true = [("swan", "bird"), ("swan", "animal"), ("dog", "mammal"), ("dog", "animal")]
    borrowed = near_misses.borrowed([*true, ("car", "vehicle")], shared=1)
    assert borrowed == [("dog", "bird"), ("swan", "mammal")]
