"""A code frame: the codes that a user wants, as a table or a plain list."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from conceptree.errors import InputError
from conceptree.features.coding.code_names import (
    ID,
    NONE,
    Labels,
    code_name,
    code_places,
    split,
    tidy,
)
from conceptree.features.queries.fitted import Fitted
from conceptree.io import header
from conceptree.io.decode import InputFile
from conceptree.io.folding import fold
from conceptree.io.formats import read_sheet
from conceptree.io.tables import familiar_with, read_columns

MOST_CODES = 1000
#: A frame's columns, and the headers that each may have, the surest first.
_HEADERS = {
    "name": ("name", "codename", "label", "code", "codes", "theme", "themes", "topic", "category"),
    "description": ("description", "definition"),
    "parent": ("parent",),
    "examples": ("examples", "example"),
    "id": ("id",),
}
_KNOWN = [label for labels in _HEADERS.values() for label in labels]


@dataclass(frozen=True)
class Code:
    """A line of a frame. `parent` is the id of another."""

    id: str
    name: str
    parent: str | None = None
    description: str = ""
    examples: tuple[str, ...] = ()


def read_frame(frame: Any) -> list[Code]:
    """Read a file, a data frame, a list of names, or a mapping of names to descriptions.

    Each code comes before its children. The ids are the frame's own, if it was saved from a model.
    """
    where = str(frame) if isinstance(frame, str | PathLike) else "The frame"
    columns, fields = _columns(frame, where), {}
    given = {header.fold(label): cells for label, cells in columns.items()}
    for field, labels in _HEADERS.items():
        fields[field] = next((given[label] for label in labels if label in given), None)
    if (names := fields["name"]) is None:
        raise InputError(
            f'{where}: a frame needs a column "name". Its columns are: {", ".join(columns)}.'
        )
    codes: dict[tuple[str, str], Code] = {}
    for name, description, parent, examples, id in zip(
        *(cells or [""] * len(names) for cells in fields.values()), strict=True
    ):
        if not tidy(name):
            if tidy(description + examples):
                raise InputError(f'{where}: the code "{tidy(description + examples)}" has no name.')
            continue
        quoted = tuple(filter(None, map(tidy, re.split(r"[;|\n]", examples))))
        name = code_name(re.sub(r"^'(?=[-+=@])", "", name))
        code = Code(tidy(id), name, tidy(parent) or None, tidy(description), quoted)
        first = codes.setdefault((fold(name), fold(parent)), code)
        if first is not code:  # A line for each example, as some tools export them.
            described = first.description or code.description
            merged = replace(first, description=described, examples=first.examples + quoted)
            codes[fold(name), fold(parent)] = merged
    return _arranged([code for code in codes.values() if fold(code.name) != NONE], where)


def frame_of_cells(cells: Iterable[str], where: str) -> list[Code]:
    """Return the frame that a column of codes implies, in alphabetical order."""
    names: dict[str, str] = {}
    for cell in dict.fromkeys(cells):
        for name in map(code_name, split(cell)):
            names.setdefault(fold(name).rstrip("."), name)
    names.pop(NONE, None)
    if names.get("na") == "NA":
        raise InputError(
            f'{where} has "NA", which is how R writes an empty cell. Empty those cells if nobody '
            'has coded their rows, or write "none" if they have no code.'
        )
    for key, name in names.items():
        if "," in key and all(part.strip() in names for part in key.split(",")):
            raise InputError(
                f'{where} has "{name}", which are several codes. Put ";" between them.'
            )
    return _arranged([Code("", names[key]) for key in sorted(names)], where)


def frame(model: Fitted) -> pd.DataFrame:
    """Return the model's codes as a frame: `id`, `name`, `parent` and `description`.

    A found theme is described by its words. What the model has learned is not part of a frame.
    """
    codes = [model.tree_[place] for place in code_places(model.tree_)]
    labels, lines = Labels(codes).of, []
    for code in codes:
        words = "" if code.source == "frame" else ", ".join(code.words[:8])
        lines.append((code.id, code.name, labels.get(code.parent, ""), code.summary or words))
    return pd.DataFrame(lines, columns=["id", "name", "parent", "description"], dtype=str)


def _columns(frame: Any, where: str) -> dict[str, list[str]]:
    if isinstance(frame, Mapping):
        return {"name": [*map(str, frame)], "description": [str(d or "") for d in frame.values()]}
    if hasattr(frame, "columns"):
        return read_columns(frame)
    if not isinstance(frame, str | PathLike):
        return {"name": [*map(str, frame)]}
    names = _plain_list(Path(frame))
    return read_columns(frame, _KNOWN) if names is None else {"name": names}


def _plain_list(path: Path) -> list[str] | None:
    """Return the names in a file that has one on each line, or None if it is a table."""
    if path.suffix.lower() not in (".txt", ".csv", ""):
        rows = read_sheet(path, familiar_with(_KNOWN)).rows
        cells = [[cell for cell in row.cells if cell] for row in rows]
        is_list = all(len(row) <= 1 for row in cells) and not any(map(_is_header, cells[:10]))
        return [cell for row in cells for cell in row] if is_list else None
    # A name may hold commas, so a list is not split at them.
    lines = [line.strip() for line in InputFile(str(path)) if line.strip()]
    names = [re.sub(r'^"([^"]*)"$', r"\1", line) for line in lines]
    headers = [n for n, line in enumerate(lines[:10]) if _is_header(re.split(r'[,;\t|"]', line))]
    if headers:
        return names[headers[0] + 1 :] if _is_header([names[headers[-1]]]) else None
    marks = ",;\t|" if path.suffix.lower() == ".csv" else "\t"
    is_table = len(lines) > 1 and any(all(mark in line for line in lines) for mark in marks)
    return None if is_table and names == lines else names


def _is_header(cells: Sequence[str]) -> bool:
    return any(header.fold(cell) in _HEADERS["name"] for cell in cells)


def _arranged(lines: list[Code], where: str) -> list[Code]:
    """Find each line's parent, adding those that have no line, and give every code an id."""
    if not lines:
        raise InputError(f"{where}: there are no codes in it.")
    if len(lines) > MOST_CODES:
        raise InputError(f"{where}: it has {len(lines):,} codes, and {MOST_CODES:,} is the most.")
    children: dict[int | None, list[int]] = {}
    for place, line in enumerate(lines):  # Parents that are appended get their turn too.
        parent = None if line.parent is None else _parent(lines, line, where)
        children.setdefault(parent, []).append(place)

    def first_line(place: int) -> int:
        return min([place, *map(first_line, children.get(place, ()))])

    taken = [line.id for line in lines if line.id]
    keeps_ids = all(map(ID.fullmatch, taken)) and len(set(taken)) == len(taken)

    def number(place: int | None, parent: str | None) -> Iterator[Code]:
        for count, child in enumerate(sorted(children.get(place, ()), key=first_line), 1):
            id = f"{parent}.{count}" if parent else str(count)
            if keeps_ids and taken:
                taken.append(id := lines[child].id or next_id(parent, taken))
            yield replace(lines[child], id=id, parent=parent)
            yield from number(child, id)

    codes = list(number(None, None))
    if len(codes) < len(lines):
        reached = {code.name for code in codes}
        name = next((line.name for line in lines if line.name not in reached), lines[-1].name)
        raise InputError(f'{where}: the parents of "{name}" run in a circle. Clear one of them.')
    return codes


