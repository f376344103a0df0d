"""What both methods promise, as a scikit-learn transformer."""

import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

import planted
from conceptree import FeatureHierarchy, InputError, InputWarning, load
from conceptree.features import inputs

TEXTS, FIELD, _ = planted.corpus(480)
both = pytest.mark.parametrize("method", ["paper", "refined"])


@cache
def fitted(method):
    return FeatureHierarchy(method, n_components=23).fit(TEXTS)


@both
def test_units_and_origin_of_an_embedding_do_not_matter(method):
    vectors = fitted("paper").embedding_ + np.random.default_rng(0).normal(0, 0.01, (480, 23))
    trees = [
        planted.shape(FeatureHierarchy(method).fit(TEXTS, embeddings=given))
        for given in (vectors, 1000 * vectors, vectors + 5)
    ]
    assert len(trees[0]) >= len(planted.FIELDS)
    assert trees[0] == trees[1] == trees[2]


@both
def test_a_text_scores_the_same_alone_in_a_batch_and_after_loading(method, tmp_path):
    model = fitted(method)
    model.save(tmp_path / "m.ctree")
    loaded = load(tmp_path / "m.ctree")
    assert loaded.tree_.to_frame().equals(model.tree_.to_frame())
    assert loaded.get_params() == model.get_params() | {"ignore": [], "keep": []}
    for scores in (
        model.transform(TEXTS[:9])[3:4],
        loaded.transform(TEXTS[3:4]),
        loaded.scores_[3:4],
    ):
        np.testing.assert_allclose(scores, model.scores_[3:4], atol=1e-4)


@both
def test_counts_give_the_tree_of_their_texts(method):
    vectorizer = CountVectorizer()
    counts = vectorizer.fit_transform(TEXTS)
    model = FeatureHierarchy(method, n_components=23)
    model.fit(counts, vocabulary=vectorizer.get_feature_names_out())
    # From texts, the default leaves out what they repeat, which can reorder words that nearly tie.
    shown = tuple if method == "paper" else lambda words: set(words[:10])
    trees = [[(f.id, f.size, shown(f.words)) for f in m.tree_] for m in (model, fitted(method))]
    assert trees[0] == trees[1]
    np.testing.assert_allclose(model.transform(counts[:3]), model.transform(TEXTS[:3]), atol=1e-5)


@both
def test_in_a_pipeline(method):
    features = FeatureHierarchy(method, n_components=10).set_output(transform="pandas")
    pipeline = make_pipeline(features, LogisticRegression(max_iter=500))
    assert cross_val_score(pipeline, TEXTS, FIELD, cv=2).min() > 0.95
    frame = clone(features).fit_transform(TEXTS)
    assert frame.columns.tolist() == [feature.id for feature in features.fit(TEXTS).tree_]


@both
def test_a_transformer_as_the_embedder(method, tmp_path):
    embedder = make_pipeline(TfidfVectorizer(), TruncatedSVD(12, random_state=0))
    model = FeatureHierarchy(method, embedder=embedder).fit(TEXTS)
    np.testing.assert_allclose(model.transform(TEXTS[:2]), model.scores_[:2], atol=1e-4)
    with pytest.warns(InputWarning, match="cannot be saved"):
        model.save(tmp_path / "m.ctree")
    with pytest.raises(InputError, match="need theirs too"):
        load(tmp_path / "m.ctree").transform(TEXTS[:2])


@both
def test_empty_rows_keep_their_place_and_identical_texts_score_alike(method):
    texts = [None, *TEXTS, "", *[TEXTS[0]] * 30]
    with pytest.warns(InputWarning, match="2 of 512 rows") as caught:
        scores = FeatureHierarchy(method, n_components=23).fit_transform(texts)
    assert len(caught) == 1
    np.testing.assert_allclose(scores[-30:], scores[[1] * 30], atol=1e-4)


@both
@pytest.mark.parametrize("n", [20, 33, 100])
def test_small_data_gives_a_small_tree(method, n):
    assert 2 <= len(FeatureHierarchy(method).fit(TEXTS[:n]).tree_.roots) <= n / 3


@both
def test_ignored_words_name_nothing(method):
    word = fitted(method).tree_[0].words[0]
    model = FeatureHierarchy(method, n_components=23, ignore=[word.upper()]).fit(TEXTS)
    assert word not in model.vocabulary_


@both
def test_half_precision_embeddings_work(method):
    vectors = fitted("paper").embedding_.astype(np.float16)
    assert len(FeatureHierarchy(method).fit(TEXTS, embeddings=vectors).tree_.roots) >= 8


@both
@pytest.mark.parametrize(
    ("given", "options", "message"),
    [
        (TEXTS[:3], {}, "minimum is 20"),
        ([f"the of and {'so ' * i}" for i in range(30)], {}, "stop words"),
        (["red apple"] * 50, {}, "minimum is 20|same embedding"),
        ("one text", {}, "list of texts"),
        ([1.5] * 30, {}, "Row 1 holds float"),
        (TEXTS, {"names": ["a"]}, "1 names for 480"),
        (TEXTS, {"embeddings": np.eye(7)}, "7 rows of embeddings for 480"),
        (TEXTS, {"embeddings": np.where(np.eye(480, 2, -4), np.nan, 1)}, "2 rows: 5, 6"),
        (sparse.eye_array(30), {}, "need vocabulary"),
        (-np.eye(30), {"vocabulary": list(range(30))}, "negative"),
    ],
)
def test_refusals(method, given, options, message):
    with pytest.raises(InputError, match=message):
        FeatureHierarchy(method).fit(given, **options)


def test_limits_are_named():
    with pytest.raises(InputError, match="5,000,001 rows, and the limit is 5,000,000"):
        FeatureHierarchy().fit([""] * (inputs.MAX_ENTITIES + 1))
    with pytest.raises(InputError, match="characters in row 2, and the limit is 10,000,000"):
        FeatureHierarchy().fit(["a", "a" * (inputs.MAX_CHARACTERS + 1)])
    with pytest.raises(InputError, match="vocabulary, and the limit is 5,000,000"):
        inputs.as_counts(sparse.eye_array(2), inputs.MAX_VOCABULARY + 1)


def test_other_hash_seeds_give_the_same_trees():
    script = (
        "import json, planted, conceptree as c; texts = planted.corpus(480)[0]; print(json.dumps("
        "[planted.shape(c.FeatureHierarchy(m, n_components=23).fit(texts)) "
        "for m in ('paper', 'refined')]))"
    )
    environment = os.environ | {
        "PYTHONHASHSEED": "12345",
        "PYTHONPATH": str(Path(planted.__file__).parent),
    }
    there = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert there.strip() == json.dumps([planted.shape(fitted(m)) for m in ("paper", "refined")])


def test_names_stay_text_in_html():
    page = fitted("refined").tree_.renamed("1", "<script>")._repr_html_()
    assert "&lt;script&gt;" in page
    assert "<script>" not in page
