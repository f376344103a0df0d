from conceptree.taxonomies.graph import Taxonomy
from experiments.sato.upkeep import _relations, with_moved_leaves


def test_only_the_named_leaves_move_and_none_stays_in_its_line():
    tree = Taxonomy.of([(str(i), str((i - 1) // 3)) for i in range(1, 121)])
    changed, moved = with_moved_leaves(tree, seed=0)
    assert len(moved) == 20
    assert {child for child, _ in set(tree) ^ set(changed)} == moved
    for child, parent in set(changed) - set(tree):
        assert tree.index[parent] not in tree.above(tree.index[child])


def test_a_link_passes_through_a_concept_that_was_added():
    tree = Taxonomy.of([("swan", "waterfowl"), ("waterfowl", "bird"), ("bird", "animal")])
    found = _relations(tree, {"swan", "bird", "animal"})
    assert found["links"] == {("swan", "bird"), ("bird", "animal")}
    assert found["ancestors"] == found["links"] | {("swan", "animal")}
