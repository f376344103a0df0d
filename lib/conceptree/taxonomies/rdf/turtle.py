"""Take statements out of Turtle or N-Triples and put others in, leaving the rest of the text."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from rdflib import RDF, Graph, Literal, URIRef
from rdflib.plugins.parsers.notation3 import RDFSink, SinkParser

from conceptree.taxonomies.file import Splice, spliced
from conceptree.taxonomies.rdf.parsing import BASE, Changes, Triple


@dataclass(eq=False)
class _Span:
    """Where a subject stands with its predicates, a predicate with its objects, or an object."""

    start: int
    end: int
    node: Any
    parts: list["_Span"] = field(default_factory=list)
    is_removed: bool = False

    @property
    def kept(self) -> list["_Span"]:
        return [part for part in self.parts if part.kept or not (part.parts or part.is_removed)]


class _Parser(SinkParser):
    """rdflib's parser, which here also notes where each part of a statement stands."""

    def __init__(self, text: str) -> None:
        self.graph = Graph("SimpleMemory")
        self.sink = RDFSink(self.graph)
        super().__init__(self.sink, baseURI=BASE, turtle=True)
        self.subjects: list[_Span] = []
        self.statements: list[_Span] = []
        self.spellings: dict[Any, str] = {}
        self._open: list[_Span] = []
        self.loadBuf(text)

    def statement(self, text: str, i: int) -> int:
        first, end = len(self.subjects), super().statement(text, i)
        stated = [subject for subject in self.subjects[first:] if subject.parts]
        self.statements.append(_Span(i, self.skipSpace(text, end) + 1, None, stated))
        return end

    def property_list(self, text: str, i: int, subject: Any) -> int:
        self._open.append(_Span(i, i, subject))
        end = super().property_list(text, i, subject)
        self.subjects.append(self._open.pop())
        return end

    def verb(self, text: str, i: int, found: Any) -> int:
        if (end := super().verb(text, i, found)) > 0:
            self._open[-1].parts.append(self._span(text, i, end, found[-1][1]))
        return end

    def object(self, text: str, i: int, found: Any) -> int:
        if (end := super().object(text, i, found)) >= 0:
            span = self._span(text, i, end, found[-1])
            if self._open:  # Otherwise it is a statement's subject.
                self._open[-1].parts[-1].parts.append(span)
                self._open[-1].parts[-1].end = end
        return end

    def _span(self, text: str, i: int, end: int, node: Any) -> _Span:
        span = _Span(self.skipSpace(text, i), end, self.sink.normalise(None, node))
        self.spellings.setdefault(span.node, text[span.start : end])
        return span

    def spelt(self, node: Any) -> str:
        """A term as the file has it, or else as short as its prefixes and its base allow."""
        if isinstance(node, URIRef) and node in self.spellings:
            return self.spellings[node]
        if node == RDF.type and self._bindings:
            return "a"
        for prefix, start in self._bindings.items() if isinstance(node, URIRef) else ():
            if re.fullmatch(re.escape(start) + r"\w[\w-]*", node, re.ASCII):
                return f"{prefix}:{node.removeprefix(start)}"
        base = re.escape(self._baseURI or ""), re.escape(re.sub("[^/]*$", "", self._baseURI or ""))
        return re.sub(f"^<({base[0]}(?=#)|{base[1]})", "<", in_full(node))


def in_full(node: Any) -> str:
    """A term as N-Triples has it."""
    if not isinstance(node, Literal):
        return f"<{node}>"
    kind = f"@{node.language}" if node.language else f"^^<{node.datatype}>" if node.datatype else ""
    return json.dumps(str(node), ensure_ascii=False) + kind


def edit(text: str, find_changes: Callable[[Graph], Changes]) -> str:
    """A new object takes the place of one that goes, or else joins its subject's statement."""
    parser = _Parser(re.sub("\r(?!\n)", "\n", text))
    removed, added, _ = find_changes(parser.graph)
    vacant: dict[tuple[Any, Any], list[_Span]] = defaultdict(list)
    for subject in parser.subjects:
        for predicate in subject.parts:
            for span in predicate.parts:
                span.is_removed = (subject.node, predicate.node, span.node) in removed
                vacant[subject.node, predicate.node] += [span] * span.is_removed
    splices, left = [], []
    for triple in added:
        if spans := vacant[triple[:2]]:
            (span := spans.pop(0)).is_removed = False
            splices.append((span.start, span.end, parser.spelt(triple[2])))
        else:
            left.append(triple)
    return spliced(text, [*splices, *_cuts(text, parser), *_additions(text, parser, left)])


def _cuts(text: str, parser: _Parser) -> Iterator[Splice]:
    for statement in parser.statements:
        if statement.parts and not statement.kept:
            rest = re.compile(r"[ \t]*(\r?\n)?").match(text, statement.end)
            yield statement.start, rest.end() if rest else statement.end, ""
            continue
        for subject in statement.kept:
            for holder in (subject, *subject.kept):
                yield from _cuts_in_list(text, parser, holder)


def _cuts_in_list(text: str, parser: _Parser, holder: _Span) -> Iterator[Splice]:
    """Each part that goes takes one comma or semicolon with it, but no comment."""
    kept = holder.kept
    for before, after in pairwise(holder.parts):
        gone = after if after.start > kept[-1].start else before
        if gone in kept:
            continue
        yield gone.start, gone.end, ""
        mark = parser.skipSpace(text, before.end)
        has_comment = "#" in text[before.end : after.start]
        yield (mark, mark + 1, "") if has_comment else (before.end, after.start, "")


def _additions(text: str, parser: _Parser, added: list[Triple]) -> Iterator[Splice]:
    subjects, spelt = parser.subjects, parser.spelt
    semicolon = _usual_gap(text, subjects)
    comma = _usual_gap(text, [p for subject in subjects for p in subject.parts])
    if not semicolon:  # The file has one statement a line, as N-Triples must.
        lines = "".join(" ".join(map(spelt, triple)) + " .\n" for triple in added)
        yield len(text), len(text), "\n" * (bool(added) and not text.endswith("\n")) + lines
        return
    objects: dict[Any, dict[Any, list[str]]] = defaultdict(lambda: defaultdict(list))
    for subject, predicate, value in added:
        objects[subject][predicate].append(spelt(value))
    comma, statements = comma or ", ", ""
    for node, values in objects.items():
        stated = [p for subject in subjects if subject.node == node for p in subject.kept]
        for span in stated:
            if more := values.pop(span.node, None):
                yield span.kept[-1].end, span.kept[-1].end, comma.join(["", *more])
        lists = [f"{spelt(predicate)} {comma.join(more)}" for predicate, more in values.items()]
        if stated:
            yield stated[-1].end, stated[-1].end, semicolon.join(["", *lists])
        else:
            statements += f"\n{spelt(node)} {semicolon.join(lists)} .\n"
    yield len(text), len(text), statements


def _usual_gap(text: str, holders: list[_Span]) -> str:
    """What most often stands between two parts, without any comment."""
    gaps = (text[a.end : b.start] for holder in holders for a, b in pairwise(holder.parts))
    counts = Counter(re.sub(r"[ \t]*#[^\r\n]*", "", gap) for gap in gaps)
    return max(counts, key=counts.__getitem__, default="")
