"""Rows of text from each kind of file, told apart by content, and from data frames."""

import io
import re
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from conceptree.errors import InputError
from conceptree.io.decode import FORMATS, decode, read_bytes, read_text
from conceptree.io.delimited import Row, split_rows
from conceptree.io.header import Columns, Familiar, to_columns
from conceptree.io.limits import check_limit, check_lines, most_unpacked
from conceptree.io.records import as_text, find_records, flatten, parse_json
from conceptree.io.workbooks import read_workbook

FRAME = "The data frame"
_TEXT_FILES = (".txt", ".md", ".rst", ".text", ".html", ".htm", "")
#: Text that would pass for a table: how it begins, after any comments.
_NOT_TABLES = {
    "XML or HTML": r"<(\?xml|!doctype|html|rdf:|table)|<(\w{3,})[^>]*>\s*<(?!(?s:.*)<\2\b)",
    "RDF": r"@(prefix|base) |prefix \S*: *<|<\w+:\S+> +<",
    "OBO": r"format-version:|\[term\]\n",
    "BibTeX": r"@\w+ *\{",
    "a list of tagged records": r"pmid- |%0 |begin:v|(.*\n){0,500}?(?-i:TY  - |ER *\n)",
    "a mailbox": r"from \S+ .*\n[\w-]+: ",
    "a file of subtitles": r"webvtt|\d+\n[\d:,]+ --> ",
    "ARFF": r"@relation ",
    "SQL": r"(create table|insert into|drop table) .*[(;]",
    "YAML": r"%yaml|(---\n)?(- )?[\w ]+:.*\n +(- |[\w ]+:\s)",
    "RTF": r"\{\\rtf",
}
_TAG = re.compile(r"(?m)^(?:[A-Z][A-Z\d] |[\w /-]+: )")


class Sheet(NamedTuple):
    """The rows of `source`. With `has_keys`, the first is sure to be the header."""

    source: str
    rows: list[Row]
    has_keys: bool = False


def read_sheet(
    table: Any,
    familiar: Familiar = lambda _: 0,
    encoding: str | None = None,
    wanted: int = 1,
    *,
    sheet: str | None = None,
    separator: str | None = None,
) -> Sheet:
    """Read a file, a folder of texts, or a frame of pandas or polars.

    Of a workbook's sheets, those are preferred that have a row `familiar` to the degree `wanted`.
    """
    if not isinstance(table, str | PathLike):
        return Sheet(FRAME, _frame_rows(table), has_keys=True)
    path, source = Path(table).expanduser(), str(table)
    if path.is_dir():
        return sheet_of_records(_read_folder(path, encoding), source)
    data = read_bytes(path)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        rows = read_workbook(
            data, source, lambda rows: any(familiar(r.cells) >= wanted for r in rows[:30]), sheet
        )
        return Sheet(source, rows)
    if data.startswith(b"PAR1"):
        return sheet_of_records(_read_parquet(data, source), source)
    check_lines(source, data)
    return sheet_of_text(decode(data, source, encoding), source, familiar, separator)


def sheet_of_text(
    text: str, source: str, familiar: Familiar = lambda _: 0, separator: str | None = None
) -> Sheet:
    """Read JSON, JSON Lines or text with separators."""
    if fenced := re.fullmatch(r"(?s)```\w*(\n.*\n)```\s*", text):  # Copied from Markdown.
        text = fenced[1]
    start = re.sub(r"\A(\s|(#|--[ \n]|% |//).*\n)*", "", text[:50_000])
    kinds = [kind for kind, pattern in _NOT_TABLES.items() if re.match(pattern, start, re.I)]
    tags = [set(_TAG.findall(block)) for block in start.split("\n\n")[1:-1]]
    if len(tags) > 2 and len(set.intersection(*tags)) > 1 and not re.search(r'[,;\t|]"', start):
        kinds.append("a list of tagged records")
    if kinds:
        raise InputError(f"{source}: this is {kinds[0]}. {FORMATS} Export it as CSV.")
    is_named_json = {".json", ".jsonl", ".ndjson"} & {*Path(source.lower()).suffixes[-2:]}
    if not start or not (is_named_json or re.match(r'\{\s*"|\[\s*[{"\[]', start)):
        return Sheet(source, split_rows(text, source, separator))
    records = parse_json(text, source)
    records = find_records(records[0], familiar) if len(records) == 1 else records
    if records and all(isinstance(record, list) for record in records):
        rows = [Row(line, [*map(as_text, cells)]) for line, cells in enumerate(records, 1)]
        return Sheet(source, [row for row in rows if row.width])
    return sheet_of_records(records, source)


