"""The network that gives a term's vector a belief over the parents of a taxonomy."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from conceptree.isa.scoring.network import Network
from conceptree.isa.vectors.base import Floats, Ints
from conceptree.linalg import unit

INPUT_LENGTH = 8
"""Inputs are scaled to about the length of GloVe's, so that one rate suits any vectors."""


@dataclass(frozen=True)
class ConceptNetwork:
    """A softmax over the concepts that have children, in the order of their numbers."""

    terms: Network
    concepts: Ints
    """A row for each of those concepts, to multiply the outputs of `terms` by."""

    def belief(self, vector: Floats) -> Floats:
        """Each concept's chance of being the term's parent; zeros if it has no vector."""
        logits = self._concepts @ self.terms(INPUT_LENGTH * unit(vector))
        odds = np.exp(logits - logits.max())
        return odds / odds.sum() * vector.any()

    @cached_property
    def _concepts(self) -> Floats:
        return self.concepts.astype(np.float32)
