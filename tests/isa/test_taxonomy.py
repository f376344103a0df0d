from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from conceptree.errors import InputError, InputWarning
from conceptree.isa import holdout
from conceptree.isa.relations import Relations
from conceptree.isa.taxonomy import Taxonomy, as_pairs


def named(relations, pairs):
    return {"".join(relations.terms[term] for term in pair) for pair in pairs}


def links(text):
    return [tuple(link) for link in text.split()]


def test_repeats_are_dropped_in_any_spelling():
    assert list(Taxonomy([("Ice Cream", "food"), ("ice_cream", "Food")])) == [("Ice Cream", "food")]


def test_training_pairs_are_the_transitive_closure():
    relations = Relations.from_pairs(links("ab bc db"))
    assert named(relations, relations.hypernyms) == {"ab", "ac", "bc", "db", "dc"}


@pytest.mark.parametrize(
    ("loop", "name"), [("aa", "a -> a"), ("ab ba", "a -> b -> a"), ("ab bc ca", "a -> b -> c -> a")]
)
def test_a_loop_is_named_and_left_out(loop, name):
    with pytest.warns(InputWarning, match=name):
        relations = Relations.from_pairs(links(f"{loop} xa"))
    assert named(relations, relations.hypernyms) == {"xa"}
    taxonomy = Taxonomy(links(loop))
    assert set(pairwise(taxonomy.first_loop())) == set(taxonomy.links)


def test_a_detour_does_not_use_the_link_itself():
    taxonomy = Taxonomy(links("ab bc ac ad da"))
    assert taxonomy.describe(taxonomy.detour(0, 2)) == "a -> b -> c"
    assert taxonomy.detour(0, 1) == []


def test_a_deep_chain_needs_no_recursion():
    chain = Taxonomy([(str(i), str(i + 1)) for i in range(5000)])
    assert (len(chain.ancestors(0)), chain.first_loop()) == (5000, [])


def test_a_table_is_read_by_its_headers():
    table = pd.DataFrame({"hypernym": ["bird"], "note": [""], "hyponym": ["swan"]})
    assert as_pairs(table) == [("swan", "bird")]


@pytest.mark.parametrize(
    "pairs", [("ab", "cd"), "ab", [("a", "b", "c")], [("a", " _")], [("a", None)], None]
)
def test_anything_but_pairs_of_text_is_refused(pairs):
    with pytest.raises(InputError, match="pair 1"):
        as_pairs(pairs)


@pytest.mark.parametrize("seed", range(3))
def test_the_mix_is_half_true_and_its_false_pairs_are_false(seed):
    rng = np.random.default_rng(seed)
    relations = Relations.from_pairs([(str(i), str(rng.integers(i))) for i in range(1, 200)])
    mix = holdout.mix(relations, relations.hypernyms, rng)
    true = set(map(tuple, relations.hypernyms))
    assert [tuple(pair) in true for pair in mix.pairs] == mix.labels.tolist()
    shares = pd.Series(mix.weights).groupby(mix.kinds).sum().to_dict()
    assert shares == pytest.approx({"true": 0.5} | dict.fromkeys(holdout.FALSE_KINDS, 0.125))
    parent = dict(relations.links.tolist())
    assert all(parent[a] == parent[b] for a, b in mix.pairs[mix.kinds == "sibling"])
