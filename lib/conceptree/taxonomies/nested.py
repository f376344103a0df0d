"""JSON in which concepts list their children: as nested records, as ids, or as keys."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from conceptree.errors import InputError
from conceptree.io.records import as_text
from conceptree.taxonomies.columns import find_roles, split_synonyms
from conceptree.taxonomies.document import STEP, Concept, Concepts, Document, Fault
from conceptree.taxonomies.file import TaxonomyFile

Record = dict[str, Any]


def read(source: TaxonomyFile, value: Any, chosen: Mapping[str, str]) -> Document | None:
    """Read such JSON; return None if it is a flat list of records, and so a table."""
    records = list(_records(value))
    names = list({key: None for record in records for key in record})
    keys = {role: names[i] for role, i in find_roles(names, chosen).items()}
    tops = value if isinstance(value, list) else [value]
    if is_mapping := isinstance(value, dict) and _is_mapping(value):
        tops, keys = _from_mapping(value), {"label": "name", "children": "children"}
    elif "children" not in keys or not keys.keys() & {"label", "id"}:
        return None
    label, below = keys.get("label") or keys["id"], keys["children"]
    while len(tops) == 1 and isinstance(tops[0], dict) and label not in tops[0]:  # A wrapper.
        tops = max((v if isinstance(v, list) else [v] for v in tops[0].values()), key=_size)
    if not all(isinstance(top, dict) for top in tops):
        return None
    own = keys.get("id")
    listed = {as_text(top.get(own or label)) for top in tops}
    named = {as_text(c) for top in tops for c in _list(top.get(below)) if not isinstance(c, dict)}
    is_flat = bool(listed & named)
    if "parent" in keys and not any(isinstance(c, dict) for t in tops for c in _list(t.get(below))):
        return None

    concepts: Concepts = {}
    entries: dict[str, Any] = {}
    holders: dict[tuple[str, str], tuple[list[Any], Any]] = {}
    stack = [(top, "", tops) for top in reversed(tops)]
    while stack:
        entry, parent, holder = stack.pop()
        record = entry if isinstance(entry, dict) else {own or label: entry}
        name = as_text(record.get(label))
        id = as_text(record.get(own or "")) or (
            STEP.join([parent, name]) if parent and not is_flat else name
        )
        if not id:
            raise InputError(f'{source.name}: a concept under "{parent}" has no "{own or label}".')
        concept = concepts.setdefault(id, Concept(""))
        concept.label = concept.label or name
        concept.parents += [parent] * bool(parent and parent not in concept.parents)
        holders[id, parent] = holder, entry
        if record is entry and id not in entries:
            entries[id] = entry
            synonyms = record.get(keys.get("synonyms", "")) or ""
            listing = synonyms if isinstance(synonyms, list) else split_synonyms(as_text(synonyms))
            concept.synonyms = list(map(as_text, listing))
            concept.definition = as_text(record.get(keys.get("definition", "")))
        stack += [(child, id, record[below]) for child in reversed(_list(record.get(below)))]
    faults = [
        Fault(id, parent, "missing", f"the file has no concept {id}")
        for id, concept in concepts.items()
        for parent in concept.parents * (not concept.label and id not in entries)
    ]

    def rewrite(changed: Concepts) -> bytes:
        def record(id: str) -> Record:
            """A concept's record. One that was only a name gets one, to hold children."""
            if id not in entries:
                is_number = id.isdigit() and isinstance(tops[0].get(own), int)
                entries[id] = {own: int(id) if is_number else id} if own else {}
                entries[id] |= {label: (changed.get(id) or concepts[id]).label, below: []}
                if is_flat:
                    tops.append(entries[id])
                for parent in concepts[id].parents if id in concepts and not is_flat else ():
                    holder, entry = holders[id, parent]
                    holder[holder.index(entry)] = entries[id]
                    holders[id, parent] = holder, entries[id]
            return entries[id]

        for id, concept in changed.items():
            # A nested record with no parent stands at the top.
            top = [] if is_flat else [""]
            before = (concepts[id].parents or top) if id in concepts else []
            entry = record(id)[own or label] if is_flat else record(id)
            for parent in set(before) - set(concept.parents or top):
                holder, old = holders[id, parent]
                holder[:] = [other for other in holder if other is not old]
            for parent in (parent for parent in concept.parents or top if parent not in before):
                if parent:
                    record(parent)[below] = _list(record(parent).get(below))
                (record(parent)[below] if parent else tops).append(entry)
            if "parent" in keys:
                first = concept.parents[:1]
                record(id)[keys["parent"]] = record(first[0])[own or label] if first else None
        if is_mapping:
            return dump(source, _to_mapping(tops, is_flat))
        return dump(source, tops if len(tops) > 1 and tops[0] is value else value)

    ids = "own" if own else "labels" if is_flat else "paths"
    return Document(concepts, rewrite, ids, not is_flat and not own, faults)  # type: ignore[arg-type]


def dump(source: TaxonomyFile, value: Any) -> bytes:
    """JSON, indented and escaped as the source is."""
    indent = re.search(r"\n([ \t]+)\S", source.text)
    text = json.dumps(value, indent=indent and indent[1], ensure_ascii="\\u" in source.text)
    return source.with_text(text)


def _records(value: Any) -> Iterator[Record]:
    if isinstance(value, dict):
        yield value
    for part in value.values() if isinstance(value, dict) else _list(value):
        yield from _records(part)


def _size(value: Any) -> int:
    return sum(1 for _ in _records(value))


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _is_mapping(value: Record) -> bool:
    """Whether keys are labels: they then hold only children. Columns of pairs are no such keys."""
    holds_text = any(isinstance(v, str | int) for r in _records(value) for v in r.values())
    return not holds_text and "parent" not in find_roles(list(value), {})


def _from_mapping(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return [{"name": key, "children": _from_mapping(part)} for key, part in value.items()]
    return [r for part in _list(value) for r in (_from_mapping(part) or [part])]


def _to_mapping(entries: list[Any], is_flat: bool) -> Any:
    records = [e if isinstance(e, dict) else {"name": e, "children": []} for e in entries]
    if is_flat:
        return {record["name"]: record["children"] for record in records}
    if not any(record["children"] for record in records):
        return [record["name"] for record in records]
    return {record["name"]: _to_mapping(record["children"], False) for record in records}
