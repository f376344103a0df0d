"""One HTML file in which to browse and search a taxonomy, with its doubts in place."""

import json
from os import PathLike
from typing import TYPE_CHECKING, Any

from conceptree.errors import InputError
from conceptree.taxonomies.reading import as_taxonomy
from conceptree.viz.page import write_page
from conceptree.viz.taxonomy.outline import main_parents

if TYPE_CHECKING:
    import pandas as pd

_NEEDED = ("hyponym_id", "hypernym_id", "hypernym", "reason")


def write_taxonomy_page(
    taxonomy: Any,
    path: str | PathLike[str],
    *,
    doubts: "pd.DataFrame | None" = None,
    title: str = "Taxonomy",
) -> None:
    """Write a page with the tree, a search box, and each concept's synonyms and definition.

    For example, ``write_taxonomy_page(shop, "shop.html", doubts=IsA.pretrained().check(shop))``.

    Args:
        taxonomy: A file, a data frame, (child, parent) pairs, or what `read_taxonomy` returns.
        path: The file to write.
        doubts: What `check` returns for it, or some of those rows. Each row with a reason is shown
            beside its concept. With None, the page says that nothing was checked.
        title: The page's heading.
    """
    tree = as_taxonomy(taxonomy)
    ids = list(tree.ids or tree.labels)
    data = {
        "ids": ids,
        "labels": tree.labels,
        "synonyms": tree.synonyms,
        "definitions": tree.definitions,
        "children": [tree.children[concept] for concept in range(len(ids))],
        "main": main_parents(tree),
        "doubts": [] if doubts is None else _records(doubts, set(ids)),
    }
    values = {"title": title, "links": len(tree.links), "is_checked": doubts is not None}
    write_page("taxonomy", ("concepts", "search", "tree", "doubts"), path, data, (), **values)


def _records(doubts: "pd.DataFrame", ids: set[str]) -> list[dict[str, Any]]:
    if lacking := [column for column in _NEEDED if column not in doubts]:
        raise InputError(f"doubts has no column {lacking[0]}. Give the table that check returns.")
    doubts = doubts[doubts["reason"].fillna("") != ""]
    if unknown := [id for id in doubts["hyponym_id"] if id not in ids]:
        raise InputError(f"doubts names the id {unknown[0]!r}, which this taxonomy does not have.")
    return list(json.loads(doubts.to_json(orient="records")))
