"""Cases worked out by hand, on sides of 3-4-5 triangles."""

from math import e, exp, log

import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="install the train extra")

from conceptree.isa.training import angles, losses  # noqa: E402

# Cosines: a.b = .8, a.c = .6, a.d = 0, b.c = .96, b.d = .6, c.d = .8. Norms: 3, 1, 5, 2.
WORDS = torch.tensor([[3.0, 0.0], [0.8, 0.6], [3.0, 4.0], [0.0, 2.0]], dtype=torch.float64)
A, B, C, D = WORDS
PAIRS = torch.tensor([[0, 1], [2, 3]])
BOTH = torch.tensor([True, True])


def test_a_positive_pays_for_its_distance_beyond_a_tenth():
    assert losses.positive_loss(A, B) == pytest.approx(0.2 - 0.1)
    assert losses.positive_loss(B, C) == 0


def test_a_negative_pays_for_its_distance_short_of_alpha():
    assert losses.negative_loss(A, C) == pytest.approx(0.7 - 0.4)
    assert losses.negative_loss(A, D) == 0


def test_the_hardest_negative_is_one_word_for_both_sides():
    # For (a, b): c costs .3 + .66 and d costs 0 + .3. For (c, d): a costs .3 + 0, b .66 + .3.
    assert losses.hardest_negatives(WORDS, PAIRS).tolist() == [2, 1]


def test_a_pairs_own_word_is_its_negative_only_if_another_pair_has_it():
    shared = torch.tensor([[0, 1], [3, 1]])
    assert losses.hardest_negatives(WORDS[[0, 1, 3, 3]], shared).tolist() == [1, 1]
    assert losses.hardest_negatives(WORDS[:2], PAIRS[:1]).tolist() == [-1]


def test_masking_rules_out_the_words_that_truly_pair_with_either_side():
    true = angles.adjacency(np.array([[0, 1], [2, 3], [2, 1]]), 4, 4)
    masked = angles.related(true, np.arange(4), PAIRS.numpy().ravel())
    assert losses.hardest_negatives(WORDS, PAIRS, torch.from_numpy(masked)).tolist() == [3, 0]


@pytest.mark.parametrize(
    ("angle", "expected"),
    [
        ("ranked-list", 2 * (2 * 0.1 + 0.96)),
        # Both pairs are .2 apart, and their words are .4 and .04 from the negative.
        ("triplet", 2 * ((0.6 + 0.2 - 0.4) + (0.6 + 0.2 - 0.04))),
        ("n-pair", log(exp(0.8) + e**0) + log(exp(0.96) + exp(0.8)) - 2 * 0.8),
    ],
)
def test_the_total_is_angles_for_all_pairs_and_norms_for_hypernyms(angle, expected):
    negatives = torch.tensor([2, 1])
    total = losses.total_loss(WORDS, PAIRS, BOTH, negatives, angle)
    assert total == pytest.approx(expected - 2 / 4 - 3 / 7)
    one_synonym = losses.total_loss(WORDS, PAIRS, torch.tensor([True, False]), negatives, angle)
    assert one_synonym == pytest.approx(expected - 2 / 4)


def test_a_pair_with_no_negative_pays_only_as_a_positive():
    assert losses.total_loss(WORDS, PAIRS, ~BOTH, torch.tensor([-1, -1])) == pytest.approx(0.4)


@pytest.mark.parametrize("seed", range(3))
def test_the_batch_loss_is_equation_3_written_out(seed):
    rng = np.random.default_rng(seed)
    drawn = np.array([rng.choice(120, 2, replace=False) for _ in range(70)])
    pairs = torch.from_numpy(np.unique(drawn.ravel(), return_inverse=True)[1].reshape(-1, 2))
    words = torch.from_numpy(rng.normal(size=(int(pairs.max()) + 1, 6)))
    expected = 0
    for i, (left, right) in enumerate(words[pairs]):
        others = words[torch.cat([pairs[:i], pairs[i + 1 :]]).flatten()]
        apart = losses.negative_loss(left, others) + losses.negative_loss(right, others)
        expected += 2 * losses.positive_loss(left, right) + apart.max()
    negatives = losses.hardest_negatives(words, pairs)
    found = losses.total_loss(words, pairs, torch.zeros(70, dtype=bool), negatives)
    assert float(found) == pytest.approx(float(expected))


def test_a_random_negative_comes_from_another_pair():
    pairs = np.arange(200).reshape(-1, 2)
    drawn = angles.random_negatives(pairs, np.random.default_rng(0))
    assert (drawn // 2 != np.arange(100)).all()
    assert set(drawn % 2) == {0, 1}
