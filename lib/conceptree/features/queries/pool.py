"""The fitted rows and those of later files as one table, and which of them a count is based on."""

from functools import cached_property
from os import PathLike
from os.path import isfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from conceptree.errors import InputError, name_lines, warn
from conceptree.features.queries.conditions import Mask, Where, meeting
from conceptree.features.queries.fitted import Fitted
from conceptree.features.queries.labels import to_numbers
from conceptree.features.queries.source import has_source, read_rows, read_source
from conceptree.io.header import fold
from conceptree.io.tables import Entities, find_column

#: The column that says which file a row is from, unless the tables have one of this name.
FILE = "file"


class Pool:
    """The fitted rows, and after them the rows of each table in `other`, coded with no refit."""

    def __init__(
        self, model: Fitted, other: Any = None, embeddings: Any = None, source: Any = None
    ) -> None:
        self.model, self.source = model, source
        self.later = [read_rows(model, rows) for rows in _tables(other)]
        if embeddings is not None and len(self.later) != 1:
            raise InputError("--embeddings goes with one further file.")
        new = [model.read(rows.texts, embeddings) for rows in self.later]
        self.members = np.vstack([model.members(), *(model.tree_.members(rows) for rows in new)])
        self.answered = np.concatenate([rows.answered for rows in (model.rows_, *new)])
        self.files = _file_names(self.later)
        #: For each row, the place of its file in `files`.
        self.origin = np.repeat(
            np.arange(len(self.files)), [len(model.embedding_), *map(len, self.later)]
        )
        self._holder = "The files have in common " if self.later else "The table has "

    @cached_property
    def table(self) -> pd.DataFrame:
        """The columns that all the files have, as they are now."""
        if self.source is None:
            table = self.model.table_
        else:
            table = read_source(self.model, self.source).table
        for rows in self.later:
            theirs = {key: label for label in rows.table for key in (fold(label), label)}
            found = {label: theirs.get(label, theirs.get(fold(label))) for label in table}
            shared = {label: rows.table[same] for label, same in found.items() if same is not None}
            more = pd.DataFrame(shared, index=rows.table.index)
            table = pd.concat([table[list(shared)], more], ignore_index=True)
        if self.later and FILE not in map(fold, table):
            table[FILE] = np.array(self.files)[self.origin]
        return table

    def column(self, label: str) -> tuple[str, list[str]]:
        """The header and the cells of a column."""
        found = find_column(self.table.columns, label, self._holder)
        return found, self.table[found].tolist()

    def meeting(self, where: Where | None, day_first: bool | None = None) -> Mask:
        """A mask of the rows that meet every condition."""
        if not where:
            return np.ones(len(self.origin), dtype=bool)
        return meeting(self.table, where, day_first, self._holder)

    def unrepeated(self) -> Mask:
        """A mask without the rows that a later file repeats, if it is an export of all to date."""
        keep = np.ones(len(self.origin), dtype=bool)
        if not (self.later and has_source(self.model, self.source)):
            return keep
        texts = read_source(self.model, self.source).texts
        texts = [*texts, *(text for rows in self.later for text in rows.texts)]
        cells = self.table.drop(columns=FILE, errors="ignore").set_index([texts])
        keys = pd.util.hash_pandas_object(cells).to_numpy()
        for place, name in enumerate(self.files[1:], 1):
            earlier = keep & (self.origin < place)
            repeated = (self.origin == place) & np.isin(keys, keys[earlier])
            # A few short answers may be the same by chance.
            if len(set(keys[repeated])) > len(set(keys[earlier])) / 2:
                warn(f"{name}: {repeated.sum():,} rows repeat an earlier file's, and count once.")
                keep &= ~repeated
        return keep

    def weights(self, label: str, needed: Mask) -> NDArray[np.float64]:
        """The survey weights in a column. Each of the `needed` rows must have one."""
        column, cells = self.column(label)
        weights = to_numbers(cells)
        if len(bad := np.flatnonzero(needed & ~(weights >= 0))):
            place = self.origin[bad[0]]
            rows = bad[self.origin[bad] == place] - np.searchsorted(self.origin, place) + 1
            raise InputError(
                f'{f"{self.files[place]}: the" if place else "The"} column "{column}" has no '
                f"weight of 0 or more in {name_lines(rows.tolist(), 'row')}. Fill it in, or give "
                "those rows the weight 0 to leave them out."
            )
        return np.where(needed, weights, 0)


def _tables(other: Any) -> list[Any]:
    """One table or several, as a list. A list of strings is one table's texts, or else paths."""

    def is_table(item: Any) -> bool:
        # Unlike `Path.is_file`, this takes a text that is too long for a file's name.
        is_file = isinstance(item, str) and isfile(item)  # noqa: PTH113
        return is_file or isinstance(item, PathLike | Entities) or hasattr(item, "columns")

    if other is None:
        return []
    return list(other) if isinstance(other, list | tuple) and all(map(is_table, other)) else [other]


def _file_names(later: list[Entities]) -> list[str]:
    names = ["fitted"]
    for rows in later:
        name = Path(rows.path).name if rows.path else "other"
        names.append(f"{name} ({len(names)})" if name in names else name)
    return names
