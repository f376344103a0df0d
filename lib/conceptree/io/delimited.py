"""Text with separators as rows of cells."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, tee
from typing import NamedTuple

from conceptree.errors import name_lines, warn
from conceptree.io.limits import check_limit

_SAMPLE_LINES, _SAMPLE_CHARACTERS = 300, 30_000
_NO_SEPARATOR = "\0"
_QUOTED = re.compile(r'(?<![^,;\t|\n])"(?:[^"\n]|"")*+\n(?:[^"]|"")*+"(?![^,;\t|\n])')
_TIGHT = re.compile(r"[^,;\t|]*[,;\t|][^ ]")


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


def split_rows(text: str, source: str, separator: str | None = None) -> list[Row]:
    """Split text into rows of stripped cells, titles and headers too, but no empty rows."""
    import clevercsv

    csv.field_size_limit(max(csv.field_size_limit(), min(len(text) + 1, 2**31 - 1)))
    if separator:
        separator = {"tab": "\t", "none": _NO_SEPARATOR}.get(separator, separator)
    elif stated := re.match(r'(?i)"?sep=(.)"?[,;\t]*(?=\n)', text):  # Excel's first line.
        separator, text = stated[1], text[stated.end() :]
    else:
        # What a cell of several lines holds, such as code or a table, says nothing of the dialect.
        start = _QUOTED.sub('"text"', text.lstrip()[: 10 * _SAMPLE_CHARACTERS])
        start = re.sub(r"(\w{40})\w+", r"\1", start[:_SAMPLE_CHARACTERS])
        sample = start.split("\n")[:_SAMPLE_LINES]
        # Where a line's first separator has no space after it, those that have are punctuation.
        sample = [re.sub("[,;] ", " ", line) if _TIGHT.match(line) else line for line in sample]
        # Under a header of two cells, rows that lack the second have no separator to count.
        only = re.fullmatch(r"[^,;\t|]+([;\t])[^ ,;\t|][^,;\t|]*", sample[0])
        dialect = clevercsv.Detector().detect("\n".join(sample), only[1] if only else ",;\t|")
        # It gives none when several dialects tie, as they do on stray quotes and backslashes.
        commonest = max(",;\t|", key=sample[0].count)
        separator = (dialect.delimiter or _NO_SEPARATOR) if dialect else commonest

    lines = text.split("\n")
    if '"' not in lines[0] and separator + " " not in lines[0]:
        check_limit(source, "columns", lines[0].count(separator) + 1)
    if _is_one_column(list(islice(split_lines(lines, separator, []), _SAMPLE_LINES)), separator):
        separator = _NO_SEPARATOR
    unclosed: list[int] = []
    rows = list(split_lines(lines, separator, unclosed))
    check_limit(source, "rows", len(rows) - 1)
    if unclosed:
        warn(f"{source}: a quote is never closed on {name_lines(unclosed)}; read as text.")
    return rows


def rejoin(row: Row, width: int) -> Row:
    """Mend a row that is too long because the commas of its prose were not quoted."""
    if len(row.cells) <= width or not row.separator or "\n" in "".join(row.cells):
        return row
    cells = _split(row.text, re.escape(row.separator) + "(?! )")
    return row._replace(cells=cells) if len(cells) == width else row


def _is_one_column(rows: Sequence[Row], separator: str) -> bool:
    """Whether these are descriptions or terms, one a line, whose commas are punctuation."""
    split = [row for row in rows if len(row.cells) > 1]
    if not split:
        return True
    top = rows[0]
    is_header = len(top.cells) > 1 and _TIGHT.match(top.text) and len(top.text.split()) < 7
    if len(split) < len(rows) / 2 and len(top.cells) < 3 and not is_header:
        return True
    text = "".join(row.text for row in split)
    is_spaced = text.replace("\xa0", " ").count(separator + " ") > 0.9 * text.count(separator)
    is_uneven = len({len(row.cells) for row in rows}) > 1
    is_prose = any(len(cell.split()) > 3 for cell in split[0].cells)
    return separator in ",;" and is_spaced and is_uneven and is_prose


def split_lines(lines: Iterable[str], separator: str, unclosed: list[int]) -> Iterator[Row]:
    """Parse as CSV. A stray quote spoils its own line only, and cannot swallow those after it."""
    unread: Iterator[str] = (line.rstrip(" ") + "\n" for line in lines)
    start = 0
    while True:
        first, (unread, ahead) = start, tee(unread)
        reader = csv.reader(ahead, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                line, *_ = islice(unread, first + reader.line_num - start)
                if any(stripped := list(map(str.strip, cells))):
                    yield Row(start + 1, stripped, line, separator)
                start = first + reader.line_num
            return
        except csv.Error:
            line, start = next(unread), start + 1
            unclosed += [start] * (line.count('"') % 2)
            yield Row(start, _split(line, re.escape(separator)), line)


def _split(line: str, separator: str) -> list[str]:
    """Split one line at a pattern, taking quotes as text unless they enclose a whole cell."""
    cell = rf'(?:^|{separator})(?: *"((?:\\"|[^"]|"")*)" *|(.*?))(?={separator}|$)'
    found = re.findall(cell, " " + line.rstrip("\n"))
    return [(re.sub(r'["\\]"', '"', quoted) or plain).strip() for quoted, plain in found]
