"""From rows to named columns: find the header, and square the rest."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, compress, groupby
from operator import not_
from statistics import median_high, median_low
from typing import Any

from conceptree.errors import InputError, name_lines, warn
from conceptree.io import folding
from conceptree.io.delimited import Row, rejoin

Columns = dict[str, list[str]]
#: How many of a row's cells are headers that the reader knows.
Familiar = Callable[[list[str]], int]

_MOST_TITLE_ROWS, _SAMPLE_ROWS = 30, 300
#: A comment, or a line such as "Exported by, Ann", "Report:, Survey" or "Date, 2024-01-02".
_DETAIL = re.compile(r"(?i)# |exported|generated|[^\d\t]{1,20}(:(\t|$)|\t\d+[-/.]\d+[-/.]\d\d)")
_NUMBER = re.compile(r"\W{0,2}\d[\d\s.,:/%TZ+-]*")
_SURVEY_MARK = re.compile(r'\{"ImportId"|Open-Ended Response$|:?---+:?$')
_GAPS = {"", "?", "na", "n/a", "#n/a", "nan", "null", "none", "unknown", "missing", "tbd"}


@dataclass
class Sheet:
    """The rows of `source`. With `has_keys`, the first is sure to be the header.

    If it is read in chunks, `rows` are those of the first, and `rest` has the others.
    Of a workbook, `tab` is the sheet's name, and `left` the column of the first cells, from 0.
    """

    source: str
    rows: list[Row]
    has_keys: bool = False
    tab: str = ""
    left: int = 0
    rest: Iterable[list[Row]] = ()

    def __iter__(self) -> Iterator[Any]:
        return iter((self.source, self.rows, self.has_keys))


def fold(label: str) -> str:
    """Reduce a header to what people remember of it: no case, accents, spaces or underscores."""
    return re.sub(r"[\s_-]+", "", folding.fold(label[:200]))


def _split_header(sheet: Sheet, familiar: Familiar) -> tuple[list[str], list[Row]]:
    """The header, which is empty if there is none, and the rows of data."""
    source, rows, has_keys = sheet
    if not rows:
        raise InputError(f"{source}: the file is empty.")
    start = 0 if has_keys else find_start(rows, familiar)
    first, *body = rows[start:]
    if titles := [row.line for row in rows[:start] if _filled(row) >= max(_filled(first), 2)]:
        warn(f"{source}: the table starts on line {first.line}; {name_lines(titles)} left out.")
    header = first.cells
    # A question is data where others ask too, or where a number stands beside it.
    asking = sum("?" in "".join(row.cells) for row in body[:100]) > min(len(body), 100) / 10
    questions = asking or any(map(str.isdigit, header))
    is_data = is_prose(first, 8 if first.width > 1 else 4, questions=questions)
    is_data = is_data and not _words_over_numbers(first, _numeric_columns(body, len(header)))
    if is_data and not has_keys and not familiar(header):
        warn(f"{source}: line {first.line} is read as data, not as a header.")
        header, body = [], [first, *body]
    elif not has_keys:
        header, body = _with_options(header, body)
        body = _rows_below(header, body, source)
    if not body:
        raise InputError(f"{source}: there are no rows below the header.")
    return header, body


def find_start(rows: Sequence[Row], familiar: Familiar) -> int:
    """The index of the table's first row, below any titles and details of an export.

    It is the first row that is no title, unless a later one has more of the `familiar` headers, or
    has labels for a wider table.
    """
    top = rows[:_SAMPLE_ROWS]
    prose = [is_prose(row, 4, questions=True) for row in top]
    usual, has_prose = median_high(map(_filled, top)), median_high(prose)
    # A value such as "Review" recurs down its column; a header does not.
    uses = Counter(chain.from_iterable(map(enumerate, {tuple(row.cells) for row in top})))

    def merit(i: int) -> tuple[bool, int, bool]:
        row, above = top[i], top[:i]
        known = familiar([cell for k, cell in enumerate(row.cells) if uses[k, cell] < 3])
        is_detail = row.width <= 2 and _DETAIL.match("\t".join(row.cells))
        is_narrow = usual > 1 and (row.width == 1 or _filled(row) < usual / 2)
        is_wider = all(_filled(other) < _filled(row) for other in above)
        is_set_off = any(row.line > r.line + "".join(r.cells).count("\n") + 1 for r in above[-1:])
        is_before_texts = has_prose and not prose[i] and (is_set_off or not any(prose[:i]))
        may_start = known > 1 or is_wider or is_before_texts or (is_set_off and i == 1)
        has_labels = not (is_prose(row) or any(map(_NUMBER.fullmatch, row.cells)))
        is_apart = is_set_off or (has_prose and all(other.width <= 2 for other in above))
        is_title = (is_detail and not known) or (is_narrow and known < 2)
        return not is_title, known * may_start, has_labels and is_wider and is_apart and i > 0

    start = max(range(min(len(top), _MOST_TITLE_ROWS)), key=merit)
    return start if usual > 1 or merit(start)[1] else 0


def is_prose(row: Row, words: int = 8, *, questions: bool = False) -> bool:
    """Whether a cell is too long for a header. A survey's questions are long, but are headers."""
    cells = (cell for cell in row.cells if questions or "?" not in cell)
    return any(len(cell.split(None, words)) >= words for cell in cells)


