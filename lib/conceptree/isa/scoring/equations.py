"""The paper's scores of hierarchy embeddings: a pair a row, with the hyponym on the left."""

import numpy as np

from conceptree.isa.vectors.base import Floats
from conceptree.linalg import norm


def cosine(left: Floats, right: Floats) -> Floats:
    """The cosine of the angle between each pair."""
    return (left * right).sum(axis=-1) / norm(left) / norm(right)


def hierarchical_difference(left: Floats, right: Floats) -> Floats:
    """D, positive when the left word is the more specific (Sato et al., eq. 4)."""
    return (norm(left) - norm(right)) / (norm(left) + norm(right))


def hyper_score(left: Floats, right: Floats) -> Floats:
    """HyperScore', for detection (eq. 7)."""
    return cosine(left, right) * np.log(norm(left) / norm(right))


def grade_score(left: Floats, right: Floats) -> Floats:
    """GradeScore, for graded entailment (eq. 8)."""
    return cosine(left, right) + hierarchical_difference(left, right)
