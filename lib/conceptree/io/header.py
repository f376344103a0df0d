"""From the rows of a sheet or a CSV file to named columns: find the header, square the rest."""

import re
import unicodedata
import warnings
from collections.abc import Sequence
from statistics import median_high

from conceptree.errors import InputError, InputWarning
from conceptree.io.decode import Row, name_lines

Columns = dict[str, list[str]]

#: Headers that say what a column holds, the surest first.
NAME_HEADERS = ("name", "title", "nombre", "titulo", "nom", "titre", "titel", "nama", "judul")
TEXT_HEADERS = (
    *("description", "text", "summary", "abstract", "review", "body", "content", "comment"),
    *("plot", "overview", "descripcion", "texto", "texte", "beschreibung", "deskripsi"),
)
_MOST_TITLE_ROWS = 30


def fold(label: str) -> str:
    """Reduce a header to what people remember of it: no case, accents, spaces or underscores."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", label.casefold()))
    return re.sub(r"[\s_-]+", "", plain)


def to_columns(rows: Sequence[Row], source: str, wanted: Sequence[str] = ()) -> Columns:
    """Name the columns of `rows` by their header. `wanted` are headers known to be there."""
    if not rows:
        raise InputError(f"{source}: the file is empty.")
    start, has_header = _find_start(rows, wanted)
    header, body = (rows[start].cells, rows[start + 1 :]) if has_header else ([], rows[start:])
    body = [row for row in body if row.cells != header]  # As when files were joined.
    if not body:
        raise InputError(f"{source}: there are no rows below the header.")
    if not has_header:
        _warn(f"{source}: line {body[0].line} is read as data, not as a header.")

    # A column without a header is real when it is not just the overflow of a few rows.
    width = max(len(header), median_high(row.width for row in body))
    if long := [row.line for row in body if row.width > width]:
        problem = f"{source}: more than the {width} cells of the header on {name_lines(long)}"
        if len(long) > max(3, len(body) / 20):
            raise InputError(f"{problem}. Put quotes around cells that hold the separator.")
        _warn(f"{problem}; the extra cells are left out.")
    if short := [row.line for row in body if len(row.cells) < rows[start].width]:
        _warn(f"{source}: too few cells on {name_lines(short)}; the last ones are taken as empty.")

    columns: Columns = {}
    for i in range(width):
        cells = [row.cells[i] if i < len(row.cells) else "" for row in body]
        label = " ".join(header[i].split()) if i < len(header) else ""
        if label or any(cells):
            columns[_unused(label or f"column {i + 1}", columns)] = cells
    return columns


def _find_start(rows: Sequence[Row], wanted: Sequence[str]) -> tuple[int, bool]:
    """The index of the table's first row, and whether that row is a header."""
    usual = median_high(_filled(row) for row in rows[: 10 * _MOST_TITLE_ROWS])
    asked = {fold(label) for label in wanted}
    known = asked | {*NAME_HEADERS, *TEXT_HEADERS, "id"}

    def familiar(i: int) -> int:
        """How many cells are known headers. A value such as "Review" recurs down its column."""
        near = rows[: 10 * _MOST_TITLE_ROWS]
        return sum(
            fold(cell) in known and sum(row.cells[k : k + 1] == [cell] for row in near) < 3
            for k, cell in enumerate(rows[i].cells)
        )

    candidates: list[int] = []
    for i, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        is_title = usual > 1 and (row.width == 1 or _filled(row) < usual / 2)
        is_note = row.width <= 2 and (row.cells[0].startswith("# ") or row.cells[0].endswith(":"))
        is_asked = any(fold(cell) in asked for cell in row.cells)
        if (is_title or is_note) and not is_asked:
            continue
        is_prose = _is_prose(row, 4 if usual == 1 else 8) and not is_asked
        if is_prose and (candidates or not familiar(i)):
            if candidates or (usual > 1 and not _is_set_off(rows, i)):
                break
            continue
        candidates.append(i)
    if not candidates:
        return next((i for i, row in enumerate(rows) if _filled(row) >= usual / 2), 0), False

    best = max(candidates, key=familiar)
    if not familiar(best):
        if usual == 1 and best > 0:
            return 0, False
        # Details of an export stand apart from the table, and are narrower.
        for i in candidates[1:]:
            if _is_set_off(rows, i - 1) and rows[i].width > max(row.width for row in rows[:i]):
                return i, True
    return best, True


def _filled(row: Row) -> int:
    return sum(bool(cell) for cell in row.cells)


def _is_prose(row: Row, words: int) -> bool:
    """Whether a cell is too long for a header. A survey's questions are long, but are headers."""
    return any(len(cell.split()) >= words and not cell.endswith("?") for cell in row.cells)


def _is_set_off(rows: Sequence[Row], i: int) -> bool:
    """Whether an empty row follows row `i`."""
    last = rows[i].line + sum(cell.count("\n") for cell in rows[i].cells)
    return i + 1 < len(rows) and rows[i + 1].line > last + 1


def _unused(label: str, columns: Columns) -> str:
    copies = (f"{label} {n}" if n > 1 else label for n in range(1, len(columns) + 2))
    return next(copy for copy in copies if copy not in columns)


def _warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=3)
