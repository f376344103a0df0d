"""What was added, removed, moved and renamed between two versions of a taxonomy."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from typing import TYPE_CHECKING, Any

from conceptree.taxonomies.document import STEP
from conceptree.taxonomies.graph import Taxonomy
from conceptree.taxonomies.reading import as_taxonomy
from conceptree.text.terms import normalise

if TYPE_CHECKING:
    import pandas as pd

CHANGES = ("added", "removed", "moved", "renamed")
COLUMNS = ("change", "id", "label", "before", "after")


def diff_taxonomies(old: Any, new: Any) -> "pd.DataFrame":
    """List what has changed from one version of a taxonomy to another.

    Concepts are matched by their ids. Where a file has none, they are matched by their labels,
    and a concept that has kept most of its children under another label counts as renamed.

    Args:
        old: A file, a data frame, (child, parent) pairs, or what `read_taxonomy` returns.
        new: The later version, which may have another format.

    Returns:
        A row for each `change` (`added`, `removed`, `moved` or `renamed`), with the concept's `id`
        and `label`. `before` and `after` hold the paths of its parents, or for `renamed` its
        labels. A concept that has become deprecated is `removed`, with `deprecated` in `after`.
        Those that only went along with a moved parent are not listed.
    """
    import pandas as pd

    old, new = as_taxonomy(old), as_taxonomy(new)
    rows = _changes(old, new, _Matcher(old, new).match())
    return pd.DataFrame(sorted(rows, key=lambda row: CHANGES.index(row[0])), columns=COLUMNS)


def _changes(old: Taxonomy, new: Taxonomy, matches: dict[int, int]) -> Iterator[tuple[str, ...]]:
    def place(tree: Taxonomy, concept: int) -> str:
        return "; ".join(map(tree.path_to, tree.parents[concept]))

    kept, deprecated = set(matches.values()), set(new.deprecated)
    for concept, label in enumerate(new.labels):
        if concept not in kept:
            yield "added", new.id_of(concept), label, "", place(new, concept)
    for concept, label in enumerate(old.labels):
        if (same := matches.get(concept)) is None:
            id = old.id_of(concept)
            yield "removed", id, label, place(old, concept), "deprecated" * (id in deprecated)
            continue
        named = new.id_of(same), new.labels[same]
        if set(map(matches.get, old.parents[concept])) != set(new.parents[same]):
            yield "moved", *named, place(old, concept), place(new, same)
        if label != new.labels[same]:
            yield "renamed", *named, label, new.labels[same]


class _Matcher:
    """Finds each old concept's place among the new ones, by the surest sign first."""

    def __init__(self, old: Taxonomy, new: Taxonomy) -> None:
        self.old, self.new = old, new
        self.matches: dict[int, int] = {}
        self.left = [set(range(len(tree.labels))) for tree in (old, new)]

    def match(self) -> dict[int, int]:
        self._pair(Taxonomy.id_of)
        if self.matches and _has_ids(self.old) and _has_ids(self.new):
            return self.matches
        signs = (self._label_and_parents, self._label, self._children)
        while any(self._pair(sign) for sign in signs):
            pass
        return self.matches

    def _pair(self, sign: Callable[[Taxonomy, int], Hashable]) -> bool:
        """Match the concepts that alone, on each side, have some sign. Say whether any did."""
        found: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, tree in enumerate((self.old, self.new)):
            for concept in self.left[side]:
                found[sign(tree, concept)][side].append(concept)
        found.pop(None, None)
        pairs = {olds[0]: news[0] for olds, news in found.values() if len(olds) == len(news) == 1}
        self.matches |= pairs
        self.left = [self.left[0] - pairs.keys(), self.left[1] - set(pairs.values())]
        return bool(pairs)

    def _label(self, tree: Taxonomy, concept: int) -> Hashable:
        return normalise(tree.labels[concept])

    def _label_and_parents(self, tree: Taxonomy, concept: int) -> Hashable:
        parents = tree.parents[concept]
        known = map(self.matches.get, parents) if tree is self.old else parents
        return self._label(tree, concept), frozenset(known)

    def _children(self, tree: Taxonomy, concept: int) -> Hashable:
        """The new concept that now holds most of an old one's children."""
        if tree is self.new:
            return concept
        children = [self.matches[c] for c in tree.children[concept] if c in self.matches]
        homes = Counter(parent for child in children for parent in self.new.parents[child])
        most = len(tree.children[concept]) / 2
        return next((home for home, count in homes.most_common(1) if count > most), None)


def _has_ids(tree: Taxonomy) -> bool:
    """Whether its ids are more than labels or paths."""
    pairs = zip(tree.ids, tree.labels, strict=False)
    return 2 * sum(id.split(STEP)[-1] != label for id, label in pairs) > len(tree.labels)
