"""A table's rows of concepts, what their columns say, and the cells that a change sets."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from conceptree.errors import InputError
from conceptree.io.delimited import Row
from conceptree.io.formats import Sheet
from conceptree.taxonomies.columns import is_deprecated, join_synonyms, split_synonyms
from conceptree.taxonomies.document import STEP, Concept, Concepts, path_to
from conceptree.taxonomies.file import TaxonomyFile

Cells = dict[int, str]
#: What may stand between the steps of a path, the surest first.
STEPS = (" > ", " » ", " :: ", " / ", ">", "::", "|", "\\", "/")
#: A spreadsheet runs a cell that starts so, unless an apostrophe comes first.
FORMULA = ("=", "+", "-", "@")


@dataclass
class Edits:
    """Cells to set, by a row's line; lines to delete; and new rows.

    `after` has the line that a new row, given by its place in `added`, should follow. The other
    new rows come last, and in a workbook all do.
    """

    changed: dict[int, Cells] = field(default_factory=dict)
    deleted: set[int] = field(default_factory=set)
    added: list[Cells] = field(default_factory=list)
    after: dict[int, int] = field(default_factory=dict)

    def change(self, row: Row, cells: Cells) -> None:
        """Set those of a row's cells that differ."""
        if cells := {column: new for column, new in cells.items() if new != cell(row, column)}:
            self.cells_of(row).update(cells)

    def cells_of(self, row: Row) -> Cells:
        """The cells to set in a row, to which more may be added."""
        return self.changed.setdefault(row.line, {})


@dataclass
class Table:
    """The rows of concepts, and what their columns say."""

    file: TaxonomyFile
    sheet: Sheet
    body: list[Row]
    roles: dict[str, int]
    tiers: list[int] = field(default_factory=list)
    header: Row | None = None
    step: str = STEP
    ends_at_parent: bool = False
    """Whether a row's path stops above it, with its label in another column."""
    new_columns: Cells = field(default_factory=dict)
    """The headings of the columns that are to be added, for synonyms or definitions."""

    def heading(self, role: str) -> str:
        return self.get(self.header, role) if self.header else ""

    def get(self, row: Row, role: str) -> str:
        text = cell(row, column := self.roles.get(role))
        return text.removesuffix(".0") if column in self._whole_numbers else text

    @cached_property
    def _whole_numbers(self) -> set[int]:
        """The columns in which 12.0 stands for 12, as programs often save one that has gaps."""
        found = set()
        for column in (
            self.roles[role] for role in ("id", "parent", "level") if role in self.roles
        ):
            dotted = [text for row in self.body if "." in (text := cell(row, column))]
            if all(re.fullmatch(r"\d+\.0", text) for text in dotted):
                found.add(column)
        return found

    def concept(self, row: Row, label: str) -> Concept:
        synonyms, status = split_synonyms(self.get(row, "synonyms")), self.get(row, "status")
        is_retired = bool(status) and is_deprecated(self.heading("status"), status)
        return Concept(label, [], synonyms, self.get(row, "definition"), is_retired)

    def path(self, row: Row) -> list[str]:
        path = self.get(row, "path").replace("\xa0", " ")
        steps = [cell(row, i) for i in self.tiers] or path.split(self.step)
        return [step.strip() for step in steps if step.strip()]

    def place(self, id: str, concepts: Concepts) -> Cells:
        """The cells that spell out a concept's path."""
        labels = [concepts[step].label for step in path_to(id, concepts)]
        labels = labels[: len(labels) - self.ends_at_parent]
        if len(labels) > len(self.tiers) > 0:
            problem = f'{self.file.name}: "{STEP.join(labels)}" needs {len(labels)} tiers'
            raise InputError(f"{problem}. Add a column for the next tier first.")
        tiers = zip(self.tiers, labels + [""] * len(self.tiers), strict=False)
        return self.cells(path=self.step.join(labels)) | dict(tiers)

    def level(self, id: str, concepts: Concepts, shown: dict[int, str]) -> Cells:
        """The cell of a concept's level, given what the file writes at each depth."""
        depth, deepest = len(path_to(id, concepts)), max(shown, default=0)
        if depth not in shown and shown.get(deepest, "").isdigit():
            return self.cells(level=str(int(shown[deepest]) + depth - deepest))
        return self.cells(level=shown.get(depth, ""))

    def description(self, old: Concept, new: Concept) -> Cells:
        """The cells of a concept's synonyms and definition, if those have changed."""
        texts = {"definition": new.definition} if new.definition != old.definition else {}
        if new.synonyms != old.synonyms:
            others = "\n".join(self.get(row, "synonyms") for row in self.body)
            texts["synonyms"] = join_synonyms(new.synonyms, others)
        has_room = self.header and (self.header.text or self.sheet.has_keys or self.sheet.tab)
        for role in sorted(texts.keys() - self.roles.keys(), reverse=True) if has_room else ():
            width = max(len(row.cells) for row in [self.header, *self.body] if row)
            self.roles[role] = column = width + len(self.new_columns)
            self.new_columns[column] = role
        return self.cells(**texts)

    def new_row(self, id: str, concepts: Concepts) -> Cells:
        """All that a new row says of its concept, but for any column of parents."""
        named = self.cells(label=concepts[id].label, id=id) | self.place(id, concepts)
        return named | self.description(Concept(""), concepts[id])

    def cells(self, **texts: str) -> Cells:
        """The cells for those of these roles that have a column."""
        return {self.roles[role]: text for role, text in texts.items() if role in self.roles}


def cell(row: Row, column: int | None) -> str:
    """A row's cell, which is empty if the row or the table lacks it."""
    text = row.cells[column] if column is not None and column < len(row.cells) else ""
    return text[1:] if text.startswith("'") and text.startswith(FORMULA, 1) else text
