"""All that model files of formats 1 and 2 need to give their old scores. Nothing trains these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from conceptree.isa.scoring import equations
from conceptree.isa.scoring.beliefs import BeliefScorer, Listings, NetworkScorer
from conceptree.isa.scoring.lookup import Listing
from conceptree.isa.scoring.network import Network
from conceptree.isa.scoring.paper import Inputs, Scorer, Scores, head_signs, outputs, read_phrases
from conceptree.isa.vectors.base import Floats, Ints, Vectors


def role_score(left: Floats, right: Floats) -> Floats:
    """The log-odds of a pair. A row is a vector and a bias as hyponym, then as hypernym."""
    half = left.shape[1] // 2
    return (left[:, : half - 1] * right[:, half:-1]).sum(axis=1) + left[:, half - 1] + right[:, -1]


@dataclass(frozen=True)
class RoleScorer(Scorer):
    """Format 1: the role score, plus the paper's scores and a bonus for a phrase's head word."""

    roles: Network
    angle_weight: float
    grade_weight: float
    head_bonus: float

    def read(self, terms: Sequence[str], vectors: Vectors) -> Inputs:
        return read_phrases(terms, vectors)

    def compare(self, inputs: Inputs, pairs: Ints) -> Scores:
        (u, v), (left, right) = (outputs(net, inputs, pairs) for net in (self.angles, self.roles))
        bonus = self.head_bonus * head_signs(inputs, pairs)
        forward, backward = role_score(left, right) + bonus, role_score(right, left) - bonus
        by_angle = self.angle_weight * equations.hyper_score(u, v)
        return Scores(
            forward + by_angle,
            (forward - backward) / 2 + by_angle,
            forward + self.grade_weight * equations.grade_score(u, v),
        )


class _Format2Listing(Listing):
    """In format 2, no sense stands against a pair."""

    def rival(self, other: Listing) -> float:
        return 0.0


class Format2Scorer(NetworkScorer):
    """Format 2: a toy car is read as a car, and a regression scores a hypernym with few kinds."""

    listing = _Format2Listing

    @staticmethod
    def wrote(weights: Mapping[str, Mapping[str, float]]) -> bool:
        """Whether a file's weights are of this format. They stay so when it is saved again."""
        return "number of its kinds" not in weights["word"]

    def read(self, terms: Sequence[str], vectors: Vectors) -> Inputs:
        return BeliefScorer.read(self, terms, vectors)

    def weigh_listed(
        self, inputs: Inputs, pairs: Ints, odds: Floats, listing: Listings
    ) -> tuple[Floats, Floats]:
        doubt = self.shortfall(inputs, pairs) / 2
        prior = [0.6 * (0.4 if " " in inputs.terms[x] else 1) for x in pairs[:, 0].tolist()]
        return doubt, 2 * (odds + np.log(prior) - doubt)

    def few_kinds(self, inputs: Inputs, pairs: Ints, listing: Listings) -> Floats:
        odds = np.full(len(pairs), np.nan)
        if weights := self.weights.get("listed hypernym with few kinds"):
            rows = np.flatnonzero([listing(y).has_few_kinds for y in pairs[:, 1].tolist()])
            lacks = np.array([listing(x).lacks(listing(y).senses) for x, y in pairs[rows].tolist()])
            cosines = equations.cosine(*inputs.embedded.vectors[pairs[rows].T])
            odds[rows] = weights["constant"] + weights["ancestors that the hyponym lacks"] * lacks
            odds[rows] += weights["cosine"] * cosines
            odds -= 1.5 * self.shortfall(inputs, pairs)
        return odds
