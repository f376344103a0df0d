"""Find parents for new terms."""

import warnings
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import softmax

from conceptree.errors import InputError, InputWarning
from conceptree.isa.estimator import IsA, warn_of_unknown
from conceptree.isa.placer import Placer
from conceptree.isa.scores import unit
from conceptree.isa.spellings import spelling_key
from conceptree.isa.taxonomy import as_terms
from conceptree.isa.vectors.opening import VectorSource
from conceptree.progress import track
from conceptree.text.terms import canonical, normalise

COLUMNS = ("term", "rank", "parent", "score", "neighbours", "note")
NO_FIT = "no parent fits"
_COSINE_WEIGHT = 12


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
        placer = Placer(model, taxonomy, vectors)
        # WordNet, which comes as a Taxonomy, has loops only because a word has several senses.
        if placer.taxonomy is not taxonomy and (loop := placer.taxonomy.first_loop()):
            message = f"The taxonomy has a loop: {placer.taxonomy.describe(loop)}."
            warnings.warn(message, InputWarning, stacklevel=3)
        rows = _by_evidence(placer, terms, top)
    return pd.DataFrame(list(rows), columns=COLUMNS)


def _by_evidence(placer: Placer, terms: list[str], top: int) -> Iterator[tuple[Any, ...]]:
    taxonomy = placer.taxonomy
    spellings = {spelling_key(term): number for term, number in taxonomy.index.items()}
    places = [taxonomy.index.get(normalise(t), spellings.get(spelling_key(t))) for t in terms]
    heard = track(placer.witnesses.hear(terms, places), "Placing terms", len(terms))
    for term, place, evidence in zip(terms, places, heard, strict=True):
        note = "" if placer.fits(evidence) else NO_FIT
        if place is not None:
            under = ", ".join(taxonomy.terms[parent] for parent in taxonomy.parents[place][:3])
            note = f"already there as {taxonomy.terms[place]}" + (under and f", under {under}")
        shares = placer.rank(evidence)
        if np.isnan(evidence.nearest):
            # With no vector only spelling speaks, and it is too little for a score.
            alike = {t for n in evidence.neighbours for t in (n, *taxonomy.parents[n])}
            shares = {parent: np.nan for parent in shares if parent in alike}
        ranked = list(shares.items())[:top]
        for rank, (parent, score) in enumerate(ranked, 1):
            backers = [n for n in evidence.neighbours if parent in taxonomy.parents[n]][:3]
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
