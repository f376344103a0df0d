"""A table in which each row names a concept and its parents, by id or by label."""

import re
from collections import defaultdict
from collections.abc import Iterator

from conceptree.errors import InputError, name_lines, warn
from conceptree.io.delimited import Row
from conceptree.taxonomies.document import (
    STEP,
    Concept,
    Concepts,
    Document,
    Fault,
    lacking,
    path_to,
)
from conceptree.taxonomies.tabular.derived import Entry, update_derived
from conceptree.taxonomies.tabular.rows import Cells, Edits, Table
from conceptree.taxonomies.tabular.writing import write
from conceptree.text.terms import normalise

_JOINT = re.compile(r"\s*[|;,]\s*")
_NO_PARENT = {"", "null", "none", "na", "n/a", "nan", "\\n", "-", "0", "-1"}


def read(table: Table, key: str) -> Document:
    """`key` is `id` or `label`: what the column of parents holds."""
    if key == "id" and (lines := _remarks(table)):
        table.body = [row for row in table.body if row.line not in lines]
        warn(f"{table.file.name}: no label and no link on {name_lines(sorted(lines))}; left out.")
    found = _Rows(table, key)
    firsts = {id: own[0][0] for id, own in found.rows.items()}
    faults = [*found.faults, *_contradictions(table, found.concepts, firsts)]
    return Document(
        found.concepts, found.rewrite, "own" if found.has_ids else "labels", faults=faults
    )


def named_parents(table: Table) -> set[str]:
    """All that the column of parents names, if each cell is taken for a list."""
    return {name for row in table.body for name in _JOINT.split(table.get(row, "parent"))}


def _remarks(table: Table) -> set[int]:
    """The lines of totals and remarks, which have no label, no parent and no children."""
    bare = [row for row in table.body if not (table.get(row, "label") or table.get(row, "parent"))]
    if not bare or not any(table.get(row, "label") for row in table.body):
        return set()
    parents = named_parents(table) | {table.get(row, "parent") for row in table.body}
    return {row.line for row in bare if table.get(row, "id") not in parents}


