"""Write reviewed decisions into a new file of a taxonomy's own format."""

import gzip
import warnings
from collections import Counter
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from conceptree.errors import InputError, InputWarning, warn
from conceptree.io.decode import read_bytes
from conceptree.io.writing import check_output, replacing
from conceptree.taxonomies.decisions import Change, Editor, read_decisions
from conceptree.taxonomies.document import Concepts, Document
from conceptree.taxonomies.graph import Taxonomy
from conceptree.taxonomies.reading import read_document
from conceptree.text.terms import normalise


def apply_decisions(
    taxonomy: str | PathLike[str],
    decisions: Any,
    output: str | PathLike[str],
    *,
    id: str | None = None,
    label: str | None = None,
    parent: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Copy a taxonomy's file with the decisions carried out, or refuse and write nothing.

    Args:
        taxonomy: A file that `read_taxonomy` reads.
        decisions: The rows of `parents` or `check` that you keep, as a file or a data frame.
        output: The new file, which has the old one's format.
        id: As in `read_taxonomy`, like `label`, `parent` and `encoding`.

    Returns:
        A row for each `change`: the concept's `id` and `label`, and the paths of its
        `old_parent` and `new_parent`.
    """

    def read(path: str | PathLike[str]) -> Document:
        return read_document(path, encoding, id=id, label=label, parent=parent)

    def read_back(path: Path) -> Concepts:
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            try:
                return read(path).concepts
            except InputError:
                return {}

    if not isinstance(taxonomy, str | PathLike):
        raise InputError("Give the path of the taxonomy's file: its format is that of the output.")
    target = Path(output)
    check_output(target, taxonomy, decisions if isinstance(decisions, str | PathLike) else None)
    document = read(taxonomy)
    if (ending := _ending(taxonomy)) and _ending(target) not in (ending, ""):
        warn(f"{output}: it gets the format of {taxonomy}, whatever its name ends in.")
    if target.exists() and target.stat().st_size:
        shared = read_back(target).keys() & document.concepts.keys()
        if 2 * len(shared) < len(document.concepts):
            problem = f"{output}: this file exists, and is no version of {taxonomy}"
            raise InputError(f"{problem}. Choose another name, or delete the file first.")
    editor = Editor(document)
    changes = [change for row in read_decisions(decisions) for change in editor.carry_out(row)]
    _refuse_loops(editor)
    data = document.rewrite(editor.changed) if changes else read_bytes(taxonomy)
    with replacing(target) as temporary:
        temporary.write_bytes(gzip.compress(data, mtime=0) if target.suffix == ".gz" else data)
        if changes and (lost := _links(editor.concepts) - _links(read_back(temporary))):
            problem = f'{taxonomy}: its format cannot hold "{next(iter(lost))[0]}" in that place'
            raise InputError(f"{problem}. Rename it, or use a table of ids and parent ids.")
    return pd.DataFrame(changes, columns=Change._fields)


def _ending(path: str | PathLike[str]) -> str:
    return Path(str(path).lower().removesuffix(".gz")).suffix


def _links(concepts: Concepts) -> Counter[tuple[str, str]]:
    """Links by labels, since an id that is a path changes with a move."""
    labels = {id: normalise(concept.label) for id, concept in concepts.items()}
    return Counter((labels[id], labels.get(p, p)) for id in concepts for p in concepts[id].parents)


def _refuse_loops(editor: Editor) -> None:
    """A loop that the file had already is no reason to refuse."""
    before = editor.document.concepts
    graph = Taxonomy.of_document(Document(editor.concepts, editor.document.rewrite))
    for link in (graph.loops >= 0).nonzero()[0].tolist():
        child, parent = map(graph.id_of, graph.links[link])
        if child not in before or parent not in before[child].parents:
            loop = graph.describe_loop(link)
            raise InputError(f"These decisions would make a loop: {loop}. Take one of them out.")
