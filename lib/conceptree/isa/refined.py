"""The default method: the paper's network with random negatives, plus a network of roles."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self, TypeVar

import numpy as np

from conceptree.isa import scores
from conceptree.isa.fitting import SHORT_SCHEDULE, Judge, Model, Settings, Trainer
from conceptree.isa.network import Network
from conceptree.isa.relations import Relations
from conceptree.isa.scorer import Inputs, Scorer, Scores
from conceptree.isa.vectors.base import Floats, Ints, Vectors
from conceptree.text.terms import canonical, is_headed_by, normalise

Array = TypeVar("Array", bound=Any)
HEAD_WEIGHT = 0.3
"""How far a phrase's vector moves from the mean of its words to its head word."""
_REFIT_SHARE = 3


def default_settings(relations: Relations) -> Settings:
    """Random negatives, a refit, and a step for every hundred pairs, within limits."""
    steps = int(np.clip(len(relations.hypernyms) // 100, 200, 2000))
    return Settings(negatives="random", steps=steps, refit=True)


def role_vectors(outputs: Array) -> tuple[Array, Array, Array, Array]:
    """Split outputs into a vector and a bias as hyponym, then the same as hypernym."""
    half = outputs.shape[-1] // 2
    return outputs[:, : half - 1], outputs[:, half - 1], outputs[:, half:-1], outputs[:, -1]


def role_logit(left: Array, right: Array) -> Array:
    """The log-odds that left is a kind of right, from arrays or tensors of outputs."""
    as_hyponym, hyponym_bias, _, _ = role_vectors(left)
    _, _, as_hypernym, hypernym_bias = role_vectors(right)
    return (as_hyponym * as_hypernym).sum(-1) + hyponym_bias + hypernym_bias


def head_sign(left: str, right: str) -> int:
    """1 if `right` heads `left`; -1 for the reverse, and for a modifier: (bird cage, bird)."""
    if is_headed_by(left, right):
        return 1
    return -(is_headed_by(right, left) or (left != right and f" {right} " in f" {left} "))


class Phrases(Inputs):
    """Inputs in which a modifier counts against being the hypernym."""

    def headed(self, pairs: Ints) -> Ints:
        return np.array([head_sign(self.terms[a], self.terms[b]) for a, b in pairs.tolist()], int)


def read_phrases(terms: Sequence[str], vectors: Vectors, head_weight: float) -> Phrases:
    """Embed terms in the singular, or as typed if the vectors know only that: `earbuds`."""
    spelt = [canonical(term) for term in terms]
    embedded = vectors.embed(spelt, head_weight=head_weight)
    unknown = np.flatnonzero(~embedded.known).tolist()
    if changed := [row for row in unknown if spelt[row] != normalise(terms[row])]:
        typed = vectors.embed([normalise(terms[row]) for row in changed], head_weight=head_weight)
        rows = np.array(changed)[typed.known]
        embedded.vectors[rows], embedded.known[rows] = typed.vectors[typed.known], True
    return Phrases(spelt, embedded)


@dataclass(frozen=True)
class RefinedScorer(Scorer):
    """The roles' log-odds, plus the paper's scores and a bonus for a phrase's head word."""

    roles: Network
    angle_weight: float = 1.0
    grade_weight: float = 2.0
    head_bonus: float = 3.0
    counts_heads: ClassVar[bool] = True

    @staticmethod
    def read(terms: Sequence[str], vectors: Vectors) -> Inputs:
        return read_phrases(terms, vectors, HEAD_WEIGHT)

    def encode(self, vectors: Floats) -> Floats:
        """Each term's hierarchy embedding, followed by its roles."""
        return np.hstack([self.angles(vectors), self.roles(vectors)])

    def compare(self, left: Floats, right: Floats, headed: Ints) -> Scores:
        dim = len(self.angles.output_bias)
        u, v = left[:, :dim], right[:, :dim]
        forward = role_logit(left[:, dim:], right[:, dim:]) + self.head_bonus * headed
        backward = role_logit(right[:, dim:], left[:, dim:]) - self.head_bonus * headed
        by_angle = self.angle_weight * scores.hyper_score(u, v)
        return Scores(
            forward + by_angle,
            (forward - backward) / 2 + by_angle,
            forward + self.grade_weight * scores.grade_score(u, v),
        )


class RefinedTrainer(Trainer):
    """Trains both networks, or adapts the roles of the model that it starts from.

    A refit does not start over: the roles go on learning, for a third as many steps.
    """

    scorer: type[Scorer] = RefinedScorer
    rehearsal: Floats | None = None
    """Input vectors whose outputs adapting should leave as they were."""
    _last: RefinedScorer | None = None

    @classmethod
    def adapting(cls, settings: Settings, start: Model, vectors: Vectors) -> Self:
        """A trainer that starts from a model, and keeps what it knows of its general terms."""
        trainer = cls(settings, start)
        trainer.rehearsal = cls.scorer.read(start.candidates, vectors).embedded.vectors
        return trainer

    def train(
        self,
        inputs: Floats,
        relations: Relations,
        steps: int,
        judge: Judge | None,
        rng: np.random.Generator,
    ) -> tuple[Scorer, int]:
        from conceptree.isa import roles

        start = self.start.scorer if self.start else None
        if self._last is not None:
            base, steps = self._last, -(-steps // _REFIT_SHARE)
        elif isinstance(start, RefinedScorer):
            base = start
        else:
            angles = (
                super().train(inputs, relations, min(steps, SHORT_SCHEDULE), None, rng)[0].angles
            )
            base = RefinedScorer(angles, roles.untrained(inputs, rng))
        network, steps = roles.train(
            inputs,
            relations,
            steps,
            start=base.roles,
            rehearsal=self.rehearsal,
            quality=judge and (lambda network: judge(replace(base, roles=network))),
            device=self.settings.device,
            rng=rng,
        )
        self._last = replace(base, roles=network)
        return self._last, steps
