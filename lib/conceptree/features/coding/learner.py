"""From codes' names, and rows that people coded, to a direction and a threshold for each code.

There are three steps. `guess` gives each passage the codes whose names are nearest to it and to its
neighbours. `weigh` turns guesses into chances, by a logistic regression on the rows that people
coded. `rules` fits the directions that follow those chances best, so that a new text can be coded
alone, with no neighbours.
"""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from conceptree.features.coding.decisions import UNDECIDED, YES
from conceptree.features.embedders.ppmi import unit_vectors

NEIGHBOURS, AXES = 15, 96
"""A passage's neighbours are the nearest so many, along the main axes of all passages."""
TYPICAL = 70
"""A name moves towards so many of its best passages, since people write otherwise than frames."""
ABSENT = 0.4
"""A code is empty if even its five best passages have a lower cosine to its name. The bar is lower
among varied texts and broad names, where nothing is that near: half of what the best name reaches,
or of what passages reach among themselves."""
TIE = 0.025
"""A passage has every code that scores within so much of its best one."""
FLOOR = 0.25
"""The least cosine of a passage's neighbourhood to a lone code. It sinks as a frame grows, since a
passage then has other codes to go to."""
PENALTY, INTERCEPT_PENALTY, GUESS_PENALTY = 0.03, 0.3, 0.1
"""How firmly `weigh` holds to the guesses: in a code's direction, its frequency, and overall."""
CANDIDATES = 4000
"""The rows to check are chosen among so many of the most doubtful."""


