"""Write a table's changed cells back: to delimited text, a workbook, or JSON records."""

import re
from typing import Any

from conceptree.errors import InputError
from conceptree.io.delimited import Row
from conceptree.taxonomies.columns import split_synonyms
from conceptree.taxonomies.file import BINARY
from conceptree.taxonomies.json_text import load_json, with_value
from conceptree.taxonomies.tabular.rows import FORMULA, Cells, Edits, Table
from conceptree.taxonomies.tabular.workbook import write_workbook


def write(table: Table, edits: Edits) -> bytes:
    """The table's file with these edits."""
    edits.changed = {line: cells for line, cells in edits.changed.items() if cells}
    if table.header and table.new_columns:
        edits.change(table.header, table.new_columns)
    if table.body[-1].text:
        return _write_text(table, edits)
    if b"xl/workbook.xml" in table.file.data:
        return write_workbook(table, edits)
    if table.file.data.startswith(BINARY):
        problem = f"{table.file.name}: this kind of table cannot be written"
        raise InputError(f"{problem}. Save it as xlsx or CSV first.")
    return _write_records(table, edits)


def _write_text(table: Table, edits: Edits) -> bytes:
    old, last = table.file.text.split("\n"), table.body[-1]
    rows = {row.line: row for row in [table.header, *table.body] if row}
    empty = dict.fromkeys(table.new_columns, "")
    edits.changed |= {line: empty | edits.changed.get(line, {}) for line in rows if empty}
    texts, lines = {}, dict[int, list[str]]()
    for line in {*edits.deleted, *edits.changed, *edits.after.values()}:
        end = line
        while end < len(old) and _is_open("\n".join(old[line - 1 : end]), rows[line].separator):
            end += 1
        texts[line] = "\n".join(old[line - 1 : end])
        if line in edits.changed:
            texts[line] = _line(rows[line], texts[line], edits.changed[line])
        lines |= {number: [] for number in range(line, end + 1)}
        lines[line] = [] if line in edits.deleted else texts[line].split("\n")
    blank = last._replace(cells=[""] * len((table.header or last).cells))
    added: list[str] = []
    for place, cells in enumerate(edits.added):
        (lines[edits.after[place]] if place in edits.after else added).append(
            _line(blank, "", empty | cells)
        )
    return table.file.with_lines(lines, added)


def _is_open(text: str, separator: str) -> bool:
    """Whether the text ends within a quoted cell."""
    cell = rf' *"(?:[^"]|"")*+"[^{re.escape(separator)}]*|(?! *")[^{re.escape(separator)}]*'
    pattern = rf'(?:(?:{cell}){re.escape(separator)})*+ *"(?:[^"]|"")*+'
    return len(separator) == 1 and re.fullmatch(pattern, text) is not None


def _line(row: Row, text: str, new: Cells) -> str:
    """A row's text with some cells set. The others keep their quotes and spaces."""
    new = {column: "'" * cell.startswith(FORMULA) + cell for column, cell in new.items()}
    if row.separator not in tuple(",;|\t"):  # Lines such as "swan -> bird", with no quoting.
        cells = dict(enumerate(row.cells)) | new
        return row.separator.join(filter(None, (cells[column] for column in sorted(cells))))

    def quoted(cell: str) -> str:
        is_usual = row.text.count('"') >= 2 * len(row.cells)
        is_needed = row.separator in cell or "\n" in cell or cell.startswith('"')
        is_needed |= '"' in cell and row.separator != "\t"
        return '"' + cell.replace('"', '""') + '"' if is_usual or is_needed else cell

    mark = re.escape(row.separator)
    spelt = re.findall(rf'{mark}( *"(?:[^"]|"")*" *(?={mark}|\Z)|[^{mark}]*)', row.separator + text)
    spelt = spelt if text and len(spelt) == len(row.cells) else list(map(quoted, row.cells))
    spelt += [""] * (max(new) + 1 - len(spelt))
    for column, cell in new.items():
        spelt[column] = " " * (spelt[column].startswith(" ") and bool(cell)) + quoted(cell)
    return row.separator.join(spelt)


def _write_records(table: Table, edits: Edits) -> bytes:
    file, sheet, value = table.file, table.sheet, load_json(table.file.raw)
    lists = value.values() if isinstance(value, dict) else [value]
    records = max((part for part in lists if isinstance(part, list)), key=len, default=[])
    if len(records) != sheet.rows[-1].line or not isinstance(records[0], dict | list):
        raise InputError(f"{file.name}: only a list of records can be written. Save it as CSV.")
    keys: Any = [*sheet.rows[0].cells, *table.new_columns.values()]
    keys = keys if sheet.has_keys else range(len(records[0]))
    others = [[r.get(key) if sheet.has_keys else r[key] for r in records] for key in keys]
    edits.changed.pop(0, None)  # The header of records is their keys.
    records += [{} if sheet.has_keys else [None] * len(keys) for _ in edits.added]
    for line, cells in [*edits.changed.items(), *enumerate(edits.added, sheet.rows[-1].line + 1)]:
        for column, text in sorted(cells.items()):
            records[line - 1][keys[column]] = _typed(text, others[column])
    records[:] = [record for line, record in enumerate(records, 1) if line not in edits.deleted]
    return file.encoded(with_value(file.raw, value))


def _typed(text: str, others: list[Any]) -> Any:
    """A cell as a list, a number or text, as the others in its column are."""
    if lists := [other for other in others if isinstance(other, list)]:
        return [_typed(part, [x for xs in lists for x in xs]) for part in split_synonyms(text)]
    is_number = re.fullmatch("0|[1-9][0-9]*", text) and any(type(one) is int for one in others)
    return int(text) if is_number else text or None
