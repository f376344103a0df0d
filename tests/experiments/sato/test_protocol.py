from math import log

import numpy as np
import pytest
from scipy import sparse

pytest.importorskip("torch", reason="install the train extra")

from conceptree.datasets import wordnet, wordnet_pairs
from conceptree.isa.training.relations import Relations
from conceptree.isa.vectors import WordTable
from experiments.datasets import hypernymy
from experiments.sato import baselines, protocol


def terms_in(relations):
    pairs = np.concatenate([relations.hypernyms, relations.synonyms, relations.links])
    return {relations.terms[term] for term in np.flatnonzero(np.bincount(pairs.ravel()))}


def test_only_the_strict_setting_looks_inside_phrases():
    pairs = [("Dogs", "pet"), ("dog-like cat", "pet"), ("domestic dog", "pet"), ("hen", "pet")]
    relations = Relations.from_pairs(pairs)
    kept = terms_in(protocol.excluding(relations, {"dog"}))
    assert kept == {"dog-like cat", "domestic dog", "hen", "pet"}
    assert terms_in(protocol.excluding(relations, {"dog"}, strict=True)) == {"hen", "pet"}


@pytest.mark.data
def test_no_benchmark_word_is_in_an_exclusive_training_pair():
    words = hypernymy.words()
    assert len(words) == 6681
    assert len(words & terms_in(protocol.training_pairs("inclusive"))) > 6000
    exclusive = terms_in(protocol.training_pairs("exclusive"))
    assert len(exclusive) > 100_000
    assert not words & exclusive


@pytest.mark.data
def test_no_benchmark_word_is_even_inside_a_strict_training_pair():
    terms = terms_in(protocol.training_pairs("strict"))
    assert not hypernymy.words() & {w for term in terms for w in term.replace("-", " ").split()}


@pytest.mark.data
def test_the_data_has_its_published_sizes_and_known_facts():
    sizes = [len(hypernymy.benchmark(task).pairs) for task in hypernymy.TASKS]
    assert sizes == [14_542, 1_668, 1_337, 1_668, 2_616]
    assert len(wordnet_pairs.nouns().terms) == 122_094
    lexicon = wordnet.load()
    assert "Meleagris gallopavo" in lexicon.synsets[lexicon.senses("Turkey")[0]].lemmas
    assert lexicon.senses("null")
    pairs = [("swan", "animal"), ("car", "automobile"), ("animal", "swan"), ("zzz", "qqq")]
    assert protocol.in_wordnet(pairs).tolist() == [True, True, False, False]


@pytest.mark.data
def test_an_oracle_is_perfect_and_silence_is_chance():
    true = hypernymy.benchmark("DBLESS").pairs
    for task in ("WBLESS", "BIBLESS"):
        data = hypernymy.benchmark(task)
        true = true + [p[:: int(g)] for p, g in zip(data.pairs, data.gold, strict=True) if g]
    answers = set(true)
    oracle = protocol.evaluate(
        baselines.from_score(lambda pairs: np.array([float(p in answers) for p in pairs]))
    )
    assert min(oracle[task] for task in ("BLESS", "WBLESS", "DBLESS", "BIBLESS")) > 0.99

    def nearly_silent(pairs):
        return np.where(np.arange(len(pairs)), np.nan, 1)

    with pytest.warns(match="constant"):
        silent = protocol.evaluate(baselines.from_score(nearly_silent))
    assert silent["BLESS"] == pytest.approx(1337 / 14542)
    assert (silent["DBLESS"], silent["Swapped"]) == (0, 0.5)


def test_ppmi_by_hand():
    found = baselines.ppmi(sparse.coo_array(np.array([[3.0, 1], [0, 4]]))).toarray()
    assert found == pytest.approx(np.array([[log(3 * 8 / (4 * 3)), 0], [0, log(4 * 8 / (4 * 5))]]))


def test_the_svd_fills_in_a_pair_that_no_pattern_matched():
    counts = [("swan", "bird", 5), ("swan", "animal", 5), ("hen", "bird", 5), ("car", "thing", 50)]
    scores = baselines.hearst(counts, rank=1)([("hen", "animal"), ("animal", "hen"), ("x", "hen")])
    assert scores.detection[0] > 0.1
    assert scores.detection[1] == 0
    assert np.isnan(scores.detection[2])


def test_generality_ignores_the_first_word_and_cosine_the_order():
    relations = Relations.from_pairs([("swan", "bird"), ("bird", "animal")])
    scores = baselines.generality(relations)([("rock", "animal"), ("animal", "bird")])
    assert (scores.detection.tolist(), scores.direction.tolist()) == ([2, 1], [2, -1])
    cosine = baselines.input_cosine(WordTable(["a", "b"], [[3, 4], [1, 0]]))([("a", "b")])
    assert (cosine.detection[0], cosine.direction[0]) == (0.6, 0)