class TrainingSet:
    """Passages to learn from: `vectors` of about unit length, and in `owners` the row of each.

    A row's passages stand together. Neighbourhoods are smaller where a code has few passages.
    """

    def __init__(self, vectors: np.ndarray, owners: np.ndarray, codes: int) -> None:
        self.vectors, self.owners = vectors, owners
        self.starts = np.flatnonzero(np.diff(owners, prepend=-1))
        self.per_code = len(vectors) // max(codes, 4)

    @cached_property
    def gram(self) -> np.ndarray:
        return self.vectors.T @ self.vectors

    @cached_property
    def _average(self) -> sparse.csr_array:
        n, k = len(self.vectors), int(np.clip(self.per_code // 8, 1, NEIGHBOURS))
        points = unit_vectors(self.vectors @ np.linalg.eigh(self.gram)[1][:, -AXES:])
        blocks = (points[start : start + 1000] @ points.T for start in range(0, n, 1000))
        nearest = np.concatenate([np.argpartition(b, -k, axis=1)[:, -k:].copy() for b in blocks])
        weights = np.full(n * k, 1 / k, np.float32)
        return sparse.csr_array((weights, nearest.ravel(), np.arange(n + 1) * k), shape=(n, n))

    @cached_property
    def nearness(self) -> float:
        """The cosine that a typical passage has to the five others that are nearest to it."""
        some = self.vectors[:: max(1, len(self.vectors) // 300)]
        return float(np.median(np.sort(some @ self.vectors.T, axis=1)[:, -6:][:, :-1]))

    def smooth(self, values: np.ndarray) -> np.ndarray:
        """Give each passage the mean of its neighbours' values."""
        return self._average @ values

    def by_row(self, chances: np.ndarray) -> np.ndarray:
        """Return the chance that a row has each code in one of its passages."""
        return np.minimum(np.add.reduceat(chances, self.starts), 1)


class Guesses(NamedTuple):
    """For each passage and code: whether it is thought to have it, and scores that say how sure."""

    has: np.ndarray
    scores: list[np.ndarray]


def guess(training: TrainingSet, hints: np.ndarray) -> Guesses:
    """Code the passages from `hints`, which has a unit vector for each code's name."""
    vectors, codes = training.vectors, len(hints)
    # Copies count once, or a name would move to the nearest stock answer, such as "Everything."
    distinct = np.sort(np.unique(vectors, axis=0, return_index=True)[1])
    typical = int(np.clip(min(training.per_code // 2, len(distinct) // 4), 1, TYPICAL))

    def best(scores: np.ndarray, n: int) -> np.ndarray:
        return distinct[np.argpartition(scores[distinct], -n, axis=0)[-n:]]

    def level(scores: np.ndarray, n: int) -> np.ndarray:
        return np.take_along_axis(scores, best(scores, n), axis=0).mean(axis=0)

    reached = level(vectors @ hints.T, min(5, typical))
    is_present = reached > min(ABSENT, max(reached.max(), training.nearness) / 2)
    # What all the names share only says that they are names.
    shared = 0.8 * (codes - 1) / (codes + 1) * hints.mean(axis=0)
    centres = names = unit_vectors(hints - shared) * hints.any(axis=1, keepdims=True)
    for _ in range(2):
        scores = vectors @ centres.T
        scores -= np.float32(0.1) * (scores < scores.max(axis=1, keepdims=True))
        means = vectors[best(scores, typical)].mean(axis=0)
        # A name that is far from all passages would only drift to those of other codes.
        trust = 8 * np.maximum((means * names).sum(axis=1, keepdims=True), 0) ** 3
        centres = unit_vectors(names + trust * unit_vectors(means))
    # Of two like names, as "staff manner" and "staff numbers", the difference must count most.
    overlaps = centres @ centres.T + 3 * np.eye(codes, dtype=np.float32)
    scores = vectors @ unit_vectors(np.linalg.solve(overlaps, centres)).T
    scores = training.smooth(training.smooth(scores))
    behind = scores - scores.max(axis=1, keepdims=True)
    lengths = np.linalg.norm(training.smooth(training.smooth(vectors)), axis=1, keepdims=True)
    # A code whose typical passages all score high is a narrow one, and asks the same of others.
    narrow = np.clip(level(scores, typical), 0, 0.95) ** 3.5
    has = (behind >= -TIE) & (scores > np.maximum(narrow, lengths * FLOOR / codes**0.4))
    return Guesses(has & is_present, [10 * scores, 10 * behind])


def weigh(training: TrainingSet, guesses: Guesses, decided: np.ndarray) -> np.ndarray:
    """Return each passage's chance of each code. `decided` has a row for each training row.

    People code rows, not passages, so a row's odds are the sum of its passages'. How far the
    guesses can be trusted is learned once for all codes, which is what helps the rare ones.
    """
    from scipy.optimize import minimize

    has = guesses.has.astype(np.float32)
    has = (has + training.smooth(has)) / 2
    clues, prior = np.array([has, np.ones_like(has), *guesses.scores]), 8 * has - 6
    points = (training.vectors + training.smooth(training.vectors)) / np.float32(
        2 * np.sqrt(PENALTY)
    )
    points = np.pad(points, ((0, 0), (0, 1)), constant_values=INTERCEPT_PENALTY**-0.5)
    clues *= 0.3  # This makes the problem better conditioned.

    is_coded = decided.any(axis=1)
    coded = np.repeat(is_coded, np.diff(training.starts, append=len(has)))
    _, starts, owners = np.unique(training.owners[coded], return_index=True, return_inverse=True)
    yes, known = (np.float32(1) * m[is_coded] for m in (decided == YES, decided != UNDECIDED))
    seen = points[coded], clues[:, coded], prior[coded]

    def odds(flat: np.ndarray, points: np.ndarray, clues: np.ndarray, prior: np.ndarray) -> Any:
        trust, weights = np.split(flat.astype(np.float32), [len(clues)])
        logs = points @ weights.reshape(-1, prior.shape[1]) + np.tensordot(trust, clues, 1) + prior
        return np.exp(np.clip(logs, -40, 30))

    penalties = np.ones(len(clues) + points.shape[1] * has.shape[1])
    penalties[: len(clues)] = GUESS_PENALTY

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        each = odds(flat, *seen)
        total = np.add.reduceat(each, starts)
        misfit = (known * np.log1p(total) - yes * np.log(total)).sum(dtype=float)
        slopes = each * (known / (1 + total) - yes / total)[owners]
        gradient = np.r_[np.tensordot(seen[1], slopes, 2), (seen[0].T @ slopes).ravel()]
        return misfit + penalties @ flat**2 / 2, gradient + penalties * flat

    flat = np.zeros(len(penalties))
    if is_coded.any():
        options = {"maxiter": 40, "maxcor": 5}
        flat = minimize(loss, flat, jac=True, method="L-BFGS-B", options=options).x
    found = odds(flat, points, clues, prior)
    return found / (1 + found)


def rules(
    training: TrainingSet, chances: np.ndarray, hints: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return for each code a direction, the threshold with the best expected F1, and that F1.

    Where the passages say little, a direction stays near its hint, which may be zero.
    """
    points = np.pad(training.vectors, ((0, 0), (0, 1)), constant_values=1)
    inverse = np.linalg.inv(points.T @ points + np.eye(points.shape[1])).astype(np.float32)
    targets, before = chances, None
    for _ in range(6):
        # A ridge regression, in which a passage without the code may score as low as it likes.
        weights = inverse @ (points.T @ targets + np.pad(hints.T, ((0, 1), (0, 0))))
        scores = points @ weights
        ahead = scores if before is None else scores + 0.8 * (scores - before)
        targets, before = chances + np.minimum(ahead, 0) * (chances < 0.05), scores

    scores = np.maximum.reduceat(scores - weights[-1], training.starts).T
    order, expected = np.argsort(-scores, axis=1), training.by_row(chances).T
    hits = np.take_along_axis(expected, order, axis=1).cumsum(axis=1)
    f1 = 2 * hits / (np.arange(1, hits.shape[1] + 1) + hits[:, -1:])
    ranked = np.take_along_axis(scores, order, axis=1)
    lower = np.column_stack([ranked[:, 1:], ranked[:, -1] - 1])
    f1[ranked - lower < 1e-5] = 0  # No threshold parts rows with the same text.
    last = np.arange(len(f1)), f1.argmax(axis=1)
    return weights[:-1].T, (ranked[last] + lower[last]) / 2, f1[last]


def most_doubtful(
    vectors: np.ndarray, chances: np.ndarray, copies: np.ndarray, n: int
) -> list[int]:
    """Choose `n` texts, each the one that is most like the texts in doubt that none is like yet.

    The most doubtful texts themselves are often odd ones, which teach nothing about the others.
    """
    doubt = (copies * ((chances * (1 - chances)).max(axis=1) + 1e-6)).astype(np.float32)
    candidates = np.argsort(-doubt, kind="stable")[:CANDIDATES]
    points, doubt = unit_vectors(vectors[candidates]), doubt[candidates]
    likeness = np.maximum(points @ points.T, 0) ** 3
    gains, covered, chosen = likeness @ doubt, np.zeros_like(doubt), list[int]()
    while len(chosen) < min(n, len(doubt)):
        best = gains.argmax()  # Gains only shrink, so one that stays on top is the largest.
        gains[best] = np.maximum(likeness[best] - covered, 0) @ doubt
        if gains.argmax() == best:
            chosen.append(int(candidates[best]))
            gains[best], covered = -1, np.maximum(covered, likeness[best])
    return chosen
