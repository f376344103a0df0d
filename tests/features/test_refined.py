import numpy as np
import pytest
from scipy.stats import ortho_group
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold, cross_val_predict

import planted
from conceptree import FeatureHierarchy
from conceptree.datasets.builtin import load_builtin
from conceptree.experiments.comparison.checks import correlations, log_lengths, matched, shape
from conceptree.features.refined import counting
from conceptree.features.refined.counting import count_terms
from conceptree.features.refined.growing import Steps, grow
from conceptree.features.refined.naming import name_terms
from conceptree.features.refined.roots import varimax
from conceptree.features.refined.space import Whitened
from conceptree.features.refined.terms import BROAD, score_terms
from conceptree.text.fillers import is_filler


@pytest.fixture(scope="module")
def functions():
    builtin = load_builtin()
    return builtin, FeatureHierarchy().fit(builtin.texts)


def test_a_planted_hierarchy_is_found_again():
    texts, field, speciality = planted.corpus()
    model = FeatureHierarchy().fit(texts)
    truth = (field * 3 + speciality)[:, None] == np.arange(24)
    best = correlations(truth * 1.0, model.scores_).argmax(axis=1)
    for group, place in enumerate(best):
        feature, name = model.tree_[int(place)], planted.FIELDS[group // 3]
        assert planted.origins(feature.words[:3]) == {(name, planted.SPECIALITIES[group % 3])}
        assert (model.domain(feature.id.partition(".")[0])[field == group // 3]).all()
        assert feature.parent is not None
    assert sum(f.name.startswith("noise") for f in model.tree_) <= 0.05 * 400


def test_the_tree_of_real_texts_is_a_hierarchy(functions):
    builtin, model = functions
    found = shape(model.tree_, model.scores_, log_lengths(builtin))
    assert 12 <= found["roots"] <= 30
    assert found["features"] <= 500
    assert found["nested"] >= 0.9
    assert found["largest"] <= 0.5
    assert found["kinship"] <= 0.9
    assert found["length"] <= 0.05
    assert {feature.level for feature in model.tree_} == {1, 2, 3}
    assert all(feature.size == model.domain(feature.id).sum() for feature in model.tree_)


def test_names_are_short_distinct_and_mean_something(functions):
    names = [feature.name for feature in functions[1].tree_]
    assert len(set(names)) == len(names)
    assert max(map(len, names)) <= 40
    assert not any(is_filler(term) for name in names for term in name.split(", "))
    assert any("fourier" in name for name in names)


def test_a_name_repeats_no_word_or_stem():
    terms = ["dance", "dancing queen", "war", "ward", "cold war", "tango"]
    assert name_terms(terms, ()) == ["dance", "war", "ward"]
    assert name_terms(terms, {"dance", "war", "ward"}) == ["dancing queen", "cold war", "tango"]


def test_plurals_are_joined_and_phrases_found():
    rng = np.random.default_rng(0)
    parts = ["serial killer", "serial killers", "mice", "mouse", "baking", "bake", "news", "new"]
    parts += [f"word{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
    texts = [", ".join(rng.choice(parts, 5)) for _ in range(100)]
    forms = count_terms(texts, None, (), 0).lexicon.forms
    assert forms["serial killer"] == forms["serial killers"] != forms["killer"]
    assert forms["mice"] == forms["mouse"]
    assert len({forms[word] for word in ("baking", "bake", "news", "new")}) == 4


def test_boilerplate_and_copies_name_no_feature():
    texts = list(planted.corpus(480)[0])
    series = "Acme Books presents another volume in its acclaimed library, printed on fine paper "
    series += "with ribbon marker, gilded edges and linen binding. "
    texts[:80] = [series + text for text in texts[:80]]
    model = FeatureHierarchy().fit([*texts, *["Lorem ipsum dolor sit amet"] * 30, "lorem"])
    named = {word for feature in model.tree_ for term in feature.words for word in term.split()}
    assert not named & {"acme", "ribbon", "gilded", "linen", "lorem", "ipsum"}


def test_no_feature_follows_the_length_of_the_texts():
    rng = np.random.default_rng(0)
    wordy = [f"wordy{letter}" for letter in "abcdefghijklmnopqrst"]
    texts = [
        ", ".join([t, *rng.choice(wordy, rng.choice([0, 5, 60]))]) for t in planted.corpus(480)[0]
    ]
    model, logs = FeatureHierarchy().fit(texts), np.log([[len(text.split())] for text in texts])
    assert np.abs(correlations(model.scores_, logs)).max() < 0.6
    given = model.embedding_, model.counts_, model.vocabulary_, model.embedding_
    unlevelled = grow(*given, depth=1, seed=0, steps=Steps(level_length=False))
    scores = np.column_stack([model.embedding_ @ root.direction for root in unlevelled])
    assert np.abs(correlations(scores, logs)).max() > 0.8


def test_directions_and_fits_agree_with_scikit_learns_ridge():
    model = FeatureHierarchy(n_components=30).fit(planted.corpus(480)[0])
    points, root = model.embedding_.astype(float), model.tree_[0]
    space = Whitened.of(points, model.counts_.sum(axis=1))
    terms = score_terms(space, model.counts_, model.vocabulary_)
    use = terms.use[:, [model.vocabulary_[c] in root.words for c in terms.columns]].sum(axis=1)
    ridge = Ridge(alpha=BROAD * 480 * np.median(space.variances))
    assert np.corrcoef(ridge.fit(points, use).predict(points), model.scores_[:, 0])[0, 1] > 0.9999
    held_out = cross_val_predict(ridge, points, use, cv=KFold(5, shuffle=True, random_state=0))
    assert root.fit == pytest.approx(np.corrcoef(held_out, use)[0, 1], abs=0.01)


def test_words_that_the_embedding_does_not_know_fit_badly():
    vectors = np.random.default_rng(0).normal(size=(480, 50))
    model = FeatureHierarchy().fit(planted.corpus(480)[0], embeddings=vectors)
    assert np.median([feature.fit for feature in model.tree_]) < 0.3


@pytest.mark.parametrize("seed", range(3))
def test_varimax_undoes_a_rotation_of_sparse_sources(seed):
    sources = np.random.default_rng(seed).gamma(0.2, size=(3000, 6))
    sources = (sources - sources.mean(axis=0)) / sources.std(axis=0)
    mixed = sources @ ortho_group.rvs(6, random_state=seed)
    assert np.abs(correlations(sources, mixed @ varimax(mixed))).max(axis=1).min() > 0.98


def test_entities_beyond_the_sample_are_scored(monkeypatch):
    texts, field, _ = planted.corpus()
    monkeypatch.setattr(counting, "MAX_LEARNED", 400)
    scores = FeatureHierarchy().fit_transform(texts)
    assert matched((field[:, None] == np.arange(8)) * 1.0, scores) == 1


@pytest.mark.encoder
def test_an_encoder_by_name_reads_whole_texts_and_keeps_its_vectors(tmp_path, monkeypatch):
    from conceptree import load
    from conceptree.text.encoder import Encoder

    monkeypatch.setenv("CONCEPTREE_CACHE", str(tmp_path))
    rng = np.random.default_rng(0)
    topics = ["dog cat horse rabbit", "piano violin flute drum", "bread cheese soup rice"]
    texts = [", ".join(rng.choice(topics[i % 3].split(), 5)) for i in range(90)]
    model = FeatureHierarchy(embedder="sentence-transformers/all-MiniLM-L6-v2").fit(texts)
    music = correlations((np.arange(90) % 3 == 1)[:, None] * 1.0, model.scores_).argmax()
    long = "The dog and the cat. " * 45
    scores = model.transform(
        ["an orchestra", "a zebra", long + "A piano and a violin. " * 45, long]
    )
    assert scores[0, music] > scores[1, music]
    assert scores[2, music] > scores[3, music] + 0.3
    model.save(tmp_path / "m.ctree")
    monkeypatch.delattr(Encoder, "_encode_whole")
    np.testing.assert_allclose(
        load(tmp_path / "m.ctree").transform(texts), model.scores_, atol=1e-4
    )
