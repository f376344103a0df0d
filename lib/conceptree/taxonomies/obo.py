"""OBO ontologies: their terms that are not obsolete, and the links of `is_a`."""

import io
import re

import obonet

from conceptree.errors import InputError
from conceptree.taxonomies.document import Concept, Concepts, Document
from conceptree.taxonomies.file import TaxonomyFile


def read(source: TaxonomyFile) -> Document:
    """Read the file alone: obonet follows no import."""
    # obonet takes blank lines for the ends of stanzas, and logs a warning if there is no header.
    text = re.sub(r"(?m)^\[", "\n[", re.sub(r"\n\s*\n", "\n", source.text))
    try:
        graph = obonet.read_obo(io.StringIO(f"ontology: unnamed\n{text.lstrip(' ')}"))
    except (ValueError, KeyError, TypeError) as error:
        reason = "a term has no id" if isinstance(error, KeyError) else " ".join(str(error).split())
        raise InputError(f"{source.name}: not valid OBO: {reason[:160]}.") from None
    concepts = {
        id: Concept(
            label=_unescaped(term.get("name", id)),
            parents=list(dict.fromkeys(term.get("is_a", []))),
            synonyms=[_quoted(synonym) for synonym in term.get("synonym", [])],
            definition=_quoted(term.get("def", "")),
        )
        for id, term in graph.nodes(data=True)
        if term
    }

    def rewrite(changed: Concepts) -> bytes:
        def links(id: str) -> list[str]:
            before = concepts[id].parents if id in concepts else []
            added = (parent for parent in changed[id].parents if parent not in before)
            return [f"is_a: {p} ! {(changed.get(p) or concepts[p]).label}" for p in added]

        lines, id = source.text.split("\n"), ""
        edits: dict[int, list[str]] = {}
        places = {}  # New links follow a term's last old link, or else its name.
        for number, line in enumerate(lines, 1):
            tag, value = [*line.replace(":", " ", 1).split(), "", ""][:2]
            id = value if tag == "id" else id
            if id in changed and tag in ("id", "name", "is_a"):
                places[id] = number
                edits[number] = [line] * (tag != "is_a" or value in changed[id].parents)
        for id, number in places.items():
            edits[number] += links(id)
        added = []
        for id in (id for id in changed if id not in concepts):
            name = re.sub(r"([\\!{])", r"\\\1", changed[id].label)
            added += ["", "[Term]", f"id: {id}", f"name: {name}", *links(id)]
        return source.with_lines(edits, added)

    ids = re.findall(r"(?m)^(?:alt_)?id: *(\S+)", source.text)
    return Document(concepts, rewrite, retired=[id for id in ids if id not in concepts])


def _quoted(value: str) -> str:
    found = re.match(r'"((?:[^"\\]|\\.)*)"', value)
    return _unescaped(found[1] if found else value)


def _unescaped(value: str) -> str:
    return re.sub(r"\\(.)", lambda escape: " " if escape[1] in "ntW" else escape[1], value)
