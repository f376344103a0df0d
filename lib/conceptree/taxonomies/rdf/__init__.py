"""SKOS and OWL, in Turtle, N-Triples, RDF/XML or JSON-LD."""
