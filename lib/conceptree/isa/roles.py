"""Train our second network: a term as a hyponym, and as a hypernym, against hard negatives."""

import numpy as np
import torch
from torch.nn.functional import softplus

from conceptree.isa.angles import adjacency
from conceptree.isa.descent import Learner, Quality, Schedule, Trained
from conceptree.isa.holdout import Siblings, pair_weights
from conceptree.isa.network import Network
from conceptree.isa.refined import role_logit, role_vectors
from conceptree.isa.relations import Relations
from conceptree.isa.scores import unit
from conceptree.isa.vectors.base import Floats, Ints

WIDTH, DIM, BATCH, DROPOUT = 512, 128, 512, 0.1
RATE, ADAPTING_RATE, WEIGHT_DECAY = 2e-3, 3e-4, 0.01
COSTS = {"reversed": 0.25, "sibling or neighbour": 0.25, "swapped": 0.35, "random": 0.15}
"""The weight of each kind of false pair; together they weigh as much as the true pairs."""
_POOL, _NEIGHBOURS = 4000, 4
_SWAPS, _LENGTH = 32, 6
_REHEARSED, _REHEARSAL = 256, 1.0


def untrained(inputs: Floats, rng: np.random.Generator) -> Network:
    """A random network, scaled as if the inputs had the length of GloVe's, whatever theirs is."""
    network = Network.random(inputs.shape[1], WIDTH, 2 * DIM + 2, rng)
    lengths = np.linalg.norm(inputs, axis=1)
    return network._replace(hidden=network.hidden * _LENGTH / float(lengths[lengths > 0].mean()))


def neighbours(inputs: Floats, terms: Ints, rng: np.random.Generator) -> Ints:
    """For each of `terms`, a few that are near it in the input vectors, by term number.

    Each is the nearest of a random sample, which costs a small part of a full search.
    """
    found = np.zeros((len(inputs), _NEIGHBOURS), dtype=np.int64)
    directions = unit(inputs)
    for chunk in np.array_split(terms, -(-len(terms) // 1000)):
        for column in range(_NEIGHBOURS):
            pool = rng.choice(terms, min(_POOL, len(terms)) // _NEIGHBOURS + 1, replace=False)
            cosines = directions[chunk] @ directions[pool].T
            cosines[chunk[:, None] == pool] = -1
            found[chunk, column] = pool[cosines.argmax(axis=1)]
    return found


def train(
    inputs: Floats,
    relations: Relations,
    steps: int,
    *,
    start: Network,
    rehearsal: Floats | None,
    quality: Quality | None,
    device: str,
    rng: np.random.Generator,
) -> Trained:
    """Minimise the cross-entropy of true pairs against false ones that look like them.

    With `rehearsal`, adapt `start` gently, holding its outputs for those vectors where they were.
    """
    learner = Learner(start, device)
    vectors = learner.tensor(inputs)
    pairs, siblings = relations.hypernyms, Siblings(relations)
    near = neighbours(inputs, relations.used(), rng)
    synonyms = relations.synonyms
    true = adjacency(np.concatenate([pairs, synonyms, synonyms[:, ::-1]]), len(inputs))
    size = min(BATCH, 2 * len(pairs))
    draws = iter(rng.choice(len(pairs), (steps, size), p=pair_weights(pairs)))
    noise = torch.Generator(learner.device).manual_seed(int(rng.integers(2**31)))

    def batch_loss() -> torch.Tensor:
        left, right = pairs[next(draws)].T
        similar = near[left, rng.integers(_NEIGHBOURS, size=size)]
        hard = np.where(rng.random(size) < 0.5, siblings.draw(left, rng), similar)
        words = np.concatenate([left, right, hard])
        x = vectors.index_select(0, learner.tensor(words))
        kept = torch.rand(x.shape, generator=noise, device=learner.device) >= DROPOUT
        below, above, beside = learner(x * kept / (1 - DROPOUT)).chunk(3)

        def cost(logits: torch.Tensor, a: Ints, b: Ints) -> torch.Tensor:
            """The mean cost of calling (a, b) true, over the pairs that are not."""
            a, b = np.broadcast_arrays(a, b)
            false = (a != b) & ~true[a.ravel(), b.ravel()].reshape(a.shape)
            costs = softplus(logits) * learner.tensor(false)
            return costs.sum() / max(int(false.sum()), 1)

        loss = softplus(-role_logit(below, above)).mean()
        as_hyponym, hyponym_bias, _, _ = role_vectors(below)

        def against(others: torch.Tensor) -> torch.Tensor:
            _, _, as_hypernym, hypernym_bias = role_vectors(others[:_SWAPS])
            return as_hyponym @ as_hypernym.T + hyponym_bias[:, None] + hypernym_bias

        loss = loss + COSTS["reversed"] * cost(role_logit(above, below), right, left)
        loss = loss + COSTS["sibling or neighbour"] * cost(role_logit(below, beside), left, hard)
        loss = loss + COSTS["swapped"] * cost(against(above), left[:, None], right[:_SWAPS])
        loss = loss + COSTS["random"] * cost(against(beside), left[:, None], hard[:_SWAPS])
        if rehearsal is not None:
            old = rehearsal[rng.integers(len(rehearsal), size=_REHEARSED)]
            drift = learner(learner.tensor(old)) - learner.tensor(start(old))
            loss = loss + _REHEARSAL * drift.square().sum(dim=1).mean()
        return loss

    rate = RATE if rehearsal is None else ADAPTING_RATE
    schedule = Schedule(steps, rate, WEIGHT_DECAY, decoupled=True)
    return learner.descend(batch_loss, schedule, quality, "Training hyponym and hypernym roles")
