"""Rank a taxonomy's concepts as the place of a query, by a softmax of weighted signals."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from conceptree.errors import InputError
from conceptree.isa.ranking.entries import Entry, entries_of
from conceptree.isa.ranking.signals import ELSEWHERE, Index, Query, Shortlist, Task
from conceptree.isa.ranking.sources import Sources
from conceptree.isa.vectors.base import Floats, Mask
from conceptree.progress import track
from conceptree.taxonomies.graph import Taxonomy

USUAL_WEIGHTS = Path(__file__).parents[1] / "pretrained" / "ranker.json"
"""The weights that a ranker starts from, for each task and set of sources."""
Lesson = tuple[Shortlist, Mask]
"""A query's candidates, and which of them are right."""
_MOST_LESSONS, _PULL = 800, 1.5
"""The queries that tune the weights, and the pull to the usual ones that steadies a few."""
_HIDDEN_DESCENDANTS = 300
"""The nearest descendants that are hidden with a concept; a limit keeps a deep chain linear."""
_AT_HOME = 0.2
"""The likeness to a parent's family below which a term is a stranger there: twice a cosine."""


class Ranker:
    """Answers "where does this belong?" in one taxonomy. It learns by hiding and placing again.

    Args:
        taxonomy: The concepts to choose among.
        sources: What is known of the language.
        task: What the queries are.
        examples: For items: texts, each with the concept that it was filed under.
        is_bare: Whether the queries are terms with no definition.
    """

    def __init__(
        self,
        taxonomy: Taxonomy,
        sources: Sources,
        task: Task,
        *,
        examples: Sequence[tuple[str, int]] = (),
        is_bare: bool = False,
    ) -> None:
        if not len(taxonomy.labels) or (task == "term" and not len(taxonomy.links)):
            raise InputError("The taxonomy has no links.")
        self.taxonomy, self._examples = taxonomy, examples
        self.index = Index(taxonomy, sources, task, examples, is_bare)
        setting = "item with examples" if examples else task
        self.setting = "large" if self.index.is_large else f"{setting}, {sources.name}"
        self.weights = usual_weights(self.setting)

    @classmethod
    def for_terms(cls, taxonomy: Taxonomy, sources: Sources, *, described: bool = False) -> Self:
        """A ranker of parents that has learned from the taxonomy's links."""
        ranker = cls(taxonomy, sources, "term", is_bare=not described)
        ranker.learn(ranker.lessons_from_links(described=described))
        return ranker

    def learn(self, lessons: Sequence[Lesson]) -> None:
        """Tune the weights to this taxonomy."""
        self.weights = fit_weights(lessons, self.weights)

    def rank(self, case: Shortlist) -> dict[int, float]:
        """Each candidate's probability, best first. What they leave of 1 lies elsewhere."""
        shares = softmax(case.signals @ np.array([self.weights.get(n, 0) for n in case.names]))
        order = np.argsort(-shares[:-1], kind="stable")
        return dict(zip(case.concepts[order].tolist(), shares[order].tolist(), strict=True))

    def fits(self, case: Shortlist, parent: int) -> bool:
        """Whether a term is like a parent's whole family. A laptop is like just one fruit."""
        row = dict(zip(case.names, case.signals[case.concepts == parent][0], strict=True))
        views = [view for view in self.index.views if view not in ("spelling", "words")]
        likeness = [row[f"{view}: mean of its children"] for view in views or self.index.views]
        return bool(np.mean(likeness) >= _AT_HOME)

    def as_new(self, entry: Entry, places: Sequence[int]) -> Query:
        """A query for a term that names these concepts already, with all below them hidden."""
        tree, hidden = self.taxonomy, []
        parents = {parent for place in places for parent in tree.parents[place]}
        for place in places:
            below = tree.below(place, _HIDDEN_DESCENDANTS)
            # In a loop, a concept's parents are among its descendants.
            hidden += below if parents.isdisjoint(below) else [place, *tree.children[place]]
        return Query(entry, hidden)

    def lessons_from_links(
        self, *, described: bool = False, growing: bool = True, most: int = _MOST_LESSONS
    ) -> list[Lesson]:
        """Hide a sample of the concepts in turn; leaves first, as new terms are.

        They come back `described` or as bare labels. If the taxonomy is `growing`, a leaf may
        become a parent. To teach that, every other leaf that repeats its parent's label
        is hidden together with its siblings.
        """
        tree, queries = self.taxonomy, []
        if self.index.is_large:
            return []
        # In alphabetical order, so that the order of a file's lines does not choose the sample.
        usable = sorted(np.flatnonzero(tree.parents.counts).tolist(), key=tree.labels.__getitem__)
        shuffled = np.random.default_rng(0).permutation(usable).tolist()
        sample = sorted(shuffled, key=lambda concept: bool(tree.children[concept]))[:most]
        entries = entries_of(tree) if described else list(map(Entry, tree.labels))
        for number, concept in enumerate(sample, 1):
            query = self.as_new(entries[concept], [concept])
            parent = tree.parents[concept][0]
            family, repeats = tree.children[parent], Entry(tree.labels[parent]).words
            is_first = growing and number % 2 and repeats <= query.entry.words
            if is_first and not tree.children.counts[family].any():
                query = query._replace(hidden=family)
            queries.append(query)
        return self.lessons(queries, [tree.parents[concept] for concept in sample])

    def lessons_from_examples(self) -> list[Lesson]:
        """Hide a sample of the examples in turn."""
        sample = np.random.default_rng(0).permutation(len(self._examples))[:_MOST_LESSONS].tolist()
        first = len(self.taxonomy.labels)
        queries = [Query(Entry(self._examples[n][0]), [first + n]) for n in sample]
        return self.lessons(queries, [[self._examples[n][1]] for n in sample])

    def lessons(self, queries: Sequence[Query], answers: Sequence[Sequence[int]]) -> list[Lesson]:
        """The candidates of queries whose right concepts are known."""
        cases = track(self.index.candidates(queries), "Learning the taxonomy", len(queries))
        return [lesson(case, right) for case, right in zip(cases, answers, strict=True)]


