"""Entities from a user's table: their names, their texts and their other columns."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise
from os import PathLike
from typing import Any, Self

import pandas as pd

from conceptree.errors import InputError, warn
from conceptree.io.columns import NAME_WORDS, column_kind, evident_name, sample
from conceptree.io.formats import read_sheet
from conceptree.io.header import Columns, Familiar, fold, to_columns

#: Headers that say that a column holds descriptions.
TEXT_HEADERS = (
    *("description", "text", "summary", "abstract", "review", "body", "content", "comment"),
    *("plot", "overview", "descripcion", "texto", "texte", "beschreibung", "deskripsi"),
)
#: A firm's answer to a review is often longer than the review.
_REPLY = re.compile(r"(?i)reply|(company|developer|owner|business|management)[ _']*s?.?response")
_TOTALS = ("total", "totals", "grandtotal", "sum", "summe", "gesamtergebnis", "totalgeneral")


@dataclass(frozen=True, repr=False, eq=False)
class Entities:
    """The rows of a table, in order. Every cell is a string; a gap is the empty string.

    Attributes:
        names: A name for each row, as typed, or "row 7" where there is none.
        texts: The text of each row, with its text columns joined.
        table: Every column of the file.
        name_column: The column of the names, or None if the rows are only numbered.
        text_columns: The columns of the texts.
        path: The file that was read, if any.
        reading: The `encoding`, `sheet` and `separator` with which to read that file again.
    """

    names: list[str]
    texts: list[str]
    table: pd.DataFrame
    name_column: str | None
    text_columns: tuple[str, ...]
    path: str | None = None
    reading: dict[str, str] = field(default_factory=dict)

    @classmethod
    def from_columns(
        cls, columns: Columns, name: str | None, text: Sequence[str], start: int = 0
    ) -> Self:
        """Make entities of columns of strings, given the exact headers of names and texts."""
        parts = zip(*(columns[label] for label in text), strict=True)
        texts = ["\n".join(filter(None, cells)) for cells in parts]
        names = _names(columns[name] if name else [""] * len(texts), start)
        return cls(names, texts, pd.DataFrame(columns, dtype=str), name, tuple(text))

    def named_by(self, header: str | None, start: int = 0) -> Self:
        """The same entities with their names from another column, if the table has it."""
        for label, cells in self.table.items():
            if header and fold(label) == fold(header):
                return replace(self, names=_names(cells, start), name_column=label)
        return self

    @property
    def short_columns(self) -> pd.DataFrame:
        """The categories, dates and numbers: columns that are safe to store in a model."""
        kinds = {label: column_kind(str(label), cells) for label, cells in self.table.items()}
        return self.table[[c for c in kinds if kinds[c] in ("category", "date", "number")]]

    def __len__(self) -> int:
        return len(self.names)

    def __repr__(self) -> str:
        names = f'names from "{self.name_column}"' if self.name_column else "named by number"
        texts = " and ".join(f'"{label}"' for label in self.text_columns)
        return f"{len(self):,} rows; {names}, text from {texts}"


def read_entities(
    path: Any,
    name: str | None = None,
    text: str | Sequence[str] | None = None,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    separator: str | None = None,
) -> Entities:
    """Read things and their descriptions from a file, as people really save it.

    For example, ``read_entities("films.csv", name="title", text="review")``.

    Args:
        path: CSV, TSV, JSON, JSON Lines, xlsx, xls, ods, Parquet, SPSS, RIS or BibTeX, gzipped or
            not; a folder of text files; or a frame of pandas or polars.
        name: The column that names each row. By default, the evident one.
        text: The column or columns that describe it. By default, the one with most prose.
        encoding: That of a text file, such as "cp1250". By default it is found from the content,
            as is the header row.
        sheet: The name of the sheet to read, if the file is a workbook.
        separator: The character between cells, or "tab", or "none" for one text on each line.
    """
    (entities,) = read_parts(path, name, text, encoding=encoding, sheet=sheet, separator=separator)
    return entities


def read_parts(
    path: Any,
    name: str | None,
    text: str | Sequence[str] | None,
    usual_name: str | None = None,
    in_chunks: bool = False,
    **reading: Any,
) -> Iterator[Entities]:
    """A table's entities, whole or `in_chunks`. Names come from `usual_name` if it has that."""
    familiar, wanted = familiar_with(text, name), 100 * len({*_listed(text), name} - {None})
    sheet = read_sheet(path, familiar, wanted=wanted, in_chunks=in_chunks, **reading)
    where, parts, start = f"{sheet.source}: ", to_columns(sheet, familiar), 0
    first = next(parts)
    name = find_column(first, name, where, " Choose one with --name.") if name else None
    found = [find_column(first, t, where, " Choose one with --text.") for t in _listed(text)]
    texts = tuple(dict.fromkeys(found)) or (_evident_text(first, name, where),)
    name = name or evident_name(first, texts)
    file = str(path) if isinstance(path, str | PathLike) else None
    reading = {option: value for option, value in reading.items() if value}
    for columns, following in pairwise(chain([first], parts, [{}])):
        if not (start or following or any(any(columns[label]) for label in texts)):
            raise InputError(f'{where}the column "{texts[0]}" is empty. Choose one with --text.')
        columns = columns if following else _without_total(columns, texts, where)
        part = Entities.from_columns(columns, name, texts, start).named_by(usual_name, start)
        yield replace(part, path=file, reading=reading)
        start += len(part)


