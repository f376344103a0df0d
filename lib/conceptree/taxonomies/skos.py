"""SKOS, in Turtle, N-Triples or RDF/XML."""

import re
from collections import Counter

from rdflib import RDF, RDFS, SKOS, Graph, Literal, Namespace, URIRef
from rdflib.term import Node

from conceptree.errors import InputError, warn
from conceptree.taxonomies.document import Concept, Concepts, Document
from conceptree.taxonomies.file import TaxonomyFile

_XL = Namespace("http://www.w3.org/2008/05/skos-xl#")
#: Stands for the file's own address, so that relative ids do not depend on its folder.
_BASE = "http://relative.invalid/"


def read(source: TaxonomyFile, syntax: str) -> Document:
    """Links are `broader` and `narrower`. Labels are in English, or the commonest language."""
    graph = Graph(bind_namespaces="none")
    try:
        # From text, rdflib opens no address; Python's XML parser reads no external entity.
        text = re.sub(r"\A\s*<\?xml.*?\?>", "", source.text)
        graph.parse(data=text, format=syntax, publicID=_BASE)
    except Exception as error:  # rdflib's parsers have no common error.
        reason = " ".join(str(error).replace(_BASE, "").split())[:160]
        raise InputError(f"{source.name}: not valid RDF: {reason}") from None
    labelled = SKOS.prefLabel | _XL.prefLabel / _XL.literalForm
    languages = Counter(getattr(label, "language", None) for label in graph.objects(None, labelled))
    language = max(languages, key=lambda tag: ((tag or "")[:2] == "en", languages[tag]), default="")

    def texts(node: Node, *properties: object) -> list[str]:
        found = [text for path in properties for text in sorted(graph.objects(node, path))]  # type: ignore[arg-type, type-var]
        return [str(t) for t in found if isinstance(t, Literal) and t.language in (language, None)]

    links = set(graph.subject_objects(SKOS.broader | ~SKOS.narrower))
    nodes = {*graph.subjects(RDF.type, SKOS.Concept), *(child for child, _ in links)}
    nodes |= {parent for _, parent in links if (parent, labelled, None) in graph}
    if not links:
        raise InputError(f"{source.name}: this RDF has no skos:broader or skos:narrower links.")
    by_id = {_id(node): node for node in (*nodes, *(parent for _, parent in links))}
    concepts = {}
    for node in sorted(nodes, key=str):
        labels = texts(node, labelled, RDFS.label) or sorted(
            map(str, graph.objects(node, labelled))
        )
        concepts[_id(node)] = Concept(
            label=labels[0] if labels else re.split("[/#]", str(node).rstrip("/"))[-1],
            synonyms=texts(node, SKOS.altLabel, SKOS.hiddenLabel, _XL.altLabel / _XL.literalForm),
            definition=" ".join(texts(node, SKOS.definition, SKOS.scopeNote)[:1]),
        )
    for child, parent in sorted((_id(child), _id(parent)) for child, parent in links):
        concepts[child].parents.append(parent)

    def rewrite(changed: Concepts) -> bytes:
        def node(id: str) -> Node:
            return by_id.get(id) or URIRef(id, base=None if ":" in id else _BASE)

        has_broader, has_narrower = (
            (None, p, None) in graph for p in (SKOS.broader, SKOS.narrower)
        )
        for id, concept in changed.items():
            child, before = node(id), concepts[id].parents if id in concepts else []
            if id not in concepts:
                graph.add((child, RDF.type, SKOS.Concept))
                graph.add((child, SKOS.prefLabel, Literal(concept.label, lang=language)))
                for scheme in list(graph.objects(node(concept.parents[0]), SKOS.inScheme)):
                    graph.add((child, SKOS.inScheme, scheme))
            for above in map(node, set(before) - set(concept.parents)):
                graph.remove((child, SKOS.broader, above)).remove((above, SKOS.narrower, child))
            for above in map(node, set(concept.parents) - set(before)):
                if has_broader:
                    graph.add((child, SKOS.broader, above))
                if has_narrower:
                    graph.add((above, SKOS.narrower, child))
        if re.search(r"(?m)^\s*(#|<!--)", source.text):
            warn(f"{source.name}: its statements are all kept, but its comments are not.")
        written = graph.serialize(format=syntax).replace(_BASE, "")
        return written.encode()

    return Document(concepts, rewrite)


def _id(node: Node) -> str:
    return str(node).removeprefix(_BASE)
