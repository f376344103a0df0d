"""The method of Alshaikh, Bouraoui and Schockaert (2020), section 3."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from joblib import Parallel, delayed
from scipy import sparse

from conceptree.errors import InputError
from conceptree.features.affinity import affinity_propagation
from conceptree.features.classifiers import Classifiers, fit_classifiers
from conceptree.features.tree import Node
from conceptree.progress import listening, track

MIN_KAPPA = 0.3
MIN_SUB_KAPPA = 0.1
MAX_WORDS = 5000
MIN_DOMAIN = 10
"""A feature with fewer entities in its domain is a leaf."""


class Words(NamedTuple):
    """Columns of the counts, best kappa first, with their classifiers' weights."""

    columns: np.ndarray
    weights: np.ndarray


def orthogonalise(child: np.ndarray, parent: np.ndarray) -> np.ndarray:
    """Remove from `child` its component along `parent` (equation 1)."""
    return child - (child @ parent) / (parent @ parent) * parent


def frequency_limits(n: int) -> tuple[int, int]:
    """Return in how many of `n` entities a candidate word occurs, at least and at most."""
    return min(15, max(3, n // 40)), n // 2


def candidates(counts: sparse.sparray) -> np.ndarray:
    """Return the columns of the words that are neither too rare nor too common."""
    least, most = frequency_limits(counts.shape[0])
    frequency = np.diff(sparse.csc_array(counts).indptr)
    columns = np.flatnonzero((frequency >= least) & (frequency <= most))
    if not len(columns):
        raise InputError(
            f"No word occurs in at least {least} and at most {most} of the {counts.shape[0]} "
            "texts, once stop words and numbers are dropped. Add rows, or longer texts."
        )
    return columns


def groups(columns: np.ndarray, labels: np.ndarray) -> list[np.ndarray]:
    """Split `columns` by their labels, keeping their order."""
    return [columns[labels == label] for label in np.unique(labels)]


@dataclass(frozen=True)
class Space:
    """Entities, all or those of one domain: their embedding and their word counts."""

    embedding: np.ndarray
    counts: sparse.csc_array
    n_jobs: int | None = None
    device: str = "cpu"

    def score_words(self, columns: np.ndarray, min_kappa: float) -> Words:
        """Keep the words that a hyperplane separates well enough."""
        columns = columns[self._varies(self.counts[:, columns])]
        fitted = self._classify(self.counts[:, columns])
        order = np.argsort(-fitted.kappas, kind="stable")[:MAX_WORDS]
        order = order[fitted.kappas[order] >= min_kappa]
        return Words(columns[order], fitted.weights[order])

    def primary_words(self) -> Words:
        """Score every candidate word."""
        return self.score_words(candidates(self.counts), MIN_KAPPA)

    def fit_clusters(self, clusters: Sequence[np.ndarray]) -> list[Node]:
        """Fit a classifier for "has any word of the cluster", unless every entity has one."""
        if not clusters:
            return []
        pointers = np.cumsum([0, *map(len, clusters)])
        membership = sparse.csc_array(
            (np.ones(pointers[-1], np.float32), np.concatenate(clusters), pointers),
            shape=(self.counts.shape[1], len(clusters)),
        )
        targets = sparse.csc_array(self.counts @ membership)
        usable = np.flatnonzero(self._varies(targets))
        fitted = self._classify(targets[:, usable])
        return [
            Node(clusters[i], weights, -intercept, kappa)
            for i, weights, intercept, kappa in zip(usable.tolist(), *fitted, strict=True)
            if kappa > 0
        ]

    def features(self, words: Words, preference: float) -> list[Node]:
        """Cluster scored words, and give each cluster a direction."""
        labels = affinity_propagation(words.weights, preference=preference)
        return self.fit_clusters(groups(words.columns, labels))

    def domain(self, node: Node) -> "Space":
        """Return the entities that a feature's classifier accepts, with only its own words."""
        rows = np.flatnonzero(self.embedding @ node.direction > node.threshold)
        return Space(self.embedding[rows], self.counts[:, node.words][rows])

    def split(self, node: Node, *, depth: int, preference: float, orthogonal: bool = False) -> None:
        """Give `node` up to `depth` levels of sub-features, fitted inside its domain."""
        if depth < 1 or len((inside := self.domain(node)).embedding) < MIN_DOMAIN:
            return
        words = inside.score_words(np.arange(len(node.words)), MIN_SUB_KAPPA)
        for child in inside.features(words, preference):
            if orthogonal and not inside._turn(child, node.direction):
                continue
            # A cluster that did not divide would only repeat itself, level after level.
            if len(child.words) < len(node.words):
                inside.split(child, depth=depth - 1, preference=preference, orthogonal=orthogonal)
            _renumber(child, node.words)
            node.children.append(child)

    def _turn(self, child: Node, parent: np.ndarray) -> bool:
        """Apply equation 1, keeping the size of the child's domain. False if nothing is left."""
        direction = orthogonalise(child.direction, parent)
        size = np.count_nonzero(self.embedding @ child.direction > child.threshold)
        scores = np.sort(self.embedding @ direction)[::-1]
        remains = np.linalg.norm(direction) > 1e-6 * np.linalg.norm(child.direction)
        child.direction, child.threshold = direction, scores[max(size - 1, 0) : size + 1].mean()
        return bool(remains)

    def _classify(self, targets: sparse.csc_array) -> Classifiers:
        return fit_classifiers(self.embedding, targets, n_jobs=self.n_jobs, device=self.device)

    def _varies(self, targets: sparse.csc_array) -> np.ndarray:
        sizes = np.diff(targets.indptr)
        return (sizes > 0) & (sizes < len(self.embedding))


def grow(space: Space, *, depth: int, preference: float, orthogonal: bool) -> list[Node]:
    """Find the primary features, and `depth - 1` levels of sub-features under them."""
    words = space.primary_words()
    for _ in track([words], "Clustering words"):
        with listening(None):
            roots = space.features(words, preference)
    if not roots:
        raise InputError(
            f"No features were found: no word or cluster of words can be told from the embedding "
            f"with a kappa of {MIN_KAPPA}. Try more rows, longer texts or another embedder."
        )
    settings = {"depth": depth - 1, "preference": preference, "orthogonal": orthogonal}
    # The embedding is an argument of its own, which joblib sends to each worker only once.
    split = Parallel(space.n_jobs, prefer="threads", return_as="generator")(
        delayed(_split_root)(space.embedding, space.counts[:, root.words], root, settings)
        for root in roots
    )
    return list(track(split, "Splitting domains", len(roots)))


def _split_root(
    embedding: np.ndarray, counts: sparse.csc_array, root: Node, settings: dict[str, Any]
) -> Node:
    """Return a copy of `root` with its sub-features. `counts` hold only its own words."""
    grown = replace(root, words=np.arange(len(root.words)), children=[])
    with listening(None):
        Space(embedding, counts, n_jobs=1).split(grown, **settings)
    _renumber(grown, root.words)
    return grown


def _renumber(node: Node, columns: np.ndarray) -> None:
    """Turn a domain's own column numbers back into those of the space around it."""
    node.words = columns[node.words]
    for child in node.children:
        _renumber(child, columns)
