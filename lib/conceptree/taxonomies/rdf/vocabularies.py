"""The terms in which SKOS and OWL say what a concept is called and where it belongs."""

from typing import Any, NamedTuple

from rdflib import OWL, RDFS, SKOS, Graph, Namespace, URIRef

XL = Namespace("http://www.w3.org/2008/05/skos-xl#")
_OBO = Namespace("http://www.geneontology.org/formats/oboInOwl#")
_IAO = Namespace("http://purl.obolibrary.org/obo/IAO_")
TOP_OF = SKOS.topConceptOf | ~SKOS.hasTopConcept
IN_SCHEME = SKOS.inScheme | TOP_OF
OBSOLETE = _OBO.ObsoleteClass
OBO_CLASSES = (OBSOLETE, _OBO.DbXref, _OBO.Definition, _OBO.Subset, _OBO.Synonym, _OBO.SynonymType)
#: For each of SKOS's three kinds of label, the plain way to state it and that of SKOS-XL.
SKOS_LABELS = {
    kind: SKOS[kind] | XL[kind] / XL.literalForm
    for kind in ("prefLabel", "altLabel", "hiddenLabel")
}
_OBO_SYNONYMS = [_OBO[f"has{kind}Synonym"] for kind in ("Exact", "Related", "Narrow", "Broad")]
_SYNONYMS = (SKOS.altLabel, *_OBO_SYNONYMS, _IAO["0000118"], XL.altLabel)
_DEFINITIONS = (SKOS.definition, _IAO["0000115"], _OBO.hasDefinition, SKOS.scopeNote)
#: A text may be a resource of its own, which then holds it by one of these.
TEXT_OF = XL.literalForm | RDFS.label


class Vocabulary(NamedTuple):
    """Classes of concepts, and properties. Of several, the first is the usual one."""

    classes: tuple[URIRef, ...]
    up: URIRef
    down: URIRef | None
    labels: tuple[URIRef, ...]
    synonyms: tuple[URIRef, ...]
    definitions: tuple[URIRef, ...]

    def links(self, graph: Graph) -> set[tuple[Any, Any]]:
        """The pairs of a child and a parent. In OWL, only named classes count."""
        if self.down:
            return set(graph.subject_objects(self.up | ~self.down))
        return {
            (child, parent)
            for child, parent in graph.subject_objects(self.up)
            if isinstance(child, URIRef) and isinstance(parent, URIRef) and child != parent
        }


THESAURUS = Vocabulary(
    classes=(SKOS.Concept,),
    up=SKOS.broader,
    down=SKOS.narrower,
    labels=(SKOS.prefLabel, XL.prefLabel, RDFS.label),
    synonyms=(*_SYNONYMS, SKOS.hiddenLabel),
    definitions=_DEFINITIONS,
)
ONTOLOGY = Vocabulary(
    classes=(OWL.Class, RDFS.Class),
    up=RDFS.subClassOf,
    down=None,
    labels=(RDFS.label, SKOS.prefLabel),
    synonyms=_SYNONYMS,
    definitions=(*_DEFINITIONS, RDFS.comment),
)


def usual(graph: Graph, properties: tuple[URIRef, ...]) -> URIRef:
    """The first of these properties that the file uses, or else the first."""
    return next((one for one in properties if (None, one, None) in graph), properties[0])
