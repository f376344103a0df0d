"""OBO ontologies: their terms and the links of `is_a`, as the format's guide (1.2, 1.4) has them.

The lines are split here, because fastobo refuses published ontologies for faults in tags that we
do not need, and obonet misreads comments.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from conceptree.errors import InputError
from conceptree.taxonomies.document import Concept, Concepts, Document, lacking
from conceptree.taxonomies.file import TaxonomyFile

#: A tag and its value: a quoted text, or all before a comment or a closing {modifier}.
_CLAUSE = re.compile(
    r"""([^\s:!]+)\s*:\s*
    (?: "(?P<quoted>(?:\\.|[^"\\])*)"
      | (?P<plain>(?:\\.|[^\\!])*?) \s* (?:\{(?:"(?:\\.|[^"\\])*"|[^"{}])*\}\s*)? (?:!|\\?$) )""",
    re.VERBOSE,
)
_SYNONYMS = ("synonym", "exact_synonym", "related_synonym", "narrow_synonym", "broad_synonym")
#: The order in which a term's tags are written, as far as `is_a`.
_ORDER = (
    *("id", "is_anonymous", "name", "namespace", "alt_id", "def", "comment", "subset"),
    *("synonym", "xref", "builtin", "property_value", "is_a"),
)


class _Clause(NamedTuple):
    line: int
    tag: str
    value: str


def read(file: TaxonomyFile) -> Document:
    """Read the file alone, and follow no import. Stanzas with one id are one term."""
    terms: dict[str, list[_Clause]] = defaultdict(list)
    reserved = []
    for kind, line, clauses in _stanzas(file):
        reserved += _values(clauses, "id", "alt_id")
        if kind == "Term":
            if not (ids := _values(clauses, "id")):
                raise InputError(f"{file.name}: the term on line {line} has no id. Give it one.")
            terms[ids[0]] += clauses
    concepts = {
        id: Concept(
            label=next(iter(_values(clauses, "name")), id),
            parents=_values(clauses, "is_a"),
            synonyms=_values(clauses, *_SYNONYMS),
            definition=next(iter(_values(clauses, "def")), ""),
            is_deprecated="true" in _values(clauses, "is_obsolete"),
        )
        for id, clauses in terms.items()
    }
    return Document(concepts, lambda new: _rewrite(file, terms, concepts, new), reserved=reserved)


def _stanzas(file: TaxonomyFile) -> list[tuple[str, int, list[_Clause]]]:
    """The kind, first line and clauses of the header and of each stanza."""
    stanzas: list[tuple[str, int, list[_Clause]]] = [("", 1, [])]
    for number, line in enumerate(map(str.strip, file.text.split("\n")), 1):
        if opening := re.match(r"\[(\w+)\]", line):
            stanzas.append((opening[1], number, []))
        elif clause := _CLAUSE.match(line):
            value = clause["plain"] or clause["quoted"] or ""
            if clause[1] == "name" and clause["quoted"]:  # In a name, a quote is just a letter.
                value = re.split(r"(?<!\\)!", line.partition(":")[2])[0].strip()
            value = re.sub(r"\\(.)", lambda escape: " " if escape[1] in "ntW" else escape[1], value)
            stanzas[-1][2].append(_Clause(number, clause[1], value))
        elif line and not line.startswith("!"):
            raise InputError(f'{file.name}: not valid OBO: line {number} is no "tag: value".')
    return stanzas


def _values(clauses: list[_Clause], *tags: str) -> list[str]:
    return list(dict.fromkeys(c.value for c in clauses if c.tag in tags and c.value))


def _rewrite(
    file: TaxonomyFile, terms: dict[str, list[_Clause]], concepts: Concepts, changed: Concepts
) -> bytes:
    """Drop the lines that no longer hold, and put each new one where its tag belongs."""
    lines, now = file.text.split("\n"), concepts | changed
    edits: dict[int, list[str]] = {}
    stanzas = []
    for id, new in changed.items():
        old = concepts.get(id, Concept(""))
        clauses = [("def", f"{_quoted(new.definition)} []")] * (new.definition != old.definition)
        clauses += [
            ("synonym", f"{_quoted(s)} EXACT []") for s in lacking(new.synonyms, old.synonyms)
        ]
        for parent in lacking(new.parents, old.parents):
            clauses.append(("is_a", f"{_escaped(parent)} ! {now[parent].label}"))
        if id not in concepts:
            named = [("id", _escaped(id)), ("name", _escaped(new.label)), *clauses]
            stanzas += ["[Term]", *map(": ".join, named), ""]
            continue
        for line, tag, value in terms[id]:
            if tag == "is_a" and value not in new.parents:
                edits[line] = []
            elif tag == "def" and new.definition != old.definition:
                # What follows the quoted text stays: its sources, modifiers and comment.
                found = _CLAUSE.match(text := lines[line - 1].strip())
                rest = text[found.end() :] if found and found["quoted"] is not None else " []"
                is_first = any(tag == "def" for tag, _ in clauses)
                edits[line] = [f"def: {_quoted(new.definition)}{rest}"] * is_first
                clauses = [clause for clause in clauses if clause[0] != "def"]
        for tag, value in clauses:
            earlier = _ORDER[: _ORDER.index(tag) + 1]
            same = [clause.line for clause in terms[id] if clause.tag == tag]
            line = max(same or [clause.line for clause in terms[id] if clause.tag in earlier])
            edits.setdefault(line, [lines[line - 1]]).append(f"{tag}: {value}")
    # New terms follow the last one, and so stay before any relations.
    last = max(clause.line for clauses in terms.values() for clause in clauses)
    edits.setdefault(last, [lines[last - 1]]).extend(["", *stanzas][:-1])
    return file.with_lines(edits)


def _escaped(text: str) -> str:
    return re.sub(r'([\\!{}]|^")', r"\\\1", text)


def _quoted(text: str) -> str:
    return '"' + re.sub(r'([\\"])', r"\\\1", text) + '"'
