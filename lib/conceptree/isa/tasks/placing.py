"""Find parents for new terms."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from conceptree.errors import InputError, warn
from conceptree.isa.ranking.entries import Entry, as_entries
from conceptree.isa.scoring.beliefs import BeliefScorer, NetworkScorer
from conceptree.isa.scoring.model import Fitted, warn_of_unknown
from conceptree.isa.tasks.spellings import spelling_key
from conceptree.isa.vectors.opening import VectorSource
from conceptree.linalg import unit
from conceptree.progress import track
from conceptree.taxonomies.graph import LARGE_TAXONOMY, Taxonomy
from conceptree.taxonomies.reading import as_taxonomy
from conceptree.text.terms import canonical

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ("term", "rank", "parent", "score", "neighbours", "note", "parent_id", "path")
NO_FIT = "no parent fits"
_LISTED_SHARE = 0.8
"""The belief that goes to the parents that WordNet lists; the network gets the rest."""
_COSINE_ALONE = 12
"""The cosine's weight when a model ranks alone: its log-odds are highest for `entity`."""
Ranking = tuple[list[tuple[Any, float, list[str]]], str]
"""Parents, as concepts or with no taxonomy as terms, with scores and neighbours; and a note."""


def parents(
    model: Fitted,
    terms: str | Iterable[str],
    *,
    taxonomy: Any = None,
    top: int = 5,
    vectors: VectorSource | None = None,
) -> "pd.DataFrame":
    """Rank parents for each term.

    Args:
        model: A fitted model.
        terms: One term, several, or a data frame with `term`, `synonyms` and `definition`.
        taxonomy: What `read_taxonomy` takes or gives, or (child, parent) pairs. None means the
            model's own, which for the packaged model is WordNet. The paper's method has none: it
            then ranks the commonest parents of its training, which is much less accurate.
        top: How many parents to list for each term.
        vectors: A sentence encoder in place of the default one, or `"packaged"` for none.

    Returns:
        `term`, `rank` from 1, `parent`, its `score` (a probability; NaN if no word of it is known),
        the `neighbours` that have this parent, a `note` if the term is there already or no parent
        fits, the `parent_id` and `path` of the parent, and any `synonyms` and `definition`.
    """
    import pandas as pd

    said = as_entries(terms)
    return pd.DataFrame(rows(model, said, taxonomy, top, vectors), columns=columns(said))


def columns(terms: list[Entry]) -> tuple[str, ...]:
    """Synonyms and definitions are passed on, so that `apply` can write them."""
    return COLUMNS + ("synonyms", "definition") * any(t.synonyms or t.definition for t in terms)


def rows(
    model: Fitted, said: list[Entry], taxonomy: Any, top: int, vectors: VectorSource | None
) -> list[tuple[Any, ...]]:
    """The rows of `parents`."""
    scorer, width = model.model_.scorer, len(columns(said))
    if top < 1:
        raise InputError(f"top={top}: ask for at least one parent.")
    found: dict[Entry, Ranking] = {}
    if isinstance(scorer, BeliefScorer) and (taxonomy is None or taxonomy is scorer.taxonomy):
        taxonomy = scorer.taxonomy
        if isinstance(scorer, NetworkScorer):
            listed = (term for term in said if taxonomy.look_up(term.label))
            found = {term: _looked_up(model, scorer, term.label, top) for term in listed}
    elif taxonomy is not None:
        taxonomy = as_taxonomy(taxonomy).with_singulars()
        looped = np.flatnonzero(taxonomy.loops >= 0)
        # WordNet as pairs of words has loops only because a word has several senses.
        if len(looped) and len(taxonomy.terms) < LARGE_TAXONOMY:
            warn(f"The taxonomy has a loop: {taxonomy.describe_loop(looped[0])}.")
    new = [term for term in dict.fromkeys(said) if term not in found]
    if taxonomy is None:
        warn_of_unknown(model, (term.label for term in new))
        warn("No taxonomy, so the model ranks alone, which is much less accurate.")
        found |= zip(new, _by_model(model, [term.label for term in new], top), strict=True)
    elif new:
        found |= zip(new, _by_signals(model, new, taxonomy, top, vectors), strict=True)

    def named(parent: Any) -> tuple[Any, ...]:
        """Its label, id and path."""
        if taxonomy is None or parent is None:
            return (parent,) * 3
        return taxonomy.labels[parent], taxonomy.id_of(parent), taxonomy.path_to(parent)

    return [
        (term.label, rank, label, score, neighbours, found[term][1], *place, *more)[:width]
        for term in said
        for more in [("; ".join(term.synonyms), term.definition)]
        for rank, (parent, score, neighbours) in enumerate(
            found[term][0] or [(None, np.nan, [])], 1
        )
        for label, *place in [named(parent)]
    ]


