"""Keep up to date the further columns that depend on a concept's place.

Such a column repeats a cell of the parent's row, as "Parent Name" does, or it spells out the path
once more, in another language or in ids.
"""

from typing import NamedTuple

from conceptree.errors import warn
from conceptree.io.delimited import Row
from conceptree.taxonomies.columns import MOST, find_copies
from conceptree.taxonomies.document import Concepts, path_to
from conceptree.taxonomies.tabular.rows import STEPS, Cells, Table, cell


class Entry(NamedTuple):
    """A concept's row, if it has one yet; the cells to set in it; and its old and new parents."""

    id: str
    row: Row | None
    cells: Cells
    old: list[str]
    new: list[str]

    def get(self, column: int) -> str:
        return self.cells.get(column, cell(self.row, column) if self.row else "")

    def put(self, column: int, text: str) -> None:
        if text != self.get(column):
            self.cells[column] = text


def update_derived(
    table: Table, entries: list[Entry], before: Concepts, now: Concepts, joint: str = ""
) -> None:
    """Add to the entries' cells. `joint` separates parents, if a cell may hold several."""
    header = table.header.cells if table.header else []
    columns = range(max(len(header), *(row.width for row in table.body)))
    free = [i for i in columns if i not in (*table.roles.values(), *table.tiers)]
    if not free:
        return
    rows = {e.id: [cell(e.row, i) for i in columns] for e in reversed(entries) if e.row}
    links = [
        ([cell(e.row, i) for i in columns], rows[e.old[0]])
        for e in entries
        if e.row and len(e.old) == 1 and e.old[0] in rows
    ]
    copies = find_copies([*header, *[""] * len(columns)], list(rows.values()), links, free)
    paths = {id: path_to(id, before) for id in rows}
    for column in (column for column in free if column not in copies):
        _respell(table, column, entries, paths, now)
    firsts = {entry.id: entry for entry in reversed(entries)}
    for entry in sorted(entries, key=lambda entry: len(path_to(entry.id, now))):
        parents = [firsts[parent] for parent in entry.new if parent in firsts]
        for column, source in copies.items():
            if entry.new != entry.old or any(source in parent.cells for parent in parents):
                entry.put(column, joint.join(parent.get(source) for parent in parents))


def _respell(
    table: Table, column: int, entries: list[Entry], paths: dict[str, list[str]], now: Concepts
) -> None:
    """If a column has a step for each concept on a row's path, rebuild the paths that change."""
    texts = {e.id: cell(e.row, column) for e in entries if e.row and cell(e.row, column)}
    if not (step := next((s for s in STEPS if any(s in text for text in texts.values())), None)):
        return
    split = ((paths[id], text.split(step)) for id, text in texts.items())
    names = {
        id: name
        for path, steps in split
        if len(path) == len(steps)
        for id, name in zip(path, steps, strict=True)
    }
    spelt = {id: step.join(names.get(s, "") for s in p) for id, p in paths.items() if len(p) > 1}
    # Equal texts count once, since "n/a" in every row is no path.
    fitting = {text for id, text in spelt.items() if text == texts.get(id)}
    if len(fitting) < max(MOST * len(spelt), 1):
        return
    unnamed: set[str] = set()
    for entry in (entry for entry in entries if entry.id in texts or not entry.row):
        if (path := path_to(entry.id, now)) != paths.get(entry.id):
            entry.put(column, step.join(names.get(id, now[id].label) for id in path))
            unnamed.update(now[id].label for id in path if id not in names)
    if unnamed:
        name = f'"{cell(table.header, column)}"' if table.header else column + 1
        problem = f"{table.file.name}: the paths in column {name} have no word for"
        warn(f'{problem} {len(unnamed):,} label(s), such as "{min(unnamed)}". Check those paths.')
