"""The default method from an embedding to named nodes: roots first, then each level below."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from conceptree.errors import InputError
from conceptree.features.refined import limits
from conceptree.features.refined.admission import Admission, Placed, is_new
from conceptree.features.refined.candidates import recurring
from conceptree.features.refined.domain import Domain
from conceptree.features.refined.members import fewest_members
from conceptree.features.refined.space import Whitened
from conceptree.features.refined.terms import Terms, choose_terms
from conceptree.features.refined.themes import Theme, describe
from conceptree.features.tree import FeatureTree, Node, walk
from conceptree.progress import track
from conceptree.text.lexicon import regroup
from conceptree.text.stems import joined_columns

_NO_THEME = (
    "No features were found: no theme recurs in these texts. Try more rows, longer texts or "
    "another embedder."
)


def grow(
    embedding: np.ndarray,
    counts: sparse.csr_array,
    vocabulary: Sequence[str],
    *,
    depth: int = 3,
    roots: int | None = None,
    keep: Collection[int] = (),
    seed: int | None = 0,
) -> list[Node]:
    """Return the roots of the tree. A score is in standard deviations from the mean.

    The columns in `keep` may name a feature even if they are fillers.
    """
    rng, joined = np.random.default_rng(seed), joined_columns(counts, vocabulary)
    rows = np.sort(rng.permutation(len(embedding))[: limits.MAX_ROWS])
    space = Whitened.of(embedding[rows], counts[rows].sum(axis=1))
    terms = choose_terms(space, regroup(counts[rows], joined, len(joined)), vocabulary, keep)
    wide = space.unwhitened()

    def themes_in(parent: Placed | None) -> list[Theme]:
        inside = np.arange(len(rows)) if parent is None else np.flatnonzero(parent.members)
        domain = Domain(terms, inside, parent.said if parent else frozenset())
        if not len(domain.places):
            return []
        weights, broad = recurring(domain, wide[inside], rng)
        return list(describe(domain, weights, broad)) if len(weights) else []

    (themes,) = (themes_in(whole) for whole in track([None], "Finding roots"))
    admission = Admission(terms, themes)
    top, offered = _roots(admission, themes, roots or limits.MAX_ROOTS)
    placed, level = list(top), top
    smallest = max(limits.MIN_DOMAIN, limits.MIN_DOMAIN_SHARE * len(rows))
    for _ in range(depth - 1):
        parents = track([one for one in level if one.size >= smallest], "Splitting domains")
        offered += [(theme, parent) for parent in parents for theme in themes_in(parent)]
        before = len(placed)
        for theme, parent in sorted(offered, key=lambda pair: (pair[0].local, -pair[0].strength)):
            child = admission.place(theme, parent) if len(placed) < limits.MAX_FEATURES else None
            if child and is_new(child, parent.children, placed):
                parent.children.append(child)
                placed.append(child)
        level, offered = placed[before:], []
    return _nodes(top, terms, joined, counts.sum(axis=0))


def by_size(
    roots: list[Node], vocabulary: Sequence[str], embedding: np.ndarray, counts: sparse.csr_array
) -> list[Node]:
    """Count the members among the whole texts. Put the largest first, and leave out the too small.

    The tree was grown on texts without their repeated passages, where the counts are others.
    """
    rows = slice(None, None, 1 + len(embedding) // (2 * limits.MAX_ROWS))
    tree = FeatureTree.from_nodes(roots, vocabulary, embedding[rows], counts[rows])
    sizes = {id(node): feature.size for node, feature in zip(walk(roots), tree, strict=True)}
    fewest = fewest_members(len(embedding))

    def kept(nodes: list[Node]) -> list[Node]:
        large = (node for node in nodes if sizes[id(node)] >= fewest)
        ordered = sorted(large, key=lambda node: -sizes[id(node)])
        return [replace(node, children=kept(node.children)) for node in ordered]

    if not (roots := kept(roots)):
        raise InputError(_NO_THEME)
    return roots


def _roots(
    admission: Admission, themes: list[Theme], most: int
) -> tuple[list[Placed], list[tuple[Theme, Placed]]]:
    """Return the roots, and each other theme with the root where its rows are."""
    alone = {theme: admission.place(theme, None) for theme in themes}
    broad = [one for one in alone.values() if one and one.theme.broad]
    narrow = [one for one in alone.values() if one and not one.theme.broad]
    # A broad theme inside another must wait for it, or it would take its place.
    broad = sorted(broad, key=lambda one: _holder(one.members, broad) is not None)
    roots: list[Placed] = []
    for one in broad + sorted(narrow, key=lambda one: -one.theme.strength):
        large = one.size >= limits.MIN_ROOT_SHARE * len(one.members)
        if large and not _holder(one.members, roots) and is_new(one, roots, roots):
            roots.append(one)
    if not roots:
        raise InputError(_NO_THEME)
    roots = _covering(roots, min(most, limits.MAX_FEATURES))
    left = (theme for theme in themes if alone[theme] not in roots)
    pairs = [(theme, _holder(theme.rows, roots)) for theme in left]
    return roots, [(theme, parent) for theme, parent in pairs if parent]


def _holder(rows: np.ndarray, features: Sequence[Placed]) -> Placed | None:
    """Return the larger feature that holds most of some rows, beyond what chance would give."""
    size, shares = max(int(np.count_nonzero(rows)), 1), {}
    for one in features:
        if size <= limits.MAX_CHILD_SHARE * one.size:
            share, chance = np.count_nonzero(rows & one.members) / size, one.size / len(rows)
            if share >= limits.BELONGS:
                shares[one] = share - chance
    return max(shares, key=shares.__getitem__, default=None)


def _covering(roots: list[Placed], most: int) -> list[Placed]:
    """Keep the roots that add the most rows. A row counts for less with each root that has it."""
    kept, worth = list[Placed](), np.ones(len(roots[0].members))
    while roots and len(kept) < most:
        kept.append(roots.pop(int(np.argmax([worth @ root.members for root in roots]))))
        worth[kept[-1].members] /= 4
    return kept


def _nodes(
    placed: list[Placed], terms: Terms, joined: np.ndarray, totals: np.ndarray
) -> list[Node]:
    """Return nodes. The rare forms of a word come after all the other words."""
    nodes = []
    for one in placed:
        heads = terms.columns[one.theme.words]
        forms = np.concatenate([np.flatnonzero(joined == head) for head in heads])
        words = forms[np.argsort(totals[forms] < totals[joined[forms]] / 10, kind="stable")]
        direction = (terms.space.basis @ one.direction).astype(np.float32)
        children, name = _nodes(one.children, terms, joined, totals), ", ".join(one.name)
        rule = one.threshold, one.theme.fit, children, name, one.high_threshold
        nodes.append(Node(words, direction, *rule))
    return nodes
