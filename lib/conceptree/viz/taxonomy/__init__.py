"""One HTML file in which to browse and search a taxonomy, with its doubts in place."""

import json
from os import PathLike
from typing import TYPE_CHECKING, Any

from conceptree.errors import InputError
from conceptree.taxonomies.decisions import is_kept, read_kept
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
    accept: Any = None,
    title: str = "Taxonomy",
) -> None:
    """Write a page with the tree, a search box, and each concept's synonyms and definition.

    For example, ``write_taxonomy_page(shop, "shop.html", doubts=IsA.pretrained().check(shop))``.

    Args:
        taxonomy: A file, a data frame, (child, parent) pairs, or what `read_taxonomy` returns.
        path: The file to write.
        doubts: What `check` returns for it, or some of those rows. The reader can decide each row
            that has a reason, and save the decisions. With None, the page says that nothing was
            checked.
        accept: The decisions of an earlier review, as a file or a data frame. The doubts that it
            kept as they were are set aside, and stay in the decisions that this page saves.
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
        "doubts": [] if doubts is None else _records(doubts, set(ids), read_kept(accept)),
        "columns": [] if doubts is None else [name for name in doubts if name != "decision"],
    }
    values = {"title": title, "links": len(tree.links), "is_checked": doubts is not None}
    scripts = ("concepts", "deciding", "search", "tree", "doubts")
    write_page("taxonomy", scripts, path, data, (), **values)


def _records(
    doubts: "pd.DataFrame", ids: set[str], kept: set[tuple[str, str, str]]
) -> list[dict[str, Any]]:
    """The rows that have a reason, each with its decision so far and the group that lists it."""
    if lacking := [column for column in _NEEDED if column not in doubts]:
        raise InputError(f"doubts has no column {lacking[0]}. Give the table that check returns.")
    doubts = doubts[doubts["reason"].fillna("") != ""]
    if unknown := [id for id in doubts["hyponym_id"] if id not in ids]:
        raise InputError(f"doubts names the id {unknown[0]!r}, which this taxonomy does not have.")
    records: list[dict[str, Any]] = json.loads(doubts.to_json(orient="records"))
    for record in records:
        group = record["kind"] if record.get("kind") in ("weak", "style") else "likely"
        was_kept = is_kept(record, kept)
        record |= {"decision": "keep" * was_kept, "group": "kept" if was_kept else group}
    return records
