"""A table in which each row spells out a path, in one column or in a column for each tier."""

from functools import partial

from conceptree.errors import name_lines, warn
from conceptree.io.delimited import Row
from conceptree.taxonomies.columns import MOST
from conceptree.taxonomies.document import STEP, Concept, Concepts, Document, Fault, path_to
from conceptree.taxonomies.tabular.derived import Entry, update_derived
from conceptree.taxonomies.tabular.rows import Edits, Table, cell
from conceptree.taxonomies.tabular.writing import write
from conceptree.text.terms import normalise

#: A row, its concept's id, and its path.
_Rows = list[tuple[Row, str, list[str]]]


def read(table: Table) -> Document:
    """A step that has no row of its own is a concept too. Letter case parts no two steps."""
    table.roles.pop("parent", None)  # Here such a column only repeats what the paths say.
    rows = _with_paths(table)
    ids = {_folded(path): id for _, id, path in reversed(rows)}
    concepts: Concepts = {}
    faults, lines = [], dict[str, int]()
    for row, own, path in rows:
        parents: list[str] = []
        for depth, label in enumerate(path[:-1], 1):
            id = ids.setdefault(_folded(path[:depth]), STEP.join(path[:depth]))
            concepts.setdefault(id, Concept(label, parents))
            parents = [id]
        if lines.setdefault(own, row.line) == row.line:
            concepts[own] = table.concept(row, path[-1])
        elif normalise(path[-1]) != normalise(concepts[own].label):
            detail = f'line {row.line} gives its id to "{path[-1]}" too'
            faults.append(Fault(own, "".join(concepts[own].parents[:1]), "duplicate", detail))
        concepts[own].parents = list(dict.fromkeys(concepts[own].parents + parents))
    inner = _parents(concepts)
    if "id" in table.roles and len(inner & lines.keys()) > len(inner - lines.keys()):
        faults += [
            Fault(id, parent, "missing", f"no row gives {parent} an id")
            for id, concept in concepts.items()
            for parent in concept.parents
            if parent not in lines
        ]
    rewrite = partial(_rewrite, table, rows, concepts)
    return Document(concepts, rewrite, "own" if "id" in table.roles else "paths", True, faults)


def _with_paths(table: Table) -> _Rows:
    if "label" in table.roles and table.roles["label"] not in table.tiers:
        ends = sum(table.path(row)[-1:] == [table.get(row, "label")] for row in table.body)
        table.ends_at_parent = 2 * ends < len(table.body)
    rows: _Rows = []
    left = []
    spelt: dict[tuple[str, ...], str] = {}
    for row in table.body:
        if path := _inherited(table, row, rows[-1][2] if rows else []):
            id = table.get(row, "id") or spelt.setdefault(_folded(path), STEP.join(path))
            rows.append((row, id, path))
        elif table.get(row, "id"):
            left.append(row.line)
    if left:
        warn(f"{table.file.name}: no path on {name_lines(left)}; left out.")
    return rows


def _folded(path: list[str]) -> tuple[str, ...]:
    return tuple(map(normalise, path))


def _rewrite(table: Table, rows: _Rows, concepts: Concepts, changed: Concepts) -> bytes:
    now, edits = concepts | changed, Edits()
    above: list[str] = []
    entries = []
    levels = {len(path): table.get(row, "level") for row, _, path in rows}
    fitting = sum(levels[len(path)] == table.get(row, "level") for row, _, path in rows)
    if fitting < MOST * len(rows):
        table.roles.pop("level")  # It does not hold the depth.
    for row, id, path in rows:
        if changed.keys() & (steps := path_to(id, now)):
            if len(steps) != len(path):
                edits.change(row, table.level(id, now, levels))
            path = [now[step].label for step in steps]
        if _inherited(table, row, above) != path:
            edits.change(row, table.place(id, now))
        edits.change(row, table.description(concepts[id], now[id]))
        entries.append(Entry(id, row, edits.cells_of(row), concepts[id].parents, now[id].parents))
        above = path
    # A concept that only the paths below it named needs a row once they have all gone.
    listed = {id for _, id, _ in rows}
    named, lists_all = listed | _parents(now), "id" in table.roles or _parents(concepts) <= listed
    unnamed = (id for id in now if id not in named or (lists_all and id not in concepts))
    for id in unnamed:
        edits.added.append(cells := table.new_row(id, now) | table.level(id, now, levels))
        entries.append(Entry(id, None, cells, [], now[id].parents))
    update_derived(table, entries, concepts, now)
    return write(table, edits)


def _parents(concepts: Concepts) -> set[str]:
    return {parent for concept in concepts.values() for parent in concept.parents}


def _inherited(table: Table, row: Row, above: list[str]) -> list[str]:
    """A row's path. Its first tiers, if blank, are those of the row above."""
    blank = next((depth for depth, i in enumerate(table.tiers) if cell(row, i)), 0)
    label = table.get(row, "label") * table.ends_at_parent
    return above[:blank] + table.path(row) + [label] * bool(label)
