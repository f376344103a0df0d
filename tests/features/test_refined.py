import numpy as np
import pytest
from scipy.stats import ortho_group
from sklearn.linear_model import Ridge

import planted
from conceptree import FeatureHierarchy, InputError
from conceptree.datasets.builtin import load_builtin
from conceptree.features.refined import counting, limits, space
from conceptree.features.refined.candidates import varimax
from conceptree.features.refined.counting import count_terms
from conceptree.features.refined.domain import Domain
from conceptree.features.refined.members import best_cuts, high_cut
from conceptree.features.refined.naming import child_name, distinct_terms, stems_of
from conceptree.features.refined.terms import choose_terms
from conceptree.features.refined.themes import describe
from conceptree.text.fillers import is_filler
from experiments.comparison.checks import correlations, log_lengths, matched, shape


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
        assert (model.domain(feature.id) == truth[:, group]).all()
    assert len(model.tree_) == 8 + 24  # Nothing is filled up with the noise words.


def test_the_tree_of_real_texts_is_a_hierarchy_with_true_counts(functions):
    builtin, model = functions
    found = shape(model, log_lengths(builtin))
    assert len(model.tree_) <= 250
    assert found["nested"] >= 0.9
    assert found["largest"] <= 0.5
    assert found["parent correlation"] <= 0.9
    assert found["length"] <= 0.05
    members, column = model.members(), {term: i for i, term in enumerate(model.vocabulary_)}
    assert [feature.size for feature in model.tree_] == members.sum(axis=0).tolist()
    assert members.sum(axis=0).min() >= limits.MIN_MEMBERS
    for feature, rows in zip(model.tree_, members.T, strict=True):
        uses = model.counts_[rows][:, [column[word] for word in feature.words[:10]]].sum(axis=1)
        assert np.mean(uses > 0) >= 0.5, feature.name
    in_a_root = members[:, [feature.parent is None for feature in model.tree_]].any(axis=1)
    assert model.tree_.uncovered == np.count_nonzero(~in_a_root) <= 0.15 * len(members)


def test_children_lean_towards_their_parents(functions, monkeypatch):
    """Without that, fewer of them have their top rows among the parent's members."""
    builtin, model = functions
    monkeypatch.setattr(limits, "TILTS", (0.0,))
    assert len(FeatureHierarchy().fit(builtin.texts).tree_) < len(model.tree_)


def test_siblings_do_not_mean_the_same(functions):
    model = functions[1]
    roots = [place for place, feature in enumerate(model.tree_) if feature.parent is None]
    between = correlations(model.scores_[:, roots], model.scores_[:, roots])
    assert np.tril(between, -1).max() < limits.SAME
    starts = [stems_of(root.name.split(", ")[:1]) for root in model.tree_.roots]
    assert len(set(starts)) == len(starts)


def test_names_are_short_distinct_and_mean_something(functions):
    names = [feature.name for feature in functions[1].tree_]
    assert len(set(names)) == len(names)
    assert max(name.count(",") for name in names) <= 2
    assert not any(is_filler(term) for name in names for term in name.split(", "))
    assert any("fourier" in name for name in names)


def test_a_name_repeats_no_stem_and_prefers_a_phrase_that_marks_the_members():
    marks = {"rate": 0.9, "exchange rate": 0.8, "verify": 0.5, "verified": 0.5, "fee": 0.4}
    assert distinct_terms(marks) == ["exchange rate", "verify", "fee"]
    assert distinct_terms(marks | {"exchange rate": 0.2})[0] == "rate"
    assert child_name(["foreign currency"], "currencies", alone=False) == ["foreign currency"]
    assert child_name(["stolen"], "card", alone=False) == ["stolen", "card"]


def one_line_texts():
    rng = np.random.default_rng(0)
    kinds = {
        "card": ["stolen", "expired", "activate"],
        "transfer": ["pending", "abroad", "cancel"],
        "loan": ["interest", "repay", "mortgage"],
        "password": ["forgot", "reset", "locked"],
    }
    pairs = [(thing, problem) for thing in kinds for problem in kinds[thing]] * 80
    noise = [f"noise{number}q" for number in range(300)]
    return pairs, [f"My {a} and the {b}, {', '.join(rng.choice(noise, 2))}" for a, b in pairs]


