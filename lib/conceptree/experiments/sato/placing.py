"""Measure `parents` on terms that are held out of a large taxonomy, and simpler ways to do it."""

from collections.abc import Collection, Sequence

import numpy as np

from conceptree.experiments.sato import taxonomies
from conceptree.isa import IsA
from conceptree.isa.evidence import SIGNALS
from conceptree.isa.placer import Placer
from conceptree.isa.refined import RefinedScorer, role_vectors
from conceptree.isa.scorer import Scorer
from conceptree.isa.scores import norm, unit
from conceptree.isa.taxonomy import Taxonomy
from conceptree.isa.vectors.base import Floats
from conceptree.metrics.ranking import reciprocal_rank


def without(taxonomy: Taxonomy, hidden: Collection[int]) -> Taxonomy:
    """A taxonomy with some terms and all their links taken out."""
    kept = zip(taxonomy, taxonomy.links, strict=True)
    return Taxonomy(pair for pair, link in kept if link[0] not in hidden and link[1] not in hidden)


def _ranks(placer: Placer, whole: Taxonomy, hidden: Sequence[int]) -> np.ndarray:
    """For each term: its reciprocal rank, that by votes alone, and whether it has a vector."""
    heard = placer.witnesses.hear([whole.terms[term] for term in hidden], [None] * len(hidden))
    names = list(whole.index)
    rows = []
    for term, evidence in zip(hidden, heard, strict=True):
        right = {placer.taxonomy.index.get(names[parent]) for parent in whole.parents[term]}
        votes = evidence.signals[:, list(SIGNALS).index("neighbours' votes")]
        by_votes = evidence.candidates[np.argsort(-votes, kind="stable")[: np.count_nonzero(votes)]]
        ranks = (reciprocal_rank(order, right) for order in (placer.rank(evidence), by_votes))
        rows.append((*ranks, not np.isnan(evidence.nearest)))
    return np.array(rows)


def held_out(model: IsA, whole: Taxonomy, terms: Sequence[str]) -> dict[str, float]:
    """Mean reciprocal ranks of the parents of terms that are all taken out at once."""
    hidden = [whole.index[term] for term in terms]
    ranks = _ranks(Placer(model, without(whole, set(hidden))), whole, hidden)
    return {
        "parents": ranks[:, 0].mean(),
        "votes alone": ranks[:, 1].mean(),
        "parents, terms with a vector": ranks[ranks[:, 2] > 0, 0].mean(),
        "share with a vector": ranks[:, 2].mean(),
    }


def detection_matrix(scorer: Scorer, left: Floats, right: Floats) -> Floats:
    """Every encoded left term against every right one: `Scorer.compare` with no head words."""
    dim = len(scorer.angles.output_bias)
    u, v = left[:, :dim], right[:, :dim]
    by_angle = (unit(u) @ unit(v).T) * (np.log(norm(u))[:, None] - np.log(norm(v)))
    if not isinstance(scorer, RefinedScorer):
        return by_angle
    as_hyponym, hyponym_bias, _, _ = role_vectors(left[:, dim:])
    _, _, as_hypernym, hypernym_bias = role_vectors(right[:, dim:])
    by_roles = as_hyponym @ as_hypernym.T + hyponym_bias[:, None] + hypernym_bias
    return by_roles + scorer.angle_weight * by_angle


def held_out_by_pairs(model: IsA, whole: Taxonomy, terms: Sequence[str]) -> dict[str, float]:
    """`held_out` without the links: every other term is ranked by the model, or by cosine."""
    scorer = model.model_.scorer
    embedded = scorer.read(whole.terms, model.vectors_).embedded
    encoded, directions = scorer.encode(embedded.vectors), unit(embedded.vectors)
    hidden, found = np.array([whole.index[term] for term in terms]), embedded.found
    absent = ~found
    absent[hidden] = True
    ranks: dict[str, list[float]] = {"model alone": [], "cosine": []}
    for batch in np.array_split(hidden, -(-len(hidden) // 200)):
        matrices = (
            detection_matrix(scorer, encoded[batch], encoded),
            directions[batch] @ directions.T,
        )
        for name, matrix in zip(ranks, matrices, strict=True):
            matrix[:, absent] = -np.inf
            ranks[name] += [
                found[term] * taxonomies.reciprocal_rank_of(scores, whole.parents[term])
                for term, scores in zip(batch, matrix, strict=True)
            ]
    return {name: float(np.mean(values)) for name, values in ranks.items()}
