"""Rank a taxonomy's concepts as parents, by a softmax of weighted signals."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from conceptree.errors import InputError
from conceptree.isa import thresholds
from conceptree.isa.ranking.entries import Entry
from conceptree.isa.ranking.signals import Candidates, ParentSignals
from conceptree.isa.scoring.model import Model
from conceptree.isa.vectors.base import Floats, Mask, Vectors
from conceptree.progress import track
from conceptree.taxonomies.graph import Taxonomy

WEIGHTS = Path(__file__).parents[1] / "pretrained" / "parents.json"
"""Each signal's weight in a network's own taxonomy, as fitted on nouns hidden from WordNet."""
USUAL_WEIGHTS = WEIGHTS.with_name("upkeep.json")
"""The weights that tuning to any other starts from: `words` alone, or with an `encoder`."""
Example = tuple[Candidates, Mask]
"""A term's candidates, and which of them are its parents."""
_NEWTON_STEPS, _HALVINGS = 12, 8


class ParentRanker:
    """The weights are tuned to the taxonomy: its own concepts are hidden in turn and placed again.

    A network's own taxonomy is not tuned to, since the network has learnt its links.

    Args:
        described: Whether new terms will come with synonyms and definitions, as concepts do.
        examples: The most concepts to tune on.
    """

    def __init__(
        self,
        model: Model,
        vectors: Vectors,
        taxonomy: Taxonomy,
        encoder: Vectors | None = None,
        *,
        described: bool = False,
        examples: int = thresholds.TUNING_EXAMPLES,
    ) -> None:
        if not len(taxonomy.links):
            raise InputError("The taxonomy has no links.")
        self.taxonomy, self.signals = taxonomy, ParentSignals(model, vectors, taxonomy, encoder)
        self._model, self._described, self.remote = model, described, 0.0
        self.examples: dict[int, Example] = {}
        if self.signals.by_terms:
            self.weights: dict[str, float] = json.loads(WEIGHTS.read_bytes())
            return
        usual = json.loads(USUAL_WEIGHTS.read_bytes())["words" if encoder is None else "encoder"]
        self.examples = self.training_examples(examples)
        self.weights = fit_weights(list(self.examples.values()), usual)
        leaves = (case for c, (case, _) in self.examples.items() if not taxonomy.children[c])
        nearest = [case.nearest for case in leaves if not np.isnan(case.nearest)]
        self.remote = np.quantile(nearest, thresholds.REMOTE_SHARE) if nearest else np.inf

    def hide_each(self, concepts: Sequence[int], label: str) -> Iterator[Candidates]:
        """The candidates for concepts of the taxonomy, each hidden in its turn."""
        said = [self.signals.entries[concept] for concept in concepts]
        said = said if self._described else [Entry(entry.label) for entry in said]
        cases = self.signals.transform(said, [[concept] for concept in concepts])
        return track(cases, label, len(concepts))

    def training_examples(self, most: int) -> dict[int, Example]:
        """Examples from a sample of the taxonomy's own concepts; leaves first, as new terms are."""
        taxonomy = self.taxonomy
        usable = np.flatnonzero(taxonomy.parents.counts * taxonomy.names.counts).tolist()
        # In alphabetical order, so that the order of a file's lines does not choose the sample.
        usable.sort(key=taxonomy.labels.__getitem__)
        shuffled = np.random.default_rng(0).permutation(usable).tolist()
        sample = sorted(shuffled, key=lambda concept: bool(taxonomy.children[concept]))[:most]
        cases = zip(sample, self.hide_each(sample, "Learning the taxonomy"), strict=True)
        return {c: (case, np.isin(case.concepts, taxonomy.parents[c])) for c, case in cases}

    def rank(self, case: Candidates) -> dict[int, float]:
        """Each candidate's share of the belief, best first."""
        logits = case.signals @ np.array([self.weights.get(name, 0) for name in case.names])
        shares = np.exp(logits - np.logaddexp.reduce(logits))
        order = np.argsort(-shares, kind="stable")
        return dict(zip(case.concepts[order].tolist(), shares[order].tolist(), strict=True))

    def fits(self, term: str, case: Candidates) -> bool:
        """Whether a term is as near to the taxonomy as its own, or the model accepts a parent."""
        if case.nearest >= self.remote:
            return True
        pairs = [(term, self.taxonomy.labels[parent]) for parent in list(self.rank(case))[:3]]
        scores = self._model.scores(pairs, self.signals.vectors)
        return bool((self._model.log_odds(scores.detection) > 0).any())


def fit_weights(examples: Sequence[Example], usual: Mapping[str, float]) -> dict[str, float]:
    """Make the right parents likeliest, held towards the `usual` weights, by Newton's method."""
    if not (examples := [example for example in examples if example[1].any()]):
        return dict(usual)
    names, pull = examples[0][0].names, thresholds.TUNING_PULL
    signals = np.concatenate([case.signals for case, _ in examples])
    right = np.concatenate([labels for _, labels in examples])
    sizes = np.array([len(labels) for _, labels in examples])
    starts, start = np.cumsum(sizes) - sizes, np.array([usual.get(name, 0.0) for name in names])

    def measure(weights: Floats) -> tuple[float, Floats, Floats]:
        """The loss, and each candidate's share among all and among the right ones."""
        logits = (signals @ weights.astype(np.float32)).astype(float)
        both = logits, np.where(right, logits, -np.inf)
        totals = [np.logaddexp.reduceat(values, starts) for values in both]
        shares = [
            np.exp(v - t.repeat(sizes)).astype(np.float32)
            for v, t in zip(both, totals, strict=True)
        ]
        loss = (totals[0] - totals[1]).sum() + pull * ((weights - start) ** 2).sum() / 2
        return float(loss), shares[0], shares[1]

    weights = start
    loss, believed, wanted = measure(weights)
    for _ in range(_NEWTON_STEPS):
        slope = (believed - wanted) @ signals + pull * (weights - start)
        means = np.add.reduceat(signals * believed[:, None], starts)
        spread = (signals - means.repeat(sizes, axis=0)) * np.sqrt(believed)[:, None]
        step = np.linalg.solve(spread.T @ spread + pull * np.eye(len(names)), slope)
        if step @ slope < 1e-3:
            break
        for halving in range(_HALVINGS):
            trial = weights - step / 2**halving
            if (measured := measure(trial))[0] < loss:
                weights, (loss, believed, wanted) = trial, measured
                break
    return dict(zip(names, weights.tolist(), strict=True))
