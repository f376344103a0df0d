"""Take statements out of RDF/XML and put others in, leaving the rest of the text."""

import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.sax.saxutils import escape, quoteattr

from rdflib import RDF, Graph, Literal
from rdflib.parser import InputSource
from rdflib.plugins.parsers.rdfxml import RDFXMLHandler, create_parser

from conceptree.taxonomies.file import Splice, spliced
from conceptree.taxonomies.rdf.parsing import BASE, Changes, Triple, id_of

_TAG = re.compile(r"""<(?:"[^"]*"|'[^']*'|[^>"'])*>""")


@dataclass(eq=False)
class _Element:
    """Where an element stands, what it states, and the node that it describes, if it does."""

    name: str = ""
    start: int = 0
    end: int = 0
    subject: Any = None
    triples: list[Triple] = field(default_factory=list)
    children: list["_Element"] = field(default_factory=list)

    def walk(self) -> Iterator["_Element"]:
        yield self
        for child in self.children:
            yield from child.walk()


class _Handler(RDFXMLHandler):
    """rdflib's parser, which here also notes where each statement stands."""

    def __init__(self, text: str) -> None:
        super().__init__(self)  # type: ignore[arg-type]
        self.text, self.graph, self._open = text, Graph("SimpleMemory"), [_Element()]
        self.prefixes: dict[str, str] = {}
        self._line_starts = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", text))]
        source = InputSource()
        source.setPublicId(BASE)
        source.setCharacterStream(io.StringIO(text))
        parser = create_parser(source, self.graph)
        parser.setContentHandler(self)
        parser.parse(source)
        self.root = self._open[0].children[0]

    def add(self, triple: Triple) -> None:
        self.graph.add(triple)
        self._open[-1].triples.append(triple)

    def bind(self, prefix: str | None, namespace: str, override: bool) -> None:
        if len(self._open) == 1:  # Only the root's prefixes hold everywhere.
            self.prefixes.setdefault(namespace, f"{prefix}:" if prefix else "")

    def startElementNS(self, name: Any, qname: Any, attrs: Any) -> None:
        element = _Element("".join(filter(None, name)), self._position())
        self._open[-1].children.append(element)
        self._open.append(element)
        super().startElementNS(name, qname, attrs)
        element.subject = self.current and self.current.subject

    def endElementNS(self, name: Any, qname: Any) -> None:
        super().endElementNS(name, qname)
        element = self._open.pop()
        tag = _TAG.match(self.text, element.start)
        is_empty = tag and tag[0].endswith("/>")
        element.end = tag.end() if tag and is_empty else self.text.find(">", self._position()) + 1

    def _position(self) -> int:
        line, column = self.locator.getLineNumber(), self.locator.getColumnNumber()
        return self._line_starts[(line or 1) - 1] + (column or 0)

    def space_before(self, element: _Element) -> str:
        before = self.text[max(element.start - 200, 0) : element.start]
        return before[len(before.rstrip()) :]

    def spelt(self, name: Any, attribute: str = "", value: Any = None, content: str = "") -> str:
        """An element with a name and perhaps an address, under the root's prefixes."""
        usual, namespace, local = self.graph.compute_qname(name)
        start = tag = self.prefixes.get(str(namespace), f"{usual}:") + local
        start += f" xmlns:{usual}={quoteattr(namespace)}" * (str(namespace) not in self.prefixes)
        if isinstance(value, Literal):
            start += f' xml:lang="{value.language}"' if value.language else ""
            return f"<{start}>{escape(value)}</{tag}>"
        start += f" {self.prefixes.get(str(RDF), '')}{attribute}={quoteattr(id_of(value))}"
        return f"<{start}>{content}</{tag}>" if content else f"<{start}/>"


def edit(text: str, find_changes: Callable[[Graph], Changes]) -> str:
    """A new property joins its subject's element, beside others of its kind."""
    parsed = _Handler(text)
    removed, added, _ = find_changes(parsed.graph)
    for element in parsed.root.walk():
        if element.subject is None and element.children and removed.intersection(element.triples):
            # It holds the other concept's whole description, which must stay: lift that out first.
            inner, end = element.children[0], parsed.root.children[-1].end
            link = parsed.spelt(element.name, "resource", inner.subject)
            lifted = parsed.space_before(parsed.root.children[-1]) + text[inner.start : inner.end]
            text = spliced(text, [(element.start, element.end, link), (end, end, lifted)])
            return edit(text, find_changes)
    additions = list(_additions(parsed, added))
    return spliced(text, [*additions, *_cuts(parsed, parsed.root, removed, additions)])


def _cuts(
    parsed: _Handler, element: _Element, removed: set[Triple], additions: list[Splice]
) -> Iterator[Splice]:
    """Cut each element that has nothing left to state."""
    triples = [triple for part in element.walk() for triple in part.triples]
    if removed.isdisjoint(triples):
        return
    if removed.issuperset(triples) and not any(
        element.start < a[0] < element.end for a in additions
    ):
        yield element.start - len(parsed.space_before(element)), element.end, ""
        return
    for child in element.children:
        yield from _cuts(parsed, child, removed, additions)


def _additions(parsed: _Handler, added: list[Triple]) -> Iterator[Splice]:
    properties: dict[Any, list[_Element]] = defaultdict(list)
    new = defaultdict(list)
    for element in parsed.root.walk():
        properties[element.subject] += element.children
    for subject, predicate, value in added:
        if others := properties[subject]:
            last = ([other for other in others if other.name == str(predicate)] or others)[-1]
            line = parsed.space_before(last) + parsed.spelt(predicate, "resource", value)
            yield last.end, last.end, line
        else:
            new[subject].append((predicate, value))
    tops = parsed.root.children
    model = next((top for top in reversed(tops) if top.children), tops[-1])
    outer = parsed.space_before(model)
    inner = parsed.space_before(model.children[0]) if model.children else ""
    names = {top.name for top in tops}
    for subject, stated in new.items():
        # Where the file names a node's element after its class, so does a new one.
        is_typed = stated[0][0] == RDF.type and str(stated[0][1]) in names
        name = stated.pop(0)[1] if is_typed else f"{RDF}Description"
        lines = "".join(inner + parsed.spelt(p, "resource", value) for p, value in stated)
        closing = outer[outer.rfind("\n") :] if "\n" in outer else ""
        yield (
            tops[-1].end,
            tops[-1].end,
            outer + parsed.spelt(name, "about", subject, lines + closing),
        )
