"""Read a long CSV, JSON Lines or Parquet file a chunk at a time, by the rules of a short one."""

import csv
import gzip
import io
import re
import warnings
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain, filterfalse, islice, pairwise
from os import PathLike
from pathlib import Path
from typing import IO, Any, TypeVar

from conceptree.errors import InputError, name_lines, warn
from conceptree.io.decode import decode, detect_encoding, tidy
from conceptree.io.delimited import rejoin, split_lines
from conceptree.io.formats import Sheet, sheet_of_records, sheet_of_text
from conceptree.io.header import Columns, Familiar, to_columns
from conceptree.io.limits import check_limit
from conceptree.io.records import parse_json
from conceptree.io.tables import (
    Entities,
    choose_columns,
    familiar_with,
    read_entities,
    split_header,
    without_total,
)
from conceptree.progress import report

SHORT_BYTES = 4_000_000
"""A text file of up to so many bytes, unpacked, is read whole."""
CHUNK_ROWS, CHUNK_CHARACTERS = 10_000, 4_000_000
"""A chunk ends at so many rows, or sooner if they are long."""
MAX_CHARACTERS = 10_000_000
_BLOCK, _MOST_WARNINGS = 2**18, 3
T = TypeVar("T")


@dataclass(frozen=True)
class Chunks:
    """A table's rows, to be gone through once. `rest` is None if `first` holds them all."""

    first: Entities
    rest: Iterator[Entities] | None = None

    def __iter__(self) -> Iterator[Entities]:
        return chain([self.first], self.rest or ())

    def __str__(self) -> str:
        count, columns = repr(self.first).split("; ", 1)
        return f"{count if self.rest is None else 'read in chunks'}; {columns}"


def read_chunks(
    path: Any,
    name: str | None = None,
    text: str | Sequence[str] | None = None,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    usual_name: str | None = None,
) -> Chunks:
    """Open what `read_entities` reads. Names come from `usual_name` if the table has it."""
    asked = [text] if isinstance(text, str) else list(text or ())
    parts = _parts(path, familiar_with([*asked, *([name] if name else [])]), encoding, separator)
    if parts is None:
        whole = read_entities(path, name, text, encoding=encoding, sheet=sheet, separator=separator)
        return Chunks(whole.named_by(usual_name) if usual_name else whole)
    head, where = next(parts), f"{path}: "
    first = Entities.from_columns(head, *choose_columns(head, name, asked, where))
    first = first.named_by(usual_name) if usual_name else first

    reading = {k: v for k, v in {"encoding": encoding, "separator": separator}.items() if v}

    def entities() -> Iterator[Entities]:
        start = 0
        for columns, following in pairwise(chain([head], _like(head, parts, where), [{}])):
            columns = columns if following else without_total(columns, first.text_columns, where)
            part = Entities.from_columns(columns, first.name_column, first.text_columns, start)
            start += len(part)
            yield replace(part, path=str(path), reading=reading)

    rest = filter(None, entities())
    return Chunks(next(rest), rest)


def _parts(
    path: Any, familiar: Familiar, encoding: str | None, separator: str | None
) -> Iterator[Columns] | None:
    """The columns of each chunk; or None for a file that is short, or cannot be read in parts."""
    if not isinstance(path, str | PathLike) or not Path(path).expanduser().is_file():
        return None
    with _opened(path) as (file, raw):
        head = file.read(SHORT_BYTES + 1)
        if head.startswith(b"PAR1") and file is raw:
            return _parquet(path)
        if len(head) <= SHORT_BYTES or head.startswith((b"PAR1", b"PK\x03\x04", b"\xd0\xcf\x11")):
            return None
        errors, head = "strict" if encoding else "as-cp1252", head[:_BLOCK]
        if encoding is None:
            # The first letters beyond ASCII may come late.
            file.seek(_BLOCK)
            telling = filterfalse(bytes.isascii, iter(lambda: file.read(_BLOCK), b""))
            encoding = detect_encoding(b"".join([head, *islice(telling, 4)]), str(path))
    decode(bytes(4), str(path), encoding)  # Refuses an unknown encoding.
    start = tidy(head.decode(encoding, "replace")).rpartition("\n")[0]
    if not start.strip() or re.match(r'\s*(\[\s*[{"\[]|\{(?!.*\}\s*\n\s*\{))', start):
        return None
    with warnings.catch_warnings(action="ignore"):  # The start may end inside a cell.
        _, rows, has_keys = sheet_of_text(start, str(path), familiar, separator)
    lines = _lines(path, encoding, errors if encoding.startswith("utf-8") else "strict")
    if has_keys:
        return _json_lines(lines, str(path))
    separator = next((row.separator for row in rows if row.separator), ",")
    return _delimited(lines, str(path), familiar, separator, rows[0].line)


