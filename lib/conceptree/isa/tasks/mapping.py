"""Match the concepts of one taxonomy to those of another."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from conceptree.errors import InputError
from conceptree.isa.ranking.entries import entries_of
from conceptree.isa.ranking.ranker import Ranker
from conceptree.isa.ranking.signals import Query, Shortlist
from conceptree.isa.ranking.sources import Sources, choose_sources
from conceptree.isa.scoring.model import Fitted
from conceptree.isa.tasks.spellings import spelling_key
from conceptree.isa.vectors.opening import VectorSource
from conceptree.progress import track
from conceptree.taxonomies.graph import Taxonomy
from conceptree.taxonomies.reading import as_taxonomy

COLUMNS: tuple[str, ...] = ("subject_id", "subject_label", "predicate_id", "object_id")
COLUMNS += ("object_label", "mapping_justification", "confidence", "rank")
COLUMNS += ("subject_path", "object_path")
EXACT, BROAD, NO_MATCH = "skos:exactMatch", "skos:broadMatch", "sssom:NoTermFound"
_BY_NAME, _BY_MEANING = "semapv:LexicalMatching", "semapv:SemanticSimilarityThresholdMatching"
_SAME_MEANING = 0.75
"""The cosine from which two labels mean the same, if neither is a kind of the other."""


def map_taxonomies(
    model: Fitted, source: Any, target: Any, *, top: int = 1, vectors: VectorSource | None = None
) -> pd.DataFrame:
    """Propose for each concept of `source` an exact or a broader match in `target`, or none.

    Args:
        model: A fitted model.
        source: What `read_taxonomy` takes or gives, or (child, parent) pairs.
        target: The same.
        top: How many matches to list for each concept.
        vectors: A sentence encoder in place of the default one, or `"packaged"` for none.

    Returns:
        SSSOM's `subject_id`, `subject_label`, `predicate_id`, `object_id`, `object_label`,
        `mapping_justification` and `confidence`; the `rank` from 1; and both concepts' paths.
        Where no match is likely, the `object_id` is `sssom:NoTermFound`.
    """
    if top < 1:
        raise InputError(f"top={top}: ask for at least one match.")
    source, target = as_taxonomy(source), as_taxonomy(target).with_singulars()
    sources = choose_sources(model, target, vectors, source.labels)
    ranker, matches, rows = Ranker(target, sources, "match"), dict[int, int](), {}
    judge, taken = _Judge(model, sources, source, target), set[int]()
    for concept, case, belief in track(from_the_top(ranker, source), "Mapping", len(source.labels)):
        ranked: list[tuple[int | None, float]] = [
            (match, share) for match, share in belief.items() if not judge.is_below(concept, match)
        ]
        if (none := 1 - sum(belief.values())) > 0.5:
            ranked = [(None, none), *ranked]
        if not (ranked and case.neighbours):
            ranked = [(None, 1.0)]
        # An equal of what the concept's ancestors were matched to would be no narrower than they.
        reached = (matches[above] for above in source.above(concept) if above in matches)
        barred = {above for match in reached for above in target.above(match)}
        subject, own = (source.id_of(concept), source.labels[concept]), []
        for rank, (match, share) in enumerate(ranked[:top], 1):
            found, why, path = (BROAD, NO_MATCH, ""), _BY_MEANING, ""
            if match is not None:
                is_free = match not in barred and match not in taken
                is_exact = is_free and judge.is_exact(concept, match, case)
                found = EXACT if is_exact else BROAD, target.id_of(match), target.labels[match]
                why = _BY_NAME if judge.share_a_name(concept, match) else why
                path = target.path_to(match)
                if rank == 1:
                    matches[concept] = match
                    taken.update([match] * is_exact)
            own.append((*subject, *found, why, share, rank, source.path_to(concept), path))
        rows[concept] = own
    return pd.DataFrame([row for _, own in sorted(rows.items()) for row in own], columns=COLUMNS)


def from_the_top(
    ranker: Ranker, source: Taxonomy
) -> Iterator[tuple[int, Shortlist, dict[int, float]]]:
    """Rank each concept after its parents, whose matches guide it. In a level, the surest first."""
    entries, beliefs = entries_of(source, with_parents=True), dict[int, dict[int, float]]()

    def query(concept: int) -> Query:
        inherited: Any = Counter()
        for parent in (parents := source.parents[concept]):
            inherited.update({c: p / len(parents) for c, p in beliefs.get(parent, {}).items()})
        return Query(entries[concept], inherited=dict(inherited.most_common()))

    for level in _levels(source):
        cases = dict(zip(level, ranker.index.candidates(list(map(query, level))), strict=True))
        beliefs |= {concept: ranker.rank(case) for concept, case in cases.items()}
        for concept in sorted(level, key=lambda concept: -max(beliefs[concept].values())):
            yield concept, cases[concept], beliefs[concept]


def _levels(tree: Taxonomy) -> Iterator[Sequence[int]]:
    """The concepts in groups, with ancestors in earlier ones. A group is small enough to hold."""
    depths = np.array([len(tree.above(concept)) for concept in range(len(tree.labels))])
    for depth in np.unique(depths):
        level = np.flatnonzero(depths == depth).tolist()
        yield from (level[start : start + 2000] for start in range(0, len(level), 2000))


class _Judge:
    """Tells an exact match from a broader one, and both from a narrower one."""

    def __init__(self, model: Fitted, sources: Sources, source: Taxonomy, target: Taxonomy) -> None:
        self._model, self._knows_kinds = model, sources.words is not None
        self._source, self._target = entries_of(source), entries_of(target)
        self._ours, self._theirs = (
            [{spelling_key(name) for name in (entry.label, *entry.synonyms)} for entry in entries]
            for entries in (self._source, self._target)
        )
        self._lower = [set(map(spelling_key, entry.names)) for entry in self._source]
        for concept, names in enumerate(self._ours):
            for ancestor in source.above(concept):
                self._lower[ancestor] |= names

    def share_a_name(self, concept: int, match: int) -> bool:
        return not self._ours[concept].isdisjoint(self._theirs[match])

    def is_below(self, concept: int, match: int) -> bool:
        """Whether a match is named as a descendant is, or is only `Bars` of `Bars & Hotels`."""
        is_named = not self._lower[concept].isdisjoint(self._theirs[match])
        return is_named and not self.share_a_name(concept, match)

    def is_exact(self, concept: int, match: int, case: Shortlist) -> bool:
        """Equals have one name, or each is a kind of the other, or neither is and they are near."""
        if self.share_a_name(concept, match):
            return True
        ours, theirs = self._source[concept], self._target[match]
        # "Cats" is one part of "Cats & Dogs", though it is no kind of dog.
        if theirs.is_union and not ours.is_union:
            return False
        if self._knows_kinds:
            model, pair = self._model.model_, (ours.label, theirs.label)
            scores = model.scores([pair, pair[::-1]], self._model.vectors_)
            narrower, broader = model.log_odds(scores.detection) > 0
            if narrower:
                return bool(broader)
        return bool(case.meaning[case.concepts == match][0] >= _SAME_MEANING)
