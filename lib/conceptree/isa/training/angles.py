"""Train the paper's network: angles for relatedness, norms for generality."""

from collections.abc import Iterator

import numpy as np
import torch
from scipy import sparse

from conceptree.isa.scoring.model import Settings
from conceptree.isa.scoring.network import Network
from conceptree.isa.training import losses
from conceptree.isa.training.descent import Learner, Quality, Schedule, Trained
from conceptree.isa.training.relations import Relations, adjacency
from conceptree.isa.vectors.base import Floats, Ints, Mask

WIDTH, BATCH, RATE, WEIGHT_DECAY = 300, 1024, 0.01, 1e-7


def train(
    inputs: Floats,
    relations: Relations,
    steps: int,
    settings: Settings,
    quality: Quality | None,
    rng: np.random.Generator,
) -> Trained:
    """Minimise eq. 6, for `steps` at a decaying rate, or the paper's epochs at a constant one.

    `inputs` has a row for each of the terms of `relations`.
    """
    loss, negatives = settings.loss, settings.negatives
    learner = Learner(Network.random(inputs.shape[1], WIDTH, settings.dim, rng), settings.device)
    vectors = learner.tensor(inputs)
    pairs = np.concatenate([relations.hypernyms, relations.synonyms])
    if settings.epochs:
        steps = settings.epochs * -(-len(pairs) // BATCH)
    schedule = Schedule(steps, RATE, WEIGHT_DECAY, decay=not settings.epochs)
    batches = _batches(len(pairs), rng)
    true = adjacency(pairs, len(inputs), len(inputs)) if negatives == "masked" else None

    def batch_loss() -> torch.Tensor:
        rows = next(batches)
        # General words fill many places in a batch, and are embedded once.
        words, places = np.unique(pairs[rows].ravel(), return_inverse=True)
        embedded = learner(vectors.index_select(0, learner.tensor(words)))
        batch = learner.tensor(places.reshape(-1, 2))
        if negatives == "random" or loss == "n-pair":
            chosen = learner.tensor(random_negatives(places.reshape(-1, 2), rng))
        else:
            masked = None if true is None else learner.tensor(related(true, words, places))
            chosen = losses.hardest_negatives(embedded, batch, masked)
        is_hypernymy = learner.tensor(rows < len(relations.hypernyms))
        return losses.total_loss(embedded, batch, is_hypernymy, chosen, loss)

    return learner.descend(batch_loss, schedule, quality, "Training angles and norms")


def random_negatives(pairs: Ints, rng: np.random.Generator) -> Ints:
    """For each pair, either word of another pair; -1 if there is no other."""
    size = len(pairs)
    if size == 1:
        return np.array([-1])
    others = (np.arange(size) + rng.integers(1, size, size)) % size
    return pairs[others, rng.integers(2, size=size)]


def related(true: sparse.csr_array, words: Ints, places: Ints) -> Mask:
    """For each pair of `places` in `words`: which words are, or truly pair with, either side."""
    among = true[words][:, words].toarray()
    among = among | among.T | np.eye(len(words), dtype=bool)
    return np.asarray(among[places[::2]] | among[places[1::2]])


def _batches(count: int, rng: np.random.Generator) -> Iterator[Ints]:
    while True:
        order = rng.permutation(count)
        yield from (order[start : start + BATCH] for start in range(0, count, BATCH))
