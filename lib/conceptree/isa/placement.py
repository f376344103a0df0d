"""Find parents for new terms."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import softmax

from conceptree.errors import InputError, InputWarning
from conceptree.isa.estimator import IsA, warn_of_unknown
from conceptree.isa.evidence import Evidence, Witnesses
from conceptree.isa.scores import unit
from conceptree.isa.taxonomy import Taxonomy, as_terms
from conceptree.isa.vectors.base import Floats
from conceptree.isa.vectors.opening import VectorSource, open_vectors
from conceptree.progress import track
from conceptree.text.terms import canonical, normalise, spelling_key

COLUMNS = ("term", "rank", "parent", "score", "neighbours", "note")
NO_FIT = "no parent fits"
USUAL_WEIGHTS = np.array([1.0] * 16 + [0.2])
"""A weight for each of `evidence.SIGNALS`, fitted on parts of WordNet."""
_LESSONS = 400
_STIFFNESS = 0.3
_COSINE_WEIGHT = 12


class Placer:
    """Ranks a taxonomy's terms as parents, by a softmax of weighted evidence.

    The weights are tuned to the taxonomy: its own terms are hidden in turn and placed again.
    """

    def __init__(
        self,
        model: IsA,
        taxonomy: Any,
        vectors: VectorSource | None = None,
        weights: Floats | None = None,
    ) -> None:
        self.taxonomy = taxonomy if isinstance(taxonomy, Taxonomy) else Taxonomy(taxonomy)
        if not self.taxonomy.links:
            raise InputError("The taxonomy has no links.")
        opened = None if vectors is None else open_vectors(vectors)
        self.witnesses = Witnesses(model, self.taxonomy, opened)
        self.weights, self.remote = USUAL_WEIGHTS if weights is None else weights, np.inf
        if weights is None:
            lessons = self.lessons()
            self.weights = fit_weights(lessons, USUAL_WEIGHTS)
            if nearest := [e.nearest for e, _ in lessons if not np.isnan(e.nearest)]:
                self.remote = float(np.quantile(nearest, 0.05))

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


def fit_weights(
    lessons: Sequence[tuple[Evidence, np.ndarray]], usual: Floats, *, keep_last: bool = True
) -> Floats:
    """Make the right parents likeliest, held towards the `usual` weights.

    The model's weight, which is last, is kept: it may have been trained on these very terms.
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

    bounds = [(None, None)] * (len(usual) - 1) + [(usual[-1],) * 2 if keep_last else (None, None)]
    return np.asarray(minimize(loss, usual, jac=True, bounds=bounds, method="L-BFGS-B").x)


def parents(
    model: IsA,
    terms: str | Iterable[str],
    *,
    taxonomy: Any = None,
    top: int = 5,
    vectors: VectorSource | None = None,
) -> pd.DataFrame:
    """Rank parents for each term.

    Args:
        model: A fitted model.
        terms: One term or several.
        taxonomy: (child, parent) pairs to choose from. With none, the model ranks the commonest
            parents of its training by itself, which is much less accurate.
        top: How many parents to list for each term.
        vectors: Other vectors, such as a sentence encoder, to find a term's neighbours with.

    Returns:
        `term`, `rank` from 1, `parent`, its `score` (a share of 1; NaN if the term has no vector),
        the `neighbours` that have this parent, and a `note` if the term is there already or no
        parent fits.
    """
    terms = as_terms([terms] if isinstance(terms, str) else terms)
    if top < 1:
        raise InputError(f"top={top}: ask for at least one parent.")
    if vectors is None or taxonomy is None:
        warn_of_unknown(model, terms)
    if taxonomy is None:
        message = "No taxonomy, so the model ranks alone, which is much less accurate."
        warnings.warn(message, InputWarning, stacklevel=3)
        rows = _by_model(model, terms, top)
    else:
        rows = _by_evidence(Placer(model, taxonomy, vectors), terms, top)
    return pd.DataFrame(list(rows), columns=COLUMNS)


def _by_evidence(placer: Placer, terms: list[str], top: int) -> Iterator[tuple[Any, ...]]:
    taxonomy = placer.taxonomy
    if loop := taxonomy.first_loop():
        message = f"The taxonomy has a loop: {taxonomy.describe(loop)}."
        warnings.warn(message, InputWarning, stacklevel=4)
    spellings = {spelling_key(term): number for term, number in taxonomy.index.items()}
    places = [taxonomy.index.get(normalise(t), spellings.get(spelling_key(t))) for t in terms]
    heard = track(placer.witnesses.hear(terms, places), "Placing terms", len(terms))
    for term, place, evidence in zip(terms, places, heard, strict=True):
        note = "" if placer.fits(evidence) else NO_FIT
        if place is not None:
            under = ", ".join(taxonomy.terms[parent] for parent in taxonomy.parents[place][:3])
            note = f"already there as {taxonomy.terms[place]}" + (under and f", under {under}")
        ranked = list(placer.rank(evidence).items())[:top]
        for rank, (parent, share) in enumerate(ranked, 1):
            backers = [n for n in evidence.neighbours if parent in taxonomy.parents[n]][:3]
            score = np.nan if np.isnan(evidence.nearest) else share
            names = [taxonomy.terms[backer] for backer in backers]
            yield term, rank, taxonomy.terms[parent], score, names, note
        if not ranked:
            yield term, 1, None, np.nan, [], note


def _by_model(model: IsA, terms: list[str], top: int) -> Iterator[tuple[Any, ...]]:
    scorer, candidates = model.model_.scorer, model.model_.candidates
    inputs = scorer.read([*candidates, *terms], model.vectors_)
    directions, encoded = unit(inputs.embedded.vectors), scorer.encode(inputs.embedded.vectors)
    spelt = np.array([canonical(candidate) for candidate in candidates])
    for number, term in enumerate(terms, len(candidates)):
        others = np.flatnonzero(spelt != canonical(term))
        if not directions[number].any() or not len(others):
            yield term, 1, None, np.nan, [], NO_FIT
            continue
        own = np.full(len(others), number)
        headed = inputs.headed(np.column_stack([own, others]))
        log_odds = model.log_odds(scorer.compare(encoded[own], encoded[others], headed).detection)
        # The model is surest of "entity"; the cosine asks for something nearer.
        shares = softmax(log_odds + _COSINE_WEIGHT * (directions[others] @ directions[number]))
        best = np.argsort(-shares, kind="stable")[:top]
        note = "by the model alone" if log_odds.max() > 0 else NO_FIT
        for rank, row in enumerate(best, 1):
            yield term, rank, candidates[others[row]], float(shares[row]), [], note
