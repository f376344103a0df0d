"""A taxonomy as the lines of a tree, though a concept may have several parents or be in a loop."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from conceptree.errors import InputError
from conceptree.taxonomies.graph import Taxonomy
from conceptree.taxonomies.reading import as_taxonomy

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ("id", "label", "parent_id", "level", "children", "repeated", "path")


class Line(NamedTuple):
    """A concept under one of its parents. A repeated line leaves its children to the main one."""

    concept: int
    parent: int | None
    level: int
    is_last: bool
    is_repeated: bool


def main_parents(tree: Taxonomy) -> list[int | None]:
    """Each concept's first parent, as in its path. One concept of each loop of these has none."""
    main = [next(iter(tree.parents[concept]), None) for concept in range(len(tree.labels))]
    reached_from: dict[int, int] = {}
    for start in range(len(main)):
        concept: int | None = start
        while concept is not None and concept not in reached_from:
            reached_from[concept], concept = start, main[concept]
        if concept is not None and reached_from[concept] == start:
            main[concept] = None
    return main


def lines(tree: Taxonomy, depth: int | None = None) -> Iterator[Line]:
    """The first `depth` levels, in the file's order, each concept before its children."""
    if depth is not None and depth < 1:
        raise InputError(f"depth must be at least 1, not {depth}.")
    main = main_parents(tree)

    def backwards(concepts: list[int], parent: int | None, level: int) -> list[Line]:
        return [
            Line(c, parent, level, c == concepts[-1], main[c] != parent) for c in concepts[::-1]
        ]

    waiting = backwards([c for c, parent in enumerate(main) if parent is None], None, 1)
    while waiting:
        yield (line := waiting.pop())
        if not line.is_repeated and line.level != depth:
            waiting += backwards(tree.children[line.concept], line.concept, line.level + 1)


def show_taxonomy(taxonomy: Any, *, depth: int | None = None) -> "pd.DataFrame":
    """List a taxonomy in reading order, with a row for each concept under each of its parents.

    Args:
        taxonomy: A file, a data frame, (child, parent) pairs, or what `read_taxonomy` returns.
        depth: How many levels to list; None means all.

    Returns:
        `id`, `label`, `parent_id`, `level` (1 at the top), the number of `children` and the `path`.
        A row under any parent but the first is `repeated`, and its children do not follow it.
    """
    import pandas as pd

    tree = as_taxonomy(taxonomy)
    rows = [
        (
            tree.id_of(concept),
            tree.labels[concept],
            "" if parent is None else tree.id_of(parent),
            level,
            len(tree.children[concept]),
            is_repeated,
            tree.labels[concept]
            if parent is None
            else f"{tree.path_to(parent)} > {tree.labels[concept]}",
        )
        for concept, parent, level, _, is_repeated in lines(tree, depth)
    ]
    return pd.DataFrame(rows, columns=COLUMNS)


def format_tree(tree: Taxonomy, depth: int | None = None) -> Iterator[str]:
    """The lines as text. Where a concept's children do not follow it, the line says why."""
    main, rails = main_parents(tree), [""]
    for concept, _, level, is_last, is_repeated in lines(tree, depth):
        branch, rail = ("", "") if level == 1 else ("└─ ", "   ") if is_last else ("├─ ", "│  ")
        del rails[level:]
        text = "".join(rails) + branch + tree.labels[concept]
        rails.append(rail)
        if is_repeated:
            first = main[concept]
            text += (
                "  (also at the top)" if first is None else f"  (also under {tree.labels[first]})"
            )
        elif level == depth and (hidden := len(tree.children[concept])):
            text += f"  (+{hidden:,})"
        yield text
