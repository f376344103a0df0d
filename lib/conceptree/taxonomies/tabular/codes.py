"""A table whose hierarchy lies in its codes (11, 111, 1111) or in a column of levels."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from conceptree.errors import InputError
from conceptree.io.delimited import Row
from conceptree.taxonomies.document import STEP, Concept, Concepts, Document, path_to
from conceptree.taxonomies.tabular.derived import Entry, update_derived
from conceptree.taxonomies.tabular.rows import Edits, Table
from conceptree.taxonomies.tabular.writing import write
from conceptree.text.terms import normalise

_RANGE = re.compile(r"([A-Z]?)(\d{2,3}) ?[-–] ?\1(\d{2,3})")
_LONG_CODE = re.compile(r"\d[\d.-]*\d")
_FOOTNOTE = re.compile(r"(?<=[a-z)])[A-Z]$")


def read(table: Table) -> Document | None:
    """A row's parent has the longest code with which its own starts. Failing that, it is the last
    row above with a smaller level. Return None if neither makes a hierarchy.
    """
    rows = [row for row in table.body if table.get(row, "label")]
    if "id" in table.roles and "level" not in table.roles:
        rows = [row for row in rows if table.get(row, "id")]  # The others are notes.
    levels = _levels(table, rows)
    codes = _with_zeros([table.get(row, "id") for row in rows], levels)
    by_code, by_order = _parents_by_code(codes), _parents_by_order(codes, levels)
    if levels:
        by_code = [
            p if p is None or levels[p] == levels[i] - 1 else None for i, p in enumerate(by_code)
        ]
    elif 2 * by_code.count(None) > len(rows) or not rows or not _are_codes(table, codes):
        return None
    labels = _without_footnotes([table.get(row, "label") for row in rows])
    parents = [by_order[i] if parent is None else parent for i, parent in enumerate(by_code)]
    ids = [code or _path(i, parents, labels) for i, code in enumerate(codes)]
    concepts: Concepts = {}
    for row, id, label, parent in zip(rows, ids, labels, parents, strict=True):
        if concepts.setdefault(id, table.concept(row, label)).label != label:
            raise InputError(
                f'{table.file.name}: line {row.line} gives the code {id} of "{concepts[id].label}" '
                f'to "{label}" too. If codes have lost their leading zeros, format them as text.'
            )
        concepts[id].parents = [] if parent is None else [ids[parent]]
    is_coded = 2 * sum(p is not None for p in by_code) >= sum(p is not None for p in parents)
    aliases = _merge_only_children(concepts) if is_coded else {}
    coded = _Coded(table, dict(zip(ids, rows, strict=True)), concepts, aliases, is_coded)
    kind = "own" if "id" in table.roles else "paths"
    return Document(concepts, coded.rewrite, kind, True, aliases=aliases)  # type: ignore[arg-type]


def read_side_by_side(table: Table) -> Document | None:
    """Read a column of codes for each level. A code's title is the next cell that is filled."""
    titles: dict[str, Row] = {}
    for row in table.body:
        for code, title in pairwise(filter(None, row.cells)):
            if _LONG_CODE.fullmatch(code) and not _LONG_CODE.fullmatch(title):
                titles.setdefault(code, Row(row.line, [code, title]))
    columns = {row.cells.index(code) for row in table.body for code in titles.keys() & row.cells}
    listed = Table(table.file, table.sheet, list(titles.values()), {"id": 0, "label": 1})
    if len(columns) < 2 or not (document := read(listed)):
        return None

    def refuse(_: Concepts) -> bytes:
        problem = f"{table.file.name}: a column of codes for each level cannot be written back"
        raise InputError(f"{problem}. Save what isa show --format csv prints, and change that.")

    return replace(document, rewrite=refuse)


def _levels(table: Table, rows: list[Row]) -> list[int]:
    """Each row's depth, from a number or from a name such as Section; none if all are alike."""
    cells = [table.get(row, "level").lower() for row in rows]
    numbers = [
        int(n[1]) if (n := re.fullmatch(r"[a-z ]*(\d+)[\w -]*", cell)) else None for cell in cells
    ]
    is_numbered = 2 * numbers.count(None) < len(rows)
    levels: list[Any] = numbers if is_numbered else [cell or None for cell in cells]
    if len(names := list(dict.fromkeys(levels))) < 2:
        return []
    if None in names:
        line = rows[levels.index(None)].line
        raise InputError(f"{table.file.name}: line {line} has no level. Fill it in.")
    names = sorted(names) if is_numbered else names
    return [names.index(level) for level in levels]


