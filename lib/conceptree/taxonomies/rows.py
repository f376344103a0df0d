"""A table's rows, and changed ones written back: to delimited text, xlsx or JSON records."""

import csv
import io
import json
from dataclasses import dataclass, field
from typing import Any

from conceptree.errors import InputError
from conceptree.io.delimited import Row
from conceptree.io.formats import Sheet
from conceptree.io.records import as_text
from conceptree.taxonomies.columns import split_synonyms
from conceptree.taxonomies.document import STEP, Concept, Concepts, path_to
from conceptree.taxonomies.file import BINARY, TaxonomyFile
from conceptree.taxonomies.nested import dump

Cells = dict[int, str]
#: A spreadsheet runs a cell that starts so, unless an apostrophe comes first.
_FORMULA = ("=", "+", "-", "@")


@dataclass
class Edits:
    """Cells to set, by a row's line; lines to delete; and new rows."""

    changed: dict[int, Cells] = field(default_factory=dict)
    deleted: set[int] = field(default_factory=set)
    added: list[Cells] = field(default_factory=list)


@dataclass
class Table:
    """The rows of concepts, and what their columns say."""

    source: TaxonomyFile
    sheet: Sheet
    body: list[Row]
    roles: dict[str, int]
    tiers: list[int] = field(default_factory=list)
    step: str = STEP
    ends_at_parent: bool = False
    """Whether a row's path stops above it, with its label in another column."""

    def get(self, row: Row, role: str) -> str:
        return cell(row, self.roles.get(role))

    def concept(self, row: Row, label: str) -> Concept:
        synonyms = split_synonyms(self.get(row, "synonyms"))
        return Concept(label, [], synonyms, self.get(row, "definition"))

    def path(self, row: Row) -> list[str]:
        steps = [cell(row, i) for i in self.tiers] or self.get(row, "path").split(self.step)
        return [step.strip() for step in steps if step.strip()]

    def cells(self, id: str, concepts: Concepts, is_new: bool) -> Cells:
        """The cells that spell out a concept's path and, for a new row, name it."""
        labels = [concepts[step].label for step in path_to(id, concepts)]
        texts = {"label": labels[-1], "id": id} if is_new else {}
        labels = labels[: len(labels) - self.ends_at_parent]
        if len(labels) > len(self.tiers) > 0:
            problem = f'{self.source.name}: "{STEP.join(labels)}" needs {len(labels)} tiers'
            raise InputError(f"{problem}. Add a column for the next tier first.")
        texts["path"] = self.step.join(labels)
        cells = {self.roles[role]: text for role, text in texts.items() if role in self.roles}
        return cells | dict(zip(self.tiers, labels + [""] * len(self.tiers), strict=False))

    def write(self, edits: Edits) -> bytes:
        """The file with these edits. New rows come last."""
        source, rows = self.source, {row.line: row for row in self.body}
        for line, cells in edits.changed.items():
            edits.changed[line] = {i: new for i, new in cells.items() if new != cell(rows[line], i)}
        if self.body[-1].text:
            return _write_text(source, rows, edits)
        if b"xl/workbook.xml" in source.data:
            return _write_workbook(source, self.body[-1], edits)
        if source.data.startswith(BINARY):
            problem = f"{source.name}: this kind of table cannot be written"
            raise InputError(f"{problem}. Save it as xlsx or CSV first.")
        return _write_records(source, self.sheet, edits)


def cell(row: Row, column: int | None) -> str:
    """A row's cell, which is empty if the row or the table lacks it."""
    text = row.cells[column] if column is not None and column < len(row.cells) else ""
    return text[1:] if text.startswith("'") and text.startswith(_FORMULA, 1) else text


def _write_text(source: TaxonomyFile, rows: dict[int, Row], edits: Edits) -> bytes:
    last = next(reversed(rows.values()))

    def spelt(like: Row, old: list[str], new: Cells) -> str:
        cells = old + [""] * (max(new) + 1 - len(old))
        for column, text in new.items():
            cells[column] = "'" * text.startswith(_FORMULA) + text
        if like.separator not in tuple(",;|\t"):  # Lines such as "swan -> bird", with no quoting.
            return like.separator.join(filter(None, cells))
        line = io.StringIO()
        quoting = csv.QUOTE_ALL if like.text.count('"') >= 2 * len(old) else csv.QUOTE_MINIMAL
        csv.writer(line, delimiter=like.separator, quoting=quoting).writerow(cells)  # type: ignore[arg-type]
        return line.getvalue().removesuffix("\r\n")

    lines: dict[int, list[str]] = {}
    for line in edits.deleted | {line for line, cells in edits.changed.items() if cells}:
        row = rows[line]
        lines |= {line + i: [] for i in range("".join(row.cells).count("\n") + 1)}
        if line not in edits.deleted:
            lines[line] = [spelt(row, row.cells, edits.changed[line])]
    return source.with_lines(lines, [spelt(last, [""] * len(last.cells), c) for c in edits.added])


def _write_workbook(source: TaxonomyFile, last: Row, edits: Edits) -> bytes:
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(source.data), rich_text=True)
    # The reader starts at the first column that is in use. The last row shows which, and where.
    first, filled = next((i, text) for i, text in enumerate(last.cells) if text)
    found = (c for page in book for c in page[last.line] if as_text(c.value) == filled)
    if (anchor := next(found, None)) is None:
        raise InputError(f"{source.name}: row {last.line} starts with a formula. Save it as CSV.")
    page, left = anchor.parent, anchor.column - first
    if edits.added:
        page.insert_rows(last.line + 1, len(edits.added))
    for line, cells in [*edits.changed.items(), *enumerate(edits.added, last.line + 1)]:
        for column, text in cells.items():
            others = [c.value for (c,) in page.iter_rows(1, last.line, *[left + column] * 2)][-50:]
            target = page.cell(line, left + column)
            target.value = _typed(text, others)
            target.data_type = "s" if isinstance(target.value, str) else target.data_type
    for line in sorted(edits.deleted, reverse=True):
        page.delete_rows(line)
    book.save(written := io.BytesIO())
    return written.getvalue()


def _write_records(source: TaxonomyFile, sheet: Sheet, edits: Edits) -> bytes:
    value = source.json
    lists = value.values() if isinstance(value, dict) else [value]
    records = max((part for part in lists if isinstance(part, list)), key=len, default=[])
    if len(records) != sheet.rows[-1].line or not isinstance(records[0], dict | list):
        raise InputError(f"{source.name}: only a list of records can be written. Save it as CSV.")
    keys: Any = sheet.rows[0].cells if sheet.has_keys else range(len(records[0]))
    others = [[r.get(key) if sheet.has_keys else r[key] for r in records] for key in keys]
    records += [{} if sheet.has_keys else [None] * len(keys) for _ in edits.added]
    for line, cells in [*edits.changed.items(), *enumerate(edits.added, sheet.rows[-1].line + 1)]:
        for column, text in sorted(cells.items()):
            records[line - 1][keys[column]] = _typed(text, others[column])
    records[:] = [record for line, record in enumerate(records, 1) if line not in edits.deleted]
    if source.text.lstrip().startswith("{") and value is records:
        return source.with_text("\n".join(json.dumps(r, ensure_ascii=False) for r in records))
    return dump(source, value)


def _typed(text: str, others: list[Any]) -> Any:
    """A cell as a list, a number or text, as the others in its column are."""
    if lists := [other for other in others if isinstance(other, list)]:
        return [_typed(part, [x for xs in lists for x in xs]) for part in text.split(", ") if part]
    is_number = text.isdigit() and any(isinstance(other, int) for other in others)
    return int(text) if is_number else text or None
