"""What a table's columns hold, so that none that tells of a person is shown unasked."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any, Literal

from conceptree.io.folding import fold

Kind = Literal["personal", "empty", "id", "date", "number", "text", "category"]

_SAMPLE_ROWS = 2000
_CONTACT = re.compile(
    r"\w@[\w-]+\.\w|^@\w+$|\+\d[\d ().-]{8}|\b\d{3}[ .)-]+\d{3}[ .-]\d{4}\b|\b0\d{1,4} \d[\d ]{5}"
    r"|\b\d{3}-\d\d-\d{4}\b|^\d{3}-\d{4}$|^\d+(\.\d+){3}$|^\w+, [A-Z]\.$"
    r"|^\d+\w?,? [\w ]+ (?i:street|st|road|rd|avenue|ave|lane|drive)\b"
)
#: A number this long may be somebody's telephone, card, account or pay, under any header.
_LONG_NUMBER = re.compile(r"\d{5}|(\d[ .()/-]{0,2}){9}|\w::\w")
_SENTENCE = re.compile(r"( [a-zß-öø-ÿа-я]\S*){3}")
_NUMBER = re.compile(r"[^\w\s]{0,2} ?\d[\d., ]*(e[-+]?\d+)? ?[^\w\s]?")
_DATE = re.compile(r"\d{4}[-/.年]\d\d?(?!\d)|\d\d?[-/.]\w+[-/.]\d\d|.{0,30}\w[ ,.]+(19|20)\d\d\b")
_ID_WORDS = {"id", "ids", "uuid", "guid", "key", "ref", "url"}
NAME_WORDS = {"name", "title", "nombre", "titulo", "nom", "titre", "titel", "nama", "judul"}


def column_kind(label: str, cells: Iterable[str]) -> Kind:
    """What a column of strings holds, going by its header and its cells.

    A "category" has a few short values that many rows share, and is safe to group by. A "date" or
    a "number" is safe to sum up, by period or by range. The other kinds are only for a user who
    asks for them.
    """
    cells, words = list(cells), _words(label)
    filled = [cell for cell in cells if cell]
    some = sample(filled)
    if not filled:
        return "empty"
    if _is_personal(words, filled):
        return "personal"
    if words & _ID_WORDS:
        return "id"
    if _share(_DATE.match, some) > 0.9:
        years = sorted(re.findall(r"\b(?:19|20)\d\d\b", " ".join(some))) or ["9999"]
        could_be_births = int(years[len(years) // 2]) < date.today().year - 18
        return "personal" if could_be_births and len(set(years)) > 15 else "date"
    distinct = len(set(some))
    if _share(_NUMBER.fullmatch, some) > 0.9 and (distinct > 12 or distinct > len(some) / 2):
        is_serial = distinct > 0.95 * len(some) and _share(str.isdigit, some) > 0.9
        is_long = _share(re.compile(r"\d{7}").match, some) > 0.5
        return "id" if is_serial or is_long else "number"
    # A cell may list several values. One that no other row has is its writer's own wording.
    values = Counter(part.strip() for cell in filled for part in re.split("[,;|]", cell))
    rare = [len(value.split()) for value, count in values.items() if count < 3]
    is_long = max(map(len, values)) > 80 or max(rare, default=0) > 6
    is_note = re.sub(r"[\W\d]+$", "", fold(label)).endswith(tuple(_listed("notes")))
    if is_note or is_long or sum(length > 3 for length in rare) > 2:
        return "text"
    if len(rare) > values.total() / 5 or _share(_LONG_NUMBER.search, some) > 0.5:
        return "id"
    return "category" if len(filled) >= len(cells) / 10 else "empty"


def evident_name(columns: dict[str, list[str]], text_columns: tuple[str, ...]) -> str | None:
    """The column that names things, such as "title" or "product name". People are not named."""
    others = {label: _words(label) for label in columns if (label,) != text_columns}
    are_papers = "abstract" in map(fold, text_columns)
    merits = {}
    for label, words in others.items():
        if not (words & NAME_WORDS or (len(words) == 1 and words <= _listed("things"))):
            continue
        filled, is_bare = [*filter(None, columns[label])], words <= NAME_WORDS
        is_short = 0 < sum(map(len, filled)) <= 120 * len(filled)
        is_distinct = is_bare or len(set(filled)) > len(columns[label]) / 2
        # The title of a review or a ticket is its writer's own text.
        is_free = "name" not in words and not are_papers and _share(_SENTENCE.search, filled) > 0.3
        if is_short and is_distinct and not (is_free or _identifies(words, filled)):
            merits[label] = (words == {"name"}, is_bare, bool(words & NAME_WORDS))
    # Beside addresses or salaries a name or a title is somebody's too, unless it is a paper's.
    for label, words in others.items() if merits and not are_papers else ():
        is_beside = label not in text_columns and not _is_role(words)
        if is_beside and _is_personal(words, [*filter(None, columns[label])]):
            return None
    return max(merits, key=merits.__getitem__, default=None)


def is_bare_name(label: str) -> bool:
    """Whether a header says "name", and not of what it is the name."""
    return bool(words := _words(label)) and words <= NAME_WORDS - {"title"}


def _identifies(words: set[str], filled: list[str]) -> bool:
    """Whether a column that seems to name things may hold people, or their ids, after all."""
    if is_bare_name(" ".join(words)) and _share(_is_full_name, filled) > 0.9:
        return True
    are_ids = _share(re.compile(r"\d" if words == {"key"} else r"\d{7}").search, filled) > 0.5
    return are_ids or _is_personal(words, filled) or any(map(_CONTACT.search, filled))


def sample(cells: list[str]) -> list[str]:
    """Enough of a column's cells to judge it by, spread evenly."""
    return cells[:: max(1, len(cells) // _SAMPLE_ROWS)]


def _is_personal(words: set[str], filled: list[str]) -> bool:
    if not filled or words & _listed("personal") or _is_role(words):
        return bool(filled)
    distinct = set(sample(filled))
    short = [cell for cell in distinct if len(cell) <= 60]
    are_people = sum(map(_has_given_name, short)) > max(1, len(distinct) / 6)
    return are_people or sum(map(bool, map(_CONTACT.search, short))) > len(distinct) / 100


def _is_role(words: set[str]) -> bool:
    """Whether a header is "agent", "First name" or "closed by", and not "agent rating"."""
    return "by" in words or (bool(words - NAME_WORDS) and words - NAME_WORDS <= _listed("roles"))


def _has_given_name(cell: str) -> bool:
    words = re.split(r"[\s,._]+", fold(cell))
    is_date = " " in cell and _DATE.match(cell)  # Jan is a month too.
    return len(words) <= 4 and not (is_date or _listed("given_names").isdisjoint(words[:2]))


def _is_full_name(cell: str) -> bool:
    words = re.split(r"[\s,.'’-]+", cell.strip("."))
    is_western = 2 <= len(words) <= 4 and all(w.isalpha() and not w.islower() for w in words)
    return is_western or bool(re.fullmatch("[\u4e00-\u9fff\uac00-\ud7a3]{2,3}", cell))


def _words(label: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", fold(re.sub("(?<=[a-z])(?=[A-Z])", " ", label[:200]))))


def _share(test: Callable[[str], Any], cells: Sequence[str]) -> float:
    return sum(map(bool, map(test, cells))) / max(len(cells), 1)


@cache
def _listed(name: str) -> frozenset[str]:
    lines = Path(__file__).with_name("words").joinpath(f"{name}.txt").read_text("utf-8").split("\n")
    return frozenset(fold(" ".join(lines[1:])).split())
