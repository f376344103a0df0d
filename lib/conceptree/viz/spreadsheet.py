"""Write a table as CSV, xlsx or Parquet, a part at a time, so that text stays text."""

import codecs
import re
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from datetime import date, datetime
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import Any

from conceptree.errors import InputError, name_lines, warn
from conceptree.io.writing import replacing

#: A number that a spreadsheet shows just as it is written: not 007, 1.50 or a card's 16 digits.
_PLAIN_NUMBER = re.compile(r"(?=.{1,11}$)(0|-?[1-9][0-9]*|-?(0|[1-9][0-9]*)\.[0-9]*[1-9])")
_PLAIN_DATE = re.compile(r"(19[1-9]|2\d\d)\d-\d\d-\d\d( \d\d:\d\d:\d\d)?", re.ASCII)
#: What a workbook must spell as _x001B_, and text that only looks like such an escape.
_ESCAPED = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
#: Feature 1.1 is not feature 1.10, so in these columns nothing becomes a number.
_TEXT_COLUMNS = {
    **{"name": 20, "main": 8, "main_name": 32, "features": 16, "feature_names": 48},
    **{"complaints": 16, "praise": 16, "id": 10, "parent": 20, "codes": 40, "concept_id": 14},
    "sure_id": 14,
}
_MOST_ROWS, _MOST_CHARACTERS = 1_048_575, 32_767


def guard_formula(text: str) -> str:
    """Quote with an apostrophe any text that a spreadsheet would run as a formula."""
    is_formula = text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if is_formula and not re.fullmatch(r"[-+]?\d+([.,]\d+)?", text) else text


def table_format(path: str | PathLike[str], kind: str = "tags") -> str:
    """The format that a file's name asks for."""
    forms = ("csv", "parquet") if kind == "scores" else ("csv", "xlsx", "parquet")
    if (form := Path(path).suffix.lower()[1:]) not in forms:
        endings = f".{', .'.join(forms[:-1])} or .{forms[-1]}"
        raise InputError(f"{path}: the table's name must end in {endings}.")
    return form


def write_tags(tags: Any, path: str | PathLike[str]) -> None:
    """Write what `FeatureHierarchy.tag` returned as CSV, xlsx or Parquet, as `path` is named.

    For example, ``write_tags(model.tag(), "tagged.xlsx")``. Unlike a frame's own methods, it never
    lets a spreadsheet run a text as a formula. `tags` may also be the parts of one table, in order.
    """
    write_table(tags, path, "tags")


def write_scores(scores: Any, path: str | PathLike[str]) -> None:
    """Write what `FeatureHierarchy.score_chunks` yields as CSV or Parquet, as `path` is named."""
    write_table(scores, path, "scores")


def write_table(table: Any, path: str | PathLike[str], kind: str) -> None:
    """Write a frame, or the parts of one, to a file that appears only when it is whole."""
    form, parts = table_format(path, kind), [table] if hasattr(table, "columns") else table
    with replacing(path, kind) as temporary:
        if form == "csv":
            _write_csv(parts, temporary)
        elif form == "xlsx":
            _write_workbook(_rows(parts), temporary, str(path), kind)
        else:
            _write_parquet(parts, temporary)


def _write_csv(parts: Iterable[Any], path: Path) -> None:
    import pyarrow as pa
    from pyarrow import compute, csv

    def guarded(cells: Any) -> Any:
        if cells.dtype.kind in "iuf":
            return pa.array(cells, from_pandas=True)
        texts = pa.table([_as_strings(cells)], [""])[0].combine_chunks().cast(pa.string())
        # Only the few cells that do not start with a letter or a digit are looked at one by one.
        suspects = compute.match_substring_regex(texts, "^[^A-Za-z0-9]")
        safe = [guard_formula(text) for text in texts.filter(suspects).to_pylist()]
        return compute.replace_with_mask(texts, suspects, pa.array(safe, texts.type))

    with path.open("wb") as file:
        file.write(codecs.BOM_UTF8)  # Without it, Excel garbles accents.
        for place, part in enumerate(parts):
            labels = [guard_formula(str(label)) for label in part.columns]
            table = pa.table([guarded(cells) for _, cells in part.items()], labels)
            csv.write_csv(table, file, csv.WriteOptions(include_header=not place))


