"""Give a model's codes their rules, from a frame's hints and from people's decisions."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from conceptree.features.coding import learner
from conceptree.features.coding.decisions import NO, YES, Decisions
from conceptree.features.embedders.ppmi import unit_vectors
from conceptree.features.queries.fitted import Fitted
from conceptree.features.tree import Feature, FeatureTree

MOST_PASSAGES = 15_000
"""Of a longer table, the coded rows and a sample of about so many passages are learned from."""
LIKELY = 0.3
"""If no passage has this chance of a code, there is nothing to fit a direction to."""
LIKE_THE_NAME = 0.5
"""Such a code goes to the passages that have at least this cosine to its hint."""


class Earlier(NamedTuple):
    """The passages of coded rows from earlier tables, and for each its row in the decisions."""

    vectors: np.ndarray
    owners: np.ndarray


def hints_of(model: Fitted, texts: Sequence[Sequence[str]]) -> np.ndarray:
    """Return one unit vector for each list of texts. It is zero if none of them can be placed."""
    if not model._reader.embeds_texts:
        return np.zeros((len(texts), model.rows_.vectors.shape[1]), np.float32)
    rows = model._reader.read([text for some in texts for text in some], device=model.device)
    firsts = np.cumsum([0, *map(len, texts)])[:-1]
    return unit_vectors(np.add.reduceat(unit_vectors(rows.embedding), firsts))


class Lesson:
    """What there is to learn from about the features of `tree`, in a sample of a model's rows."""

    def __init__(
        self,
        model: Fitted,
        tree: FeatureTree,
        decisions: Decisions,
        hints: Mapping[str, np.ndarray],
    ) -> None:
        self.model, self.tree, self.decisions, self.hints = model, tree, decisions, hints
        rows, n = model.rows_, len(model.rows_)
        is_drawn = np.random.default_rng(0).random(n) * len(rows.vectors) < MOST_PASSAGES
        is_drawn[decisions.places[decisions.places >= 0]] = True
        self.passages = np.flatnonzero(is_drawn[rows.owners] & rows.vectors.any(axis=1))
        vectors, owners = rows.vectors[self.passages], rows.owners[self.passages]
        if (earlier := model._earlier) is not None:
            vectors = np.vstack([vectors, earlier.vectors])
            owners = np.concatenate([owners, n + earlier.owners])
        # The paper's embeddings, and those of old files, are not of unit length.
        self.scale = np.float32(np.sqrt((vectors**2).sum(axis=1).mean()))
        self.training = learner.TrainingSet(vectors / self.scale, owners, len(hints) or len(tree))
        #: For each training row, its place among the fitted rows, or a greater number.
        self.rows = owners[self.training.starts]

    def chances(self, ids: Sequence[str]) -> np.ndarray:
        """Return each passage's chance of each of these features.

        A code is first guessed from its hint, and any other feature from its present members.
        """
        found: dict[str, np.ndarray] = {}
        if not self.hints.keys().isdisjoint(ids):
            guesses = learner.guess(self.training, np.array([*self.hints.values()]))
            found |= self._weighed([*self.hints], guesses)
        if others := [id for id in ids if id not in found]:
            places = [self.tree.place(id) for id in others]
            scores = self.training.vectors @ self.tree.directions[places].T.astype(np.float32)
            has = np.zeros(scores.shape, bool)
            members = self.tree.passage_members(self.model.rows_)
            has[: len(self.passages)] = members[self.passages][:, places]
            scores /= np.maximum(scores.std(axis=0), 1e-9)
            found |= self._weighed(others, learner.Guesses(has, [scores]))
        return np.array([found[id] for id in ids], dtype=np.float32).T

    def taught(self, ids: Collection[str]) -> list[Feature]:
        """Return all the features, and those with these ids with new rules."""
        if not (ids := [*ids]):
            return [*self.tree]
        chances = self.chances(ids)
        hints = np.array([self.hints.get(id, 0 * self.training.vectors[0]) for id in ids])
        directions, thresholds, fits = learner.rules(self.training, chances, hints)
        marks, changed = self._marking_words(chances), {}
        for n, id in enumerate(ids):
            old, direction, threshold, fit = self.tree[id], directions[n], thresholds[n], fits[n]
            if chances[:, n].max() < LIKELY:
                if id not in self.hints:
                    continue
                direction, threshold, fit, marks[n] = self.hints[id], LIKE_THE_NAME, 0, ()
            changed[id] = replace(
                old,
                words=marks[n] if id in self.hints else old.words,
                direction=(direction / self.scale).astype(np.float32),
                threshold=float(threshold),
                fit=float(fit),
                high_threshold=None,
                lines=(),
                standalone=old.standalone or bool(old.lines),
            )
        return [changed.get(feature.id, feature) for feature in self.tree]

    def _weighed(self, ids: list[str], guesses: learner.Guesses) -> dict[str, np.ndarray]:
        values, n = self.decisions.on(ids), len(self.model.rows_)
        decided, places = np.zeros((n + len(values), len(ids)), np.int8), self.decisions.places
        decided[np.where(places >= 0, places, n + np.arange(len(values)))] = values
        # From examples alone, a regression would learn that every row has the code.
        is_taught = (values == NO).any(axis=0)
        chances = learner.weigh(self.training, guesses, decided[self.rows] * is_taught)
        return dict(zip(ids, np.where(is_taught, chances, guesses.has).T, strict=True))

    def _marking_words(self, chances: np.ndarray) -> list[tuple[str, ...]]:
        """Return for each code the terms whose use matches its rows best."""
        rows, is_here = self.model.rows_, self.rows < len(self.model.rows_)
        uses, members = rows.counts[self.rows[is_here]] > 0, self.training.by_row(chances)[is_here]
        users, sizes = uses.sum(axis=0), members.sum(axis=0)[:, None]
        marks = ((uses.T @ members).T - sizes * users / len(members)) / (users + sizes + 1)
        best = np.argsort(-marks, axis=1)[:, :10]
        return [tuple(rows.terms[c] for c in cs if marks[n, c] > 0) for n, cs in enumerate(best)]


def decisions_of(
    model: Fitted, tree: FeatureTree, given: Mapping[int, Collection[str]], asked: Collection[str]
) -> Decisions:
    """Return the decisions that some fitted rows have the `given` features, and no other `asked`.

    A feature implies those above it, but for subtotals, which follow their children anyway.
    """
    ids = tuple(feature.id for feature in tree)
    values = np.zeros((len(given), len(ids)), np.int8)
    values[:, np.isin(ids, [*asked])] = NO
    for line, chosen in zip(values, given.values(), strict=True):
        above = {feature.id for id in chosen for feature in tree.above(id)}
        for id in above.union(chosen):
            if not (id in above and tree[id].is_subtotal):
                line[tree.place(id)] = YES
    places = np.array([*given], dtype=np.int64)
    return Decisions(places, model.rows_.keys[places], ids, values)
