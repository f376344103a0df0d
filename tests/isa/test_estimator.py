import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import KFold, cross_val_score

from conceptree import load
from conceptree.errors import InputError, InputWarning
from conceptree.isa import IsA
from conceptree.isa.scoring import equations
from conceptree.isa.vectors import WordTable

FILES = Path(__file__).parent / "files"
both_methods = pytest.mark.parametrize("method", ["paper", "refined"])


@both_methods
def test_the_planted_direction_is_found_for_unseen_words(models, world, method):
    assert (models[method].scores(world.unseen).direction > 0).all()
    assert models[method].predict(world.unseen).mean() > 0.9
    assert not models[method].predict(world.reversed).any()


def test_the_default_method_also_rejects_the_wrong_kind(models, world):
    assert models["refined"].predict(world.swapped).mean() < 0.1


def test_the_papers_scores_are_its_equations_on_the_embeddings(models, world):
    model = models["paper"]
    left, right = (model.embed(side) for side in zip(*world.unseen, strict=True))
    formulas = (equations.hyper_score, equations.hierarchical_difference, equations.grade_score)
    for found, equation in zip(model.scores(world.unseen), formulas, strict=True):
        assert found == pytest.approx(equation(left, right), abs=1e-4)


@both_methods
def test_the_probability_rises_with_the_score(models, world, method):
    pairs = world.unseen + world.swapped + world.reversed
    probabilities = models[method].predict_proba(pairs)
    assert probabilities.sum(axis=1) == pytest.approx(1)
    order = np.argsort(models[method].scores(pairs).detection)
    assert (np.diff(probabilities[order, 1]) >= 0).all()


