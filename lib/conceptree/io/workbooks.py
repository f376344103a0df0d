"""A spreadsheet as rows of cells, as Excel shows them."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from typing import Any

from conceptree.errors import InputError, warn
from conceptree.io.decode import FORMATS
from conceptree.io.delimited import Row
from conceptree.io.folding import fold
from conceptree.io.header import Sheet
from conceptree.io.limits import check_limit, check_shape, check_size
from conceptree.io.records import as_text

#: The number formats that make a number another label: codes such as 02035, and percentages.
_LABEL_FORMAT = re.compile(r'(?:"[^"0]*"|\\.|[ ()+-])*0(?:"[^"0]*"|\\.|[ ()0-])*0|0(?:\.0+)?%')


def read_workbook(
    data: bytes, source: str, fits: Callable[[list[str]], bool], chosen: str | None = None
) -> Sheet:
    """The rows of the `chosen` sheet, or of the fullest visible one with a header that `fits`."""
    from python_calamine import SheetVisibleEnum, load_workbook

    try:
        has_formats = data.startswith(b"PK") and _inspect(data, source)
        book = load_workbook(io.BytesIO(data))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        listed = ", ".join(f'"{name}"' for name in names)
        if chosen and not (names := [n for n in book.sheet_names if fold(n) == fold(chosen)]):
            raise InputError(f'{source}: no sheet is called "{chosen}". Its sheets are {listed}.')
        tables = {}
        for name in names:
            labels = _formatted_numbers(data, name) if has_formats else iter(())
            if rows := _rows(sheet := book.get_sheet_by_name(name), labels, source):
                tables[name] = Sheet(source, rows, tab=name, left=(sheet.start or (0, 0))[1])
    except (InputError, Warning, MemoryError):
        raise
    except Exception as error:  # The zip and XML parsers have no common error.
        problem = f"{source}: not a workbook, or an encrypted or damaged one ({error})."
        raise InputError(f"{problem} {FORMATS}") from None
    merits = {
        name: (any(fits(r.cells) for r in t.rows[:30]), sum(len("".join(r.cells)) for r in t.rows))
        for name, t in tables.items()
    }
    best = max(merits, key=merits.__getitem__, default="")
    if len(tables) > 1:
        warn(f'{source}: of the sheets {listed}, only "{best}" is read. Choose with --sheet.')
    return tables.get(best, Sheet(source, []))


def _rows(sheet: Any, labels: Iterator[tuple[int, int, str]], source: str) -> list[Row]:
    check_shape(source, sheet.height - 1, sheet.width)
    top, left = sheet.start or (0, 0)
    grid = [c if c.count("") == len(c) else [*map(as_text, c)] for c in sheet.to_python()]
    for row, column, label in labels:
        grid[row - top][column - left] = label
    filled = [*map(any, grid)]
    for (first, column), (last, _) in sheet.merged_cell_ranges or ():
        if first >= top and 0 <= column - left < sheet.width:
            for cells in grid[first - top + 1 : last - top + 1]:
                cells[column - left] = grid[first - top][column - left]
    return [Row(top + i + 1, cells) for i, cells in enumerate(grid) if filled[i]]


def _inspect(data: bytes, source: str) -> bool:
    """Refuse an xlsx file past the limits, and say whether it formats any number as a label."""
    from openpyxl.utils import range_boundaries

    with zipfile.ZipFile(io.BytesIO(data)) as parts:
        check_size(source, len(data), sum(member.file_size for member in parts.infolist()))
        for name in filter(re.compile(r"xl/worksheets/\w+\.xml").fullmatch, parts.namelist()):
            # calamine makes room for every cell between the table and a stray one.
            if area := re.search(rb'dimension ref="([A-Z]+\d+:\w+)"', parts.open(name).read(4096)):
                left, top, right, bottom = range_boundaries(area[1].decode())
                where = f"{source}, in which a sheet covers {area[1].decode()}"
                check_limit(where, "cells in a sheet", (right - left + 1) * (bottom - top + 1))
        styles = parts.read("xl/styles.xml") if "xl/styles.xml" in parts.namelist() else b""
    return bool(re.search(rb'formatCode="[^".#]*0[^".]*0|%"|numFmtId="(9|10)"', styles))


def _formatted_numbers(data: bytes, name: str) -> Iterator[tuple[int, int, str]]:
    """The row, column and label of each such number. calamine does not give number formats."""
    from openpyxl import load_workbook

    sheet = load_workbook(io.BytesIO(data), read_only=True, data_only=True)[name]
    sheet.reset_dimensions()
    for cell in (cell for row in sheet.rows for cell in row if type(cell.value) in (int, float)):
        if not _LABEL_FORMAT.fullmatch(form := cell.number_format):
            continue
        if form.endswith("%"):
            yield cell.row - 1, cell.column - 1, f"{100 * cell.value:.12g}%"
        elif (digits := as_text(cell.value)).isdigit() and len(digits) <= form.count("0"):
            template = re.sub(r'["\\{}]', "", form).replace("0", "{}")
            yield cell.row - 1, cell.column - 1, template.format(*digits.zfill(form.count("0")))
