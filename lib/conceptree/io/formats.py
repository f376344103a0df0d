"""Rows of text from each kind of file, told apart by content, and from data frames."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

from conceptree.errors import InputError
from conceptree.io.decode import FORMATS, decode, detect_encoding, is_utf8, read_bytes
from conceptree.io.delimited import Row, split_rows
from conceptree.io.frames import FRAME, frame_rows, parquet_parts, parquet_rows
from conceptree.io.header import Columns, Familiar, Sheet, to_columns
from conceptree.io.limits import check_lines, check_shape
from conceptree.io.records import as_text, find_records, parse_json, record_rows
from conceptree.io.references import read_bibtex, read_ris
from conceptree.io.spss import read_spss
from conceptree.io.workbooks import read_workbook

_WORKBOOK, _PARQUET, _SPSS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"), b"PAR1", (b"$FL2", b"$FL3")
#: How the files that are not text begin.
BINARY = (*_WORKBOOK, _PARQUET, *_SPSS)
_TEXT_FILES = (".txt", ".md", ".rst", ".text", ".html", ".htm", "")
#: Kinds of text that would pass for a table: how each begins, after any comments.
_KINDS = {
    "XML or HTML": r"<(\?xml|!doctype|html|rdf:|table)|<(\w{3,})[^>]*>\s*<(?!(?s:.*)<\2\b)",
    "RDF": r"@(prefix|base) |prefix \S*: *<|<\w+:\S+> +<",
    "OBO": r"format-version:|\[term\]\n",
    "BibTeX": r'([^"@\n]*\n){0,20}?@\w+ *\{',
    "RIS": r'([^"\n]*\n){0,20}?(?-i:TY  - )',
    "a list of tagged records": r"pmid- |%0 |begin:v|(.*\n){0,500}?(?-i:ER *\n)",
    "a mailbox": r"from \S+ .*\n[\w-]+: ",
    "a file of subtitles": r"webvtt|\d+\n[\d:,]+ --> ",
    "ARFF": r"@relation ",
    "SQL": r"(create table|insert into|drop table) .*[(;]",
    "YAML": r"%yaml|(---\n)?(- )?[\w ]+:.*\n +(- |[\w ]+:\s)",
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
) -> Sheet:
    """Read a file, a folder of texts, or a frame of pandas or polars.

    Of a workbook's sheets, those are preferred that have a row `familiar` to the degree `wanted`.
    """
    if not isinstance(table, str | PathLike):
        return Sheet(FRAME, frame_rows(table), has_keys=True)
    path, source = Path(table).expanduser(), str(table)
    if path.is_dir() and parquet_parts(path):
        return _whole(source, parquet_rows(path, source, whole=True))
    if path.is_dir():
        return _whole(source, record_rows(_read_folder(path, encoding), source))
    if (data := read_bytes(path)).startswith(_WORKBOOK):
        return read_workbook(
            data, source, lambda rows: any(familiar(r.cells) >= wanted for r in rows[:30]), sheet
        )
    if sheet:
        raise InputError(f"{source}: this is not a workbook, so it has no sheet to choose.")
    if data.startswith(_PARQUET):
        return _whole(source, parquet_rows(data, source, whole=True))
    if data.startswith(_SPSS):
        return Sheet(source, frame_rows(read_spss(data, source, encoding)), has_keys=True)
    check_lines(source, data)
    return _sheet_of_text(decode(data, source, encoding), source, familiar, separator)


def kind_of_text(text: str, source: str) -> str:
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


def frame_columns(frame: Any) -> Columns:
    """The columns of a frame of pandas or polars, as text, with its index if that has a name."""
    header, *body = frame_rows(frame)
    return to_columns(header.cells, body, FRAME)


def _sheet_of_text(text: str, source: str, familiar: Familiar, separator: str | None) -> Sheet:
    if fenced := re.fullmatch(r"(?s)```\w*(\n.*\n)```\s*", text):  # Copied from Markdown.
        text = fenced[1]
    if (kind := "delimited" if separator else kind_of_text(text, source)) == "delimited":
        return _whole(source, split_rows(text.split("\n"), source, separator), has_keys=False)
    records: Sequence[Any]
    if kind == "JSON":
        records = parse_json(text, source)
        records = find_records(records[0], familiar) if len(records) == 1 else records
    else:
        records = (read_ris if kind == "RIS" else read_bibtex)(text, source)
    if records and all(isinstance(record, list) for record in records):
        rows = [Row(line, [*map(as_text, cells)]) for line, cells in enumerate(records, 1)]
        return Sheet(source, [row for row in rows if row.width])
    return _whole(source, record_rows(records, source))


def _whole(source: str, rows: Iterator[Row], *, has_keys: bool = True) -> Sheet:
    """Gather rows, and stop soon after they are past a limit."""
    found: list[Row] = []
    while batch := list(islice(rows, 1000 if found else 2)):
        found += batch
        check_shape(source, len(found) - 1, len(batch[-1].cells))
    return Sheet(source, found, has_keys)


def _read_folder(folder: Path, encoding: str | None) -> list[dict[str, str]]:
    files = {}
    for path in sorted(folder.rglob("*")):
        inner = Path(str(path.relative_to(folder)).removesuffix(".gz"))
        is_hidden = any(part.startswith(".") for part in inner.parts)
        if path.is_file() and inner.suffix.lower() in _TEXT_FILES and not is_hidden:
            files[path, inner] = read_bytes(path)
    if not files:
        raise InputError(f"{folder}: the folder holds no text files (.txt, .md, .rst or .html).")
    # The files that are not Unicode say more about their code page together than one by one.
    others = {key: data for key, data in files.items() if not (is_utf8(data) or b"\0" in data)}
    page = encoding or detect_encoding(b"\n".join(others.values()), str(folder))
    records = []
    for (path, inner), data in files.items():
        text = decode(data, str(path), page if (path, inner) in others else encoding)
        parent = {"folder": "/".join(inner.parent.parts)} if inner.parent.parts else {}
        records.append({"name": inner.stem, "text": text} | parent)
    return records