def test_the_calibration_follows_the_held_out_terms(world, torch):
    """With vectors that say nothing, new terms must get even odds, whatever the raw scores are."""
    rng = np.random.default_rng(0)
    words = [f"w{number}" for number in range(900)]
    noise = WordTable(words, rng.normal(size=(900, 16)))
    pairs = [(words[child], words[child // 3]) for child in range(1, 700)]
    model = IsA(vectors=noise, steps=30).fit(pairs)
    new = [(word, words[rng.integers(4, 40)]) for word in words[700:]]
    assert 0.25 < model.predict_proba(new)[:, 1].mean() < 0.75


def test_the_papers_probability_is_sure_where_the_held_out_terms_allow(models, world):
    assert models["paper"].predict_proba(world.reversed)[:, 1].max() < 0.02


def test_a_saved_device_does_not_bind_another_machine(tmp_path):
    load(FILES / "paper-1.ctree").set_params(device="cuda").save(tmp_path / "model")
    assert load(tmp_path / "model").device == "cpu"


@both_methods
def test_a_pair_scores_the_same_alone_in_a_batch_and_after_loading(models, world, method, tmp_path):
    together = models[method].decision_function(world.unseen)
    models[method].save(tmp_path / "model")
    assert load(tmp_path / "model").decision_function(world.unseen[3:4]) == pytest.approx(
        together[3], abs=1e-9
    )


@pytest.mark.parametrize(
    ("name", "file"),
    [("paper", "paper-1.ctree"), ("refined", "refined-1.ctree")]
    + [(name, f"{name}.ctree") for name in ("refined-2", "refined-3")],
)
def test_a_model_file_keeps_its_scores_and_can_be_saved_again(name, file, tmp_path):
    expected = json.loads((FILES / "expected.json").read_text())[name]
    numbers = np.array([row[2:] for row in expected])
    load(FILES / file).save(tmp_path / "again")
    for path in (FILES / file, tmp_path / "again"):
        table = load(path).score_pairs([row[:2] for row in expected])
        assert table[["probability", "grade"]].to_numpy() == pytest.approx(numbers, abs=1e-5)


def test_scoring_imports_no_torch_sklearn_or_pandas():
    code = (
        "import sys, conceptree; conceptree.load(sys.argv[1]).predict([('u1', 'kindu')]);"
        "print({'torch', 'sklearn', 'pandas'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", code, FILES / "paper-1.ctree"]
    assert subprocess.run(command, capture_output=True, text=True).stdout == "set()\n"


def test_an_unknown_word_is_flagged_and_gets_no_score():
    model, pairs = load(FILES / "paper-1.ctree"), [("u1", "KindU"), ("unheard", "kindu")]
    with pytest.warns(InputWarning, match='"unheard"'):
        table = model.score_pairs(pairs)
    assert table["known"].tolist() == [True, False]
    assert table["probability"].isna().tolist() == [False, True]
    assert model.predict_proba(pairs)[1].tolist() == [0.5, 0.5]
    assert model.score_pairs([]).empty


@both_methods
def test_the_seed_decides_the_model(world, torch, method):
    model = IsA(method=method, vectors=world.vectors, steps=2, refit=False)
    first, again, other = (
        model.set_params(random_state=seed).fit(world.pairs).decision_function(world.unseen)
        for seed in (0, 0, 1)
    )
    assert again == pytest.approx(first)
    assert other != pytest.approx(first)


@pytest.mark.parametrize(
    "options",
    [{"loss": "triplet"}, {"loss": "n-pair"}, {"negatives": "masked"}, {"epochs": 30, "dim": 2}],
)
def test_every_variant_learns_the_direction(world, torch, options):
    model = IsA(method="paper", vectors=world.vectors, steps=30, **options).fit(world.pairs)
    assert (model.scores(world.unseen).direction > 0).all()


def test_training_on_cuda_matches_the_processor(models, world, torch):
    model = clone(models["paper"]).set_params(device="cuda")
    if not torch.cuda.is_available():
        with pytest.raises(InputError, match='cannot use the device "cuda"'):
            model.fit(world.pairs)
    else:
        assert (model.fit(world.pairs).scores(world.unseen).direction > 0).all()


def test_held_out_words_are_in_no_training_pair(world, torch, monkeypatch):
    from conceptree.isa.training import angles

    trained_on, train = [], angles.train

    def spy(inputs, relations, *rest):
        trained_on.append(len(relations.used()))
        return train(inputs, relations, *rest)

    monkeypatch.setattr(angles, "train", spy)
    model = IsA(method="paper", vectors=world.vectors, steps=2, refit=True).fit(world.pairs)
    assert trained_on == [186 - model.held_out_["held_out_terms"], 186]


@pytest.mark.filterwarnings("ignore::conceptree.errors.InputWarning")
def test_it_is_a_scikit_learn_classifier(world, torch):
    pairs = world.pairs + [(b, a) for a, b in world.pairs]
    labels = np.arange(len(pairs)) < len(world.pairs)
    model = IsA(method="paper", vectors=world.vectors, steps=20)
    folds = KFold(2, shuffle=True, random_state=0)
    assert cross_val_score(model, pairs, labels, cv=folds, scoring="roc_auc").min() > 0.9
    with pytest.raises(NotFittedError):
        model.predict(pairs)


def test_a_vector_file_may_move_but_not_change(world, torch, tmp_path):
    def write(name, matrix):
        lines = (f"{w} {' '.join(map(str, r))}" for w, r in zip(words, matrix, strict=True))
        (tmp_path / name).write_text("\n".join(lines))
        return tmp_path / name

    words, matrix = world.vectors.words, world.vectors.matrix
    model = IsA(method="paper", vectors=write("first", matrix), steps=2).fit(world.pairs)
    model.save(tmp_path / "model")
    (tmp_path / "first").rename(tmp_path / "moved")
    loaded = load(tmp_path / "model")
    with pytest.raises(InputError, match=r"first: no such file.*--vectors"):
        loaded.predict(world.unseen)
    moved = loaded.set_params(vectors=tmp_path / "moved").decision_function(world.unseen)
    assert moved == pytest.approx(model.decision_function(world.unseen))
    with pytest.raises(InputError, match=r"trained on .*first, and .*other are other vectors"):
        loaded.set_params(vectors=write("other", -matrix)).predict(world.unseen)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "best"}, "refined, paper"),
        ({"steps": 0}, "1 or more"),
        ({"vectors": WordTable(["u1"], [[1, 2]])}, "at least 5 pairs .* have no vector"),
    ],
)
def test_what_cannot_train_is_refused(world, torch, options, message):
    with pytest.raises(InputError, match=message):
        IsA(**{"vectors": world.vectors} | options).fit(world.pairs)