def _with_options(header: list[str], body: list[Row]) -> tuple[list[str], list[Row]]:
    """Join a survey's questions with their options, if those stand in a second row of headers.

    Only the first column of such a question has a header, and the second row has no respondent.
    """
    options, *answers = [row.cells for row in body[:_SAMPLE_ROWS]] or [[]]
    is_below_gaps = len(options) == len(header) and any(compress(options, map(not_, header)))
    if not (is_below_gaps and header[0] and not options[0] and all(row[0] for row in answers)):
        return header, body
    labels, question = [], ""
    for k, given in enumerate(header):
        question = given or question
        # Boxes to tick share one header, and so become one list.
        is_box = {cell for row in answers for cell in row[k : k + 1] if cell} == {options[k]}
        is_whole = is_box or options[k] in ("", "Response") or all(header[k : k + 2])
        labels.append(question if is_whole else f"{question}: {options[k]}")
    return labels, body[1:]


def _rows_below(header: list[str], rows: Sequence[Row], source: str) -> list[Row]:
    """The data under a header, less its repeats, rows of units and a survey's further headers."""
    body = [row for row in rows if row.cells != header]  # As when files were joined.
    numeric, extra = _numeric_columns(body[3:_SAMPLE_ROWS], len(header)), 0
    for place, row in enumerate(body[:3]):
        words = _words_over_numbers(row, numeric)
        # One word among numbers may be an answer such as "refused", if the row looks like data.
        is_label = len(words) > (is_prose(row, 3) or all(row.cells))
        echoes = any(fold(a) == fold(b) != "" for a, b in zip(header, row.cells, strict=False))
        is_label |= echoes and "?" in "".join(row.cells)
        is_label |= bool(numeric) and not "".join(row.cells).strip("-–$€£%°#()[] ")
        if (is_label and place == extra) or any(map(_SURVEY_MARK.match, row.cells)):
            extra = place + 1
    if extra:
        lines = name_lines([row.line for row in body[:extra]])
        warn(f"{source}: more headers, or units, on {lines}; left out.")
    return body[extra:]


def to_columns(sheet: Sheet, familiar: Familiar) -> Iterator[Columns]:
    """Name the columns of each chunk of a table's rows. A row with too many cells is refused."""
    source, (header, first_rows) = sheet.source, _split_header(sheet, familiar)
    places, short, width, named = None, [], len(header), Row(0, header).width
    for part in chain([first_rows], sheet.rest):
        body = [rejoin(row, width) for row in part if not places or row.cells != header]
        if places is None:
            width = width or median_high(len(row.cells) for row in body)
            places = _places(header + [""] * (width - len(header)), body, source)
        used = {i for group in places.values() for i in group}
        if long := _too_long(body, width, [i for i in range(width) if i not in used]):
            raise InputError(
                f"{source}: more cells than the header has on {name_lines(long)}. Give each "
                "column a header, and put quotation marks around cells that hold the separator."
            )
        short += [row.line for row in body if len(row.cells) < named]
        rows = [row.cells + [""] * (width - len(row.cells)) for row in body]
        yield {
            label: ["; ".join(filter(None, (row[i] for i in (first, *more)))) for row in rows]
            if more
            else [row[first] for row in rows]
            for label, (first, *more) in places.items()
        }
    if short:
        warn(f"{source}: too few cells on {name_lines(short)}; the last ones are taken as empty.")


def _places(header: list[str], body: Sequence[Row], source: str) -> dict[str, list[int]]:
    """The cells that make each column. Neighbours with one header are a list, as in Jira."""
    places: dict[str, list[int]] = {}
    labels = [" ".join(cell.split()) or f"column {i}" for i, cell in enumerate(header, 1)]
    for given, group in groupby(range(len(header)), labels.__getitem__):
        cells, label, uses = list(group), given, 1
        while label in places:
            label = f"{given} {(uses := uses + 1)}"
        if uses == 2:
            warn(f'{source}: two columns are headed "{given}". The second is called "{label}".')
        if header[cells[0]] or any(any(row.cells[cells[0] : cells[0] + 1]) for row in body):
            places[label] = cells
    return places


def _too_long(body: Sequence[Row], width: int, unused: list[int]) -> list[int]:
    """The lines with a cell that no column takes, or with one that may have pushed a gap out."""
    usual = max(width, median_low([len(row.cells) for row in body] or [0]))
    last = max(set(range(width)) - set(unused), default=0)
    return [
        row.line
        for row in body
        if any(row.cells[width:])
        or (len(row.cells) > usual and row.cells[last])
        or (unused and any(row.cells[i] for i in unused if i < len(row.cells)))
    ]


def _numeric_columns(rows: Sequence[Row], width: int) -> list[int]:
    sample = [row.cells for row in rows[:_SAMPLE_ROWS]]
    columns = [[c[k] for c in sample if k < len(c) and c[k]] for k in range(width)]
    return [k for k, c in enumerate(columns) if len(c) > 2 and all(map(_NUMBER.fullmatch, c))]


def _words_over_numbers(row: Row, numeric: list[int]) -> set[str]:
    """The row's cells in numeric columns, if they are all words, as headers and units are."""
    words = {cell for k in numeric for cell in row.cells[k : k + 1] if fold(cell) not in _GAPS}
    return set() if any(map(_NUMBER.match, words)) else words


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))
