"""Terms, and (hyponym, hypernym) pairs, from a file or a data frame."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from typing import Any

from conceptree.errors import InputError, name_lines, warn
from conceptree.io.decode import FORMATS
from conceptree.io.delimited import Row, rejoin
from conceptree.io.formats import FRAME, Sheet, read_sheet
from conceptree.io.header import find_start, fold
from conceptree.io.limits import check_terms
from conceptree.text.terms import normalise

# Headers of each side, the surest first. A category is the parent only beside another child.
_BELOW = ("hyponym", "hypo", "child", "narrower", "subclass", "subcategory", "subtype", "word1")
_BELOW_TOO = ("term1", "term", "word", "name", "concept", "label", "item", "product", "category")
_ABOVE = ("hypernym", "hyper", "parent", "broader", "superclass", "supercategory", "supertype")
_ABOVE_TOO = ("word2", "term2", "isa", "category", "class", "type")
# The same in German, French and Spanish.
_BELOW_ABROAD = ("unterbegriff", "begriff", "termespecifique", "terme", "hijo", "termino")
_ABOVE_ABROAD = ("oberbegriff", "termegenerique", "padre")
_PADDING = re.compile(r"(?<=.{4})(term|name|category|concept|label|(?<!s)s)$")
_TIER = re.compile(r"(tier|level|l)\d|subsub.*")
_ID = re.compile(r"\w+://\S+|\S{0,12}\d[\w.,-]*")
_LAYOUT = f'Give two columns, "hyponym" and "hypernym". {FORMATS}'


def as_terms(terms: Iterable[Any], what: str = "term") -> list[str]:
    """Check that every term is text and not blank. A table is read as a file of terms is."""
    if hasattr(terms, "columns"):
        return read_terms(terms)
    checked, normalised = [], cache(normalise)
    for number, term in enumerate(terms, 1):
        if not isinstance(term, str):
            raise InputError(f"{what} {number}: {term!r} is not text.")
        if not normalised(term):
            raise InputError(f"{what} {number}: a term is empty.")
        checked.append(str(term))
    check_terms(checked)
    return checked


def as_pairs(pairs: Any) -> list[tuple[str, str]]:
    """Check pairs of (hyponym, hypernym): a sequence, an array or a table of them."""
    if hasattr(pairs, "columns"):
        return read_pairs(pairs) if len(pairs) else []
    rows = [pairs] if isinstance(pairs, str) or not isinstance(pairs, Iterable) else list(pairs)
    for number, row in enumerate(rows, 1):
        if isinstance(row, str) or not hasattr(row, "__len__") or len(row) != 2:
            raise InputError(
                f'pair {number}: {row!r} is not two terms. Pass a list like [("swan", "bird")].'
            )
    sides = (as_terms((row[side] for row in rows), "pair") for side in (0, 1))
    return list(zip(*sides, strict=True))


def read_pairs(path: Any, *, encoding: str | None = None) -> list[tuple[str, str]]:
    """Read pairs in order: the hyponym and then the hypernym, unless a header says otherwise.

    A first column of ids is passed over.
    """
    sheet = read_sheet(path, familiar, encoding)
    return _pairs(*pair_rows(sheet, _LAYOUT), sheet.source)


def pair_rows(sheet: Sheet, layout: str) -> tuple[list[Row], tuple[int, int]]:
    """The rows of pairs, and the columns of their two sides. `layout` ends each refusal."""
    source, rows, has_keys = sheet.source, without_comments(sheet.rows), sheet.has_keys
    if all(row.width <= 1 for row in rows):
        rows = _split_bare(rows)
    if not any(row.width > 1 for row in rows):
        raise InputError(f"{source}: no pairs. {layout}")
    start = 0 if has_keys else find_start(rows, familiar)
    header, sides = rows[start].cells, _sides(rows[start].cells)
    names = set(map(fold, header))
    is_tiered = any(map(_TIER.fullmatch, names)) or {"category", "subcategory", "product"} <= names
    is_unknown = has_keys and not sides and source != FRAME
    if is_unknown or (is_tiered and not sides):
        raise InputError(f"{source}: its columns are {', '.join(header[:20])}. {layout}")
    if start and (not sides or any(row.width > 1 for row in rows[:start])):
        warn(f"{source}: {name_lines([row.line for row in rows[:start]])} read as a title.")
    if sides:
        body = [rejoin(row, len(header)) for row in rows[start + 1 :] if row.cells != header]
        if long := [row.line for row in body if row.width > len(header)]:
            problem = f"{source}: more cells than the header has on {name_lines(long)}"
            raise InputError(f"{problem}. Put quotes around terms that hold the separator.")
    else:
        body = [rejoin(row, 2) for row in rows[start + has_keys :]]
        sides = _sides_by_place(body, source, layout)
    return body, sides


def read_terms(path: Any, *, encoding: str | None = None) -> list[str]:
    """Read one term a line, or a table's column of terms."""
    source, rows, has_keys = read_sheet(path, _has_terms, encoding)
    rows = without_comments(rows) or [Row(1, [""])]
    start = 0 if has_keys else find_start(rows, _has_terms)
    header = rows[start]
    has_header = has_keys or _has_terms(header.cells)
    body = rows[start + 1 :] if has_header else rows
    is_table = has_header or all(row.width > 1 and ", " not in row.text for row in rows)
    if is_table and header.width > 1:
        named = first_named(header.cells, ("term", *_BELOW, *_BELOW_TOO)) if has_header else None
        worded = (i for i in range(header.width) if not all(map(_is_label, _column(body, i))))
        if (column := named) is None:
            column = next(worded, 0)
            warn(f"{source}: the terms are taken from column {column + 1}.")
        terms = _column([rejoin(row, len(header.cells)) for row in body], column)
    else:
        terms = list(filter(None, map(whole_line, body)))
    if not terms:
        raise InputError(f"{source}: no terms. Put one on each line.")
    check_terms(terms)
    return terms