def frame_columns(frame: Any) -> Columns:
    """The columns of a frame of pandas or polars, as text, with its index if that has a name."""
    header, *body = _frame_rows(frame)
    return to_columns(header.cells, body, FRAME)


def _frame_rows(frame: Any) -> list[Row]:
    if not (hasattr(frame, "__len__") and hasattr(frame, "columns")):
        raise InputError(f"Expected a file's path or a data frame, not {type(frame).__name__}.")
    check_limit(FRAME, "rows", len(frame))
    if hasattr(frame, "iter_rows"):
        values = frame.iter_rows()
    else:
        frame = frame.reset_index(allow_duplicates=True) if any(frame.index.names) else frame
        values = frame.astype(object).where(frame.notna(), None).to_numpy()
    return [Row(i, [*map(as_text, cells)]) for i, cells in enumerate([frame.columns, *values])]


def sheet_of_records(records: Sequence[Any], source: str) -> Sheet:
    """Lay records out as rows, under a header of all their keys."""
    check_limit(source, "rows", len(records))
    rows, keys = [], dict[Any, Any]()
    for record in records:
        rows.append(dict(flatten(record if isinstance(record, dict) else {"text": record})))
        keys |= rows[-1]
        check_limit(source, "different keys", len(keys))
    if not keys:
        raise InputError(f"{source}: the file holds no records.")
    check_limit(source, "cells", len(rows) * len(keys))
    body = (Row(i, [row.get(key, "") for key in keys]) for i, row in enumerate(rows, 1))
    return Sheet(source, [Row(0, list(keys)), *body], has_keys=True)


def _read_folder(folder: Path, encoding: str | None) -> list[dict[str, str]]:
    records = []
    for path in sorted(folder.rglob("*")):
        inner = Path(str(path.relative_to(folder)).removesuffix(".gz"))
        is_hidden = any(part.startswith(".") for part in inner.parts)
        if path.is_file() and inner.suffix.lower() in _TEXT_FILES and not is_hidden:
            parent = {"folder": "/".join(inner.parent.parts)} if inner.parent.parts else {}
            records.append({"name": inner.stem, "text": read_text(path, encoding)} | parent)
    if not records:
        raise InputError(f"{folder}: the folder holds no text files (.txt, .md, .rst or .html).")
    return records


def _read_parquet(data: bytes, source: str) -> list[dict[str, Any]]:
    import pyarrow
    from pyarrow import parquet

    try:
        file = parquet.ParquetFile(io.BytesIO(data))
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        size, most = sum(group.total_byte_size for group in groups), most_unpacked(len(data))
        check_limit(source, "rows", file.metadata.num_rows)
        check_limit(source, "cells", file.metadata.num_rows * file.metadata.num_columns)
        check_limit(source, "bytes unpacked", size, most)
        batches, size = [], 0
        for batch in file.iter_batches(256):  # The stated size counts a repeated value once.
            batches.append(batch)
            check_limit(source, "bytes unpacked", size := size + batch.nbytes, most)
        return [record for batch in batches for record in batch.to_pylist()]
    except MemoryError:
        raise
    except (pyarrow.ArrowException, OSError):
        raise InputError(f"{source}: the Parquet file is damaged or cut short.") from None
