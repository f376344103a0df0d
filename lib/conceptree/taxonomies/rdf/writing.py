"""Write changes into an RDF file's own text, or as a patch.

rdflib would write the whole file anew, without its comments and with numbers and dates respelt.
So a module for each syntax edits the text, and rdflib then checks the result.
"""

from functools import partial

from rdflib import BNode, Graph

from conceptree.errors import InputError, warn
from conceptree.io.decode import tidy
from conceptree.taxonomies.document import Concepts
from conceptree.taxonomies.file import TaxonomyFile
from conceptree.taxonomies.rdf import json_ld, rdf_xml, turtle
from conceptree.taxonomies.rdf.changes import Translator
from conceptree.taxonomies.rdf.parsing import BASE, Changes, Triple, parse

_EDITORS = {"turtle": turtle.edit, "xml": rdf_xml.edit, "json-ld": json_ld.edit}


def rewrite(
    file: TaxonomyFile, syntax: str, graph: Graph, translator: Translator, changed: Concepts
) -> bytes:
    """The file with these concepts changed or added, and every other byte as it was."""
    text = _EDITORS[syntax](file.raw, partial(translator.changes, changed))
    removed, added, _ = _announced(translator.changes(changed, graph))
    try:
        written = set(parse(tidy(text), syntax, file.name))
    except InputError:
        written = set()
    if _summary(written) != _summary(set(graph) - removed | set(added)):
        raise InputError(
            f"{file.name}: these changes cannot be made without rewriting other parts of the "
            "file. Write them as a SPARQL patch, with -o changes.ru."
        )
    return file.encoded(text)


def patch(graph: Graph, translator: Translator, changed: Concepts) -> bytes:
    """The changes as a SPARQL Update, which ROBOT, Jena and triple stores apply."""

    def block(triples: list[Triple]) -> str:
        spelt = (
            [f"?{n}" if isinstance(n, BNode) else turtle.in_full(n) for n in t] for t in triples
        )
        return "{\n" + "".join(f"  {' '.join(triple)} .\n" for triple in spelt) + "}"

    removed, added, _ = _announced(translator.changes(changed, graph))
    blank = sorted({triple[0] for triple in removed if isinstance(triple[0], BNode)})
    groups = [[t for t in removed if t[0] == node] for node in blank]
    steps = [f"DELETE WHERE {block(sorted(group, key=str))}" for group in groups]
    steps.append(f"DELETE DATA {block(sorted((t for t in removed if t[0] not in blank), key=str))}")
    steps.append(f"INSERT DATA {block(added)}\n")
    return " ;\n".join(steps).replace(BASE, "").encode()


def _announced(changes: Changes) -> Changes:
    for note in changes.notes:
        warn(note)
    return changes


def _summary(triples: set[Triple]) -> tuple[int, set[Triple]]:
    """Blank nodes get new names in each reading, so their statements are only counted."""
    return len(triples), {t for t in triples if not any(isinstance(node, BNode) for node in t)}
