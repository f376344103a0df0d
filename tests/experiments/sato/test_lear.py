import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="install the train extra")

from conceptree.isa.training.relations import Relations  # noqa: E402
from conceptree.isa.vectors import WordTable  # noqa: E402
from experiments.sato import lear  # noqa: E402

# The pairs (a, b) and (c, d), as a, c, b, d. Cosines: a.b = c.d = .8, a.c = b.d = .6,
# b.c = .96, a.d = 0. Norms: 3, 5, 1, 2.
WORDS = torch.tensor([[3.0, 0.0], [3.0, 4.0], [0.8, 0.6], [0.0, 2.0]])
OTHER_PAIR = torch.tensor([[False, True, False, True], [True, False, True, False]] * 2)
NEAREST = torch.full((4,), -1)


def test_the_losses_by_hand():
    attract = 2 * (0.6 + 0.6 - 0.8) + 2 * (0.6 + 0.96 - 0.8)
    assert lear.batch_loss(WORDS, "synonym", OTHER_PAIR, NEAREST) == pytest.approx(attract)
    with_norms = lear.batch_loss(WORDS, "hypernym", OTHER_PAIR, NEAREST)
    assert with_norms == pytest.approx(attract + 2 / 4 + 3 / 7)
    repel = 2 * (0.8 - 0) + 2 * (0.8 - 0.6)
    assert lear.batch_loss(WORDS, "antonym", OTHER_PAIR, NEAREST) == pytest.approx(repel)


def test_a_drawn_negative_replaces_the_nearest():
    drawn = torch.tensor([3, 0, 3, 0])
    assert lear.batch_loss(WORDS, "synonym", OTHER_PAIR, drawn) == pytest.approx(2 * 0.4)


def test_the_score_by_hand():
    table = WordTable(["swan", "bird"], [[2, 0], [3, 4]])
    scores = lear.method(table)([("swan", "bird"), ("swan", "unheard")])
    assert scores.grade[0] == pytest.approx(0.6 + 3 / 7)
    assert np.isnan(scores.grade[1])


def test_training_shortens_hyponyms_and_leaves_other_words_alone():
    pairs = [(f"{kind}{number}", kind) for kind in "abcd" for number in range(10)]
    relations = Relations.from_pairs(pairs)
    words = [*relations.terms, "aside"]
    start = WordTable(words, np.random.default_rng(0).normal(size=(len(words), 8)))
    table = lear.train(start, relations, [], extra_words=["aside"], epochs=30)
    scores = lear.method(table)(pairs)
    assert (scores.direction > 0).all()
    every = lear.method(table)([(word, kind) for word, _ in pairs for kind in "abcd"])
    nearest = (every.grade - every.direction).reshape(-1, 4).argmax(axis=1)
    assert ["abcd"[kind] for kind in nearest] == [kind for _, kind in pairs]
    assert table.entry("aside") == pytest.approx(
        start.matrix[-1] / np.linalg.norm(start.matrix[-1])
    )
