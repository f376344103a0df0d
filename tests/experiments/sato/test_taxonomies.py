from collections import Counter

import numpy as np

from conceptree.isa.scoring.paper import Scores
from conceptree.taxonomies.graph import Taxonomy
from experiments.sato import taxonomies

TREE = Taxonomy.of([(str(term), str((term - 1) // 4)) for term in range(1, 101)])


def test_a_tenth_of_the_links_are_planted_and_only_those_are_false():
    links = taxonomies.plant_faults(TREE, seed=0)
    assert Counter(links.values()) == {"": 90, "reversed": 5, "moved": 5}
    assert all((link in set(TREE)) == (not fault) for link, fault in links.items())


def test_a_tie_takes_the_middle_place():
    assert taxonomies.reciprocal_rank_of(np.array([9, 5, 5, 5, 1]), [4, 1]) == 1 / 3


def test_an_oracle_is_perfect():
    true = set(TREE)

    def oracle(pairs):
        return Scores(*[np.array([float(pair in true) for pair in pairs])] * 3)

    assert taxonomies.by_pair_scores(oracle, TREE, [0]) == {"Science parents": 1, "Link check": 1}
