"""The integrity conditions that the SKOS Reference numbers, and two of its conventions."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Any

from rdflib import RDF, RDFS, SKOS, Graph, Literal

from conceptree.taxonomies.document import Concepts, Fault, ancestors
from conceptree.taxonomies.rdf.parsing import id_of, node_of
from conceptree.taxonomies.rdf.vocabularies import IN_SCHEME, SKOS_LABELS, TOP_OF

_KINDS = {"prefLabel": "a preferred", "altLabel": "an alternative", "hiddenLabel": "a hidden"}
_NOT_CONCEPTS = {
    SKOS.ConceptScheme: "a concept scheme (SKOS S9)",
    SKOS.Collection: "a collection (SKOS S37)",
    SKOS.OrderedCollection: "a collection (SKOS S37)",
}
_RELATED = SKOS.related | ~SKOS.related | SKOS.relatedMatch | ~SKOS.relatedMatch
_EXACT = SKOS.exactMatch | ~SKOS.exactMatch
_INEXACT = (SKOS.broadMatch, SKOS.narrowMatch, SKOS.relatedMatch)


def skos_faults(graph: Graph, nodes: Iterable[Any], concepts: Concepts) -> Iterator[Fault]:
    """A fault for each breach by a concept that is not deprecated."""
    schemes = {*graph.objects(None, IN_SCHEME)}
    for node in nodes:
        if not concepts[id := id_of(node)].is_deprecated:
            details = [*_of_labels(graph, node), *_of_links(graph, node, concepts, schemes)]
            yield from (Fault(id, "", "skos", detail) for detail in details)


def _of_labels(graph: Graph, node: Any) -> Iterator[str]:
    labels = {
        kind: {text for text in graph.objects(node, path) if isinstance(text, Literal)}
        for kind, path in SKOS_LABELS.items()
    }
    if not any(map(str.strip, labels["prefLabel"])) and (node, RDFS.label, None) not in graph:
        yield "It has no preferred label."
    by_language = defaultdict(list)
    for text in sorted(labels["prefLabel"], key=str):
        by_language[(text.language or "").lower()].append(f'"{text}"')
    for tag, texts in by_language.items():
        if len(texts) > 1:
            where = f"in the language {tag}" if tag else "with no language"
            yield f"It has {len(texts)} preferred labels {where}: {', '.join(texts)} (SKOS S14)."
    for one, other in combinations(labels, 2):
        for text in sorted(labels[one] & labels[other], key=str):
            yield f'"{text}" is both {_KINDS[one]} and {_KINDS[other]} label of it (SKOS S13).'


def _of_links(graph: Graph, node: Any, concepts: Concepts, schemes: set[Any]) -> Iterator[str]:
    id = id_of(node)
    for kind, name in _NOT_CONCEPTS.items():
        if (node, RDF.type, kind) in graph:
            yield f"It is a concept and also {name}."
    if related := set(map(id_of, graph.objects(node, _RELATED))) & concepts.keys():
        for other in filter(related.__contains__, ancestors(id, concepts)):
            yield f'It is related to "{concepts[other].label}", which is also above it (SKOS S27).'
    for match in sorted(set(graph.objects(node, _EXACT)), key=str):
        if any((node, one, match) in graph or (match, one, node) in graph for one in _INEXACT):
            yield f"It matches {id_of(match)} both exactly and inexactly (SKOS S46)."
    tops = set(graph.objects(node, TOP_OF))
    for parent in filter(concepts.__contains__, concepts[id].parents if tops else ()):
        # The top of one scheme may well stand under a concept of another.
        if tops & (set(graph.objects(node_of(parent), IN_SCHEME)) or _only(schemes)):
            yield f'It is a top concept, but has the parent "{concepts[parent].label}".'


def _only(schemes: set[Any]) -> set[Any]:
    return schemes if len(schemes) == 1 else set()
