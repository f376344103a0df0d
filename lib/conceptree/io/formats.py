"""Rows of text from each kind of file, told apart by content, and from data frames."""

import re
from collections.abc import Iterator
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

from conceptree.errors import InputError
from conceptree.io import limits
from conceptree.io.decode import FORMATS, InputFile, is_utf8, tidy
from conceptree.io.delimited import Row, split_rows
from conceptree.io.frames import FRAME, frame_rows, parquet_rows
from conceptree.io.header import Familiar, Sheet
from conceptree.io.records import as_text, find_records, json_lines, parse_json, record_rows
from conceptree.io.references import read_bibtex, read_ris
from conceptree.io.spss import read_spss
from conceptree.io.workbooks import read_workbook

_WORKBOOK, _PARQUET, _SPSS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"), b"PAR1", (b"$FL2", b"$FL3")
_TEXT_FILES = (".txt", ".md", ".rst", ".text", ".html", ".htm", "")
#: Kinds of text that would pass for a table: how each begins, after any comments.
_KINDS = {
    "XML or HTML": r"<(\?xml|!doctype|html|rdf:|table)|<(\w{3,})[^>]*>\s*<(?!(?s:.*)<\2\b)",
    "RDF": r"@(prefix|base) |prefix \S*: *<|<\w+:\S+> +<",
    "OBO": r"format-version:|\[term\]\n",
    "BibTeX": r'([^"@\n]*\n){0,20}?@\w+ *\{',
    "RIS": r'([^"\n]*\n){0,20}?(?-i:TY\s\s[-–]\s)',
    "a list of tagged records": r"pmid- |%0 |begin:v|(.*\n){0,500}?(?-i:ER *\n)",
    "a mailbox": r"from \S+ .*\n[\w-]+: ",
    "a file of subtitles": r"webvtt|\d+\n[\d:,]+ --> ",
    "ARFF": r"@relation ",
    "SQL": r"(create table|insert into|drop table) .*[(;]",
    "YAML": r"%yaml|(---\n)?(- )?[\w ]+:.*\n +(- |[\w ]+:\s)",
    "a table from R's write.table": r'("[^"\n]*" )+"[^"\n]*"\n"\d+" ',
    "RTF": r"\{\\rtf",
}
_TAG = re.compile(r"(?m)^(?:[A-Z][A-Z\d] |[\w /-]+: )")


def read_sheet(
    table: Any,
    familiar: Familiar = lambda _: 0,
    encoding: str | None = None,
    wanted: int = 1,
    *,
    sheet: str | None = None,
    separator: str | None = None,
    in_chunks: bool = False,
) -> Sheet:
    """Read a file, a folder of texts or of Parquet files, or a frame of pandas or polars.

    Of a workbook's sheets, those are preferred that have a row `familiar` to the degree `wanted`.
    With `in_chunks`, most rows of a long CSV, JSON Lines or Parquet file are left in `rest`.
    """
    if not isinstance(table, str | PathLike):
        return Sheet(FRAME, frame_rows(table), has_keys=True)
    if (folder := Path(table).expanduser()).is_dir():
        return _read_folder(folder, encoding, in_chunks)
    file = InputFile(source := str(table), encoding, is_streamed=in_chunks)
    if file.head.startswith(_WORKBOOK):
        return read_workbook(file.data, source, lambda row: familiar(row) >= wanted, sheet)
    if sheet:
        raise InputError(f"{source}: this is not a workbook, so it has no sheet to choose.")
    if file.head.startswith(_PARQUET):
        return _gathered(source, parquet_rows([file], source), in_chunks)
    if file.head.startswith(_SPSS):
        return Sheet(source, frame_rows(read_spss(file.data, source, encoding)), has_keys=True)
    with file.opened() as (stream, _, _):
        file.is_streamed &= len(stream.read(in_chunks * limits.SHORT_BYTES)) == limits.SHORT_BYTES
    return _read_text(file.unfenced(), familiar, separator)


