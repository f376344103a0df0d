"""Write reviewed decisions into a new file of a taxonomy's own format."""

import gzip
import warnings
from collections import Counter
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from conceptree.errors import InputError, InputWarning, warn
from conceptree.io.decode import InputFile
from conceptree.io.writing import check_output, replacing
from conceptree.taxonomies.decisions import Change, Editor, read_decisions
from conceptree.taxonomies.document import Concepts
from conceptree.taxonomies.graph import Taxonomy
from conceptree.taxonomies.reading import read_document
from conceptree.text.terms import normalise

_KIND = "changed taxonomy"
_PATCH = (".ru", ".sparql")


def apply_decisions(
    taxonomy: str | PathLike[str],
    decisions: Any,
    output: str | PathLike[str],
    *,
    id: str | None = None,
    label: str | None = None,
    parent: str | None = None,
    language: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    separator: str | None = None,
) -> pd.DataFrame:
    """Copy a taxonomy's file with the decisions carried out, or refuse and write nothing.

    Args:
        taxonomy: A file that `read_taxonomy` reads.
        decisions: The rows of `parents` or `check` that you agree with, as a file or a data frame.
            If there is a column `decision`, only the rows that say `change` are carried out.
        output: The new file, which has the old one's format. For SKOS and OWL, a name that ends
            in `.ru` gets the changes alone, as a SPARQL Update.
        id: As in `read_taxonomy`, like the arguments that follow it.

    Returns:
        A row for each `change`: the concept's `id` and `label`, and the paths of its
        `old_parent` and `new_parent`.
    """
    if not isinstance(taxonomy, str | PathLike):
        raise InputError("Give the path of the taxonomy's file: its format is that of the output.")
    inputs = [path for path in (taxonomy, decisions) if isinstance(path, str | PathLike)]
    check_output(output, *inputs, kind=_KIND)
    reading = {"id": id, "label": label, "parent": parent, "language": language}
    reading |= {"encoding": encoding, "sheet": sheet, "separator": separator}
    document = read_document(taxonomy, **reading)
    if (is_patch := _ending(output) in _PATCH) and not document.patch:
        raise InputError(f"{output}: a SPARQL patch is for SKOS and OWL. Give another ending.")
    if _ending(taxonomy) and _ending(output) not in (_ending(taxonomy), "", *_PATCH):
        warn(f"{output}: it gets the format of {taxonomy}, whatever its name ends in.")
    editor, rows = Editor(document), read_decisions(decisions)
    if undecided := sum(row.fields.get("decision") == "" for row in rows):
        warn(f"{undecided:,} row(s) have no decision, and change nothing.")
    agreed = (row for row in rows if row.fields.get("decision", "change") == "change")
    changes = [change for row in agreed for change in editor.carry_out(row)]
    _refuse_loops(editor)
    if is_patch and document.patch:
        data = document.patch(editor.changed)
    else:
        data = document.rewrite(editor.changed) if changes else InputFile(str(taxonomy)).data
    with replacing(output, _KIND) as temporary:
        temporary.write_bytes(gzip.compress(data, mtime=0) if str(output).endswith(".gz") else data)
        if changes and not is_patch:
            _check_written(editor, _read_back(temporary, reading), str(taxonomy))
    return pd.DataFrame(changes, columns=Change._fields)


def _ending(path: str | PathLike[str]) -> str:
    return Path(str(path).lower().removesuffix(".gz")).suffix


def _read_back(path: Path, reading: dict[str, str | None]) -> Concepts:
    with warnings.catch_warnings(action="ignore", category=InputWarning):
        try:
            return read_document(path, **reading).concepts
        except InputError:
            return {}


def _check_written(editor: Editor, written: Concepts, name: str) -> None:
    """Refuse a file that does not read as decided, and say which texts it had no room for."""
    meant, found = _links(editor.concepts), _links(written)
    for label, _ in (meant - found) + (found - meant):
        problem = f'{name}: its format cannot hold "{label}" in that place'
        raise InputError(f"{problem}. Rename it, or use a table of ids and parent ids.")
    texts = {text for c in written.values() for text in (*c.synonyms, c.definition)} | {""}
    lost = [c for c in editor.changed.values() if not texts >= {*c.synonyms, c.definition}]
    if lost:
        warn(
            f'{name} has no place for the synonyms or the definition of "{lost[0].label}"'
            + f" and {len(lost) - 1:,} more" * (len(lost) > 1)
            + ", so they are left out."
        )


def _links(concepts: Concepts) -> Counter[tuple[str, str]]:
    """Links by labels, since an id that is a path changes with a move."""
    labels = {id: normalise(concept.label) for id, concept in concepts.items()}
    return Counter((labels[id], labels.get(p, p)) for id in concepts for p in concepts[id].parents)


def _refuse_loops(editor: Editor) -> None:
    """A loop that the file had already is no reason to refuse."""
    before = editor.document.concepts
    graph = Taxonomy.of_document(replace(editor.document, concepts=editor.concepts))
    for link in (graph.loops >= 0).nonzero()[0].tolist():
        child, parent = map(graph.id_of, graph.links[link])
        if child not in before or parent not in before[child].parents:
            loop = graph.describe_loop(link)
            raise InputError(f"These decisions would make a loop: {loop}. Take one of them out.")