def read_columns(path: Any, expected: Iterable[str] = (), **reading: Any) -> Columns:
    """Read any table as columns of strings, given the headers by which to know its first row.

    `reading` is `encoding`, `sheet` and `separator`, as for `read_entities`.
    """
    familiar = familiar_with(expected)
    (columns,) = to_columns(read_sheet(path, familiar, **reading), familiar)
    return columns


def _without_total(columns: Columns, text_columns: Sequence[str], where: str) -> Columns:
    """Leave out a last row of sums."""
    first = next(filter(None, (cells[-1] for cells in columns.values() if cells)), "")
    is_total = fold(first).rstrip(":") in _TOTALS
    if is_total and len(columns) > 1 and {columns[t][-1] for t in text_columns} <= {"", first}:
        warn(f'{where}the last row, "{first}", is left out.')
        return {label: cells[:-1] for label, cells in columns.items()}
    return columns


def find_column(labels: Iterable[str], asked: str, where: str = "", advice: str = "") -> str:
    """The label that `asked` means, whatever its letter case, accents and spacing."""
    labels = list(labels)
    matches = [label for label in labels if label == asked]
    matches = matches or [label for label in labels if fold(label) == fold(asked)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise InputError(f'{where}"{asked}" could be the column {" or ".join(matches)}.{advice}')
    listed = ", ".join(labels[:40]) + (", ..." if len(labels) > 40 else "")
    known = f"Its columns are: {listed}." if labels else "It has no columns."
    raise InputError(f'{where}no column "{asked}". {known}{advice}')


def familiar_with(asked: Iterable[str] | None, name: str | None = None) -> Familiar:
    """How to know a header: by the usual labels, and above all by those that were `asked` for."""
    weights = dict.fromkeys((*NAME_WORDS, *TEXT_HEADERS, "id"), 1)
    weights |= dict.fromkeys(map(fold, [*_listed(asked), *_listed(name)]), 100)
    return lambda cells: sum(weights.get(label, 0) for label in set(map(fold, cells)))


def _listed(labels: Iterable[str] | None) -> list[str]:
    return [labels] if isinstance(labels, str) else list(labels or ())


def _names(cells: Iterable[str], start: int = 0) -> list[str]:
    return [cell or f"row {number}" for number, cell in enumerate(cells, start + 1)]


def _evident_text(columns: Columns, name_column: str | None, where: str) -> str:
    def prose(label: str) -> int:
        """The letters in a column's distinct cells, less addresses, codes and single words."""
        starts = (cell[:2000] for cell in sample(columns[label]))
        cells = {cell for cell in starts if " " in cell or not cell.isascii()}
        letters = sum(len(re.sub(r"https?://\S+|[\W\d_]+", "", cell)) for cell in cells)
        return letters * (3 if fold(label) in TEXT_HEADERS else 1)

    others = [label for label in columns if not _REPLY.search(label)]
    has_review = any(word in fold(label) for label in others for word in TEXT_HEADERS)
    labels = others if has_review else columns
    amounts = {label: prose(label) for label in labels if label != name_column}
    named = [label for label in amounts if fold(label) in TEXT_HEADERS]
    if any(amounts.values()):
        best = max(amounts, key=amounts.__getitem__)
        if best not in named and sum(map(len, columns[best])) < 30 * sum(map(bool, columns[best])):
            message = f'{where}the likeliest descriptions, in "{best}", are very short.'
            warn(f"{message} Choose the column with --text.")
        return best
    if named:
        return named[0]
    raise InputError(
        f"{where}no column holds descriptions. Its columns are: {', '.join(list(columns)[:40])}. "
        "Choose one with --text."
    )
