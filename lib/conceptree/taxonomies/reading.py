"""Read a taxonomy from a file of any format, told apart by content, or from a data frame."""

import re
from os import PathLike
from pathlib import Path
from typing import Any

from conceptree.errors import InputError
from conceptree.io.decode import read_bytes
from conceptree.io.formats import FRAME, read_sheet
from conceptree.io.limits import check_terms
from conceptree.taxonomies import nested, outline, tables
from conceptree.taxonomies.document import Document
from conceptree.taxonomies.file import BINARY, TaxonomyFile
from conceptree.taxonomies.graph import Taxonomy
from conceptree.taxonomies.pairs import as_pairs


def read_taxonomy(
    path: Any,
    *,
    id: str | None = None,
    label: str | None = None,
    parent: str | None = None,
    encoding: str | None = None,
) -> Taxonomy:
    """Read concepts with their ids, labels, synonyms, definitions and parents.

    Args:
        path: A file of pairs, ids and parent ids, paths or tiers, an indented outline, JSON, SKOS
            or OBO; or a data frame. No address or import in it is followed.
        id: The header of the column of ids, if it is unfamiliar.
        label: That of the labels.
        parent: That of the parents' ids or labels.
        encoding: The file's encoding, if it is misread.

    Returns:
        A graph with an entry for each concept in `ids`, `labels`, `synonyms` and `definitions`.
        Its `links` are rows of a child's and a parent's position; iterating gives their labels.
    """
    return Taxonomy.of_document(read_document(path, encoding, id=id, label=label, parent=parent))


def as_taxonomy(given: Any) -> Taxonomy:
    """A taxonomy from whatever a caller may pass: a path, a data frame, pairs, or a taxonomy."""
    if isinstance(given, Taxonomy):
        return given
    if isinstance(given, str | PathLike) or (hasattr(given, "columns") and len(given)):
        return read_taxonomy(given)
    return Taxonomy.of(as_pairs(given))


def read_document(path: Any, encoding: str | None = None, **columns: str | None) -> Document:
    """Read a file by the module for its format. `columns` has the headers that the user named."""
    chosen = {role: name for role, name in columns.items() if name}
    if isinstance(path, str | PathLike):
        source = TaxonomyFile(str(path), read_bytes(Path(path).expanduser()), encoding)
    else:
        source = TaxonomyFile(FRAME, b"")
    document = None
    if source.data and not source.data.startswith(BINARY):
        document = _read_text(source, chosen)
    if document is None:
        sheet = read_sheet(path, tables.familiar(chosen), encoding)
        document = tables.read(source, sheet, chosen)
    if not any(concept.parents for concept in document.concepts.values()):
        raise InputError(f"{source.name}: it has no links. For bare terms, see isa build.")
    check_terms(concept.label for concept in document.concepts.values())
    return document


def _read_text(source: TaxonomyFile, chosen: dict[str, str]) -> Document | None:
    start = re.sub(r"\A(\s|[#!].*\n|<!--(?s:.*?)-->)*", "", source.text[:50_000])
    is_xml = re.match(r"<(\?xml|!DOCTYPE|rdf:RDF)", start) and "rdf-syntax-ns" in start
    if is_xml or re.match(r"(?i)@(prefix|base)\s|prefix \S*: *<|base <|<\w+:\S+>\s+(<|a\s)", start):
        from conceptree.taxonomies import skos

        is_triples = ".nt" in Path(source.name).suffixes
        return skos.read(source, "xml" if is_xml else "nt" if is_triples else "turtle")
    if re.match(r"format-version:|([\w-]+: .*\n+)*\[Term\]\s", start):
        from conceptree.taxonomies import obo

        return obo.read(source)
    if re.match(r'\{\s*"|\[\s*[{"\[]', source.text.lstrip()):
        if '"@context"' in start:
            raise InputError(f"{source.name}: JSON-LD is not read. Export it as Turtle or RDF/XML.")
        return nested.read(source, source.json, chosen)
    return outline.read(source) if outline.is_outline(source.text) and start[:1] != "<" else None
