"""Changed concepts as statements to take out and to put in, in the file's own terms."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rdflib import OWL, RDF, SKOS, Graph, Literal, URIRef

from conceptree.taxonomies.document import Concept, Concepts, ancestors, lacking
from conceptree.taxonomies.rdf.parsing import Changes, Triple, id_of, node_of
from conceptree.taxonomies.rdf.vocabularies import (
    IN_SCHEME,
    THESAURUS,
    TOP_OF,
    XL,
    Vocabulary,
    usual,
)

#: A statement, and whether it is to hold from now on.
_Verdict = tuple[Triple, bool]


@dataclass
class Translator:
    """Knows a file's vocabulary, its concepts as they were read, and the language of new texts."""

    terms: Vocabulary
    concepts: Concepts
    language: str

    def changes(self, changed: Concepts, graph: Graph) -> Changes:
        """What the decisions say, and what would contradict them if it stayed."""
        verdicts = [v for id, new in changed.items() for v in self._decided(graph, id, new)]
        now, notes = self.concepts | changed, []
        if self.terms is THESAURUS:
            verdicts += [v for id in changed for v in self._in_schemes(graph, id, now)]
            verdicts += self._transitive(graph, now)
            for triple in self._related_above(graph, now):
                one, other = sorted(now[id_of(node)].label for node in triple[::2])
                notes.append(
                    f'"{one}" and "{other}" are no longer related: one is above the other.'
                )
                verdicts.append((triple, False))
        removed = {triple for triple, holds in verdicts if not holds and triple in graph}
        for node, predicate, _ in (t for t in removed if any(_annotations(graph, t))):
            if predicate in self.terms.definitions:
                problem = f'The old definition of "{now[id_of(node)].label}" had annotations'
                notes.append(f"{problem}, such as sources. They are removed with it.")
        removed |= {note for triple in removed for note in _annotations(graph, triple)}
        added = dict.fromkeys(triple for triple, holds in verdicts if holds and triple not in graph)
        return Changes(removed, list(added), sorted(set(notes)))

    def _decided(self, graph: Graph, id: str, new: Concept) -> Iterator[_Verdict]:
        terms, node, old = self.terms, node_of(id), self.concepts.get(id, Concept(""))

        def text(properties: Any, value: str) -> Triple:
            return node, usual(graph, properties), Literal(value, lang=self.language)

        if id not in self.concepts:
            kind = next(
                (c for c in terms.classes if (None, RDF.type, c) in graph), terms.classes[0]
            )
            yield (node, RDF.type, kind), True
            labels = terms.labels[: 1 if terms is THESAURUS else None]
            yield from _in_style(graph, text(labels, new.label))
        for synonym in lacking(new.synonyms, old.synonyms):
            yield from _in_style(graph, text(terms.synonyms[:2], synonym))
        if new.definition != old.definition:
            yield (stated := text(terms.definitions[:2], new.definition)), True
            for triple in graph.triples((node, stated[1], None)):
                if str(triple[2]) == old.definition:
                    yield triple, False
        for parent in lacking(old.parents, new.parents):
            yield from _link(graph, terms.up, terms.down, node, node_of(parent), False)
        for parent in lacking(new.parents, old.parents):
            yield from _link(graph, terms.up, terms.down, node, node_of(parent), True)
            if not old.parents:
                yield (node, terms.up, OWL.Thing), False

    def _in_schemes(self, graph: Graph, id: str, now: Concepts) -> Iterator[_Verdict]:
        """A new concept joins its parent's scheme. A scheme's top concepts are its roots."""
        node, old = node_of(id), self.concepts.get(id, Concept(""))
        near = [id, *ancestors(id, self.concepts if id in self.concepts else now)]
        found = (sorted(set(graph.objects(node_of(c), IN_SCHEME)), key=str) for c in near)
        for scheme in next(filter(None, found), []):
            was_top = (node, TOP_OF, scheme) in graph
            if (None, SKOS.inScheme, None) in graph and (was_top or id not in self.concepts):
                yield (node, SKOS.inScheme, scheme), True
            if bool(old.parents) != (has_parent := bool(now[id].parents)):
                top = SKOS.topConceptOf, SKOS.hasTopConcept
                yield from _link(graph, *top, node, scheme, not has_parent)

    def _transitive(self, graph: Graph, now: Concepts) -> Iterator[_Verdict]:
        """Some files also list each concept's ancestors, or just its parents, as transitive."""
        ways = SKOS.broaderTransitive, SKOS.narrowerTransitive
        stated = {(id_of(a), id_of(b)) for a, b in graph.subject_objects(ways[0] | ~ways[1])}
        lists_all = any(b not in self.concepts[a].parents for a, b in stated if a in self.concepts)
        for id in now if stated else ():
            before, after = (
                ancestors(id, then) if lists_all else then.get(id, Concept("")).parents
                for then in (self.concepts, now)
            )
            for other in [*lacking(before, after), *lacking(after, before)]:
                yield from _link(graph, *ways, node_of(id), node_of(other), other in after)

    def _related_above(self, graph: Graph, now: Concepts) -> Iterator[Triple]:
        """SKOS forbids that a concept is related to one above it."""
        for triple in graph.triples((None, SKOS.related, None)):
            ids = [id_of(triple[0]), id_of(triple[2])]
            for a, b in (ids, ids[::-1]):
                if b in ancestors(a, now) and b in now and b not in ancestors(a, self.concepts):
                    yield triple


def _in_style(graph: Graph, plain: Triple) -> Iterator[_Verdict]:
    """A label as the file states such labels: as a text, as a resource of SKOS-XL, or as both."""
    node, kind, text = plain
    extended = {SKOS.prefLabel: XL.prefLabel, SKOS.altLabel: XL.altLabel}.get(kind)
    has_plain = (None, kind, None) in graph
    is_extended = extended and (
        (None, extended, None) in graph or ((None, XL.prefLabel, None) in graph and not has_plain)
    )
    if has_plain or not is_extended:
        yield plain, True
    if is_extended:
        label = URIRef(f"{node}-label-{zlib.crc32(text.n3().encode()):08x}")
        yield (node, extended, label), True
        yield (label, RDF.type, XL.Label), True
        yield (label, XL.literalForm, text), True


def _link(graph: Graph, up: Any, down: Any, below: Any, above: Any, holds: bool) -> list[_Verdict]:
    """A link, in each direction in which the file states such links."""
    triples = [(below, up, above), (above, down, below)]
    return [(t, holds) for t in triples if t[1] and (None, t[1], None) in graph]


def _annotations(graph: Graph, triple: Triple) -> Iterator[Triple]:
    """OWL's notes on a statement. If they stayed, an editor would restore the statement."""
    source, predicate, target = triple
    for axiom in graph.subjects(OWL.annotatedSource, source):
        about = [(axiom, OWL.annotatedProperty, predicate), (axiom, OWL.annotatedTarget, target)]
        if all(part in graph for part in about):
            yield from graph.triples((axiom, None, None))
