"""A column of dates and times, as people and their programs write them."""

import re
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from itertools import islice
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from dateutil import parser

from conceptree.errors import InputError, name_lines, warn
from conceptree.features.queries.month_names import translators
from conceptree.io.folding import fold

#: Day and month as numbers, in either order, before the year.
_NUMERIC = re.compile(r"(?<![\d:./-])(\d\d?)([./ -]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])")
#: dateutil takes "GMT+1" for an hour behind, as POSIX does. Browsers and forms mean an hour ahead.
_ZONE_NOISE = re.compile(r"(GMT|UTC) ?(?=[+-]\d)|\(.*\)$")
_ZONE_NAME = re.compile(r"(?<![A-Za-z])(?!GMT|UTC|SAT|OCT|SEPT)[A-Z]{2,3}T\b")
_EAST_ASIAN = str.maketrans("年月日", "-- ")
_SHORT_MONTH = re.compile(r"[A-Za-z]{3,9}[ '/-]+\d\d?")
_BARE_NUMBER = re.compile(r"(?!\d\d?\.\d{4}$)[-+]?\d+([.,]\d+)?")
#: A header that says that its column holds dates.
_DATED = re.compile(
    r"(?<![a-z])(date|datetime|timestamp|created|updated|datum|fecha|tanggal|tarih|дата"
    r"|year|yr|jahr|annee|ano|anno|jaar|tahun|год)(?![a-z])(?!.*(id|by|no|count)$)"
)
#: A column is given up after so many cells, if most of them are no dates.
_TRIAL = 50

Span = tuple[datetime, datetime]


def holds_dates(cells: Sequence[str], header: str = "") -> bool:
    """Whether half or more of a column's first distinct cells are dates, of whatever form."""
    trial = list(islice(dict.fromkeys(filter(None, cells)), _TRIAL))
    read = _readers(trial, header, False)[0]
    return 2 * sum(read(cell) is not None for cell in trial) >= len(trial) > 0


def read_dates(
    cells: Sequence[str],
    where: str,
    *,
    header: str = "",
    day_first: bool | None = None,
    timezone: str | None = None,
) -> list[Span | None]:
    """Return the first and last moment that each cell may mean, or None where it holds no date.

    The two differ for "March 2024". Times that state an offset from UTC are converted to
    `timezone`, or else to UTC if their offsets differ. Bare numbers are dates only under a
    `header` that says so. `where` starts the messages.
    """
    day_first, contrary = _order(cells, where, day_first)
    distinct = [cell for cell in dict.fromkeys(cells) if cell and cell not in contrary]
    read, *others = _readers(distinct, header, day_first)
    if distinct and not holds_dates(distinct, header):
        odd = next((cell for cell in distinct if read(cell) is None), distinct[0])
        advice = "Write dates as 2024-03-31."
        if _BARE_NUMBER.fullmatch(odd):
            advice = 'Numbers are read as dates only under a header such as "date" or "year".'
        raise InputError(f'{where}"{odd[:40]}" is not a date. {advice}')
    for cell in _wordings(distinct):
        if any(other(cell) not in (None, read(cell)) for other in others):
            problem = f'{where}"{cell}" is a different month in different languages'
            raise InputError(f"{problem}. Write dates as 2024-03-31.")
    spans = {cell: span for cell in distinct if (span := read(cell))}
    if unread := _rows_of(cells, set(distinct) - set(spans)):
        example = cells[unread[0] - 1][:40]
        warn(f'{where}no date in {name_lines(unread, "row")}, as in "{example}".')

    zone = _zone(timezone)
    offsets = {first.utcoffset() for first, _ in spans.values()} - {None}
    if zone is None and len(offsets) > 1:
        warn(f"{where}the time zones differ, so times are taken in UTC. --timezone sets another.")
        zone = UTC
    for cell, (first, _) in spans.items():
        if zone and first.tzinfo:
            spans[cell] = (first.astimezone(zone),) * 2
    local = (cell for cell, (first, _) in spans.items() if not first.tzinfo)
    named = {name for cell in local for name in _ZONE_NAME.findall(cell)}
    if len(named) > (zone is None):
        listed = ", ".join(sorted(named))
        warn(f"{where}times in {listed} are taken as written. Only offsets are converted.")
    return [spans.get(cell) for cell in cells]


def _zone(name: str | None) -> tzinfo | None:
    try:
        return None if name is None else ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise InputError(f'No time zone is called "{name}". Try UTC or Europe/Paris.') from None


def _rows_of(cells: Sequence[str], wanted: set[str]) -> list[int]:
    return [row for row, cell in enumerate(cells, 1) if cell in wanted]


