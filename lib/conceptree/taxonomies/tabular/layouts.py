"""A table of concepts: tell its layout by the header, or with none by the cells."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace

from conceptree.errors import InputError, warn
from conceptree.io.delimited import Row
from conceptree.io.formats import Sheet
from conceptree.io.header import find_start, fold
from conceptree.taxonomies import pairs
from conceptree.taxonomies.columns import find_coded_roles, find_roles, find_tiers, in_language
from conceptree.taxonomies.document import STEP, Document
from conceptree.taxonomies.file import TaxonomyFile
from conceptree.taxonomies.tabular import codes, parent_column, paths
from conceptree.taxonomies.tabular.rows import STEPS, Table, cell

_ID = r"[^\s,;|]*(?:\d|://)[^\s,;|]*"
_ID_BEFORE_PATH = re.compile(rf"({_ID})(\s+[-:]\s+|: )(.+)")
_ID_BEFORE_COMMA = re.compile(rf"({_ID})(,)(.+)")
_CODE = r"(?:[A-Z]|[A-Z]?\d[\d.-]*)"
_CODE_BEFORE_TITLE = re.compile(rf"({_CODE})( +(?:- )?)(.+)")
_LAYOUTS = (
    'Give columns such as "child" and "parent", or name yours with --id, --label and --parent. '
    "Codes, levels, paths, outlines, JSON, SKOS, OWL and OBO are read too. For bare terms, see "
    "isa build."
)


def familiar(chosen: Mapping[str, str]) -> Callable[[list[str]], int]:
    """Count the headers in a row, if they are enough to read a taxonomy by."""

    def count(cells: list[str]) -> int:
        cells = cells if chosen else in_language(cells, None, "")[0]
        roles, tiers = find_roles(cells, chosen), find_tiers(cells)
        if tiers or "path" in roles or ("parent" in roles and len(roles) > 1):
            return len(roles) + len(tiers)
        coded = find_coded_roles(cells, chosen)
        return len(coded) if _may_be_coded(coded) else pairs.familiar(cells)

    return count


def read(
    file: TaxonomyFile, sheet: Sheet, chosen: Mapping[str, str], language: str | None
) -> Document:
    """Find the header and the columns of the language, and read the rows below."""
    rows = pairs.without_comments(sheet.rows)
    if not rows:
        raise InputError(f"{file.name}: the file is empty.")
    start = 0 if sheet.has_keys else find_start(rows, familiar(chosen))
    header = rows[start].cells
    for role, name in chosen.items():
        if fold(name) not in map(fold, header):
            columns = ", ".join(filter(None, header[:20]))
            raise InputError(f'{file.name}: no column "{name}" for --{role}. It has: {columns}.')
    body = [row for row in rows[start + 1 :] if row.cells != header]
    if "label" not in chosen:
        header, language = in_language(header, language, file.name)
    table = Table(file, sheet, body, find_roles(header, chosen), find_tiers(header), rows[start])
    document = _by_header(table, find_coded_roles(header, chosen)) if body else None
    return replace(document or _by_cells(table, rows, start, chosen), language=language or "")


def _by_header(table: Table, coded: dict[str, int]) -> Document | None:
    """Try ids with parent ids, then paths and tiers, then codes and levels."""
    body = table.body
    if "path" in table.roles:
        spelt = "\n".join(table.get(row, "path") for row in body)
        table.step = next((step for step in STEPS if step in spelt), STEP)
    if "parent" in table.roles and coded.keys() & {"id", "label"}:
        table = table if table.roles.keys() >= {"id", "label"} else replace(table, roles=coded)
        named = parent_column.named_parents(table)
        ids, labels = ({table.get(row, role) for row in body} - {""} for role in ("id", "label"))
        are_ids = ids and len(named & ids) >= len(named & labels)
        return parent_column.read(table, "id") if are_ids else None
    if table.tiers or "path" in table.roles:
        if table.header and table.header.text:
            _refuse_long_rows(table, table.header)
        return paths.read(table)
    return codes.read(replace(table, roles=coded)) if _may_be_coded(coded) else None


def _by_cells(table: Table, rows: list[Row], start: int, chosen: Mapping[str, str]) -> Document:
    """Try paths, then ids, under no known header. Pairs of labels are the last resort."""
    if not chosen and (bare := _bare_paths(replace(table, body=rows, tiers=[]))):
        return paths.read(bare)
    if not (chosen or "id" in table.roles) or not table.roles.keys() >= {"label", "parent"}:
        if bare := _bare_ids(Table(table.file, table.sheet, rows[start:], {})):
            return parent_column.read(bare, "id")
        if not table.roles and (bare := _bare_codes(table, rows)) and (coded := codes.read(bare)):
            return coded
        is_wide, are_pairs = rows[start].width > 2, pairs.familiar(rows[start].cells)
        if is_wide and not (chosen or are_pairs) and (coded := codes.read_side_by_side(table)):
            return coded
        roles = find_coded_roles(rows[start].cells, chosen) if is_wide else table.roles
        if roles.keys() >= {"id", "label"} and not are_pairs:
            problem = f"{table.file.name}: no column of parents, and its ids show no hierarchy"
            raise InputError(f"{problem}. {_LAYOUTS}")
        _find_pairs(table)
    return parent_column.read(table, "label")


def _may_be_coded(roles: Mapping[str, int]) -> bool:
    return "label" in roles and ("id" in roles or "level" in roles)


def _find_pairs(table: Table) -> None:
    """Set the rows and roles of a table of child and parent labels."""
    table.body, sides = pairs.pair_rows(table.sheet, _LAYOUTS)
    if not (table.header and pairs.familiar(table.header.cells)):
        table.header, table.roles = None, {}
        if _starts_apart(table.body, sides):
            names = " and ".join(f'"{cell(table.body[0], side)}"' for side in sides)
            problem = f"{table.file.name}: {names} are read as a link, though no other row has them"
            warn(f"{problem}. If they are headers, name them with --label and --parent.")
    extras = {
        role: i for role, i in table.roles.items() if role in ("synonyms", "definition", "status")
    }
    table.roles, table.tiers = {"label": sides[0], "parent": sides[1]} | extras, []
    children, parents = ({cell(row, i) for row in table.body} - {""} for i in sides)
    if (
        sum(bool(re.fullmatch(_ID, parent)) for parent in parents - children)
        >= len(parents) / 2
        > 0
    ):
        raise InputError(f"{table.file.name}: the parents are numbers or ids. {_LAYOUTS}")
    if len(parents) > 2 * len(children) + 2:
        warn(
            f"{table.file.name}: {len(children)} hyponyms have {len(parents)} hypernyms. If the "
            'parent comes first in this file, give it the header "parent,child".'
        )


def _starts_apart(rows: list[Row], sides: tuple[int, int]) -> bool:
    """Whether the first of many pairs is the only one that shares no term with another."""
    counts = Counter(fold(cell(row, side)) for row in rows for side in sides)
    alone = [all(counts[fold(cell(row, side))] == 1 for side in sides) for row in rows]
    return len(rows) > 5 and alone[0] and not any(alone[1:])


def _bare_ids(table: Table) -> Table | None:
    """Under no known header: ids first, another column of the same ids, and one of words."""
    rows = table.body = table.body[not re.fullmatch(_ID, table.body[0].cells[0]) :]
    columns = [[cell(row, i) for row in rows] for i in range(max([1, *(r.width for r in rows)]))]
    ids = set(columns[0])
    if len(ids) < len(rows) / 2 or not all(re.fullmatch(_ID, id) for id in ids):
        return None
    shares = [sum(text in ids for text in cells) / len(rows) for cells in columns[1:] if rows]
    worded = {i for i, cells in enumerate(columns) if not all(map(_is_id_or_blank, cells))}
    if not shares or max(shares) < 0.5 or not (worded := worded - {shares.index(max(shares)) + 1}):
        return None
    table.roles = {"id": 0, "parent": shares.index(max(shares)) + 1, "label": min(worded)}
    return table


def _bare_codes(table: Table, rows: list[Row]) -> Table | None:
    """Under no known header: a code and then a title, in two cells or on one line."""
    bare = Table(table.file, table.sheet, rows, {"id": 0, "label": 1})
    bare.body = rows = rows[not re.match(rf"{_CODE}(\s|$)", rows[0].cells[0]) :]
    if rows and all(row.text and _CODE_BEFORE_TITLE.match(row.cells[0]) for row in rows):
        found = [_CODE_BEFORE_TITLE.match(pairs.whole_line(row)) for row in rows]
        parts = zip(rows, filter(None, found), strict=False)
        bare.body = [Row(row.line, [m[1], m[3]], row.text, m[2]) for row, m in parts]
    titles = {cell(row, 1) for row in bare.body}
    are_codes = all(re.fullmatch(_CODE, row.cells[0]) for row in bare.body)
    is_worded = 2 * len(titles) > len(rows) and not all(map(_is_id_or_blank, titles))
    return bare if are_codes and is_worded else None


def _is_id_or_blank(text: str) -> bool:
    return not text or re.fullmatch(_ID, text) is not None


def _bare_paths(table: Table) -> Table | None:
    """Paths under no known header: in a column, a line each, or as tiers; perhaps after ids."""
    rows, named, header, table.header = table.body, table.roles, table.header, None
    if header := header if header and _heads_paths(header, rows) else None:
        rows = [row for row in rows if row.line > header.line]
    elif len(rows) > 2 and any(map(_has_steps, rows)) and not _has_steps(rows[0]):
        # A first line that is not a root is a title or a header.
        firsts = _ID_BEFORE_PATH.sub(r"\3", pairs.whole_line(rows[0])), *rows[0].cells[1:]
        roots = [first + STEP for first in firsts if first]
        is_root = any(root in pairs.whole_line(row) for row in rows for root in roots)
        rows = rows if is_root else rows[1:]
    has_ids = len({row.cells[0] for row in rows}) > len(rows) / 2 and all(
        re.fullmatch(_ID, row.cells[0]) and row.width > 1 for row in rows
    )
    table.body, table.roles = rows, {"id": 0} if has_ids else {}
    if 3 * sum(map(_has_steps, rows)) >= len(rows):
        places = Counter(i for row in rows for i, text in enumerate(row.cells) if STEP in text)
        has_commas = any(", " in row.text and row.separator == "," for row in rows)
        is_grid = len({len(row.cells) for row in rows}) == 1 < len(rows[0].cells) and not has_commas
        if header:
            table.roles["path"] = _column_of_paths(table, header, named, set(places))
        elif is_grid and len(places) > 1:
            problem = f"{table.file.name}: several columns hold paths"
            raise InputError(f'{problem}. Add a header, and call the one to read "path".')
        elif is_grid or not rows[0].text:
            table.roles["path"] = max(places, key=places.__getitem__)
        else:
            _split_lines(table, _ID_BEFORE_COMMA if has_ids else _ID_BEFORE_PATH)
        return table
    table.tiers = list(range(has_ids, max(row.width for row in rows)))
    spelt = [tuple(table.path(row)) for row in rows]
    known = {(), *spelt}
    is_stairs = all(len(path) == 1 for path in spelt) and not all(r.cells[has_ids] for r in rows)
    is_closed = sum(path[:-1] in known for path in spelt) > 0.9 * len(rows)
    return table if len(table.tiers) > 2 - is_stairs and is_closed else None


def _heads_paths(first: Row, rows: list[Row]) -> bool:
    """Whether a row is the header of a table with paths, and neither a title nor a root."""
    below = [row for row in rows if row.line > first.line]
    line = _ID_BEFORE_PATH.sub(r"\3", pairs.whole_line(first))
    starts = tuple(start + STEP for start in (line, *first.cells))
    texts = (t for row in below for t in (*row.cells, _ID_BEFORE_PATH.sub(r"\3", row.text)))
    is_data = _has_steps(first) or re.fullmatch(_ID, first.cells[0])
    is_table = first.width > 1 and 2 * sum(len(row.cells) > 1 for row in below) > len(below)
    is_header = is_table and not is_data and not any(text.startswith(starts) for text in texts)
    return is_header and any(map(_has_steps, below))


def _column_of_paths(table: Table, header: Row, named: dict[str, int], found: set[int]) -> int:
    """Of the columns in which paths are `found`, that of the labels, or else the only one."""
    _refuse_long_rows(table, header)
    found = found & {named.get("label", -1)} or found
    if len(found) > 1 or named.get("parent") in found:
        names = ", ".join(f'"{cell(header, column)}"' for column in sorted(found))
        problem = f"{table.file.name}: it is unclear which column has each concept's own path"
        raise InputError(f'{problem}. Paths are in {names}. Give the right one the header "path".')
    return found.pop()


def _refuse_long_rows(table: Table, header: Row) -> None:
    if long := [row.line for row in table.body if row.width > len(header.cells)]:
        problem = f"{table.file.name}: line {long[0]} has more cells than the header"
        raise InputError(f"{problem}. Put quotes around paths that hold the separator.")


def _split_lines(table: Table, id_before: re.Pattern[str]) -> None:
    """Take each line as one path, whose commas are its own, or as an id and a path."""
    lines = [pairs.whole_line(row) for row in table.body]
    found = [match for line in lines if (match := id_before.match(line))]
    if len(found) == len(lines):
        table.roles, parts = {"id": 0, "path": 1}, [([m[1], m[3]], m[2]) for m in found]
    else:
        table.roles, parts = {"path": 0}, [([line], "") for line in lines]
    table.body = [
        Row(row.line, cells, row.text, separator)
        for row, (cells, separator) in zip(table.body, parts, strict=True)
    ]


def _has_steps(row: Row) -> bool:
    return any(STEP in text for text in row.cells)
