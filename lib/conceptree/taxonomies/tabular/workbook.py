"""Set cells in the XML of one sheet of an xlsx file, and copy every other part as it is.

openpyxl would drop the saved values of formulas, and charts and pictures. No row is inserted or
removed, so every formula and link still points at the same cell.
"""

import io
import posixpath
import re
import zipfile
from typing import Any
from xml.dom import minidom

from openpyxl.utils import column_index_from_string, get_column_letter, range_boundaries

from conceptree.errors import InputError
from conceptree.io.writing import printable
from conceptree.taxonomies.tabular.rows import Cells, Edits, Table

_BOOK, _STYLES = "xl/workbook.xml", "xl/styles.xml"


def write_workbook(table: Table, edits: Edits) -> bytes:
    """A deleted row is emptied. New rows follow the last that is in use, and look like it."""
    with zipfile.ZipFile(io.BytesIO(table.file.data)) as old:
        book = minidom.parseString(old.read(_BOOK))
        entry = next(e for e in _all(book, "sheet") if e.getAttribute("name") == table.sheet.tab)
        key = next(value for name, value in entry.attributes.items() if name.endswith(":id"))
        path = _related(old, _BOOK)[key]
        tables = [part for part in _related(old, path).values() if "/tables/" in part]
        parts = {name: minidom.parseString(old.read(name)) for name in (path, *tables)}
        sheet = _Sheet(parts[path], table, _number_formats(old))
        last = sheet.apply(edits)
        for part in parts.values():
            _lengthen(part, table.body[-1].line, last)
        # Formulas that read a changed cell are worked out again when the file is opened.
        if _all(parts[path], "f") or "xl/calcChain.xml" in old.namelist():
            for settings in _all(book, "calcPr"):
                settings.setAttribute("fullCalcOnLoad", "1")
                parts[_BOOK] = book
        with zipfile.ZipFile(written := io.BytesIO(), "w") as new:
            for member in old.infolist():
                changed = parts.get(member.filename)
                data = changed.toxml("UTF-8", standalone=True) if changed else old.read(member)
                new.writestr(member, data)
    return written.getvalue()


