"""From passages to a tree of themes: cluster them at three levels, and fit directions."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from conceptree.errors import InputError
from conceptree.features.embedded import Embedded
from conceptree.features.embedders.ppmi import unit_vectors
from conceptree.features.reader import Reader
from conceptree.features.themes.evidence import Evidence
from conceptree.features.themes.levels import three_levels
from conceptree.features.themes.naming import name
from conceptree.features.tree import FeatureTree, Node, walk

MAX_ROOTS = 30
AXES = 96
"""Neighbours are sought on so many principal axes. The others hold mostly wording."""
RIDGE = 4.0
"""The penalty on a direction, in mean variances of the vectors."""
LEAST_SCORE = 0.5
"""A member scores at least this, where the cluster's mean passage scores 1."""
BELONGS, LEAST_ROOT = 0.3, 0.01
"""A theme whose mean passage scores less than the first on its parent is no kind of it. It moves up
a level, but to the top only if it has the second share of the passages."""
REFITS = 3
"""A root is fitted again to its own members so often. It then depends less on where the
clustering happened to draw its border."""


def grow(
    reader: Reader,
    rows: Embedded,
    evidence: Evidence,
    *,
    depth: int | None = None,
    roots: int | None = None,
    seed: int | None = 0,
    device: str = "auto",
) -> FeatureTree:
    """Find and name the themes in some `evidence`, and put first those that most `rows` have."""
    vectors, weights = evidence.vectors, evidence.weights
    covariance = (vectors.T * weights.astype(np.float32)) @ vectors / weights.sum()
    variances, axes = np.linalg.eigh(covariance)
    # Halfway to whitening, so that the first axes, such as praise against blame, do not decide all.
    leading = (axes / variances.clip(1e-3 * variances[-1]) ** 0.25)[:, -AXES:]
    points = unit_vectors(vectors @ leading.astype(np.float32))
    levels = three_levels(evidence, points, roots or MAX_ROOTS, seed)[: depth or None]
    inverse = (axes / (variances + RIDGE * variances.mean())) @ axes.T

    def nodes(inside: np.ndarray, level: int) -> Iterator[tuple[Node, np.ndarray]]:
        """Yield the themes of some passages, each with its cluster."""
        for label in np.unique(levels[level][inside]):
            cluster = inside & (levels[level] == label)
            node = _node(evidence, inverse, cluster, is_root=not level)
            yield node, cluster
            split = (n for n in range(level + 1, len(levels)) if np.ptp(levels[n][cluster]))
            for child, part in nodes(cluster, below) if (below := next(split, 0)) else ():
                belongs = (vectors[part] @ node.direction).mean() > BELONGS
                if belongs or (not level and part.mean() < LEAST_ROOT):
                    node.children.append(child)
                else:
                    yield child, part

    found = [node for node, _ in nodes(np.ones(len(vectors), dtype=bool), 0)]
    tops = {id(node) for node in found}
    found = name(found, evidence, reader, device)
    if not found:
        raise InputError(
            "No features were found: no group of these texts has words of its own. Try more rows, "
            "longer texts or another embedder."
        )
    sizes = _sizes(found, rows)
    for node in reversed(list(walk(found))):
        # A child with nearly all of its parent's rows, or an only child with half, says the same.
        most = sizes[id(node)] * (0.5 if len(node.children) == 1 else 0.9)
        kept = ([child] if sizes[id(child)] < most else child.children for child in node.children)
        node.children = list(chain.from_iterable(kept))
    sizes = _sizes(found, rows)
    # The children of a root with no name have taken its place. They may be too small or too many.
    least = LEAST_ROOT * rows.answered.sum() * any(id(node) in tops for node in found)
    found = [node for node in found if id(node) in tops or sizes[id(node)] >= least]
    for siblings in (found, *(node.children for node in walk(found))):
        siblings.sort(key=lambda node: -sizes[id(node)])
    return FeatureTree.from_nodes(found[: roots or MAX_ROOTS], rows.terms)


def _sizes(roots: list[Node], rows: Embedded) -> dict[int, int]:
    tree = FeatureTree.from_nodes(roots, rows.terms).recounted(rows)
    return {id(node): feature.size for node, feature in zip(walk(roots), tree, strict=True)}


def _node(evidence: Evidence, inverse: np.ndarray, cluster: np.ndarray, *, is_root: bool) -> Node:
    """Fit a ridge regression of being in the cluster, scaled so that its centre scores 1.

    Among close neighbours, a theme takes no more passages than its cluster has. A root may take
    twice as many, as a passage is in one cluster but can touch on several broad themes.
    """
    vectors, weights, members = evidence.vectors, evidence.weights.astype(np.float32), cluster
    room = int(cluster.sum()) * (2 if is_root else 1)
    for _ in range(1 + REFITS * is_root):
        centre = (weights * members) @ vectors / weights[members].sum()
        direction = (inverse @ centre / (centre @ inverse @ centre)).astype(np.float32)
        scores = vectors @ direction
        border = np.sort(scores)[::-1][room - 1 : room + 1].mean() if room < len(scores) else 0
        threshold = max(LEAST_SCORE, float(border))
        members = scores >= threshold
    fit = np.corrcoef(scores, cluster)[0, 1] if not cluster.all() else 0
    return Node(np.zeros(0, dtype=int), direction, threshold, fit, [], standalone=True)
