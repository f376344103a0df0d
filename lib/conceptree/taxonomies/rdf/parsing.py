"""Tell RDF's syntaxes apart, and parse them without opening any address."""

import logging
import re
from typing import Any, NamedTuple

from rdflib import Graph, URIRef
from rdflib.term import Node

from conceptree.errors import InputError
from conceptree.taxonomies.json_text import load_json

#: Stands for the file's own address, so that relative ids do not depend on its folder.
BASE = "http://relative.invalid/"
Triple = tuple[Any, Any, Any]

# rdflib would print a traceback for each date or number that it cannot convert. We use none.
logging.getLogger("rdflib").addHandler(logging.NullHandler())


class Changes(NamedTuple):
    """Statements to take out and to put in, and what the user should hear of them."""

    removed: set[Triple]
    added: list[Triple]
    notes: list[str]


def parse(text: str, syntax: str, name: str) -> Graph:
    """The statements of a text. Python's XML parser reads no external entity."""
    graph = Graph("default" if syntax == "json-ld" else "SimpleMemory", bind_namespaces="none")
    try:
        if syntax == "json-ld":
            _refuse_addresses(load_json(text), name)
        graph.parse(data=re.sub(r"\A\s*<\?xml.*?\?>", "", text), format=syntax, publicID=BASE)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # rdflib's parsers have no common error.
        reason = " ".join(str(error).replace(BASE, "").split())[:160]
        raise InputError(f"{name}: not valid RDF: {reason}") from None
    if syntax == "json-ld":  # It may hold its statements in named graphs.
        for triple, _ in list(graph.store.triples((None, None, None))):
            graph.add(triple)
    return graph


def id_of(node: Node) -> str:
    """A node's address, which stays relative if it is so in the file."""
    return str(node).removeprefix(BASE)


def node_of(id: str) -> URIRef:
    """The node that has this id."""
    return URIRef(id if re.match(r"[A-Za-z][\w+.-]*:", id) else BASE + id)


def _refuse_addresses(value: Any, name: str) -> None:
    """rdflib would fetch a context that is given by its address."""
    for key, part in value.items() if isinstance(value, dict) else enumerate(value):
        if key in ("@context", "@import") and (address := _address(part)):
            raise InputError(
                f"{name}: its @context is at {address[:100]}, and no address is opened. "
                "Paste that context into the file, or export the file as Turtle."
            )
        if isinstance(part, list | dict):
            _refuse_addresses(part, name)


def _address(context: Any) -> str:
    if isinstance(context, list):
        return next(filter(None, map(_address, context)), "")
    return context if isinstance(context, str) else ""