def usual_weights(setting: str) -> dict[str, float]:
    """The packaged weight of each signal, by its name."""
    return dict(json.loads(USUAL_WEIGHTS.read_bytes()).get(setting, {}))


def lesson(case: Shortlist, answer: Sequence[int]) -> Lesson:
    """Mark the right candidates. If none is, the place was elsewhere."""
    right = np.isin(case.concepts, answer)
    return case, right if right.any() else case.concepts == ELSEWHERE


def fit_weights(lessons: Sequence[Lesson], usual: Mapping[str, float]) -> dict[str, float]:
    """Make the right candidates likeliest, with the weights held towards the `usual` ones."""
    if not lessons:
        return dict(usual)
    names = lessons[0][0].names
    signals = np.concatenate([case.signals for case, _ in lessons])
    right = np.concatenate([marked for _, marked in lessons])
    sizes = np.array([len(marked) for _, marked in lessons])
    starts, start = np.cumsum(sizes) - sizes, np.array([usual.get(name, 0.0) for name in names])

    def shares(weights: Floats, among: Mask | bool = True) -> tuple[Floats, float]:
        """Each candidate's share among some of its query's, and the sum of the log totals."""
        logits = np.where(among, signals @ weights.astype(np.float32), -np.inf).astype(float)
        totals = np.logaddexp.reduceat(logits, starts)
        return np.exp(logits - totals.repeat(sizes)).astype(np.float32), totals.sum()

    def loss(weights: Floats) -> tuple[float, Floats]:
        (believed, total), (wanted, right_total) = shares(weights), shares(weights, right)
        pull = _PULL * (weights - start)
        value = total - right_total + pull @ (weights - start) / 2
        return float(value), (believed - wanted) @ signals + pull

    def curvature(weights: Floats) -> Floats:
        believed, _ = shares(weights)
        means = np.add.reduceat(weighted := signals * believed[:, None], starts)
        return np.asarray(weighted.T @ signals - means.T @ means + _PULL * np.eye(len(names)))

    options = {"gtol": 0.05, "initial_trust_radius": 10.0, "maxiter": 20}
    found = minimize(loss, start, jac=True, hess=curvature, method="trust-exact", options=options)
    return dict(zip(names, found.x.tolist(), strict=True))
