"""What a column of labels holds: numbers, one class a cell, or several."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from conceptree.errors import name_lines, warn

_NO_NUMBER = {"", "-", "?", "na", "n/a", "#n/a", "nan", "null", "none"}
_REPLIES = {"Yes", "No", "Maybe", "Ja", "Nein", "Oui", "Non", "Sí"}
_ENCLOSED = r'\([^()]*\)|"[^"]*"'
_POINT = r"[+-]?([1-9]\d{0,2}(,\d{3})+|\d{1,2}(,\d\d)+,\d{3}|\d+|(?=\.\d))(\.\d*)?(e[+-]?\d+)?"
_COMMA = r"[+-]?([1-9]\d{0,2}(\.\d{3})+|\d+)(,\d+)?(e[+-]?\d+)?"
_ROUND_THOUSANDS = re.compile(r"[+-]?\d+\.\d\d0")


def kind_of(cells: Sequence[str]) -> str:
    """Whether a column looks like "numbers", "lists" of classes, or plain "classes"."""
    return "numbers" if are_numbers(cells, 3) else "lists" if _has_several(cells) else "classes"


def split_cells(cells: Iterable[str]) -> dict[str, list[str]]:
    """The labels in each distinct cell of a column, as in "a, b", "a; b", "a|b" or "['a', 'b']".

    A comma is part of a label if the column has another separator, if it stands in brackets, or
    if it goes on with a sentence, as in "Yes, definitely", by words that start no cell.
    """
    distinct = list(dict.fromkeys(cells))
    outside = "".join(re.sub(_ENCLOSED, "", cell) for cell in distinct)
    separator = next((mark for mark in "|;" if mark in outside), ",")
    parts = {cell: _split(cell, separator) for cell in distinct}
    starts = {found[0].casefold() for found in parts.values() if found}
    for cell, found in parts.items():
        if separator == "," and not _is_bracketed(cell):
            parts[cell] = labels = found[:1]
            for part in found[1:]:
                goes_on = labels[-1][0].isupper() and (
                    part[0].islower() or part[:2] in ("I ", "I'")
                )
                if (goes_on or labels[-1] in _REPLIES) and part.casefold() not in starts:
                    labels[-1] += f", {part}"
                else:
                    labels.append(part)
    return parts


def with_tags_listed(column: str, cells: list[str]) -> list[str]:
    """A column's cells, with "; " between tags that only spaces separate, as Zendesk's are."""
    if column.casefold() != "tags" or not all(re.fullmatch(r"[^A-Z,;|]*", c) for c in cells):
        return cells
    listed = ["; ".join(cell.split()) for cell in cells]
    return listed if _has_several(listed) else cells


def _is_bracketed(cell: str) -> bool:
    return cell.startswith("[") and cell.endswith("]")


def _split(cell: str, separator: str) -> list[str]:
    if _is_bracketed(cell):
        parts = re.findall(r"""\s*('[^']*'|"[^"]*"|[^,]+)""", cell[1:-1])
        return [label for part in parts if (label := part.strip(" '\""))]
    # A comma between digits belongs to a number, as in "under $25,000".
    within = rf"{_ENCLOSED}|(?<=\d),(?=\d{{3}}(?!\d))|[^{separator}]"
    return [label for part in re.findall(rf"(?:{within})+", cell) if (label := part.strip())]


def _has_several(cells: Sequence[str]) -> bool:
    """Whether cells list labels: one of a list is a cell by itself, or two recur in other cells.

    So "Oil, Gas" is one label if its parts are never seen apart, and so is "Salem, Oregon".
    """
    split = [{label.casefold() for label in labels} for labels in split_cells(cells).values()]
    seen = Counter(label for labels in set(map(frozenset, split)) for label in labels)
    alone = {label for labels in split if len(labels) == 1 for label in labels}
    lists = (labels for labels in split if len(labels) > 1)
    return any(labels & alone or sum(seen[label] > 1 for label in labels) > 1 for labels in lists)


def to_classes(cells: Sequence[str], *, several: bool) -> dict[str, NDArray[np.intp]]:
    """The rows of each class, largest class first, under its commonest spelling."""
    rows: defaultdict[str, set[int]] = defaultdict(set)
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    listed = split_cells(cells) if several else {}
    for row, cell in enumerate(cells):
        for label in listed[cell] if several else filter(None, [cell]):
            key = " ".join(unicodedata.normalize("NFKC", label).casefold().split())
            rows[key].add(row)
            spellings[key][label] += 1
    order = sorted(rows, key=lambda key: (-len(rows[key]), key))
    return {spellings[key].most_common(1)[0][0]: np.array(sorted(rows[key])) for key in order}


def are_numbers(cells: Sequence[str], distinct: int = 1) -> bool:
    """Whether nine filled cells in ten are numbers, and these take at least `distinct` values."""
    filled = [cell for cell in cells if cell.casefold() not in _NO_NUMBER]
    numbers = _parse(filled)[0]
    numbers = numbers[np.isfinite(numbers)]
    return len(numbers) >= 0.9 * len(filled) and len(np.unique(numbers)) >= distinct


def plain_number(cell: str) -> str:
    """A cell of a column of numbers, without R's "NA" for a gap or pandas' ".0" on a whole one."""
    return "" if cell.casefold() in ("na", "nan", "null") else cell.removesuffix(".0")


def to_numbers(cells: Sequence[str]) -> NDArray[np.float64]:
    """Numbers as spreadsheets write them ("1,200.5", "12,5", "$3", "(4)"); NaN for the rest."""
    numbers, doubtful = _parse(cells)
    if doubtful is not None:
        message = f'"{cells[doubtful]}" in row {doubtful + 1} is read as {numbers[doubtful]:g}.'
        warn(f"{message} If that is wrong, write decimals with a point and thousands with no mark.")
    failed = np.flatnonzero(~np.isfinite(numbers)).tolist()
    if odd := [i + 1 for i in failed if cells[i].casefold() not in _NO_NUMBER]:
        warn(f'No number in {name_lines(odd, "row")}, as in "{cells[odd[0] - 1]}": left out.')
    return np.where(np.isfinite(numbers), numbers, np.nan)


def _parse(cells: Sequence[str]) -> tuple[NDArray[np.float64], int | None]:
    """Read a whole column by one decimal mark. Also gives a row that either mark would suit."""
    bare = [_bare(cell) for cell in cells]
    point = np.array([_number(cell, _POINT, ",") for cell in bare])
    comma = np.array([_number(cell, _COMMA, ".") for cell in bare])
    lead = np.isfinite(point).sum() - np.isfinite(comma).sum()
    # Beside "950", "1.200" is no decimal: that would be written "1.2", or the other "950.000".
    are_thousands = any(map(str.isdigit, bare)) and any(map(_ROUND_THOUSANDS.fullmatch, bare))
    if lead < 0 or (lead == 0 and are_thousands):
        return comma, None
    differing = np.flatnonzero(np.isfinite(point + comma) & (point != comma)).tolist()
    return point, differing[0] if differing and lead == 0 else None


def _bare(cell: str) -> str:
    text = unicodedata.normalize("NFKC", cell).lower().replace("\u2212", "-")
    text = re.sub(r"[$€£¥₹%]|(?<=\d)[ '](?=\d{3}(?!\d))", "", text).strip()
    return re.sub(r"^\((.+)\)$|^(.+)-$", r"-\1\2", text)


def _number(text: str, pattern: str, grouping: str) -> float:
    if not re.fullmatch(pattern, text):
        return np.nan
    return float(text.replace(grouping, "").replace(",", "."))
