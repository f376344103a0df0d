"""Rows as a model sees them: a vector for each passage, and counts of each row's words."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy import sparse

from conceptree.text.typed_phrases import searchable

WHOLE_TEXT = np.array([0, 2**31 - 1], dtype=np.int32)
"""The span of a passage that is all of its text."""


@dataclass(frozen=True, eq=False)
class Embedded:
    """Row `i` has the passages `starts[i]:starts[i + 1]`, which are one or more.

    For each passage there is a row of `vectors`; a row of `spans`, which says where it starts and
    ends in the prepared text; and `said`, which is false for a non-answer. For each row there are
    `counts`; `answered`, which puts it in the base of shares; and in `keys` a digest of its text.

    Rows that were just read have their passages' `texts`. A model's own rows have none, and note in
    `uses` which passages have each phrase that a user asked for.
    """

    vectors: np.ndarray
    starts: np.ndarray
    spans: np.ndarray
    said: np.ndarray
    counts: sparse.csr_array
    answered: np.ndarray
    keys: np.ndarray
    terms: list[str] = field(repr=False)
    texts: list[str] | None = field(default=None, repr=False)
    uses: Mapping[str, np.ndarray] = field(default_factory=dict, repr=False)

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def owners(self) -> np.ndarray:
        """The row of each passage."""
        return np.repeat(np.arange(len(self)), np.diff(self.starts))

    @cached_property
    def columns(self) -> dict[str, int]:
        """The column of `counts` for each term."""
        return {term: column for column, term in enumerate(self.terms)}

    @cached_property
    def embedding(self) -> np.ndarray:
        """A vector for each row: the mean of its passages'."""
        said = self.by_row(np.add, self.said.astype(np.float32))
        return self.by_row(np.add, self.vectors) / np.maximum(said, 1)[:, None]

    @cached_property
    def _searchable(self) -> list[str]:
        return [*map(searchable, self.texts or ())]

    def using(self, phrase: str) -> np.ndarray:
        """Say which passages use a word or phrase, which is spelt as `searchable` spells it."""
        if phrase in self.uses:
            return self.uses[phrase]
        if self.texts is not None:
            return np.array([f" {phrase} " in text for text in self._searchable], dtype=bool)
        columns = [n for n, term in enumerate(self.terms) if term.casefold() == phrase]
        return np.asarray(self.counts[:, columns].sum(axis=1) > 0)[self.owners]

    def by_row(self, combine: np.ufunc, values: np.ndarray) -> np.ndarray:
        """Combine the values of each row's passages, as by `np.maximum` or `np.logical_or`."""
        found, sizes = values[self.starts[:-1]], np.diff(self.starts)
        for place in range(1, sizes.max(initial=0)):
            longer = np.flatnonzero(sizes > place)
            found[longer] = combine(found[longer], values[self.starts[longer] + place])
        return found

    def take(self, rows: Any) -> Self:
        """Return some of the rows."""
        rows = np.arange(len(self))[rows]
        sizes = np.diff(self.starts)[rows]
        starts = np.concatenate([[0], np.cumsum(sizes)])
        passages = np.repeat(self.starts[rows] - starts[:-1], sizes) + np.arange(starts[-1])
        parts = {name: getattr(self, name)[passages] for name in ("vectors", "spans", "said")}
        parts |= {name: getattr(self, name)[rows] for name in ("counts", "answered", "keys")}
        parts["texts"] = self.texts and [self.texts[passage] for passage in passages]
        parts["uses"] = {phrase: uses[passages] for phrase, uses in self.uses.items()}
        return replace(self, starts=starts, **parts)