class _Rows:
    """The concepts, and for each its rows with the parents that they name."""

    def __init__(self, table: Table, key: str) -> None:
        self.table, self.key = table, key
        self.concepts: Concepts = {}
        self.rows: dict[str, list[tuple[Row, list[str]]]] = defaultdict(list)
        self.faults: list[Fault] = []
        self._joint = ""  # What separates parents, if a cell holds several.
        self._known = {table.get(row, key) for row in table.body}
        labels = [normalise(table.get(row, "label")) for row in table.body]
        self.has_ids = key == "id" or ("id" in table.roles and len(set(labels)) == len(labels))
        if not self.has_ids:
            table.roles.pop("id", None)
        ids = (table.get(row, "id") for row in table.body)
        self._by_label = dict(zip(labels, ids, strict=True)) if self.has_ids else {}
        for row in table.body:
            self._add(row)
        if key == "label":
            self.concepts |= {
                i: Concept(i) for i in self._by_label.values() if i not in self.concepts
            }

    def _add(self, row: Row) -> None:
        table, label = self.table, self.table.get(row, "label")
        if not (
            id := table.get(row, "id") if self.has_ids else normalise(label) and self._id(label)
        ):
            lacked = "id" if self.has_ids else "label"
            raise InputError(f"{table.file.name}: line {row.line} has no {lacked}. Fill it in.")
        parents = self._parents(table.get(row, "parent"))
        concept = self.concepts.setdefault(id, table.concept(row, label or id))
        if self.key == "label":
            parents = list(map(self._id, parents))
        elif label and normalise(label) != normalise(concept.label):
            detail = f'line {row.line} gives its id to "{label}" too'
            self.faults.append(Fault(id, "".join(concept.parents[:1]), "duplicate", detail))
        concept.parents = list(dict.fromkeys(concept.parents + parents))
        self.rows[id].append((row, parents))

    def _id(self, label: str) -> str:
        return self._by_label.setdefault(normalise(label), label)

    def _parents(self, cell: str) -> list[str]:
        if cell in self._known:
            return [cell] * bool(cell)
        several = _JOINT.search(cell)
        if several and (self.key == "id" or self._known >= {*cell.split(several[0])}):
            self._joint = several[0]
            return cell.split(self._joint)
        return [] if cell.lower() in _NO_PARENT else [cell]

    def rewrite(self, changed: Concepts) -> bytes:
        """Change the parents, and with them any paths, tiers and levels below."""
        table, now, edits = self.table, self.concepts | changed, Edits()
        levels = {
            len(path_to(id, self.concepts)): table.get(own[0][0], "level")
            for id, own in self.rows.items()
            if own and "level" in table.roles
        }
        entries = []
        for id, concept in now.items():
            old = self.concepts.get(id, Concept(""))
            # A concept that is among the changed ones as it was is to have its tiers rewritten.
            if path_to(id, now) != path_to(id, self.concepts) or changed.get(id) == old:
                for row, _ in self.rows[id]:
                    edits.change(row, table.place(id, now) | table.level(id, now, levels))
            if id in changed:
                for row, _ in self.rows[id]:
                    edits.change(row, table.description(old, concept))
            for own, stated, parents in self._relink(id, now, edits):
                cells = edits.cells_of(own) if own else table.new_row(id, now)
                if not own:
                    cells |= table.level(id, now, levels) | self._naming(parents, now)
                    edits.added.append(cells)
                entries.append(Entry(id, own, cells, stated, parents))
        update_derived(table, entries, self.concepts, now, self._joint)
        return write(table, edits)

    def _relink(
        self, id: str, now: Concepts, edits: Edits
    ) -> Iterator[tuple[Row | None, list[str], list[str]]]:
        """Fit the new parents into a concept's rows, and into further rows if need be.

        Give each row that stays, or None for a new one, with its old parents and its new ones.
        """
        rows, wanted = self.rows[id], now[id].parents
        added = lacking(wanted, self.concepts.get(id, Concept("")).parents)
        is_changed = now[id] is not self.concepts.get(id)
        for place, (row, parents) in enumerate(rows):
            kept = [parent for parent in parents if parent in wanted]
            while added and (self._joint or not kept):
                kept.append(added.pop(0))
            if is_changed and not kept and (place or wanted):
                edits.deleted.add(row.line)
                edits.changed.pop(row.line, None)
                continue
            if kept != parents:
                edits.change(row, self._naming(kept, now))
            yield row, parents, kept
        for parents in [added] if self._joint and added else [[parent] for parent in added]:
            yield None, [], parents

    def _naming(self, parents: list[str], now: Concepts) -> Cells:
        names = parents if self.key == "id" else [now[parent].label for parent in parents]
        return self.table.cells(parent=self._joint.join(names))


def _contradictions(table: Table, concepts: Concepts, rows: dict[str, Row]) -> Iterator[Fault]:
    """Rows whose tiers or path tell another story than their parent or label."""
    paths = {id: tuple(map(normalise, table.path(row))) for id, row in rows.items()}
    labels = {id: (normalise(concepts[id].label),) for id in paths}
    # The tiers may stop at the parent, with the label in a column of its own.
    named = sum(path[-1:] == labels[id] for id, path in paths.items())
    if 2 * named < sum(map(bool, paths.values())):
        paths = {id: path + labels[id] for id, path in paths.items()}
        table.ends_at_parent = True
    by_path = {path: id for id, path in reversed(paths.items())}
    for id, path in paths.items():
        parents = concepts[id].parents
        stated = f"its tiers say {STEP.join(table.path(rows[id]))}"
        if path and path[:-1] not in ([paths.get(parent) for parent in parents] or [()]):
            yield Fault(id, "".join(parents[:1]), "tiers", stated, by_path.get(path[:-1], ""))
        elif path and path[-1:] != labels[id]:
            yield Fault(id, "".join(parents[:1]), "tiers", stated)
