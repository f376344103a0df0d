"""A spreadsheet as rows of cells."""

import io
import re
import zipfile
from collections.abc import Callable

from conceptree.errors import InputError, warn
from conceptree.io.decode import FORMATS
from conceptree.io.delimited import Row
from conceptree.io.limits import check_limit, most_unpacked
from conceptree.io.records import as_text


def read_workbook(
    data: bytes, source: str, fits: Callable[[list[Row]], bool], chosen: str | None = None
) -> list[Row]:
    """The rows of the visible sheet that `fits` what is wanted, or else has the most text."""
    from python_calamine import SheetVisibleEnum, load_workbook

    try:
        book = load_workbook(_without_stray_cells(data, source))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        if chosen and chosen not in book.sheet_names:
            raise InputError(f'{source}: no sheet "{chosen}". It has: {", ".join(names)}.')
        names = [chosen] if chosen else names
        sheets = {name: book.get_sheet_by_name(name) for name in names}
    except (InputError, Warning, MemoryError):
        raise
    except Exception as error:  # The zip and XML parsers have no common error.
        problem = f"{source}: not a workbook, or an encrypted or damaged one ({error})."
        raise InputError(f"{problem} {FORMATS}") from None
    tables = {}
    for name, sheet in sheets.items():
        check_limit(source, "rows", sheet.height - 1)
        check_limit(source, "cells", sheet.height * sheet.width)
        lines = enumerate(sheet.to_python(), sheet.start[0] + 1) if sheet.start else ()
        rows = (Row(line, [*map(as_text, cells)]) for line, cells in lines)
        if table := [row for row in rows if any(row.cells)]:
            tables[name] = table
    sizes = {name: sum(len("".join(row.cells)) for row in rows) for name, rows in tables.items()}
    best = max(tables, key=lambda name: (fits(tables[name]), sizes[name]), default="")
    if len(tables) > 1:
        warn(f'{source}: of {len(tables)} sheets, only "{best}" is read.')
    return tables.get(best, [])


def _without_stray_cells(data: bytes, source: str) -> io.BytesIO:
    """Drop cells far from the table, since calamine makes room for every cell in between."""
    if not data.startswith(b"PK"):
        return io.BytesIO(data)
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(copy, "w") as new:
        size = sum(member.file_size for member in old.infolist())
        check_limit(source, "bytes unpacked", size, most_unpacked(len(data)))
        for member in old.infolist():
            xml = old.open(member).read(member.file_size)  # And no more, whatever it holds.
            if member.filename.startswith("xl/worksheets/"):
                digits = max(len(str(xml.count(b"<row "))) + 2, 5)
                far = rb"[A-Z]+\d{%d,}" % digits + (b"" if b' r="ZZ' in xml else rb"|[A-Z]{3}\d+")
                stray = re.compile(rb'(?s)<c r="(%s)"[^>]*(?<!/)>.*?</c>' % far)
                if first := stray.search(xml):
                    warn(f"{source}: cells far from the table are left out: {first[1].decode()}.")
                    xml = stray.sub(b"", xml)
            new.writestr(member.filename, xml)
    copy.seek(0)
    return copy