def _pairs(rows: Sequence[Row], sides: tuple[int, int], source: str) -> list[tuple[str, str]]:
    pairs = []
    for row in rows:
        hyponym, hypernym = (row.cells[i] if i < len(row.cells) else "" for i in sides)
        if not (hyponym and hypernym):
            side = "hypernym" if hyponym else "hyponym"
            raise InputError(f"{source}: line {row.line} has no {side}. Fill it in or remove it.")
        pairs.append((hyponym, hypernym))
    if not pairs:
        raise InputError(f"{source}: there are no pairs below the header.")
    check_terms(chain(*pairs))
    if all(_is_label(hypernym) for _, hypernym in pairs):
        raise InputError(f"{source}: the hypernyms are numbers or ids. {_LAYOUT}")
    return pairs


def _split_bare(rows: Sequence[Row]) -> list[Row]:
    """Split lines with no separator at an arrow, or between their only two words."""
    lines = (re.split(r"\s*(?:->|→)\s*", whole_line(row)) for row in rows)
    cells = [c[0].split() if len(c) == 1 and len(c[0].split()) == 2 else c for c in lines]
    # A line of one term is a title or a root. Any other shows a list of terms, not of pairs.
    others = {c[0] for c in cells[1:] if len(c) == 1} - {c[-1] for c in cells if len(c) > 1}
    if others or any(_has_terms(c) for c in cells[:1] if len(c) == 1):
        return []
    arrow = re.search(r"\s*(->|→)\s*", whole_line(rows[-1])) if rows else None
    joint = arrow[0] if arrow else " "
    return [Row(row.line, split, row.text, joint) for row, split in zip(rows, cells, strict=True)]


def _sides(cells: Sequence[str]) -> tuple[int, int] | None:
    """The columns of hyponyms and hypernyms, if these cells are their headers."""
    above = first_named(cells, _ABOVE + _ABOVE_TOO + _ABOVE_ABROAD)
    others = [cell * (i != above) for i, cell in enumerate(cells)]
    below = first_named(others, _BELOW + _BELOW_TOO + _BELOW_ABROAD)
    return None if above is None or below is None else (below, above)


def _sides_by_place(rows: Sequence[Row], source: str, layout: str) -> tuple[int, int]:
    filled = [i for i in range(max((row.width for row in rows), default=0)) if _column(rows, i)]
    if len(filled) > 2 and all(map(_ID.fullmatch, _column(rows[1:] or rows, filled[0]))):
        del filled[0]
    if len(filled) < 2:
        raise InputError(f"{source}: no pairs. {layout}")
    if len(filled) > 2 and not all(map(_is_label, _column(rows, filled[2]))):
        line = next(row.line for row in rows if row.width > filled[2])
        raise InputError(f"{source}: line {line} has more than two terms. {layout}")
    return filled[0], filled[1]


def first_named(cells: Sequence[str], wanted: Sequence[str]) -> int | None:
    """The column whose header comes first in `wanted`, plural or not, with "name" or without."""
    names = [name if name in wanted else _PADDING.sub("", name) for name in map(fold, cells)]
    return next((names.index(name) for name in wanted if name in names), None)


def familiar(cells: list[str]) -> int:
    """Whether these cells are the header of pairs."""
    return _sides(cells) is not None


def _has_terms(cells: list[str]) -> int:
    """Alone on its line, "word" or "name" may well be a term."""
    is_alone = sum(map(bool, cells)) == 1
    return first_named(cells, ("term", "hyponym") if is_alone else _BELOW + _BELOW_TOO) is not None


def whole_line(row: Row) -> str:
    """A row as one term or path, whose commas are its own."""
    filled = list(filter(None, row.cells))
    return row.text.strip().rstrip(",;\t ") if len(filled) > 1 and row.text else "\t".join(filled)


def _column(rows: Sequence[Row], i: int) -> list[str]:
    return [row.cells[i] for row in rows if i < len(row.cells) and row.cells[i]]


def without_comments(rows: Sequence[Row]) -> list[Row]:
    """The rows that are neither empty nor a comment."""
    return [row for row in rows if row.width and not re.match(r"(#|```\w*)\s", row.text)]


def _is_label(cell: str) -> bool:
    return re.fullmatch(r"(?i)[-+]?\d[\d.,]*|true|false|yes|no", cell) is not None
