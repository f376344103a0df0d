"""The scorer that the default method left in model files of format 1. Nothing trains it."""

from collections.abc import Sequence
from dataclasses import dataclass

from conceptree.isa.scoring import equations
from conceptree.isa.scoring.network import Network
from conceptree.isa.scoring.paper import Inputs, Scorer, Scores, head_signs, outputs, read_phrases
from conceptree.isa.vectors.base import Floats, Ints, Vectors


def role_score(left: Floats, right: Floats) -> Floats:
    """The log-odds of a pair. A row is a vector and a bias as hyponym, then as hypernym."""
    half = left.shape[1] // 2
    return (left[:, : half - 1] * right[:, half:-1]).sum(axis=1) + left[:, half - 1] + right[:, -1]


@dataclass(frozen=True)
class RoleScorer(Scorer):
    """The role score, plus the paper's scores and a bonus for a phrase's head word."""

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