@contextmanager
def _opened(path: Any) -> Iterator[tuple[Any, IO[bytes]]]:
    """The unpacked content, and the file itself."""
    try:
        with Path(path).expanduser().open("rb") as raw:
            yield (gzip.GzipFile(fileobj=raw) if raw.peek(2)[:2] == b"\x1f\x8b" else raw), raw
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError(f"{path}: the gzip file is damaged or cut short.") from None


def _lines(path: Any, encoding: str, errors: str) -> Iterator[str]:
    size, done = Path(path).expanduser().stat().st_size, 0
    with _opened(path) as (file, raw), io.TextIOWrapper(file, encoding, errors, "") as text:
        try:
            while block := text.read(_BLOCK):
                end = text.readline(MAX_CHARACTERS)
                check_limit(str(path), "characters in a line", len(end), MAX_CHARACTERS - 1)
                report("Going through the file", raw.tell(), size)
                yield from (lines := tidy(block + end).removesuffix("\n").split("\n"))
                done += len(lines)
        except UnicodeError:
            problem = f"{path}: after line {done:,} it is not {encoding}, or is cut short"
            raise InputError(f"{problem}. Name the file's encoding with --encoding.") from None


def _batches(items: Iterable[T], characters: Callable[[T], int]) -> Iterator[list[T]]:
    batch, size = [], 0
    for item in items:
        batch.append(item)
        if (size := size + characters(item)) >= CHUNK_CHARACTERS or len(batch) == CHUNK_ROWS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _delimited(
    lines: Iterable[str], source: str, familiar: Familiar, separator: str, first_line: int
) -> Iterator[Columns]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CHARACTERS))
    unclosed: list[int] = []
    batches = _batches(split_lines(lines, separator, unclosed), lambda r: len("".join(r.cells)))
    top = [row for row in next(batches) if row.line >= first_line]
    header, body = split_header(Sheet(source, top), familiar)
    yield (head := to_columns(header, body, source))
    labels = header or [""] * len(head)
    for batch in batches:
        if body := [rejoin(row, len(header)) for row in batch if row.cells != header]:
            yield to_columns(labels, body, source)
    if unclosed:
        warn(f"{source}: a quote is never closed on {name_lines(unclosed)}; read as text.")


def _json_lines(lines: Iterable[str], source: str) -> Iterator[Columns]:
    done = 0
    for batch in _batches(lines, len):
        if records := parse_json("\n".join(batch), source, done):
            yield _columns(records, source)
        done += len(batch)


def _parquet(path: Any) -> Iterator[Columns] | None:
    import pyarrow
    from pyarrow import parquet

    def parts() -> Iterator[Columns]:
        rows, done = file.metadata.num_rows, 0
        size = sum(file.metadata.row_group(i).total_byte_size for i in range(file.num_row_groups))
        try:
            for batch in file.iter_batches(min(CHUNK_ROWS, CHUNK_CHARACTERS * rows // size + 1)):
                report("Going through the file", done := done + len(batch), rows)
                yield _columns(batch.to_pylist(), str(path))
        except (pyarrow.ArrowException, OSError):
            raise InputError(damaged) from None

    damaged = f"{path}: the Parquet file is damaged or cut short."
    try:
        # Without a buffer's size, Arrow reads a whole column of a row group at once.
        file = parquet.ParquetFile(Path(path).expanduser(), buffer_size=_BLOCK, pre_buffer=False)
    except (pyarrow.ArrowException, OSError):
        raise InputError(damaged) from None
    return parts() if file.metadata.num_rows > CHUNK_ROWS else None


def _columns(records: list[Any], source: str) -> Columns:
    header, *body = sheet_of_records(records, source).rows
    return to_columns(header.cells, body, source)


def _like(head: Columns, parts: Iterator[Columns], where: str) -> Iterator[Columns]:
    """Give each later part the columns of the first, and let only a few of them warn."""
    late: dict[str, None] = {}
    warned = 0
    while True:
        with warnings.catch_warnings(record=True, action="always") as caught:
            columns = next(parts, None)
        for warning in caught:
            if columns is None or (warned := warned + 1) <= _MOST_WARNINGS:
                warn(str(warning.message))
        if columns is None:
            break
        late |= dict.fromkeys(c for c in columns if c not in head and any(columns[c]))
        check_limit(where[:-2], "different keys", len(late))
        gaps = [""] * len(next(iter(columns.values()), ()))
        if gaps:
            yield {label: columns.get(label, gaps) for label in head}
    if warned > _MOST_WARNINGS:
        warn(f"{where}{warned - _MOST_WARNINGS:,} more warnings like those, further on.")
    if late:
        listed = ", ".join(islice(late, 10))
        warn(f"{where}columns that the first rows do not have are left out: {listed}.")