def _with_zeros(codes: list[str], levels: list[int]) -> list[str]:
    """A spreadsheet drops the zero of 01. The levels show that, or else the order of the rows."""
    if not levels:
        even = [code.zfill(len(code) + len(code) % 2) for code in codes]
        is_mended = all(map(str.isdigit, codes)) and even == sorted(even) and codes != sorted(codes)
        return even if is_mended and {code[:-2] for code in even} & set(even) else codes
    if len(set(codes)) == len(codes):
        return codes
    widths: dict[int, int] = defaultdict(int)
    for code, level in zip(codes, levels, strict=True):
        widths[level] = max(widths[level], len(code))
    return [c.zfill(widths[n]) if c.isdigit() else c for c, n in zip(codes, levels, strict=True)]


def _are_codes(table: Table, codes: list[str]) -> bool:
    """Row 12 is no child of row 1. Under the header "id", codes must be in their tree's order."""
    numbers = sorted(int(code) for code in codes if code.isdecimal())
    if sum(b == a + 1 for a, b in pairwise(numbers)) >= 0.9 * (len(codes) - 1):
        return False
    return not table.heading("id").lower().endswith("id") or codes == sorted(codes)


def _parents_by_code(codes: list[str]) -> list[int | None]:
    """For each code, the place of the longest other with which it starts."""
    keys = _significant(codes)
    places = {key: place for place, key in enumerate(keys) if key}
    ranges = _ranges(keys)
    # Where the last numbers simply count up, 1.10 follows 1.9 and is not under 1.1.
    ends = [found for key in keys if (found := re.fullmatch(r"(.*?)([1-9]\d*)", key))]
    counted = [f"{end[1]}{int(end[2]) - 1}" in places for end in ends if len(end[2]) > 1]
    is_counted = bool(counted) and sum(counted) >= 0.9 * len(counted)

    def parent(place: int, key: str) -> int | None:
        if place in ranges:
            holders = [other for other in ranges if ranges[other] > ranges[place]]
        else:
            cuts = (
                n
                for n in range(len(key) - 1, 0, -1)
                if not (is_counted and key[n - 1 : n + 1].isdigit())
            )
            starts = [key[:n] for n in cuts]
            if found := [places[start] for start in starts if start in places]:
                return found[0]
            holders = [other for other in ranges if not ranges[other].isdisjoint([key, *starts])]
        return min(holders, key=lambda other: len(ranges[other]), default=None)

    return [parent(place, key) for place, key in enumerate(keys)]


def _ranges(codes: list[str]) -> dict[int, set[str]]:
    """What each range stands for, by its place: "31-33" for 31, 32 and 33, unless 31 is a code."""
    ranges = {}
    for place, found in enumerate(map(_RANGE.fullmatch, codes)):
        if found and found[2] not in codes:
            numbers = range(int(found[2]), int(found[3]) + 1)
            ranges[place] = {f"{found[1]}{number:0{len(found[2])}}" for number in numbers}
    return ranges


def _significant(codes: list[str]) -> list[str]:
    """Codes of one length are filled with zeros, as 11-1000 is, and may end in a check digit."""
    if len(set(map(len, codes))) != 1 or not all(re.fullmatch(r"\d[\d.-]{2,}", c) for c in codes):
        return codes
    digits = [re.sub(r"(?<=\d{4})-\d$|\D", "", code) for code in codes]
    lengths = [max(len(code.rstrip("0")), 2 if len(code) > 4 else 1) for code in digits]
    deep = [length for length in lengths if length > 4]
    goes_in_pairs = len(digits[0]) > 6 and sum(n % 2 == 0 for n in deep) >= 0.8 * len(deep)
    return [code[: n + n % 2 * goes_in_pairs] for code, n in zip(digits, lengths, strict=True)]


