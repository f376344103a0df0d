"""Weigh the evidence for each parent, with weights that are tuned to the taxonomy."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from conceptree.errors import InputError
from conceptree.isa.estimator import IsA
from conceptree.isa.evidence import SIGNALS, Evidence, Witnesses
from conceptree.isa.taxonomy import Taxonomy
from conceptree.isa.vectors.base import Floats
from conceptree.isa.vectors.opening import VectorSource, open_vectors
from conceptree.progress import track

USUAL_WEIGHTS = np.array(list(SIGNALS.values()))
_LESSONS = 400
_STIFFNESS = 0.5


class Placer:
    """Ranks a taxonomy's terms as parents, by a softmax of weighted evidence.

    The weights are tuned to the taxonomy: its own terms are hidden in turn and placed again.
    """

    def __init__(
        self,
        model: IsA,
        taxonomy: Any,
        vectors: VectorSource | None = None,
    ) -> None:
        self.taxonomy = taxonomy if isinstance(taxonomy, Taxonomy) else Taxonomy(taxonomy)
        if not self.taxonomy.links:
            raise InputError("The taxonomy has no links.")
        opened = None if vectors is None else open_vectors(vectors)
        self.witnesses = Witnesses(model, self.taxonomy, opened)
        lessons = self.lessons()
        self.weights = fit_weights(lessons, USUAL_WEIGHTS)
        nearest = [evidence.nearest for evidence, _ in lessons if not np.isnan(evidence.nearest)]
        self.remote = float(np.quantile(nearest, 0.05)) if nearest else np.inf

    def lessons(self) -> list[tuple[Evidence, np.ndarray]]:
        """For a sample of the taxonomy's terms, the evidence and which candidates are right."""
        parents = self.taxonomy.parents
        # In alphabetical order, so that the order of a file's lines does not choose the sample.
        terms = [number for _, number in sorted(self.taxonomy.index.items()) if parents[number]]
        sample = np.random.default_rng(0).permutation(terms)[:_LESSONS].tolist()
        heard = zip(sample, self.hear_again(sample, "Learning the taxonomy"), strict=True)
        return [(evidence, np.isin(evidence.candidates, parents[term])) for term, evidence in heard]

    def hear_again(self, terms: Sequence[int], label: str) -> Iterator[Evidence]:
        """The evidence for terms of the taxonomy, each hidden in its turn."""
        heard = self.witnesses.hear([self.taxonomy.terms[term] for term in terms], terms)
        return track(heard, label, len(terms))

    def rank(self, evidence: Evidence) -> dict[int, float]:
        """Each candidate's share of the belief, best first."""
        if not len(evidence.candidates):
            return {}
        shares = softmax(evidence.signals @ self.weights)
        order = np.argsort(-shares, kind="stable")
        return dict(zip(evidence.candidates[order].tolist(), shares[order].tolist(), strict=True))

    def fits(self, evidence: Evidence) -> bool:
        """Whether a term is as near to the taxonomy as its own, or the model accepts a parent."""
        best = np.argsort(-evidence.signals @ self.weights)[:3]
        return bool(evidence.nearest >= self.remote or (evidence.signals[best, -1] > 0).any())


def fit_weights(lessons: Sequence[tuple[Evidence, np.ndarray]], usual: Floats) -> Floats:
    """Make the right parents likeliest, held towards the `usual` weights.

    The model's weight, which is last, can only fall: it may have been trained on these terms.
    """
    signals = np.concatenate([evidence.signals for evidence, _ in lessons])
    right = np.concatenate([labels for _, labels in lessons])
    sizes = np.array([len(labels) for _, labels in lessons])
    starts = np.cumsum(sizes) - sizes

    def shares(logits: Floats) -> tuple[Floats, Floats]:
        """A softmax within each lesson, and the log of its denominator."""
        totals = np.logaddexp.reduceat(logits, starts)
        return np.exp(logits - np.repeat(totals, sizes)), totals

    def loss(weights: Floats) -> tuple[float, Floats]:
        logits = signals @ weights
        believed, everything = shares(logits)
        wanted, rightly = shares(np.where(right, logits, -np.inf))
        pull = _STIFFNESS * (weights - usual)
        value = (everything - rightly).sum() + pull @ (weights - usual) / 2
        return float(value), (believed - wanted) @ signals + pull

    bounds = [(None, None)] * (len(usual) - 1) + [(0, usual[-1])]
    return np.asarray(minimize(loss, usual, jac=True, bounds=bounds, method="L-BFGS-B").x)
