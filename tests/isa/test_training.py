"""The settings of the paper's training have their effects."""

import itertools

import numpy as np
import pytest

from conceptree import IsA

pytestmark = pytest.mark.usefixtures("torch")


def trained(world, pairs=None, **settings):
    return IsA(method="paper", vectors=world.vectors, **settings).fit(pairs or world.pairs)


@pytest.mark.parametrize(
    ("name", "choices"),
    [
        ("loss", ["ranked-list", "triplet", "n-pair"]),
        ("negatives", ["hardest", "masked", "random"]),
    ],
)
def test_each_choice_trains_another_network(world, name, choices):
    # Whole epochs are never stopped early, so the choice is all that differs.
    scores = [
        trained(world, epochs=8, **{name: choice}).scores(world.swapped).detection
        for choice in [*choices, choices[0]]
    ]
    assert scores.pop() == pytest.approx(scores[0], abs=1e-5)
    assert all(np.abs(a - b).max() > 0.01 for a, b in itertools.combinations(scores, 2))


@pytest.mark.parametrize("loss", ["ranked-list", "triplet", "n-pair"])
def test_the_angle_loss_turns_a_new_term_towards_its_own_kind(world, loss):
    model = trained(world, epochs=30, loss=loss, negatives="masked")
    terms, kinds = (model.embed(side) for side in zip(*world.unseen, strict=True))
    terms, kinds = (side / np.linalg.norm(side, axis=1, keepdims=True) for side in (terms, kinds))
    own, others = np.vecdot(terms, kinds), np.vecdot(terms, np.roll(kinds, 5, axis=0))
    assert own.mean() > others.mean() + 0.5


def test_training_stops_when_the_held_out_quality_falls_and_keeps_the_best_network():
    from conceptree.isa.scoring.network import Network
    from conceptree.isa.training.descent import Learner, Schedule

    learner = Learner(Network.random(3, 4, 2, np.random.default_rng(0)), "cpu")
    qualities, seen = iter([0.5, 0.9, 0.8, 0.7, 0.6, 0.5, 1.0, 1.0]), []

    def quality(network):
        seen.append(network)
        return next(qualities)

    ones = learner.tensor(np.ones((1, 3), dtype=np.float32))
    kept, steps = learner.descend(lambda: learner(ones).sum(), Schedule(80, 0.01, 0), quality, "")
    assert (steps, len(seen)) == (20, 6)
    assert kept is seen[1]


def test_a_fit_that_only_learns_its_pairs_by_heart_is_stopped_early(world):
    rng = np.random.default_rng(0)
    noise = [(term, world.kinds[rng.integers(6)]) for term, _ in world.pairs]
    stops = [trained(world, noise, steps=80, random_state=s).held_out_["steps"] for s in range(3)]
    assert min(stops) < 80