def _parent(lines: list[Code], child: Code, where: str) -> int:
    asked = fold(code_name(child.parent or "")).rstrip(".")
    others = [(place, line) for place, line in enumerate(lines) if line is not child]
    found = [
        place
        for place, line in others
        if asked in (fold(before + line.name).rstrip(".") for before in _prefixes(line))
    ] or [place for place, line in others if line.id == child.parent]
    found = [place for place in found if lines[place].parent is None] or found
    if len(found) > 1:
        choices = " or ".join(f'"{lines[p].parent} > {lines[p].name}"' for p in found)
        raise InputError(f'{where}: the parent of "{child.name}" is unclear. Write {choices}.')
    if not found:
        lines.append(Code("", code_name(child.parent or "")))
    return found[0] if found else len(lines) - 1


def _prefixes(code: Code) -> tuple[str, ...]:
    """Return what may stand before a code's name where it is given as a parent."""
    return "", f"{code.parent} > ", f"{code.id} "


def next_id(parent: str | None, taken: Iterable[str]) -> str:
    """Return an id under `parent` that comes after all that were ever given."""
    prefix = f"{parent}." if parent else ""
    numbers = (int(id[len(prefix) :].split(".")[0]) for id in taken if id.startswith(prefix))
    return f"{prefix}{1 + max(numbers, default=0)}"
