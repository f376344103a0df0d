"""What a table's columns hold, so that none that tells of a person is shown unasked."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any, Literal

from conceptree.io.folding import fold

Kind = Literal["personal", "unknown", "empty", "id", "date", "number", "text", "category"]

_SAMPLE_ROWS = 2000
_CONTACT = re.compile(
    r"\w@[\w-]+\.\w|^@\w+$|\+\d[\d ().-]{8}|\b\d{3}[ .)-]+\d{3}[ .-]\d{4}\b|\b0\d{1,4} \d[\d ]{5}"
    r"|\b\d{3}-\d\d-\d{4}\b|^\d{3}-\d{4}$|^\d+(\.\d+){3}$|^\w+, [A-Z]\.$"
    r"|^\d+\w?,? [\w ]+ (?i:street|st|road|rd|avenue|ave|lane|drive)\b"
)
_HONORIFIC = re.compile(r"(Mrs?|Ms|Miss|Dr|Hr|Fr|Herr|Frau|Mme|Sra?)\.? [^\W\da-z]")
#: A number this long may be somebody's telephone, card, account or pay, under any header.
_LONG_NUMBER = re.compile(r"\d{5}|(\d[ .()/-]{0,2}){9}|\w::\w")
_SENTENCE = re.compile(r"( [a-zß-öø-ÿа-я]\S*){3}|[!?]$")
_NUMBER = re.compile(r"[^\w\s]{0,2} ?\d[\d., ]*(e[-+]?\d+)? ?[^\w\s]?")
_DATE = re.compile(r"\d{4}[-/.年]\d\d?(?!\d)|\d\d?[-/.]\w+[-/.]\d\d|.{0,30}\w[ ,.]+(19|20)\d\d\b")
#: Jira puts a comment after its date.
_AFTER_DATE = re.compile(r"\d.*([;|]|( [^\W\d]{2,}){4})")
#: A header such as "Q3" does not say what was asked, and that may have been anybody's name or pay.
_CODE = re.compile(r"(?i)([a-z]{1,3}|column|question|frage)[ _]?\d+[a-z]?([._]\w{1,4})*")
_ID_WORDS = {"id", "ids", "uuid", "guid", "key", "ref", "url"}
NAME_WORDS = {"name", "title", "nombre", "titulo", "nom", "titre", "titel", "nama", "judul"}


def column_kind(label: str, cells: Iterable[str]) -> Kind:
    """What a column of strings holds, going by its header and its cells.

    A "category" has a few short values that many rows share, and is safe to group by. A "date" or
    a "number" is safe to sum up, by period or by range. The other kinds are only for a user who
    asks for them.
    """
    cells, words = list(cells), {*_words(label)}
    filled = [cell for cell in cells if cell]
    some = sample(filled)
    if not filled:
        return "empty"
    if _is_personal(label, filled):
        return "personal"
    if words & _ID_WORDS:
        return "id"
    if _CODE.fullmatch(label):
        return "unknown"
    if _share(_DATE.match, some) > 0.9 and _share(_AFTER_DATE.search, some) < 0.1:
        years = sorted(re.findall(r"\b(?:19|20)\d\d\b", " ".join(some))) or ["9999"]
        could_be_births = int(years[len(years) // 2]) < date.today().year - 18
        return "personal" if could_be_births and len(set(years)) > 5 else "date"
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


def is_harmless(label: str) -> bool:
    """Whether a header names a usual way to group rows. No list could have every private one."""
    words = {re.sub("ies$", "y", word) for word in _words(label)}
    words |= {word.removesuffix("s") for word in words}
    heads = tuple(word for word in _listed("groups") if len(word) > 5)  # As in "Produktgruppe".
    return any(word in _listed("groups") or word.endswith(heads) for word in words)


def evident_name(columns: dict[str, list[str]], text_columns: tuple[str, ...]) -> str | None:
    """The column that names things, such as "title" or "product name". People are not named."""
    others = [label for label in columns if (label,) != text_columns]
    are_papers = "abstract" in map(fold, text_columns)
    are_signed = any(map(_is_role, others)) and "review" in _words(" ".join(text_columns))
    merits = {}
    for label in others:
        words, things = {*_words(label)}, _listed("things")
        if not (words <= things and (words & NAME_WORDS or len(words) == 1)):
            continue
        filled, is_bare = [*filter(None, columns[label])], words <= NAME_WORDS
        is_short = 0 < sum(map(len, filled)) <= 120 * len(filled)
        is_distinct = is_bare or len(set(filled)) > len(columns[label]) / 2
        # The title of a review or a ticket is its writer's own text.
        is_free = (are_signed and is_bare) or _share(_SENTENCE.search, filled) > 0.3
        is_free = is_free and "name" not in words and not are_papers
        if is_short and is_distinct and not (is_free or _identifies(label, filled)):
            merits[label] = (words == {"name"}, is_bare, bool(words & NAME_WORDS))
    # Beside addresses or salaries a name or a title is somebody's too, unless it is a paper's.
    for label in others if merits and not are_papers else ():
        is_beside = label not in text_columns and not _is_role(label)
        if is_beside and _is_personal(label, [*filter(None, columns[label])]):
            return None
    return max(merits, key=merits.__getitem__, default=None)


def is_bare_name(label: str) -> bool:
    """Whether a header says "name", and not of what it is the name."""
    return bool(words := {*_words(label)}) and words <= NAME_WORDS - {"title"}


def _identifies(label: str, filled: list[str]) -> bool:
    """Whether a column that seems to name things may hold people, or their ids, after all."""
    if is_bare_name(label) and _share(_is_full_name, filled) > 0.9:
        return True
    are_ids = _share(re.compile(r"\d" if fold(label) == "key" else r"\d{7}").search, filled) > 0.5
    return are_ids or _is_personal(label, filled) or any(map(_CONTACT.search, filled))


def sample(cells: list[str]) -> list[str]:
    """Enough of a column's cells to judge it by, spread evenly."""
    return cells[:: max(1, len(cells) // _SAMPLE_ROWS)]


def _is_personal(label: str, filled: list[str]) -> bool:
    if not filled or _listed("personal").intersection(_words(label)) or _is_role(label):
        return bool(filled)
    distinct = set(sample(filled))
    short = [cell for cell in distinct if len(cell) <= 60]
    are_people = sum(map(_is_person, short)) > max(1, len(distinct) / 6)
    return are_people or sum(map(bool, map(_CONTACT.search, short))) > len(distinct) / 100


def _is_role(label: str) -> bool:
    """Whether a header is "closed by", "Line managers" or "First name", but not "agent rating"."""
    words = [word for word in _words(label) if word not in NAME_WORDS | {"in", "innen"}] or [""]
    roles, last = _listed("roles"), words[-1].removesuffix("s")
    # German joins words, as in "Kundenberater".
    is_last = last in roles or last.endswith(tuple(role for role in roles if len(role) > 6))
    return (is_last and words[0] != "how") or "by" in words or words[0] == "who"


def _is_person(cell: str) -> bool:
    words = re.split(r"[\s,._]+", fold(cell))
    is_date = " " in cell and _DATE.match(cell)  # Jan is a month too.
    is_named = _HONORIFIC.match(cell) or _listed("given_names").intersection(words[:2])
    return len(words) <= 4 and bool(is_named) and not is_date


def _is_full_name(cell: str) -> bool:
    words = re.split(r"[\s,.'’-]+", cell.strip("."))
    is_western = 2 <= len(words) <= 4 and all(w.isalpha() and not w.islower() for w in words)
    return is_western or bool(re.fullmatch("[\u4e00-\u9fff\uac00-\ud7a3]{2,3}", cell))


def _words(label: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", fold(re.sub("(?<=[a-z])(?=[A-Z])", " ", label[:200])))


def _share(test: Callable[[str], Any], cells: Sequence[str]) -> float:
    return sum(map(bool, map(test, cells))) / max(len(cells), 1)


@cache
def _listed(name: str) -> frozenset[str]:
    lines = Path(__file__).with_name("words").joinpath(f"{name}.txt").read_text("utf-8").split("\n")
    return frozenset(fold(" ".join(lines[1:])).split())