def test_one_line_texts_get_the_name_and_the_count_of_their_subject():
    pairs, texts = one_line_texts()
    model = FeatureHierarchy().fit(texts)
    named = {frozenset(feature.name.split(", ")): feature.id for feature in model.tree_}
    for pair in set(pairs):
        assert model.domain(named[frozenset(pair)]).tolist() == [one == pair for one in pairs]


def test_roots_keeps_the_themes_that_cover_most():
    model = FeatureHierarchy(roots=3).fit(planted.corpus(480)[0])
    assert ([root.size for root in model.tree_.roots], model.tree_.uncovered) == ([60] * 3, 300)


def test_the_cuts_by_hand():
    scores, use = np.arange(8.0)[None], np.array([[0, 0, 1, 0, 0, 1, 1, 1.0]])
    assert best_cuts(scores, use, fewest=1, most=0.5).tolist() == [4.5]
    assert best_cuts(scores, use, fewest=4, most=0.5).tolist() == [3.5]
    # Of the upper half, only the two highest can be trusted without a word.
    uses_a_word = np.array([1, 1, 1, 1, 0, 0, 1, 1], dtype=bool)
    assert high_cut(scores[0], uses_a_word) == pytest.approx(6, abs=0.01)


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


def test_no_feature_follows_the_length_of_the_texts(monkeypatch):
    rng = np.random.default_rng(0)
    wordy = [f"wordy{letter}" for letter in "abcdefghijklmnopqrst"]
    texts = [
        ", ".join([t, *rng.choice(wordy, rng.choice([0, 5, 60]))]) for t in planted.corpus(480)[0]
    ]
    model, logs = FeatureHierarchy().fit(texts), np.log([[len(text.split())] for text in texts])
    assert np.abs(correlations(model.scores_, logs)).max() < 0.6
    monkeypatch.setattr(space, "MAX_LENGTH_CORRELATION", 1)
    assert np.abs(correlations(FeatureHierarchy().fit(texts).scores_, logs)).max() > 0.8


def test_a_direction_and_its_fit_agree_with_scikit_learns_ridge():
    model = FeatureHierarchy(n_components=30).fit(planted.corpus(480)[0])
    points = model.embedding_.astype(float) - model.embedding_.mean(axis=0)
    whitened = space.Whitened.of(points, model.counts_.sum(axis=1))
    terms = choose_terms(whitened, model.counts_, model.vocabulary_)
    weights = np.array([[name.startswith("artw") for name in terms.names]], dtype=np.float32)
    (theme,) = describe(Domain(terms, np.arange(480)), weights, np.array([True]))
    use, penalty = terms.use @ weights[0], limits.RIDGE * 480 * np.median(whitened.variances)
    predicted = Ridge(alpha=penalty).fit(points, use).predict(points)
    assert np.corrcoef(predicted, whitened.points @ theme.direction)[0, 1] > 0.9999
    assert theme.fit == pytest.approx(np.corrcoef(predicted, use)[0, 1], abs=1e-3)


def test_an_embedding_that_knows_no_word_gives_no_feature():
    vectors = np.random.default_rng(0).normal(size=(480, 50))
    with pytest.raises(InputError, match="No features were found"):
        FeatureHierarchy().fit(planted.corpus(480)[0], embeddings=vectors)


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
    monkeypatch.delattr("conceptree.text.onnx_encoder.OnnxEncoder.encode")
    np.testing.assert_allclose(
        load(tmp_path / "m.ctree").transform(texts), model.scores_, atol=1e-4
    )


def test_themes_that_each_text_only_touches_on_are_found():
    # A text has each of its field's five words one time in five, so two of them correlate at 0.18.
    rng, words = np.random.default_rng(0), [f"{f}w{c}" for f in planted.FIELDS for c in "abcde"]
    fields = np.eye(8)[np.arange(8000) % 8]
    touches = fields.repeat(5, axis=1) * (rng.random((8000, 40)) < 0.2)
    counts = np.hstack([touches, rng.random((8000, 300)) < 0.2])
    vocabulary = words + [f"noise{i}q" for i in range(300)]
    embeddings = np.hstack([touches @ np.eye(8).repeat(5, axis=0), rng.normal(0, 0.1, (8000, 8))])
    model = FeatureHierarchy().fit(counts, vocabulary=vocabulary, embeddings=embeddings)
    found = [planted.origins(root.name.split(", ")) for root in model.tree_.roots]
    assert sorted(found, key=min) == [{(field, "w")} for field in planted.FIELDS]
