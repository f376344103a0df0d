"""Train the concept network to predict a term's parents from its vector."""

import numpy as np
import torch
from scipy import sparse
from torch.nn.functional import cross_entropy, embedding_bag

from conceptree.isa.scoring.concept_network import INPUT_LENGTH, ConceptNetwork
from conceptree.isa.scoring.network import Network
from conceptree.isa.scoring.paper import Inputs
from conceptree.isa.training.descent import Learner, Schedule
from conceptree.isa.training.relations import adjacency
from conceptree.isa.vectors.base import Floats, Ints
from conceptree.linalg import unit
from conceptree.taxonomies.graph import Taxonomy

WIDTH, DIM, BATCH, RATE = 512, 64, 768, 4e-3
"""Smaller layers or batches locate new terms less well; larger ones cost time and file size."""
RIVALS = 512
"""Random concepts in each softmax. A batch's own parents seldom include the small ones."""
DROPOUT = 0.3
"""Without it the network learns the listed terms by heart, and does worse on new ones."""
WEIGHT_DECAY = 0.05
PHRASE_WEIGHT = 0.4
"""How often a phrase is drawn, beside a word: the mean of its words says less about it."""


class ConceptTrainer:
    """Minimises the cross-entropy of a softmax over a batch's parents and some random rivals.

    A concept's row is the sum of its own vector and its ancestors', over the root of their
    number, plus a projection of its terms' vectors. So a small concept learns from its relatives.
    """

    def __init__(
        self, inputs: Inputs, whole: Taxonomy, device: str, rng: np.random.Generator
    ) -> None:
        self._inputs, self._rng = inputs, rng
        self._parents = np.flatnonzero(whole.children.counts)
        size, dim = len(self._parents), inputs.source.dim
        ancestry = adjacency(whole.ancestry(self._parents.tolist()), size, len(whole.labels))
        self._ancestry = ancestry[:, self._parents]
        own, projection = rng.normal(0, 0.01, (size, DIM)), rng.normal(0, 0.03, (dim, DIM))
        others = [own.astype(np.float32), projection.astype(np.float32)]
        self._learner = Learner(Network.random(dim, WIDTH, DIM, rng), device, others)

    def train(self, taxonomy: Taxonomy, steps: int, rate: float = RATE) -> ConceptNetwork:
        """Go on learning, from the terms that `taxonomy` lists."""
        learner, rng, size = self._learner, self._rng, len(self._parents)
        directions = unit(self._inputs.embedded.vectors)
        senses = self._sense_shares(taxonomy)
        links = adjacency(taxonomy.links, *[len(taxonomy.labels)] * 2)[:, self._parents]
        examples = (senses @ (links / taxonomy.parents.counts.clip(min=1)[:, None])).tocoo()
        is_phrase = np.array([not term.isalnum() for term in taxonomy.terms])
        chances = examples.data * np.where(is_phrase, PHRASE_WEIGHT, 1)[examples.row]
        chances, batch = chances / chances.sum(), min(BATCH, 2 * examples.nnz)
        draws = iter(rng.choice(examples.nnz, (steps, batch), p=chances))
        # A concept that is often in the sample would be pushed down too often.
        absent = (1 - np.bincount(examples.col, chances, size)).clip(min=0) ** batch
        offsets = learner.tensor(-np.log(1 - absent * (1 - 1 / size) ** RIVALS)).float()
        centred = directions - directions.mean(axis=0)
        named = learner.tensor(unit(senses.T[self._parents] @ centred)).float()
        vectors = learner.tensor(INPUT_LENGTH * directions)

        def batch_loss() -> torch.Tensor:
            rows = next(draws)
            drawn = np.concatenate([examples.col[rows], rng.integers(size, size=RIVALS)])
            rivals, places = np.unique(drawn, return_inverse=True)
            kept = rng.random((batch, vectors.shape[1]), dtype=np.float32) >= DROPOUT
            outputs = learner(vectors[examples.row[rows]] * learner.tensor(kept) / (1 - DROPOUT))
            logits = torch.addmm(offsets[rivals], outputs, self._rows(rivals, named).T)
            return cross_entropy(logits, learner.tensor(places[:batch]))

        schedule = Schedule(steps, rate, WEIGHT_DECAY, decoupled=True)
        network = learner.descend(batch_loss, schedule, None, "Training to locate terms").network
        concepts: Floats = self._rows(np.arange(size), named).detach().cpu().numpy()
        # A byte for each number; the scale moves into the last layer.
        step = np.abs(concepts).max() / 127
        scaled = network._replace(
            output=step * network.output, output_bias=step * network.output_bias
        )
        return ConceptNetwork(scaled, np.rint(concepts / step).astype(np.int8))

    def _sense_shares(self, taxonomy: Taxonomy) -> sparse.csr_array:
        """Each term's share in each concept. A vector that is only a guess teaches nothing."""
        term, concept = taxonomy.senses.T
        known, found = self._inputs.embedded.known, self._inputs.embedded.found
        usable = known if 2 * known.sum() > found.sum() else found
        shares = usable[term] * taxonomy.weights / np.bincount(term, taxonomy.weights)[term]
        shape = len(taxonomy.terms), len(taxonomy.labels)
        return sparse.csr_array((shares, (term, concept)), shape=shape)

    def _rows(self, concepts: Ints, named: torch.Tensor) -> torch.Tensor:
        own, projection = self._learner.weights[4:]
        above = self._ancestry[concepts]
        ancestors, starts = map(self._learner.tensor, (above.indices, above.indptr))
        summed = embedding_bag(ancestors, own, starts[:-1], mode="sum")
        return summed / starts.diff().sqrt()[:, None] + named[concepts] @ projection
