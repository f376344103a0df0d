import numpy as np
import pandas as pd
import pytest

from conceptree.errors import InputError, InputWarning
from conceptree.isa.training import sampling
from conceptree.isa.training.relations import Relations
from conceptree.taxonomies.graph import Taxonomy
from conceptree.taxonomies.pairs import as_pairs


def named(relations, pairs):
    return {"".join(relations.terms[term] for term in pair) for pair in pairs}


def links(text):
    return [tuple(link) for link in text.split()]


def test_repeats_are_dropped_in_any_spelling():
    assert list(Taxonomy.of([("Ice Cream", "food"), ("ice_cream", "Food")])) == [
        ("Ice Cream", "food")
    ]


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


def test_a_deep_chain_is_walked_but_not_trained_on(monkeypatch):
    chain = Taxonomy.of([(str(i), str(i + 1)) for i in range(5000)])
    assert (len(chain.above(0)), chain.loops.max()) == (5001, -1)
    assert chain.describe(chain.path([0], 5000)).count("->") == 12
    monkeypatch.setattr("conceptree.isa.training.relations.MOST_PAIRS", 20_000)
    with pytest.raises(InputError, match="over 20,000 pairs"):
        Relations.of(chain)


def test_a_term_is_looked_up_in_its_other_spellings():
    pairs = [("Rain Coats", "coat"), ("crane (bird)", "bird"), ("crane (machine)", "machine")]
    taxonomy = Taxonomy.of([*pairs, ("opera", "art"), ("opus", "work")]).with_singulars()
    found = {
        term: sorted(taxonomy.labels[concept] for concept in taxonomy.look_up(term))
        for term in ("rain-coat", "cranes", "Crane (bird)", "opera", "heron")
    }
    assert found == {
        "rain-coat": ["Rain Coats"],
        "cranes": ["crane (bird)", "crane (machine)"],
        "Crane (bird)": ["crane (bird)"],
        "opera": ["opera"],
        "heron": [],
    }


def test_a_terms_relatives_are_its_synonyms_and_the_phrases_that_hold_it():
    terms = ["ice cream", "gelato", "ice-cream cone", "cream", "nice cream"]
    senses = np.array([[0, 0], [1, 0], [2, 1], [3, 2], [4, 3]])
    taxonomy = Taxonomy(list("abcd"), terms, senses, np.ones(5), np.array([[0, 2]]))
    assert taxonomy.with_relatives(np.arange(5) == 0).tolist() == [True] * 3 + [False] * 2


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
    mix = sampling.mix(relations, relations.hypernyms, rng)
    true = set(map(tuple, relations.hypernyms))
    assert [tuple(pair) in true for pair in mix.pairs] == mix.labels.tolist()
    kinds = ("reversed", "sibling", "swapped", "random")
    shares = pd.Series(mix.weights).groupby(mix.kinds).sum().to_dict()
    assert shares == pytest.approx({"true": 0.5} | dict.fromkeys(kinds, 0.125))
    parent = dict(relations.links.tolist())
    assert all(parent[a] == parent[b] for a, b in mix.pairs[mix.kinds == "sibling"])


def test_the_hard_mix_has_its_stated_shares_on_the_marked_sides():
    rng = np.random.default_rng(0)
    taxonomy = Taxonomy.of([(str(i), str((i - 1) // 3)) for i in range(1, 121)])
    relations, left = Relations.of(taxonomy), np.arange(121) % 2 == 0
    mix = sampling.HardMix(taxonomy, relations, rng.normal(size=(121, 4))).draw(left, ~left, rng)
    assert left[mix.pairs].tolist() == [[True, False]] * len(mix.pairs)
    assert (relations.entails(*mix.pairs.T) == mix.labels).all()
    shares = pd.Series(mix.weights).groupby(mix.kinds).sum()
    assert (shares["true"], shares.sum()) == pytest.approx((6 / 18, 1))
    assert shares["near miss"] == pytest.approx(5 * shares["cousin"])
    assert shares.drop(["true", "near miss"]).to_numpy() == pytest.approx(shares["cousin"])
    parent = dict(relations.links.tolist())
    hyponyms, cousins = mix.pairs[mix.kinds == "cousin"].T
    assert relations.entails(hyponyms, np.array([parent[cousin] for cousin in cousins])).all()


def test_a_pair_with_no_answer_is_measured_as_undecided():
    mix = sampling.Mix.of({"true": np.array([[0, 1]]), "random": np.array([[0, 2]])})
    assert mix.measure(np.array([1.0, np.nan])) == {"average_precision": 1, "accuracy": 1}
