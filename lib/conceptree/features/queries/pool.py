"""The fitted rows and those of later files as one table, and which of them a count is based on."""

from functools import cached_property
from itertools import combinations
from os import PathLike
from os.path import isfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from conceptree.errors import InputError, name_lines, warn
from conceptree.features.coding.auditing import audit_note, audited
from conceptree.features.coding.code_names import code_places
from conceptree.features.coding.tone import has_tone, passage_tones, prevailing, tones
from conceptree.features.queries.conditions import Mask, Where, describe, meeting
from conceptree.features.queries.fitted import Fitted
from conceptree.features.queries.labels import to_numbers
from conceptree.features.queries.repeats import find_repeats
from conceptree.features.queries.selecting import fitted_table
from conceptree.features.queries.user_table import has_source, read_rows, read_source
from conceptree.io.header import fold
from conceptree.io.tables import Entities, find_column

#: The column that says which file a row is from, unless the tables have one of this name.
FILE = "file"
_TONES = {"complaint": -1, "praise": 1}


class Pool:
    """The fitted rows, and after them the rows of each table in `other`, coded with no refit.

    With a `tone`, the members of a feature are only the rows that speak of it in that tone.
    """

    def __init__(
        self,
        model: Fitted,
        other: Any = None,
        embeddings: Any = None,
        source: Any = None,
        tone: str | None = None,
    ) -> None:
        if tone not in (None, *_TONES):
            raise InputError(f'No tone is called "{tone}". Choose "complaint" or "praise".')
        if tone and not has_tone(model):
            raise InputError(
                "This model cannot tell praise from complaint, as it does not read by meaning. "
                "Fit it again with the default method and a sentence encoder."
            )
        self.model, self.source, self.tone = model, source, tone
        self.later = [read_rows(model, rows) for rows in _tables(other)]
        if embeddings is not None and len(self.later) != 1:
            raise InputError("--embeddings goes with one further file.")
        self.parts = [model.rows_, *(model.read(rows.texts, embeddings) for rows in self.later)]
        self.files, sizes = _file_names(self.later), [*map(len, self.parts)]
        #: Where each file's rows start, and for each row the place of its file in `files`.
        self.starts, self.origin = np.cumsum([0, *sizes[:-1]]), np.repeat(range(len(sizes)), sizes)
        self._holder = "The files have in common " if self.later else "The table has "

    @cached_property
    def members(self) -> Mask:
        """A row for each row, and a column for each feature."""
        return self.members_in(self.tone) if self.tone else self._mentions

    @cached_property
    def _mentions(self) -> Mask:
        return np.vstack([*map(self.model.tree_.members, self.parts)])

    @cached_property
    def answered(self) -> Mask:
        """The rows with an answer. One that a person has given a code has one, whatever it says."""
        return np.concatenate([p.answered for p in self.parts]) | self._mentions.any(axis=1)

    def members_in(self, tone: str) -> Mask:
        """Which rows complain of which features, or praise them."""
        return np.vstack([getattr(tones(self.model, rows), tone) for rows in self.parts])

    def audit(self) -> tuple[str, pd.DataFrame]:
        """A sentence on whether the counts are audited, and the corrected counts if they are."""
        note, table = audit_note(self.model), audited(self.model)
        if len(table):
            note += (
                " That corrects only each code's total. Figures by group, by tone or with weights "
                "are the model's own, and are not corrected."
            )
        return note, table

    @property
    def failed(self) -> list[str]:
        """The codes whose count lies outside its audited interval, or that are mostly wrong."""
        audit = audited(self.model)
        is_off = ~audit["count"].between(audit["low"], audit["high"])
        return [*audit["id"][is_off | (audit["precision"] < 0.5)]]

    @property
    def uncoded(self) -> Mask:
        """The answers that have no feature. Themes that are offered beside a frame do not count."""
        coded = self.members[:, code_places(self.model.tree_)].any(axis=1)
        return np.asarray(self.answered & ~coded)

    @cached_property
    def scores(self) -> NDArray[Any]:
        return np.vstack([*map(self.model.tree_.scores, self.parts)])

    @cached_property
    def texts(self) -> list[str]:
        tables = [read_source(self.model, self.source), *self.later]
        return [text for rows in tables for text in rows.texts]

    @cached_property
    def lengths(self) -> NDArray[np.intp]:
        return np.array([len(text) for text in self.texts])

    def passages(self, place: int) -> NDArray[np.intp]:
        """The passages that hold a feature, the best first: their row, start, end and tone.

        The tone is negative for a complaint and positive for praise, the more so the clearer. A
        passage that the rest of its row outweighs has none, and comes last.
        """
        facts, members, prevails, scores = self._passages
        inside = np.flatnonzero(members[:, place])
        is_outweighed = (facts[inside, 3] != 0) & ~prevails[inside, place]
        found = facts[inside]
        found[is_outweighed, 3] = 0
        return np.asarray(found[np.lexsort((-scores[inside, place], is_outweighed))])

    def best_passages(self, place: int, chosen: Mask) -> NDArray[np.intp]:
        """As `passages`, but only the best one in the pool's tone of each `chosen` member."""
        found = self.passages(place)
        found = found[np.sign(found[:, 3]) == _TONES[self.tone]] if self.tone else found
        found = found[chosen[found[:, 0]]]
        return found[np.sort(np.unique(found[:, 0], return_index=True)[1])]

    @cached_property
    def _passages(self) -> list[NDArray[Any]]:
        model, tree, found = self.model, self.model.tree_, []
        for start, rows in zip(self.starts, self.parts, strict=True):
            tone = passage_tones(model, rows)
            facts = np.c_[
                start + rows.owners, rows.spans, np.sign(tone) * np.ceil(1000 * abs(tone))
            ]
            marks = tree.passage_members(rows), prevailing(model, rows, tone)
            found.append((facts.astype(int), *marks, tree.passage_scores(rows)))
        return [np.vstack(arrays) for arrays in zip(*found, strict=True)]

    @cached_property
    def table(self) -> pd.DataFrame:
        """The columns that all the files have. A repeated row has the cells of its last copy."""
        if not self.later:
            return self._joined
        table, originals = self._joined.copy(), self._originals
        copies = np.flatnonzero(originals != np.arange(len(originals)))
        table.iloc[originals[copies]] = table.iloc[copies].to_numpy()
        if FILE not in map(fold, table):
            table[FILE] = np.array(self.files)[self.origin]
        return table

    @cached_property
    def _joined(self) -> pd.DataFrame:
        table = fitted_table(self.model, self.source)
        for rows in self.later:
            theirs = {key: label for label in rows.table for key in (fold(label), label)}
            found = {label: theirs.get(label, theirs.get(fold(label))) for label in table}
            shared = {label: rows.table[same] for label, same in found.items() if same is not None}
            more = pd.DataFrame(shared, index=rows.table.index)
            table = pd.concat([table[list(shared)], more], ignore_index=True)
        return table

    def column(self, label: str) -> tuple[str, list[str]]:
        """The header and the cells of a column."""
        found = find_column(self.table.columns, label, self._holder)
        return found, self.table[found].tolist()

    def meeting(self, where: Where | None, day_first: bool | None = None) -> Mask:
        """A mask of the rows that meet every condition."""
        if self.later and not where and (fitted_on := self.model.source_.where):
            warn(
                f"The model has only the rows where {describe(fitted_on)}, but all rows of the "
                "later files are counted. To choose the same rows there, give --where again."
            )
        if not where:
            return np.ones(len(self.origin), dtype=bool)
        return meeting(self.table, where, day_first, self._holder)

    def unrepeated(self) -> Mask:
        """A mask without the rows that repeat those of an earlier file."""
        keep = self._originals == np.arange(len(self.origin))
        for place, count in zip(*np.unique(self.origin[~keep], return_counts=True), strict=True):
            warn(f"{self.files[place]}: {count:,} rows repeat an earlier file's, and count once.")
        return np.asarray(keep)

    @cached_property
    def _originals(self) -> NDArray[np.intp]:
        """For each row, the row of an earlier file that it repeats, or else its own place."""
        originals = np.arange(len(self.origin))
        if self.later and has_source(self.model, self.source):
            cells = self._joined.set_axis(self.texts)
            files = [np.flatnonzero(self.origin == place) for place in range(len(self.files))]
            for earlier, own in combinations(files, 2):
                found = find_repeats(cells.iloc[earlier], cells.iloc[own])
                originals[own[found >= 0]] = originals[earlier[found[found >= 0]]]
        return originals

    def base(self, chosen: Mask, weight: str | None) -> tuple[Mask, NDArray[np.float64] | None]:
        """Those of the `chosen` rows that count, and their survey weights if a column is named."""
        needed = chosen & self.answered
        if weight is None:
            return needed, None
        column, cells = self.column(weight)
        # Each file may have its own decimal mark.
        parts = np.split(np.array(cells, dtype=object), self.starts[1:])
        weights = np.concatenate([to_numbers(part.tolist()) for part in parts])
        if len(bad := np.flatnonzero(needed & ~(weights >= 0))):
            place = self.origin[bad[0]]
            rows = bad[self.origin[bad] == place] - self.starts[place] + 1
            raise InputError(
                f'{f"{self.files[place]}: the" if place else "The"} column "{column}" has no '
                f"weight of 0 or more in {name_lines(rows.tolist(), 'row')}. Fill it in, or give "
                "those rows the weight 0 to leave them out."
            )
        return needed & (weights > 0), np.where(needed, weights, 0)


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
