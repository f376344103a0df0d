"""Start a model from a frame, from rows that people have coded, or from both."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, Self

import pandas as pd

from conceptree.errors import InputError, warn
from conceptree.features import inputs
from conceptree.features.coding.code_frames import Code, frame_of_cells, read_frame
from conceptree.features.coding.code_names import Labels, split
from conceptree.features.coding.history import arranged
from conceptree.features.coding.offers import with_offers
from conceptree.features.coding.teaching import Lesson, decisions_of, hints_of
from conceptree.features.queries.fitted import Fitted
from conceptree.features.tree import NEVER, Feature, FeatureTree
from conceptree.io.folding import fold
from conceptree.io.records import as_text
from conceptree.io.tables import Entities, find_column


class Start(NamedTuple):
    """A frame, and for the place of each row that people coded, the ids of its codes."""

    codes: list[Code]
    given: Mapping[int, list[str]]

    @classmethod
    def read(cls, X: Any, n: int, frame: Any, column: Any) -> Self:
        """Read and check `fit`'s `frame` and `codes`, before any text is encoded."""
        if column is None:
            return cls(read_frame(frame), {})
        cells, where = _cells(X, column)
        inputs.check_length("codes", len(cells), n)
        if not any(map(split, cells)):
            raise InputError(f"{where} is empty, so there are no coded rows to learn from.")
        codes = frame_of_cells(cells, where) if frame is None else read_frame(frame)
        labels = Labels(codes)
        coded = ((place, cell) for place, cell in enumerate(cells) if split(cell))
        return cls(codes, {p: labels.read(cell, f"{where}, row {p + 1}") for p, cell in coded})

    def tree(self, model: Fitted, found: FeatureTree) -> FeatureTree:
        """Return the frame's tree for a model's rows, and beside it the `found` themes it lacks."""
        parents = {code.parent for code in self.codes}
        leaves = [code for code in self.codes if code.id not in parents]
        vectors = hints_of(model, self._hint_texts(leaves))
        hints = {code.id: vector for code, vector in zip(leaves, vectors, strict=True)}
        self._check_placed([code for code in leaves if not hints[code.id].any()], len(leaves))

        blank = Feature("", None, "", (), 0 * vectors[0], NEVER, 0, 0.0, standalone=True)
        tree = found.having(
            [
                replace(blank, id=c.id, parent=c.parent, name=c.name, summary=c.description)
                for c in self.codes
            ]
        )
        decisions = decisions_of(model, tree, self.given, [code.id for code in self.codes])
        taught = Lesson(model, tree, decisions, hints).taught(hints)
        tree = arranged(tree.having([replace(feature, source="frame") for feature in taught]))
        tree.coding = replace(found.coding, decisions=decisions, hints=hints)
        return with_offers(tree, found, model.rows_, ())

    def _hint_texts(self, leaves: list[Code]) -> list[list[str]]:
        names = {code.id: code.name for code in self.codes}
        bearers = Counter(map(fold, names.values()))
        texts = []
        for code in leaves:
            is_vague = code.parent is not None and bearers[fold(code.name)] > 1
            name = f"{names[code.parent or '']}: {code.name}" if is_vague else code.name
            texts.append(
                [name.replace("_", " "), *filter(None, [code.description]), *code.examples]
            )
        return texts

    def _check_placed(self, unplaced: list[Code], leaves: int) -> None:
        taught = {id for ids in self.given.values() for id in ids}
        names = [f'"{code.name}"' for code in unplaced if code.id not in taught]
        advice = "Give descriptions or examples in the frame, or coded rows with --codes."
        if len(names) == leaves:
            raise InputError(f"This model cannot tell what the frame's names mean. {advice}")
        if names:
            listed = ", ".join(names[:5]) + (" and others" if len(names) > 5 else "")
            warn(f"This model cannot tell what {listed} means, so no row has it yet. {advice}")


def _cells(X: Any, column: Any) -> tuple[list[str], str]:
    """Return a cell of codes for each row, and what to call them in a message."""
    if not isinstance(column, str):
        return [*map(_cell, column)], "codes="
    if not isinstance(X, Entities):
        raise InputError(
            "codes= names a column only for a table from read_entities. Give its cells."
        )
    if ".." in column and column not in X.table:
        return _ticked(X, *column.split("..", 1)), f'The columns "{column}"'
    label = find_column(X.table.columns, column, f"{X.path or 'The table'}: ")
    if label in X.text_columns:
        raise InputError(f'The column "{label}" is taken for the texts. Choose those with --text.')
    return X.table[label].tolist(), f'The column "{label}"'


def _ticked(entities: Entities, first: str, last: str) -> list[str]:
    """Return cells for a range of columns, one for each code, in which 1 is yes and 0 is no."""
    labels, where = [*entities.table], f"{entities.path or 'The table'}: "
    start, end = sorted(labels.index(find_column(labels, one, where)) for one in (first, last))
    ticks = entities.table.iloc[:, start : end + 1].replace({"1.0": "1", "0.0": "0"})
    for label, cells in ticks.items():
        if len(odd := cells[~cells.isin(["", "0", "1"])]):
            raise InputError(
                f'{where}row {odd.index[0] + 1} has "{odd.iloc[0][:40]}" under "{label}". '
                "In a range of columns of codes, each cell must be 1, 0 or empty."
            )
    names = ticks.columns.str.replace(";", ",")
    rows = ticks.to_numpy()
    return ["; ".join(names[row == "1"]) or "none" * ("0" in row) for row in rows]


def _cell(value: Any) -> str:
    if isinstance(value, Iterable) and not isinstance(value, str):
        return "; ".join(map(str, value)) or "none"
    return "" if pd.isna(value) else as_text(value)
