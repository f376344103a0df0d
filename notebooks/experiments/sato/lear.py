"""LEAR (Vulić and Mrkšić 2018): fine-tune a table of word vectors for lexical entailment.

The hyponym gets the *smaller* norm here, the reverse of Sato et al.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize, relu

from conceptree.isa.scoring import equations
from conceptree.isa.scoring.paper import Scores
from conceptree.isa.training.angles import random_negatives
from conceptree.isa.training.losses import norm_loss
from conceptree.isa.training.relations import Relations, distinct_pairs
from conceptree.isa.vectors import TermVectors, Vectors, WordTable
from conceptree.linalg import unit
from conceptree.progress import track
from conceptree.taxonomies.graph import Pair
from experiments.sato.protocol import Method

BATCH, RATE, CLIP, PULL = 128, 0.05, 2.0, 1e-9
ATTRACT_MARGIN, REPEL_MARGIN = 0.6, 0.0


def batch_loss(words: Tensor, relation: str, allowed: Tensor, drawn: Tensor) -> Tensor:
    """The loss of one batch, whose left words come first in `words`, then its right words.

    Each word's negative is the one in `drawn`, or where that is -1 the nearest of those
    `allowed`. For antonyms all is mirrored, and it is the farthest.
    """
    sign, margin = (-1, REPEL_MARGIN) if relation == "antonym" else (1, ATTRACT_MARGIN)
    directions = normalize(words, dim=1)
    with torch.no_grad():
        nearest = (sign * directions @ directions.T).masked_fill_(~allowed, -2).argmax(dim=1)
    negatives = directions.index_select(0, drawn.where(drawn >= 0, nearest))
    partners = directions.roll(len(words) // 2, dims=0)
    loss = relu(margin + sign * (directions * (negatives - partners)).sum(dim=1)).sum()
    return loss - norm_loss(*words.chunk(2)) if relation == "hypernym" else loss


def train(
    vectors: Vectors,
    relations: Relations,
    antonyms: Sequence[Sequence[str]],
    *,
    extra_words: Sequence[str] = (),
    epochs: int = 5,
    seed: int = 0,
) -> WordTable:
    """Specialise the single words' vectors. `extra_words` that are in no pair stay as they are."""
    rng = np.random.default_rng(seed)
    opposed = [word.lower() for pair in antonyms for word in pair]
    terms = list(dict.fromkeys([*relations.terms, *opposed, *extra_words]))
    embedded = vectors.embed(terms)
    usable = embedded.found & np.array([" " not in term for term in terms])
    index = {term: number for number, term in enumerate(terms)}
    groups = {
        "hypernym": relations.hypernyms,
        "synonym": relations.synonyms,
        "antonym": distinct_pairs(np.array([index[word] for word in opposed])),
    }
    groups = {name: pairs[usable[pairs].all(axis=1)] for name, pairs in groups.items()}
    start = torch.from_numpy(unit(embedded.vectors))
    table, squares = start.clone(), torch.full_like(start, 0.1)
    for _ in track(range(epochs), "Training LEAR"):
        batches = [
            (relation, batch)
            for relation, pairs in groups.items()
            for batch in np.split(rng.permutation(pairs), range(BATCH, len(pairs), BATCH))
            if len(batch) > 1
        ]
        for number in rng.permutation(len(batches)):
            relation, batch = batches[number]
            flat = batch.T.ravel()
            rows, places = map(torch.from_numpy, np.unique(flat, return_inverse=True))
            current = table.index_select(0, rows).requires_grad_()
            allowed = (flat != flat[:, None]) & (flat != np.roll(flat, len(batch))[:, None])
            seats = np.arange(len(flat)).reshape(2, -1).T
            drawn = np.concatenate([random_negatives(seats, rng) for _ in range(2)])
            drawn[rng.random(len(flat)) < 0.5] = -1
            words = current.index_select(0, places)
            loss = batch_loss(words, relation, torch.from_numpy(allowed), torch.from_numpy(drawn))
            (gradient,) = torch.autograd.grad(loss, current)
            # Adagrad on the batch's rows alone, with the pull towards the start.
            old = current.detach()
            gradient = (gradient + PULL * (old - start.index_select(0, rows))).clamp_(-CLIP, CLIP)
            summed = squares.index_select(0, rows).addcmul_(gradient, gradient)
            squares.index_copy_(0, rows, summed)
            table.index_copy_(0, rows, old.addcdiv(gradient, summed.sqrt(), value=-RATE))
    return WordTable([terms[row] for row in np.flatnonzero(usable)], table.numpy()[usable])


def sides(vectors: Vectors, pairs: Sequence[Pair]) -> tuple[TermVectors, TermVectors]:
    """The vectors of the left terms, and of the right ones."""
    terms, places = np.unique(
        [term.lower() for pair in pairs for term in pair], return_inverse=True
    )
    found, known = vectors.embed(terms.tolist())
    left, right = places[::2], places[1::2]
    return TermVectors(found[left], known[left]), TermVectors(found[right], known[right])


def method(table: WordTable) -> Method:
    """Score by LEAR's distance, negated: the cosine, less (|x| - |y|) / (|x| + |y|)."""

    def score(pairs: Sequence[Pair]) -> Scores:
        left, right = sides(table, pairs)
        missing = np.where(left.found & right.found, 0, np.nan)
        direction = missing - equations.hierarchical_difference(left.vectors, right.vectors)
        closeness = equations.cosine(left.vectors, right.vectors) + direction
        return Scores(closeness, direction, closeness)

    return score
