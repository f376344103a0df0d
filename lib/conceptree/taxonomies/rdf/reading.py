"""The concepts of a SKOS thesaurus, or the named classes of an OWL ontology."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any

from rdflib import OWL, RDF, RDFS, Graph, Literal, URIRef

from conceptree.errors import InputError, warn
from conceptree.taxonomies.document import Concept, Concepts, Document
from conceptree.taxonomies.file import TaxonomyFile
from conceptree.taxonomies.languages import SAME, choose_language, distance
from conceptree.taxonomies.rdf import writing
from conceptree.taxonomies.rdf.changes import Translator
from conceptree.taxonomies.rdf.integrity import skos_faults
from conceptree.taxonomies.rdf.parsing import id_of, parse
from conceptree.taxonomies.rdf.vocabularies import (
    OBO_CLASSES,
    OBSOLETE,
    ONTOLOGY,
    TEXT_OF,
    THESAURUS,
    Vocabulary,
)

#: Classes that stand above all others or below, or that only describe the file.
_NO_CONCEPTS = {OWL.Thing, OWL.Nothing, RDFS.Resource, *OBO_CLASSES}


def read(file: TaxonomyFile, syntax: str, asked: str | None) -> Document:
    """Read by `broader` and `narrower` or by `subClassOf`, whichever makes more links."""
    graph = parse(file.text, syntax, file.name)
    terms, links = max(
        ((v, v.links(graph)) for v in (THESAURUS, ONTOLOGY)), key=lambda v: len(v[1])
    )
    if not links:
        raise InputError(
            f"{file.name}: this RDF has no links by skos:broader, skos:narrower or rdfs:subClassOf."
        )
    links = {link for link in links if _NO_CONCEPTS.isdisjoint(link)}
    nodes = {node for kind in terms.classes for node in graph.subjects(RDF.type, kind)}
    nodes = {node for node in nodes if isinstance(node, URIRef)} | {child for child, _ in links}
    nodes |= {p for _, p in links if terms is ONTOLOGY or any(_texts(graph, p, terms.labels))}
    labels = {n: [*_texts(graph, n, terms.labels)] for n in sorted(nodes - _NO_CONCEPTS, key=str)}
    labelled = defaultdict(set)
    for node, texts in labels.items():
        for text in texts:
            labelled[text.language or ""].add(node)
    language, main = (choose_language(labelled, tag, file.name) for tag in (asked, None))
    deprecated = _deprecated(graph)
    concepts: Concepts = {}
    for node, texts in labels.items():
        concepts[id_of(node)] = _concept(graph, terms, node, texts, language, main)
        concepts[id_of(node)].is_deprecated = node in deprecated
    for child, parent in sorted(links, key=str):
        # A link into another vocabulary is no fault of this one.
        if parent in labels or _namespace(parent) == _namespace(child):
            concepts[id_of(child)].parents.append(id_of(parent))
    translated = (labelled[tag] for tag in labelled if distance(language, tag) < SAME)
    if others := set().union(*labelled.values()).difference(*translated, deprecated):
        problem = f"{len(others):,} concept(s) have no label in {language or 'the main language'}"
        warn(f"{file.name}: {problem}, and go by a label in another.")
    translator = Translator(terms, concepts, language if language in labelled else "")
    return Document(
        concepts,
        rewrite=partial(writing.rewrite, file, syntax, graph, translator),
        patch=partial(writing.patch, graph, translator),
        faults=list(skos_faults(graph, labels, concepts)) if terms is THESAURUS else [],
        reserved=list(map(id_of, graph.subjects(unique=True))),
        language=language,
    )


def _concept(
    graph: Graph, terms: Vocabulary, node: Any, labels: list[Literal], language: str, main: str
) -> Concept:
    """Its label is the nearest to the language. Those in its other variants are synonyms."""

    def nearness(text: Literal) -> tuple[int, int]:
        tag = text.language or ""
        return min(distance(language, tag), SAME), distance(main, tag)

    def readable(texts: list[Literal]) -> list[str]:
        return [str(text) for text in sorted(texts, key=nearness) if nearness(text)[0] < SAME]

    label = str(min(labels, key=nearness)) if labels else id_of(node).rstrip("/")
    label = label if labels else label.removeprefix(_namespace(label))
    synonyms = readable([*labels, *_texts(graph, node, terms.synonyms)])
    definitions = readable(list(_texts(graph, node, terms.definitions)))
    others = [synonym for synonym in dict.fromkeys(synonyms) if synonym != label]
    return Concept(label, [], others, "".join(definitions[:1]))


def _texts(graph: Graph, node: Any, properties: tuple[URIRef, ...]) -> Iterator[Literal]:
    """A node's texts, in the order of the properties."""
    for one in properties:
        values = list(graph.objects(node, one))
        values += [
            t for v in values if not isinstance(v, Literal) for t in graph.objects(v, TEXT_OF)
        ]
        yield from sorted((v for v in values if isinstance(v, Literal) and v.strip()), key=str)


def _deprecated(graph: Graph) -> set[Any]:
    """OWL's marks are the usual ones, but some thesauri have a `deprecated` or a status."""
    found = {*graph.subjects(RDF.type, OWL.DeprecatedClass), *graph.subjects(None, OBSOLETE)}
    for one in graph.predicates(unique=True):
        name = str(one).removeprefix(_namespace(one)).lower()
        marks = {
            "deprecated": "true|1",
            "status": r"(.*\W)?(deprecated|obsolete|retired|superseded)",
        }
        if mark := marks.get(name.removeprefix("term_")):
            stated = graph.subject_objects(one)
            found |= {node for node, value in stated if re.fullmatch(mark, str(value).lower())}
    return found


def _namespace(node: Any) -> str:
    return re.sub(r"[^/#]*$", "", str(node))