def _read_text(file: InputFile, familiar: Familiar, separator: str | None) -> Sheet:
    source, start = file.name, tidy(file.head.decode(file.encoding, "replace"))
    records: list[Any]
    if (kind := "delimited" if separator else _kind_of_text(start, source)) == "delimited":
        rows = split_rows(file, source, separator)
        return _gathered(source, rows, file.is_streamed, has_keys=False)
    if kind != "JSON":
        records = (read_ris if kind == "RIS" else read_bibtex)(file.text, source)
    elif re.match(r"\s*\{.*\}\s*\n\s*\{", start):
        rows = record_rows(lambda: json_lines(iter(file), source), source)
        return _gathered(source, rows, file.is_streamed)
    elif len(records := parse_json(file.text, source)) == 1:
        records = find_records(records[0], familiar)
    if records and all(isinstance(record, list) for record in records):
        rows = (Row(line, [*map(as_text, cells)]) for line, cells in enumerate(records, 1))
        return _gathered(source, (row for row in rows if row.width), has_keys=False)
    return _gathered(source, record_rows(lambda: records, source))


def _kind_of_text(text: str, source: str) -> str:
    """Whether a text is "delimited", "JSON", "RIS" or "BibTeX". Any other kind is refused."""
    start = re.sub(r"\A(\s|(#|--[ \n]|% |//).*\n)*", "", text[:50_000])
    endings = set(Path(source.lower()).suffixes[-2:])
    if endings & {".csv", ".tsv"}:  # Below the header, their cells may hold anything.
        start = start.partition("\n")[0] + "\n"
    kinds = [kind for kind, pattern in _KINDS.items() if re.match(pattern, start, re.I)]
    tags = [set(_TAG.findall(block)) for block in start.split("\n\n")[1:-1]]
    if len(tags) > 2 and len(set.intersection(*tags)) > 1 and not re.search(r'[,;\t|]"', start):
        kinds.append("a list of tagged records")
    if kinds and kinds[0] not in ("RIS", "BibTeX"):
        raise InputError(f"{source}: this is {kinds[0]}. {FORMATS} Export it as CSV.")
    is_named_json = endings & {".json", ".jsonl", ".ndjson"}
    is_json = start and (is_named_json or re.match(r'\{\s*"|\[\s*[{"\[]', start))
    return kinds[0] if kinds else "JSON" if is_json else "delimited"


def _gathered(
    source: str, rows: Iterator[Row], in_chunks: bool = False, has_keys: bool = True
) -> Sheet:
    """Take the first chunk of rows, or else all, but stop soon after they are past a limit."""
    chunks = _chunks(rows)
    found = [*islice(rows, has_keys), *next(chunks, [])]
    while found:
        limits.check_shape(source, len(found) - 1, len(found[-1].cells))
        if in_chunks or not (chunk := next(chunks, None)):
            break
        found += chunk
    return Sheet(source, found, has_keys, rest=chunks)


def _chunks(rows: Iterator[Row]) -> Iterator[list[Row]]:
    for first in rows:
        chunk, size = [first], sum(map(len, first.cells))
        for row in islice(rows, limits.CHUNK_ROWS - 1):
            chunk.append(row)
            if (size := size + sum(map(len, row.cells))) >= limits.CHUNK_CHARACTERS:
                break
        yield chunk


def _read_folder(folder: Path, encoding: str | None, in_chunks: bool) -> Sheet:
    """One table in several Parquet files, as Spark writes it, or else a row for each text file."""
    source, parts, texts = str(folder), [], {}
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        inner = Path(str(path.relative_to(folder)).removesuffix(".gz"))
        starts = {step[0] for step in inner.parts}
        if inner.suffix == ".parquet" and starts.isdisjoint("._"):
            parts.append(InputFile(str(path), is_streamed=in_chunks))
        elif inner.suffix.lower() in _TEXT_FILES and "." not in starts:
            texts[inner, path] = InputFile(str(path), encoding)
    if parts:
        return _gathered(source, parquet_rows(parts, source), in_chunks)
    if not texts:
        raise InputError(f"{folder}: the folder holds no text files (.txt, .md, .rst or .html).")
    # The files that are not Unicode say more about their code page together than one by one.
    others = [file for file in texts.values() if not (is_utf8(file.data) or b"\0" in file.data)]
    together = InputFile(source, encoding, b"\n".join(file.data for file in others))
    for file in others:
        file.stated_encoding = together.encoding
    records = []
    for (inner, _), file in texts.items():
        parent = {"folder": "/".join(inner.parent.parts)} if inner.parent.parts else {}
        records.append({"name": inner.stem, "text": file.text} | parent)
    return _gathered(source, record_rows(lambda: records, source))