def _parents_by_order(codes: list[str], levels: list[int]) -> list[int | None]:
    """The last row above with a smaller level. With no levels, lettered sections hold the rest."""
    levels = levels or [int(not code.isalpha()) for code in codes]
    parents: list[int | None] = []
    above: list[int] = []
    for place, level in enumerate(levels):
        while above and levels[above[-1]] >= level:
            above.pop()
        parents.append(above[-1] if above else None)
        above.append(place)
    return parents


def _without_footnotes(labels: list[str]) -> list[str]:
    """A raised letter is read as the last of its title, as in "Crop ProductionT"."""
    counts = Counter(found[0] for label in labels if (found := _FOOTNOTE.search(label)))
    marks = {mark for mark, count in counts.items() if count > max(len(labels) / 10, 1)}
    return [_FOOTNOTE.sub("", label) if label[-1] in marks else label for label in labels]


def _path(place: int | None, parents: list[int | None], labels: list[str]) -> str:
    steps = []
    while place is not None:
        steps.append(labels[place])
        place = parents[place]
    return STEP.join(reversed(steps))


def _merge_only_children(concepts: Concepts) -> dict[str, str]:
    """A scheme with fixed levels repeats a title that it does not divide. Keep the last code."""
    children = Counter(parent for concept in concepts.values() for parent in concept.parents)
    aliases: dict[str, str] = {}
    for id in sorted(concepts, key=lambda id: len(path_to(id, concepts))):
        concept, parent = concepts[id], "".join(concepts[id].parents)
        if children[parent] == 1 and normalise(concepts[parent].label) == normalise(concept.label):
            old = concepts.pop(parent)
            concept.parents = old.parents
            concept.definition = max(concept.definition, old.definition, key=len)
            aliases[parent] = id
    for code in reversed(aliases):  # A title may be repeated several times.
        aliases[code] = aliases.get(aliases[code], aliases[code])
    return aliases


@dataclass
class _Coded:
    """The rows by their ids, and whether it is their codes that place them or their order."""

    table: Table
    rows: dict[str, Row]
    concepts: Concepts
    aliases: dict[str, str]
    is_coded: bool

    def rewrite(self, changed: Concepts) -> bytes:
        """A new or moved row, with those below it, follows the last row under its parent."""
        table, before, now, edits = self.table, self.concepts, self.concepts | changed, Edits()
        placed = {id for id in changed if id not in before or now[id].parents != before[id].parents}
        self._refuse_what_cannot_be_written(placed, now)
        paths = {id: path_to(id, now) for id in now}
        levels = {len(path_to(id, before)): table.get(self.rows[id], "level") for id in before}
        order = {id: (id in placed, place) for place, id in enumerate(now)}
        ends = {
            s: self.rows[id].line
            for id in before
            if placed.isdisjoint(paths[id])
            for s in paths[id]
        }
        entries = []
        for id in sorted(now, key=lambda id: [order[step] for step in paths[id]]):
            old, row = before.get(id, Concept("")), self.rows.get(id)
            described = table.description(old, now[id])
            if row and placed.isdisjoint(paths[id]):
                edits.change(row, described)
                entries.append(Entry(id, row, edits.cells_of(row), old.parents, old.parents))
                continue
            cells = dict(enumerate(self.rows[id].cells)) if id in before else table.new_row(id, now)
            if id in before:
                edits.deleted.add(self.rows[id].line)
            if stayed := [ends[step] for step in paths[id] if step in ends]:
                edits.after[len(edits.added)] = stayed[-1]
            edits.added.append(cells | described | table.level(id, now, levels))
            entries.append(Entry(id, row, edits.added[-1], old.parents, now[id].parents))
        update_derived(table, entries, before, now)
        return write(table, edits)

    def _refuse_what_cannot_be_written(self, placed: set[str], now: Concepts) -> None:
        name = self.table.file.name
        if self.is_coded and (moved := sorted(placed & self.concepts.keys())):
            raise InputError(
                f'{name}: "{now[moved[0]].label}" has its place from its code, {moved[0]}, so '
                "a move would change its id. Give it a new code in the file yourself."
            )
        if placed and not self.is_coded and not self.table.body[-1].text:
            raise InputError(
                f"{name}: its hierarchy lies in the order of its rows, and rows are put between "
                "others only in CSV. Save it as CSV first."
            )