def _already_there(taxonomy: Taxonomy, places: list[int]) -> str:
    above = [taxonomy.labels[parent] for place in places for parent in taxonomy.parents[place]]
    under = ", ".join(list(dict.fromkeys(above))[:3])
    return f"already there as {taxonomy.labels[places[0]]}" + (under and f", under {under}")


def _looked_up(model: Fitted, scorer: NetworkScorer, term: str, top: int) -> Ranking:
    """The parents of a term's senses, and then those that the network would give it."""
    taxonomy, senses = scorer.taxonomy, scorer.taxonomy.look_up(term)
    (vector,) = scorer.read([term], model.vectors_).embedded.vectors
    belief = np.zeros(len(taxonomy.labels))
    belief[scorer.parents] = (1 - _LISTED_SHARE) * scorer.network.belief(vector)
    for sense in senses:
        belief[[sense, *taxonomy.children[sense]]] = 0
    for sense, weight in senses.items():
        above = taxonomy.parents[sense]
        belief[above] += _LISTED_SHARE * weight / sum(senses.values()) / len(above or [0])
    ranked = []
    for parent in np.argsort(-belief, kind="stable")[: min(top, np.count_nonzero(belief))].tolist():
        others = [taxonomy.labels[c] for c in taxonomy.children[parent] if c not in senses]
        cosines = unit(model.vectors_.embed([other.lower() for other in others]).vectors) @ vector
        nearest = [others[row] for row in np.argsort(-cosines, kind="stable")[:3]]
        ranked.append((parent, belief[parent] / belief.sum(), nearest))
    return ranked, _already_there(taxonomy, sorted(senses, key=lambda sense: -senses[sense]))


def _by_signals(
    model: Fitted, terms: list[Entry], taxonomy: Taxonomy, top: int, vectors: VectorSource | None
) -> Iterator[Ranking]:
    from conceptree.isa.ranking.ranker import Ranker
    from conceptree.isa.ranking.sources import choose_sources

    sources = choose_sources(model, taxonomy, vectors, [term.label for term in terms])
    if sources.words and not sources.encode:
        warn_of_unknown(model, (term.label for term in terms))
    described = any(term.synonyms or term.definition for term in terms)
    ranker = Ranker.for_terms(taxonomy, sources, described=described)
    labels, is_large = taxonomy.labels, len(taxonomy.terms) >= LARGE_TAXONOMY
    spelt = {} if is_large else {spelling_key(label): [c] for c, label in enumerate(labels)}
    places = [
        list(taxonomy.look_up(t.label)) or spelt.get(spelling_key(t.label), []) for t in terms
    ]
    queries = list(map(ranker.as_new, terms, places))
    cases = track(ranker.index.candidates(queries), "Placing terms", len(terms))
    for place, case in zip(places, cases, strict=True):
        shares = ranker.rank(case)
        if np.isnan(case.nearest):
            # With no vector only spelling speaks, and it is too little for a score.
            alike = {c for n in case.neighbours for c in (n, *taxonomy.parents[n])}
            shares = {parent: np.nan for parent in shares if parent in alike}
        ranked = [
            (p, share, [labels[n] for n in case.neighbours if p in taxonomy.parents[n]][:3])
            for p, share in list(shares.items())[:top]
        ]
        if place:
            yield ranked, _already_there(taxonomy, place)
        else:
            yield ranked, NO_FIT * (not (ranked and ranker.fits(case, ranked[0][0])))


def _by_model(fitted: Fitted, terms: list[str], top: int) -> Iterator[Ranking]:
    model, names = fitted.model_, fitted.model_.candidates
    inputs = model.scorer.read([*names, *terms], fitted.vectors_)
    directions, spelt = unit(inputs.embedded.vectors), np.array(list(map(canonical, names)))
    for number, term in enumerate(terms, len(names)):
        others = np.flatnonzero((spelt != canonical(term)) & directions[number].any())
        pairs = np.column_stack([np.full(len(others), number), others])
        odds = model.log_odds(model.scorer.score(inputs, pairs).detection)
        logits = odds + _COSINE_ALONE * (directions[others] @ directions[number])
        shares = np.exp(logits - np.logaddexp.reduce(logits))
        best = np.argsort(-shares, kind="stable")[:top]
        note = "by the model alone" if (odds > 0).any() else NO_FIT
        yield [(names[others[row]], float(shares[row]), []) for row in best], note
