"""Read a long CSV, JSON Lines or Parquet file a chunk at a time, by the rules of a short one."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise
from os import PathLike
from pathlib import Path
from typing import Any

from conceptree.io.decode import LongText, opened
from conceptree.io.delimited import Row, split_rows
from conceptree.io.formats import BINARY, kind_of_text
from conceptree.io.frames import parquet_parts, parquet_rows
from conceptree.io.header import Sheet, in_columns, split_header
from conceptree.io.records import JsonLines, record_rows
from conceptree.io.tables import Entities, entities_of, familiar_with, read_entities, without_total

SHORT_BYTES = 4_000_000
"""A text file of up to so many bytes, unpacked, is read whole."""
CHUNK_ROWS, CHUNK_CHARACTERS = 10_000, 4_000_000
"""A chunk ends at so many rows, or sooner if they are long."""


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
    usual_name: str | None = None,
    **reading: str | None,
) -> Chunks:
    """Open what `read_entities` reads. Names come from `usual_name` if the table has it."""
    if not (long := _long_table(path, **reading)):
        return Chunks(read_entities(path, name, text, **reading).named_by(usual_name))
    source, (rows, has_keys) = str(path), long
    batches = _batches(rows)
    top = [*islice(rows, has_keys), *next(batches, [])]
    header, body = split_header(Sheet(source, top, has_keys), familiar_with(text, name))
    parts = in_columns(header, chain([body], batches), source)
    head, second = next(parts), next(parts, None)
    first = entities_of(head, name, text, path, reading, is_whole=not second).named_by(usual_name)

    def rest(start: int) -> Iterator[Entities]:
        for columns, following in pairwise(chain([second or {}], parts, [{}])):
            columns = columns if following else without_total(columns, first.text_columns, source)
            part = Entities.from_columns(columns, first.name_column, first.text_columns, start)
            start += len(part)
            yield replace(part, path=first.path, reading=first.reading)

    return Chunks(first, filter(None, rest(len(first))) if second else None)


def _long_table(
    path: Any, encoding: str | None = None, sheet: str | None = None, separator: str | None = None
) -> tuple[Iterator[Row], bool] | None:
    """The rows, and whether the first has their keys; or None if the table is to be read whole."""
    if sheet or not isinstance(path, str | PathLike):
        return None
    if (file := Path(path).expanduser()).is_dir() and parquet_parts(file):
        return parquet_rows(file, str(path), whole=False), True
    if not file.is_file():
        return None
    with opened(file) as (content, raw):
        head = content.read(SHORT_BYTES + 1)
    if head.startswith(b"PAR1") and content is raw:
        return parquet_rows(file, str(path), whole=False), True
    if len(head) <= SHORT_BYTES or head.startswith(BINARY) or re.match(rb'\W*?\[\s*[{"\[]', head):
        return None
    lines = LongText(file, encoding)
    if (
        kind := "delimited" if separator else kind_of_text(lines.start(), str(path))
    ) == "delimited":
        return split_rows(lines, str(path), separator), False
    if kind == "JSON" and re.match(r"\s*\{.*\}\s*\n\s*\{", lines.start()):
        return record_rows(JsonLines(lines, str(path)), str(path)), True
    return None


def _batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        if (size := size + sum(map(len, row.cells))) >= CHUNK_CHARACTERS or len(
            batch
        ) == CHUNK_ROWS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
