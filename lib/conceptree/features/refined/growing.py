"""The refined method from an embedding to named nodes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from conceptree.errors import InputError
from conceptree.features.refined.counting import MAX_LEARNED
from conceptree.features.refined.held_out import held_out_fits
from conceptree.features.refined.nest import Nest
from conceptree.features.refined.roots import find_roots
from conceptree.features.refined.space import Whitened
from conceptree.features.refined.splitting import split
from conceptree.features.refined.terms import score_terms
from conceptree.features.tree import Node
from conceptree.progress import track


@dataclass(frozen=True)
class Steps:
    """The steps that the book's ablation leaves out, one at a time."""

    level_length: bool = True
    drop_fillers: bool = True
    company: bool = True
    vote: bool = True
    tilt: bool = True


def grow(
    embedding: np.ndarray,
    counts: sparse.csr_array,
    vocabulary: Sequence[str],
    entities: np.ndarray,
    *,
    depth: int,
    seed: int | None,
    steps: Steps | None = None,
) -> list[Node]:
    """Return the roots of the tree. A score is in standard deviations from the mean.

    `embedding` and `counts` are the rows to learn from, and `entities` embeds every row as it is.
    """
    rng, steps = np.random.default_rng(seed), steps or Steps()
    space = Whitened.of(embedding, counts.sum(axis=1))
    if not steps.level_length:
        space = replace(space, length=np.zeros_like(space.length))
    terms = score_terms(
        space, counts, vocabulary, fillers=not steps.drop_fillers, company=steps.company
    )
    seen = entities[np.sort(rng.permutation(len(entities))[:MAX_LEARNED])]
    tree = Nest(terms, vocabulary, seen, tilt=steps.tilt)
    for root in find_roots(terms, rng, vote=steps.vote):
        tree.add(root)
    if not tree.placed:
        raise InputError("No features were found. Try more rows, longer texts or another embedder.")
    if depth > 1:
        for _ in track([tree], "Splitting domains"):
            split(tree, terms, depth=depth)
    nodes: list[Node] = []
    roots: list[Node] = []
    for one, fit in zip(tree.placed, held_out_fits(tree.placed, terms, rng), strict=True):
        direction = (space.basis @ one.direction).astype(np.float32)
        words, name = terms.columns[one.theme.members], ", ".join(one.name)
        nodes.append(Node(words, direction, one.threshold, fit, name=name))
        (roots if one.parent is None else nodes[one.parent].children).append(nodes[-1])
    return roots