def _order(cells: Sequence[str], where: str, given: bool | None) -> tuple[bool, set[str]]:
    """Whether days come first, which a number above 12 shows, and the cells in the other order."""
    found = {cell: m for cell in dict.fromkeys(cells) if (m := _NUMERIC.search(cell))}
    pairs = {cell: (int(m[1]), int(m[3])) for cell, m in found.items()}
    days = {cell for cell, (a, b) in pairs.items() if 31 >= a > 12 >= b}
    months = {cell for cell, (a, b) in pairs.items() if 31 >= b > 12 >= a}
    doubtful = [cell for cell, (a, b) in pairs.items() if a != b and max(a, b) <= 12]

    def located(wanted: set[str]) -> str:
        rows = _rows_of(cells, wanted)
        return (
            f'{len(rows):,} of the dates ({name_lines(rows, "row")}, as in "{cells[rows[0] - 1]}")'
        )

    firsts, lasts = ({int(m[part]) for m in found.values()} for part in (1, 4))
    if given is None and len(lasts) > 3 * len(firsts) and min(firsts) > 12 and max(lasts) <= 31:
        raise InputError(
            f'{where}"{min(found)}" may have the year first. If so, write it as 2024-03-31. '
            "If not, give --day-first."
        )
    if given is None and days and months:
        raise InputError(
            f"{where}{located(days)} have the day first, but {located(months)} the month. "
            "Correct them, or give --day-first or --month-first to leave the others out."
        )
    if given is None and doubtful and not (days or months):
        raise InputError(
            f'{where}"{doubtful[0]}" may have the day or the month first. '
            "Say which, with --day-first or --month-first."
        )
    day_first = bool(days) if given is None else given
    (agreeing, contrary), part = ((days, months), "day") if day_first else ((months, days), "month")
    if contrary and not agreeing:
        raise InputError(f'{where}"{min(contrary)}" cannot have the {part} first.')
    style = {cell: (m[2], len(m[1] + m[3]) < 4, len(m[4])) for cell, m in found.items()}
    settled = {style[cell] for cell in agreeing}
    # 11/25/2024 does not show whether its writer would put a zero before a 5, but 25/01/2024 does.
    is_padded = any("0" in (found[cell][1][0], found[cell][3][0]) for cell in agreeing)
    alike = settled | {(mark, not is_padded, year) for mark, _, year in settled}
    if given is None and (unlike := {cell for cell in doubtful if style[cell] not in alike}):
        warn(
            f"{where}{located(unlike)} are written unlike the others, but are read with the {part} "
            "first too. If that is wrong, write them as 2024-03-31."
        )
    if contrary:
        # 7/1/2022 goes with 7/29/2022, if the dates in the chosen order are written as 29/07/2022.
        foreign = {style[cell] for cell in contrary} - settled
        contrary |= {cell for cell in doubtful if style[cell] in foreign}
        warn(
            f"{where}{located(contrary)} do not have the {part} first, and are left out. "
            f"The other dates that fit either order are read with the {part} first."
        )
    return day_first, contrary


def _readers(
    cells: Sequence[str], header: str, day_first: bool
) -> list[Callable[[str], Span | None]]:
    """What reads one of these cells: a function for each language that they may be written in."""
    is_dated = _DATED.search(fold(re.sub("(?<=[a-z])(?=[A-Z])", " ", header)))
    numbers = [cell for cell in cells if _BARE_NUMBER.fullmatch(cell)]
    are_days = all(re.fullmatch(r"(19|20)\d\d(0\d|1[012])[0-3]\d", cell) for cell in numbers)

    def reader(translate: Callable[[str], str]) -> Callable[[str], Span | None]:
        def read(cell: str) -> Span | None:
            if _BARE_NUMBER.fullmatch(cell) and not (is_dated or are_days):
                return None
            return _span(cell, day_first) or _span(translate(cell), day_first)

        return read

    unread = [cell for cell in _wordings(cells) if _span(cell, day_first) is None]
    return [*map(reader, (translators(unread) if unread else None) or [str])]


def _wordings(cells: Sequence[str]) -> list[str]:
    """A cell for each of the first different sets of words."""
    worded = {re.sub(r"[\d\W]", "", cell): cell for cell in cells}
    return [cell for words, cell in islice(worded.items(), _TRIAL) if words]


def _span(cell: str, day_first: bool) -> Span | None:
    with suppress(ValueError, OverflowError), warnings.catch_warnings():
        warnings.simplefilter("ignore", parser.UnknownTimezoneWarning)
        first = _moment(cell, day_first, datetime(1, 1, 1))
        # What a cell leaves out comes from the default, so another default shows it.
        last = _moment(cell, day_first, datetime(1, 12, 28)) if first.day == 1 else first
        # "Mar-24" may be a day without a year.
        if 1000 <= first.year <= 2500 and not _SHORT_MONTH.fullmatch(cell):
            return first, last
    return None


def _moment(cell: str, day_first: bool, default: datetime) -> datetime:
    if re.fullmatch(r"[2-6]\d{4}(\.\d+)?", cell):  # A spreadsheet's count of days.
        return datetime(1899, 12, 30) + timedelta(days=float(cell))
    if re.fullmatch(r"1\d{9}(\d{3}|\.\d+)?", cell):  # Seconds or milliseconds since 1970.
        return datetime.fromtimestamp(int(cell[:10]), UTC)
    with suppress(ValueError):  # A hundred times as fast.
        return datetime.fromisoformat(cell)
    # dateutil would apply `dayfirst` even after a leading year.
    day_first = day_first and bool(_NUMERIC.search(cell))
    plain = _ZONE_NOISE.sub("", cell[:100]).translate(_EAST_ASIAN)
    return parser.parse(plain, default=default, dayfirst=day_first)
