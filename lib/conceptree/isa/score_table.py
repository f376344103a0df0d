"""The table of `score`: each pair's probability, with its reason."""

from typing import Any

import numpy as np
from scipy.special import expit

from conceptree.errors import InputError
from conceptree.isa.scoring.model import Fitted, Model, warn_of_unknown
from conceptree.isa.tasks.own_taxonomy import OwnTaxonomyScorer
from conceptree.taxonomies.pairs import as_pairs
from conceptree.taxonomies.reading import as_taxonomy

COLUMNS = ("hyponym", "hypernym", "probability", "grade", "known", "basis", "why")


def rows(fitted: Fitted, pairs: Any, taxonomy: Any = None) -> list[tuple[Any, ...]]:
    """The rows of `IsA.score_pairs`, with one warning about any unknown words."""
    model, pairs = fitted.model_, as_pairs(pairs)
    if taxonomy is not None:
        if not len((own := as_taxonomy(taxonomy).without_loops()).links):
            raise InputError("The taxonomy has no links.")
        model = Model(OwnTaxonomyScorer.over(model, own.with_singulars()), (1, 0), {}, [])
    inputs, numbered = model.read(pairs, fitted.vectors_)
    scores = model.scorer.score(inputs, numbered)
    with np.errstate(invalid="ignore"):
        probabilities = expit(model.log_odds(scores.detection))
    reasons = model.scorer.explain(inputs, numbered, probabilities > 0.5)
    listed = np.array([reason.basis == "listed" for reason in reasons], dtype=bool)
    known = listed | inputs.embedded.known[numbered].all(axis=1)
    if not known.all():
        warn_of_unknown(fitted, [term for row in np.flatnonzero(~known) for term in pairs[row]])
    numbers = zip(probabilities.tolist(), scores.grade.tolist(), known.tolist(), strict=True)
    return [(*pair, *row, *why) for pair, row, why in zip(pairs, numbers, reasons, strict=True)]
