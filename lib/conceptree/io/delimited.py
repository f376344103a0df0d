"""Text with separators as rows of cells. Python's `csv` module is the only parser."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from conceptree.errors import InputError
from conceptree.io.limits import LIMITS, check_limit

_SEPARATORS, _NO_SEPARATOR = "\t;|,", "\0"
_SAMPLE_ROWS, _SAMPLE_CHARACTERS, _QUOTING_ROWS = 300, 300_000, 100_000
_STANDARD, _BACKSLASH = {"strict": True}, {"strict": True, "escapechar": "\\"}
_UNQUOTED = {"quoting": csv.QUOTE_NONE}


class Row(NamedTuple):
    """The cells of one record, and the line on which it starts: its number (from 1) and text."""

    line: int
    cells: list[str]
    text: str = ""
    separator: str = ""

    @property
    def width(self) -> int:
        """The number of cells up to the last one that is not empty."""
        return next((i for i in range(len(self.cells), 0, -1) if self.cells[i - 1]), 0)


def split_rows(lines: Iterable[str], source: str, separator: str | None = None) -> Iterator[Row]:
    """The rows that are not empty, titles and headers too. `lines` is gone through repeatedly."""
    csv.field_size_limit(max(csv.field_size_limit(), LIMITS["bytes in a line"]))
    named = {"tab": "\t", "\\t": "\t", "none": _NO_SEPARATOR}
    stated = re.fullmatch(r'(?i)"?sep=(.)"?[,;\t]*', next(iter(lines), ""))  # Excel's first line.
    separator = separator or (stated[1] if stated else _find_separator(lines, source))
    if len(separator := named.get(separator, separator)) != 1 or separator in '"\\\r\n':
        raise InputError(f'--separator takes one character, tab or none, and not "{separator}".')
    quoting = _find_quoting(lines, source, separator)
    for line, taken, cells in _records(lines, source, separator, quoting):
        if any(stripped := [*map(str.strip, cells)]) and not (stated and line == 1):
            yield Row(line, stripped, taken[0] + "\n", separator)


def rejoin(row: Row, width: int) -> Row:
    """Mend a row that is too long because the commas of its prose were not quoted."""
    if len(row.cells) <= width or row.separator not in (",", ";") or "\n" in "".join(row.cells):
        return row
    cells: list[str] = []
    for piece in next(csv.reader([row.text], delimiter=row.separator)):
        is_rest = bool(cells) and piece.startswith(" ")
        cells.append(cells.pop() + row.separator + piece if is_rest else piece)
    return row._replace(cells=[*map(str.strip, cells)]) if len(cells) == width else row


def _records(
    lines: Iterable[str], source: str, separator: str, quoting: dict[str, Any]
) -> Iterator[tuple[int, list[str], list[str]]]:
    """The number of each record's first line, its lines, and its cells."""

    def noted() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line + "\n"

    number, taken = 1, list[str]()
    try:
        for cells in csv.reader(noted(), delimiter=separator, skipinitialspace=True, **quoting):
            yield number, taken, cells
            number, taken = number + len(taken), []
    except csv.Error:
        raise InputError(
            f"{source}: a quotation mark on line {number} opens a cell that is not rightly closed. "
            'Put the whole cell in quotation marks, and write each one inside it twice, as "".'
        ) from None


def _find_separator(lines: Iterable[str], source: str) -> str:
    """The separator that splits the first rows best, or none if they are not a table."""
    fits = {separator: _fit(lines, source, separator) for separator in _SEPARATORS}
    best, second = sorted(fits, key=fits.__getitem__, reverse=True)[:2]
    if fits[best] == fits[second] > 0 and best != "\t":
        problem = f'{source}: its cells may be separated by "{best}" or by "{second}"'
        raise InputError(f"{problem}. Say which with --separator.")
    return best if fits[best] else _NO_SEPARATOR


def _fit(lines: Iterable[str], source: str, separator: str) -> float:
    """The share of rows that have the usual width, plus that of rows that are surely split."""
    # A comma may be punctuation if a space follows, and part of a number if digits surround it.
    sure = re.compile({",": r"(?<!\d),(?!\s)|,(?![\s\d])", ";": r";(?!\s)"}.get(separator, ""))
    rows, size = [], 0
    for _, taken, cells in islice(_records(lines, source, separator, {}), 2 * _SAMPLE_ROWS):
        if any(map(str.strip, cells)) and not taken[0].startswith("# "):
            rows.append((cells, len(cells) > 1 and bool(sure.search("\n".join(taken)))))
        if (size := size + sum(map(len, taken))) > _SAMPLE_CHARACTERS and len(rows) > 2:
            break
    if not (widths := Counter(len(cells) for cells, _ in rows if len(cells) > 1)):
        return 0
    (width, usual), (first, is_first_sure) = widths.most_common(1)[0], rows[0]
    share, sure_share = usual / len(rows), sum(is_sure for _, is_sure in rows) / len(rows)
    brief = [len(c) * all(len(cell.split()) <= 3 for cell in c) for c, _ in rows[:30]]
    is_header = brief[0] > 1
    # A first line of one cell is a title if a table follows, and else the header of one column.
    if len(first) == 1 and not (share > 0.9 or (share >= 0.5 and width in brief)):
        return 0
    if is_header and is_first_sure:
        check_limit(source, "columns", len(first))
    is_even = share == 1 and width > 2
    if sure_share >= 0.5 or is_even or (is_header and (is_first_sure or share >= 0.5)):
        return share + sure_share
    return 0


def _find_quoting(lines: Iterable[str], source: str, separator: str) -> dict[str, Any]:
    """The way of quoting that the lines follow. A stray mark must not swallow the rows below it."""

    def follows(quoting: dict[str, Any], *, line_by_line: bool = False) -> bool:
        records = _records(lines, source, separator, quoting)
        try:
            sample = islice(records, None if separator == "\t" else _QUOTING_ROWS)
            return all(len(taken) == 1 or not line_by_line for _, taken, _ in sample)
        except InputError:
            return False

    def are_marks_text() -> bool:
        """Whether each line that has a quotation mark is a whole row as it stands."""
        usual = Counter(line.count(separator) for line in islice(filter(None, lines), 30))
        return {line.count(separator) for line in lines if '"' in line} <= {max(usual, default=0)}

    # Most programs that write tabs, or a text on each line, quote nothing.
    if separator == "\t" or source.lower().endswith(".txt"):
        if follows(_STANDARD, line_by_line=True):
            return _STANDARD
        if are_marks_text():
            return _UNQUOTED
    for quoting in (_STANDARD, _BACKSLASH, {}):
        if follows(quoting, line_by_line=not quoting):
            return quoting
    return _UNQUOTED if are_marks_text() else _STANDARD
