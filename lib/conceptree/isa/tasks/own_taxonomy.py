"""Answer from a user's taxonomy, with a model behind it for what that lacks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from conceptree.isa.scoring import constants
from conceptree.isa.scoring.beliefs import CASES, BeliefScorer
from conceptree.isa.scoring.model import Model
from conceptree.isa.scoring.paper import Inputs, Reason, Scores
from conceptree.isa.vectors.base import Floats, Ints, Mask
from conceptree.taxonomies.graph import Taxonomy

_WEIGHTS = {"belief under it": 1.0, "score of the pair": 0.5, "head word under it": 2.0}
"""Before any training, a user's taxonomy counts twice as much as the model behind it."""
_NEAR_ENOUGH = 0.25
"""The cosine below which a term has nothing to do with even its nearest concept. Without it,
every term would be a kind of the root."""
_SUREST_MODEL = 3.0
"""The model's log-odds count up to this. The weights in saved adapted models rest on it."""


@dataclass(frozen=True)
class OwnTaxonomyScorer(BeliefScorer):
    """Infers a new term's parents as `parents` does. What the taxonomy lists, it settles."""

    base: Model
    least_belief = 2 * constants.DOUBT

    @classmethod
    def over(cls, base: Model, taxonomy: Taxonomy) -> Self:
        """A scorer that needs no training."""
        weights = dict.fromkeys(CASES, _WEIGHTS)
        return cls(base.scorer.angles, taxonomy, weights, base)

    def masses(self, inputs: Inputs, terms: Sequence[int]) -> Iterator[Floats]:
        from conceptree.isa.ranking.entries import Entry
        from conceptree.isa.ranking.ranker import Ranker
        from conceptree.isa.ranking.signals import Query
        from conceptree.isa.ranking.sources import offline_sources

        typed = [inputs.typed[term] for term in terms]
        new = [Query(Entry(term)) for term in typed if not self.taxonomy.look_up(term)]
        if new and inputs.source not in self._rankers:
            # No encoder, so that a model gives the same scores with and without a network.
            sources = offline_sources(self.base, inputs.source)
            self._rankers[inputs.source] = Ranker.for_terms(self.taxonomy, sources)
        ranker: Any = self._rankers.get(inputs.source)
        cases = ranker.index.candidates(new) if new else iter(())
        for term in typed:
            mass = np.zeros(len(self.taxonomy.labels))
            if not self.taxonomy.look_up(term) and (case := next(cases)).nearest >= _NEAR_ENOUGH:
                for parent, share in ranker.rank(case).items():
                    mass[self.taxonomy.above(parent)] += share
            yield mass

    def pair_scores(self, inputs: Inputs, pairs: Ints) -> Floats:
        odds = self.base.log_odds(self._by_base(inputs, pairs).detection)
        return odds.clip(-_SUREST_MODEL, _SUREST_MODEL)

    def compare(self, inputs: Inputs, pairs: Ints) -> Scores:
        covered, scores = self._covered(inputs, pairs), np.empty((3, len(pairs)))
        scores[:, covered] = super().compare(inputs, pairs[covered])
        scores[:, ~covered] = self._by_base(inputs, pairs[~covered])
        scores[0, ~covered] = self.base.log_odds(scores[0, ~covered])
        return Scores(*scores)

    def explain(self, inputs: Inputs, pairs: Ints, accepted: Mask) -> list[Reason]:
        covered = self._covered(inputs, pairs)
        own = iter(super().explain(inputs, pairs[covered], accepted[covered]))
        based = self.base.scorer.read(inputs.typed, inputs.source)
        others = iter(self.base.scorer.explain(based, pairs[~covered], accepted[~covered]))

        def from_outside(hypernym: str) -> Reason:
            parts = [f"the taxonomy lacks {hypernym}", next(others).why]
            return Reason("inferred", "; ".join(filter(None, parts)))

        asked = zip(covered, pairs[:, 1], strict=True)
        return [next(own) if listed else from_outside(inputs.typed[y]) for listed, y in asked]

    def _covered(self, inputs: Inputs, pairs: Ints) -> Mask:
        """Whether the taxonomy lists each pair's hypernym."""
        listing = self.listings(inputs)
        return np.array([bool(listing(y).senses) for y in pairs[:, 1].tolist()], dtype=bool)

    def _by_base(self, inputs: Inputs, pairs: Ints) -> Scores:
        typed = [(inputs.typed[x], inputs.typed[y]) for x, y in pairs.tolist()]
        return self.base.scores(typed, inputs.source)

    @cached_property
    def _rankers(self) -> dict[Any, Any]:
        """The ranker for each set of vectors that has been used; tuning one takes seconds."""
        return {}