class _Sheet:
    """The rows of a sheet's XML, by their numbers."""

    def __init__(self, xml: Any, table: Table, formats: dict[str, str]) -> None:
        self.xml, self.table, self.formats = xml, table, formats
        self.rows: dict[int, Any] = {}
        number = 0
        for row in _all(xml, "row"):
            self.rows[number := int(row.getAttribute("r") or number + 1)] = row

    def apply(self, edits: Edits) -> int:
        """Make the edits, and give the number of the table's last row."""
        for line in edits.deleted:
            for column in self._cells(line):
                self._set(line, column, "")
        for link in _all(self.xml, "hyperlink"):
            if re.sub("^[A-Z]+", "", link.getAttribute("ref")) in map(str, edits.deleted):
                # A list of links may not be empty.
                gone = link if len(_all(link.parentNode, "hyperlink")) > 1 else link.parentNode
                gone.parentNode.removeChild(gone)
        used = (n for n, row in self.rows.items() if any(_all(row, tag) for tag in ("v", "f", "t")))
        added = dict(enumerate(edits.added, max([self.table.body[-1].line, *used]) + 1))
        self._refuse_split_merges(edits.changed | added, edits.deleted)
        for line, cells in (edits.changed | added).items():
            for column, text in sorted(cells.items()):
                self._set(line, self.table.sheet.left + column + 1, text)
        return max(added, default=self.table.body[-1].line)

    def _refuse_split_merges(self, new: dict[int, Cells], deleted: set[int]) -> None:
        """Merged cells show one text, so all their rows must change alike, in the first column."""
        for area in (merged.getAttribute("ref") for merged in _all(self.xml, "mergeCell")):
            left, top, right, bottom = range_boundaries(area)
            first, *hidden = (i - 1 - self.table.sheet.left for i in range(left, right + 1))
            rows = [{first: ""} if n in deleted else new.get(n, {}) for n in range(top, bottom + 1)]
            is_hidden = any(row.get(column) for row in rows for column in hidden)
            if is_hidden or len({row.get(first) for row in rows}) > 1:
                raise InputError(
                    f"{self.table.file.name}: the cells {area} are merged, and only some of them "
                    "would change. Unmerge them first, and repeat their text in each of their rows."
                )

    def _set(self, line: int, column: int, text: str) -> None:
        cell, roles = self._cell(line, column), self.table.roles
        # Beside a column of parents, a formula for a path or a tier will give the new value too.
        is_derived = text and roles.get("parent") not in (None, column - 1 - self.table.sheet.left)
        if (has_formula := bool(_all(cell, "f"))) and not is_derived:
            place = f"{self.table.file.name}: cell {get_column_letter(column)}{line}"
            raise InputError(f"{place} holds a formula. Replace it by its value first.")
        shape = re.sub("[0-9]", "0", text)
        styles = self._number_styles(column) if 0 < shape.count("0") <= 15 else []
        is_number = bool(styles and re.fullmatch("0|[1-9][0-9]{0,14}", text))
        # The column's numbers may have a format that shows this text, such as 000 or 00-000.
        if style := next((s for s in styles if self.formats.get(s) == shape), ""):
            is_number, text = True, str(int(re.sub("[^0-9]", "", text)))
            if self.formats.get(cell.getAttribute("s")) != shape:
                cell.setAttribute("s", style)
        for child in [child for child in cell.childNodes if child.localName != "f"]:
            cell.removeChild(child)
        cell.setAttribute(
            "t", "n" if is_number or not text else "str" if has_formula else "inlineStr"
        )
        if text:
            is_value = is_number or has_formula
            holder = self._new(cell, "v") if is_value else self._new(self._new(cell, "is"), "t")
            holder.appendChild(self.xml.createTextNode(printable(text)))

    def _number_styles(self, column: int) -> list[str]:
        """The style of each number in the column's last rows, from the bottom up."""
        cells = filter(
            None, (self._cells(row.line).get(column) for row in self.table.body[:-51:-1])
        )
        numbers = (c for c in cells if c.getAttribute("t") in ("", "n") and _all(c, "v"))
        return [number.getAttribute("s") for number in numbers]

    def _cells(self, line: int) -> dict[int, Any]:
        cells, column = {}, 0
        for cell in _all(self.rows[line], "c"):
            letters = cell.getAttribute("r").rstrip("0123456789")
            cells[column := column_index_from_string(letters) if letters else column + 1] = cell
        return cells

    def _cell(self, line: int, column: int) -> Any:
        """The cell's element, which is made if the sheet has none."""
        if line not in self.rows:
            self.rows[line] = self._new(_all(self.xml, "sheetData")[0], "row", self.rows, line)
            self.rows[line].setAttribute("r", str(line))
        if column not in (cells := self._cells(line)):
            cells[column] = self._new(self.rows[line], "c", cells, column)
            cells[column].setAttribute("r", f"{get_column_letter(column)}{line}")
            model = self._cells(self.table.body[-1].line).get(column)
            if model and model.hasAttribute("s"):
                cells[column].setAttribute("s", model.getAttribute("s"))
        return cells[column]

    def _new(self, parent: Any, name: str, siblings: Any = (), number: int = 0) -> Any:
        """A new element, before any of the numbered `siblings` that come later."""
        tag = f"{parent.prefix}:{name}" if parent.prefix else name
        later = min((other for other in siblings if other > number), default=None)
        element = self.xml.createElementNS(parent.namespaceURI, tag)
        return parent.insertBefore(element, siblings[later] if later else None)


def _number_formats(book: zipfile.ZipFile) -> dict[str, str]:
    """The custom number format of each cell style, without its quotes and backslashes."""
    if _STYLES not in book.namelist():
        return {}
    xml = minidom.parseString(book.read(_STYLES))
    formats = (e for listing in _all(xml, "numFmts") for e in _all(listing, "numFmt"))
    codes = {e.getAttribute("numFmtId"): e.getAttribute("formatCode") for e in formats}
    ids = (e.getAttribute("numFmtId") for xfs in _all(xml, "cellXfs") for e in _all(xfs, "xf"))
    return {str(i): re.sub(r'["\\]', "", codes[id]) for i, id in enumerate(ids) if id in codes}


def _lengthen(xml: Any, old_end: int, end: int) -> None:
    """Let the ranges that end with the table take in its new rows."""
    for element in (e for name in ("dimension", "autoFilter", "table") for e in _all(xml, name)):
        found = re.fullmatch(r"(.*:[A-Z]+)(\d+)", element.getAttribute("ref"))
        has_totals = element.getAttribute("totalsRowCount") not in ("", "0")
        if found and old_end <= int(found[2]) < end and not has_totals:
            element.setAttribute("ref", f"{found[1]}{end}")


def _related(book: zipfile.ZipFile, path: str) -> dict[str, str]:
    """The paths of the parts to which a part refers, by their ids."""
    folder, name = posixpath.split(path)
    if (listing := f"{folder}/_rels/{name}.rels") not in book.namelist():
        return {}
    found = _all(minidom.parseString(book.read(listing)), "Relationship")
    inner = (e for e in found if e.getAttribute("TargetMode") != "External")
    paths = {
        e.getAttribute("Id"): posixpath.join("/", folder, e.getAttribute("Target")) for e in inner
    }
    return {id: posixpath.normpath(target).lstrip("/") for id, target in paths.items()}


def _all(element: Any, name: str) -> list[Any]:
    return list(element.getElementsByTagNameNS("*", name))
