"""JSON in which concepts list their children: as nested records, as ids, or as keys."""

from collections.abc import Iterator, Mapping
from typing import Any

from conceptree.errors import InputError
from conceptree.io.records import as_text
from conceptree.taxonomies.columns import (
    find_copies,
    find_roles,
    is_deprecated,
    join_synonyms,
    split_synonyms,
)
from conceptree.taxonomies.document import STEP, Concept, Concepts, Document, Fault, lacking
from conceptree.taxonomies.file import TaxonomyFile
from conceptree.taxonomies.json_text import load_json, with_value

Record = dict[str, Any]


def read(file: TaxonomyFile, chosen: Mapping[str, str]) -> Document | None:
    """Read such JSON; return None if it is a flat list of records, and so a table."""
    value = load_json(file.raw)
    names = list({key: None for record in _records(value) for key in record})
    keys = {role: names[i] for role, i in find_roles(names, chosen).items()}
    tops = value if isinstance(value, list) else [value]
    if isinstance(value, dict) and _is_mapping(value):
        tops, keys, value = _from_mapping(value), {"label": "name", "children": "children"}, None
    elif "children" not in keys or not keys.keys() & {"label", "id"}:
        return None
    label = keys.setdefault("label", keys.get("id", ""))
    while len(tops) == 1 and isinstance(tops[0], dict) and label not in tops[0]:  # A wrapper.
        tops = max((v if isinstance(v, list) else [v] for v in tops[0].values()), key=_size)
    if not all(isinstance(top, dict) for top in tops):
        return None
    children = [child for top in tops for child in _list(top.get(keys["children"]))]
    if "parent" in keys and not any(isinstance(child, dict) for child in children):
        return None
    tree = _Tree(file, value, tops, keys)
    faults = [
        Fault(id, parent, "missing", f"the file has no concept {id}")
        for id, concept in tree.concepts.items()
        for parent in concept.parents * (not concept.label and id not in tree.records)
    ]
    ids = "own" if "id" in keys else "labels" if tree.is_flat else "paths"
    return Document(tree.concepts, tree.rewrite, ids, ids == "paths", faults)  # type: ignore[arg-type]


class _Tree:
    """The concepts, each one's record, and the list that holds it under each parent.

    `value` is the whole JSON, or None if its keys are the labels. `keys` has each role's key.
    """

    def __init__(
        self, file: TaxonomyFile, value: Any, tops: list[Any], keys: dict[str, str]
    ) -> None:
        self.file, self.value, self.tops, self.keys = file, value, tops, keys
        self.name, self.below = keys.get("id") or keys["label"], keys["children"]
        named = {
            as_text(c) for t in tops for c in _list(t.get(self.below)) if not isinstance(c, dict)
        }
        # In a flat file all records stand at the top, and children are only named.
        self.is_flat = any(as_text(top.get(self.name)) in named for top in tops)
        self.concepts: Concepts = {}
        self.records: dict[str, Record] = {}
        self.holders: dict[tuple[str, str], tuple[list[Any], Any]] = {}
        stack = [(top, "", tops) for top in reversed(tops)]
        while stack:
            entry, parent, holder = stack.pop()
            self.holders[id := self._add(entry, parent), parent] = holder, entry
            children = _list(entry.get(self.below)) if isinstance(entry, dict) else []
            stack += [(child, id, children) for child in reversed(children)]

    def _add(self, entry: Any, parent: str) -> str:
        record = entry if isinstance(entry, dict) else {self.name: entry}
        texts = {
            role: as_text(record.get(key)) for role, key in self.keys.items() if key != self.below
        }
        path = (
            STEP.join([parent, texts["label"]]) if parent and not self.is_flat else texts["label"]
        )
        if not (id := texts.get("id") or path):
            place = f'under "{parent}"' if parent else "at the top"
            raise InputError(f'{self.file.name}: a concept {place} has no "{self.name}".')
        concept = self.concepts.setdefault(id, Concept(""))
        concept.label = concept.label or texts["label"]
        concept.parents += [parent] * bool(parent and parent not in concept.parents)
        if record is entry and id not in self.records:
            self.records[id] = entry
            listed = _list(record.get(self.keys.get("synonyms", "")))
            concept.synonyms = list(map(as_text, listed)) or split_synonyms(
                texts.get("synonyms", "")
            )
            concept.definition = texts.get("definition", "")
            concept.is_deprecated = is_deprecated(
                self.keys.get("status", ""), texts.get("status", "")
            )
        return id

    def rewrite(self, changed: Concepts) -> bytes:
        """Take each changed concept out of its old parents' lists, and put it in the new ones'."""
        now, top = self.concepts | changed, [] if self.is_flat else [""]
        copies = self._copies()
        for id, concept in changed.items():
            old, record = self.concepts.get(id, Concept("")), self._record(id, now)
            before, after = (old.parents or top) * (id in self.concepts), concept.parents or top
            for parent in lacking(before, after):
                holder, entry = self.holders[id, parent]
                holder[:] = [other for other in holder if other is not entry]
            for parent in lacking(after, before):
                above = self._record(parent, now) if parent else {self.below: self.tops}
                above[self.below] = _list(above.get(self.below))
                above[self.below].append(record[self.name] if self.is_flat else record)
            for key, source in copies.items() if before != after else ():
                first = [self._record(parent, now).get(source) for parent in concept.parents[:1]]
                record[key] = next(iter(first), None)
            self._describe(record, old, concept)
        value = _to_mapping(self.tops, self.is_flat) if self.value is None else self.value
        value = self.tops if len(self.tops) > 1 and self.tops[0] is value else value
        return self.file.encoded(with_value(self.file.raw, value))

    def _copies(self) -> dict[str, str]:
        """The keys that repeat a value of the parent's record, each with that value's key."""
        keys = list({k: None for r in self.records.values() for k in r if k != self.below})
        rows = {id: [as_text(r.get(key)) for key in keys] for id, r in self.records.items()}
        links = [
            (rows[id], rows[p]) for id in rows for p in self.concepts[id].parents[:1] if p in rows
        ]
        own = [key for role, key in self.keys.items() if role != "parent"]
        free = (i for i, key in enumerate(keys) if key not in own)
        found = find_copies(keys, list(rows.values()), links, free)
        stated = {self.keys["parent"]: self.name} if "parent" in self.keys else {}
        return stated | {keys[i]: keys[source] for i, source in found.items()}

    def _describe(self, record: Record, old: Concept, new: Concept) -> None:
        if new.synonyms != old.synonyms:
            key = self.keys.get("synonyms", "synonyms")
            texts = [
                other[key] for other in self.records.values() if isinstance(other.get(key), str)
            ]
            record[key] = join_synonyms(new.synonyms, "\n".join(texts)) if texts else new.synonyms
        if new.definition != old.definition:
            record[self.keys.get("definition", "definition")] = new.definition

    def _record(self, id: str, now: Concepts) -> Record:
        """A concept's record. A new concept gets one, and so does one that was only a name."""
        if id not in self.records:
            is_number = id.isdigit() and isinstance(self.tops[0].get(self.name), int)
            record: Record = {self.name: int(id) if is_number else id}
            self.records[id] = record = record | {self.keys["label"]: now[id].label, self.below: []}
            if self.is_flat:
                self.tops.append(record)
            for parent in (
                self.concepts[id].parents if id in self.concepts and not self.is_flat else ()
            ):
                holder, entry = self.holders[id, parent]
                holder[holder.index(entry)] = record
                self.holders[id, parent] = holder, record
        return self.records[id]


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
