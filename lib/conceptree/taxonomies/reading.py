"""Read a taxonomy from a file of any format, told apart by content, or from a data frame."""

import re
from os import PathLike
from typing import Any

from conceptree.errors import InputError, warn
from conceptree.io.formats import FRAME, read_sheet
from conceptree.io.limits import check_terms
from conceptree.io.records import parse_json
from conceptree.taxonomies import nested, obo, outline
from conceptree.taxonomies.document import Document
from conceptree.taxonomies.file import BINARY, TaxonomyFile
from conceptree.taxonomies.graph import Taxonomy
from conceptree.taxonomies.languages import choose_language
from conceptree.taxonomies.pairs import as_pairs
from conceptree.taxonomies.tabular import layouts

#: How each format starts, after any comments.
_STARTS = {
    "other OWL": r"(<\?xml[^>]*>\s*)?(<!DOCTYPE Ontology|<Ontology\s)"
    r"|(Prefix|Ontology)(\(|: (\w*: )?<)",
    "xml": r"<(\?xml|!DOCTYPE|[\w:]+\s+xml)(?s:.*)rdf-syntax-ns",
    "turtle": r"(?i)@(prefix|base)\s|prefix\s+\S*:\s*<|base\s+<|(<[^<>\s]*>|_:\S+)\s*(<\w+:|a\s+<)",
    "obo": r"format-version:|([\w-]+:.*\n\s*|!.*\n\s*)*+\[(Term|Typedef|Instance)\]\s",
    "json": r'\{\s*"|\[\s*[{"\[]',
}


def read_taxonomy(
    path: Any,
    *,
    id: str | None = None,
    label: str | None = None,
    parent: str | None = None,
    language: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    separator: str | None = None,
) -> Taxonomy:
    """Read concepts with their ids, labels, synonyms, definitions and parents.

    Deprecated concepts are left out, and a warning counts them.

    Args:
        path: A table of pairs, ids and parent ids, paths, tiers, codes or levels; an indented
            outline, JSON, SKOS, OWL or OBO; or a data frame. No address in it is followed.
        id: The header of the column of ids or codes, if it is unfamiliar.
        label: That of the labels.
        parent: That of the parents' ids or labels.
        language: The language of the labels to use, such as "de" or "en-GB". By default it is the
            file's main language.
        encoding: The file's encoding, if it is misread.
        sheet: The name of the workbook's sheet to read.
        separator: What separates the cells of a line, if it is misread.

    Returns:
        A graph with an entry for each concept in `ids`, `labels`, `synonyms` and `definitions`.
        Its `links` are rows of a child's and a parent's position; iterating gives their labels.
    """
    columns = {"id": id, "label": label, "parent": parent}
    document = read_document(path, encoding, language, sheet, separator, **columns)
    if (taxonomy := Taxonomy.of_document(document)).deprecated:
        name = path if isinstance(path, str | PathLike) else FRAME
        warn(f"{name}: {len(taxonomy.deprecated):,} deprecated concept(s) are left out.")
    return taxonomy


def as_taxonomy(given: Any) -> Taxonomy:
    """A taxonomy from whatever a caller may pass: a path, a data frame, pairs, or a taxonomy."""
    if isinstance(given, Taxonomy):
        return given
    if isinstance(given, str | PathLike) or (hasattr(given, "columns") and len(given)):
        return read_taxonomy(given)
    return Taxonomy.of(as_pairs(given))


def read_document(
    path: Any,
    encoding: str | None = None,
    language: str | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    **columns: str | None,
) -> Document:
    """Read a file by the module for its format. `columns` has the headers that the user named."""
    chosen = {role: name for role, name in columns.items() if name}
    if isinstance(path, str | PathLike):
        file = TaxonomyFile(str(path), encoding)
    else:
        file = TaxonomyFile(FRAME, content=b"")
    is_text = file.data and not file.data.startswith(BINARY) and not separator
    if (document := _read_text(file.unfenced(), chosen, language) if is_text else None) is None:
        table = read_sheet(
            path, layouts.familiar(chosen), encoding, sheet=sheet, separator=separator
        )
        document = layouts.read(file, table, chosen, language)
    if not any(concept.parents for concept in document.concepts.values()):
        raise InputError(f"{file.name}: it has no links. For bare terms, see isa build.")
    check_terms(concept.label for concept in document.concepts.values())
    # In a file that names no language, the labels are in the one that the user names.
    document.language = document.language or choose_language({}, language, file.name)
    return document


def _read_text(file: TaxonomyFile, chosen: dict[str, str], language: str | None) -> Document | None:
    """Read any text that is no table."""
    start = re.sub(r"\A(\s|[#!].*\n)*|<!--(?s:.*?)-->\s*", "", file.text[:200_000])
    kind = next((kind for kind, pattern in _STARTS.items() if re.match(pattern, start)), None)
    if kind == "other OWL":
        problem = f"{file.name}: OWL is read as RDF/XML, Turtle or JSON-LD, and not in this syntax"
        raise InputError(f"{problem}. Save it as one of those, with Protégé or ROBOT.")
    if kind == "json":
        parse_json(file.text, file.name)  # Refuses what is invalid or too deep.
        if not re.search(r'"@context"\s*:|"http://www.w3.org/[^"]*"\s*:', file.text):
            return nested.read(file, chosen)
        kind = "json-ld"
    if kind == "obo":
        return obo.read(file)
    if kind:
        from conceptree.taxonomies.rdf import reading

        return reading.read(file, kind, language)
    return outline.read(file) if outline.is_outline(file.text) and start[:1] != "<" else None