def _as_strings(cells: Any) -> Any:
    return cells.astype(str).where(cells.notna(), "")


def _rows(parts: Iterable[Any]) -> Iterator[list[str]]:
    for place, part in enumerate(parts):
        if not place:
            yield [*map(str, part.columns)]
        columns = (_as_strings(cells).tolist() for _, cells in part.items())
        yield from map(list, zip(*columns, strict=True))


def text_cell(sheet: Any, text: str) -> Any:
    """A cell for an openpyxl sheet's `append`, which holds `text` as text and never as formula."""
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(sheet, _escaped(text))
    cell.data_type = "s"
    return cell


def _escaped(text: str) -> str:
    return _ESCAPED.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def _fitted(text: str) -> str:
    """As much of `text` as a cell holds. Excel counts UTF-16 units, so an emoji is two."""
    if len(text) < _MOST_CHARACTERS // 8:
        return text
    room = _MOST_CHARACTERS - (len(_escaped(text)) - len(text))
    units = text.encode("utf-16-le", "replace")
    if len(units) <= 2 * room:
        return text
    return units[: 2 * max(room - 1, _MOST_CHARACTERS // 8)].decode("utf-16-le", "ignore") + "…"


def _write_workbook(rows: Iterator[list[str]], path: Path, name: str, kind: str) -> None:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    def cell(text: str, label: str) -> Any:
        if not text:
            return None
        if number and label not in _TEXT_COLUMNS and (value := _typed(text)) is not None:
            return value
        if (fitted := _fitted(text)) != text:
            shortened.append(number)
        made = text_cell(sheet, fitted)
        if not number:
            made.font = Font(bold=True)
        elif kind == "sheet":  # People read these rows one by one.
            made.alignment = Alignment(wrap_text=True, vertical="top")
        return made

    book, shortened = Workbook(write_only=True), list[int]()
    top = list(islice(rows, 2)) or [[]]
    with closing(book.create_sheet(kind.capitalize())) as sheet:
        sheet.freeze_panes = "A2"
        widths = _TEXT_COLUMNS | ({"text": 90} if kind == "sheet" else {})
        for column, (label, text) in enumerate(zip(top[0], top[-1], strict=True), 1):
            width = widths.get(label, min(max(len(label) + 4, len(text) + 2, 8), 60))
            sheet.column_dimensions[get_column_letter(column)].width = width
        for number, row in enumerate(chain(top, rows)):
            if number > _MOST_ROWS:
                problem = f"{name}: a workbook holds no more than {_MOST_ROWS:,} rows"
                raise InputError(f"{problem}. Write .csv or .parquet.")
            sheet.append([*map(cell, row, top[0])])
        sheet.auto_filter.ref = f"A1:{get_column_letter(len(top[0]) or 1)}{number + 1}"
    book.save(path)
    if shortened:
        warn(
            f"{name}: a cell holds {_MOST_CHARACTERS:,} characters, so the text in "
            f"{name_lines(shortened, 'row')} is cut short. A .csv or .parquet file holds all of it."
        )


def _typed(text: str) -> float | date | None:
    """The number or date that a spreadsheet would show as this very text, to sum or sort by."""
    if _PLAIN_NUMBER.fullmatch(text):
        return float(text)
    if _PLAIN_DATE.fullmatch(text):
        with suppress(ValueError):
            return (datetime if " " in text else date).fromisoformat(text)
    return None


def _write_parquet(parts: Iterable[Any], path: Path) -> None:
    import pyarrow
    from pyarrow import parquet

    tables = (pyarrow.Table.from_pandas(part, preserve_index=False) for part in parts)
    first = next(tables, pyarrow.table({}))
    with parquet.ParquetWriter(path, first.schema) as writer:
        for table in chain([first], tables):
            writer.write_table(table)


def write_built(table: Any, path: str | PathLike[str]) -> None:
    """Save what `IsA.build` returns as a CSV file that is a taxonomy."""
    names = table[["term", "parent"]].fillna("").map(guard_formula)
    with replacing(path, "taxonomy") as temporary:
        whole = names.join(table[["basis", "added"]])
        whole.to_csv(temporary, index=False, encoding="utf-8-sig", lineterminator="\n")
