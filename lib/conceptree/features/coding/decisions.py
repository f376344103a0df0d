"""What people decided about rows. It overrules every feature's own rule."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

YES, NO, UNDECIDED = 1, -1, 0


@dataclass(frozen=True, eq=False)
class Decisions:
    """`values` has a row for each coded row and a column for each of the features `ids`.

    A coded row is known by its place among the fitted rows, which is -1 if it was in an earlier
    table, and by the key of its text. So no text is held, and the same text gets the same codes
    wherever it turns up again.
    """

    places: NDArray[np.int64] = field(default_factory=lambda: np.empty(0, np.int64))
    keys: NDArray[np.uint64] = field(default_factory=lambda: np.empty(0, np.uint64))
    ids: tuple[str, ...] = ()
    values: NDArray[np.int8] = field(default_factory=lambda: np.empty((0, 0), np.int8))

    def __len__(self) -> int:
        return len(self.keys)

    def on(self, ids: Sequence[str]) -> NDArray[np.int8]:
        """Return the decisions with a column for each of these features."""
        columns = [self.ids.index(id) if id in self.ids else -1 for id in ids]
        return np.pad(self.values, ((0, 0), (0, 1)))[:, columns]

    def about(self, keys: NDArray[np.uint64], ids: Sequence[str]) -> NDArray[np.int8]:
        """Return what holds for the rows with these keys, with a column for each of `ids`.

        People may code the same text in two ways. In the fitted table each such row keeps its own
        codes, and any other row with that text follows the majority.
        """
        found = np.zeros((len(keys), len(ids)), np.int8)
        texts, majority = self._by_text
        known = np.isin(keys, texts)
        found[known] = replace(self, values=majority).on(ids)[np.searchsorted(texts, keys[known])]
        here = self.places >= 0
        places = self.places[here]
        if places.max(initial=0) < len(keys) and np.array_equal(keys[places], self.keys[here]):
            own = self.on(ids)[here]
            found[places] = np.where(own == UNDECIDED, found[places], own)
        return found

    def updated(self, new: "Decisions") -> "Decisions":
        """Return these decisions and `new` ones about fitted rows, which take precedence."""
        ids = tuple(dict.fromkeys(self.ids + new.ids))
        fresh = ~np.isin(new.places, self.places)
        places = np.concatenate([self.places, new.places[fresh]])
        values = np.pad(self.on(ids), ((0, fresh.sum()), (0, 0)))
        order = np.argsort(places)
        at, given = order[np.searchsorted(places[order], new.places)], new.on(ids)
        values[at] = np.where(given == UNDECIDED, values[at], given)
        return Decisions(places, np.concatenate([self.keys, new.keys[fresh]]), ids, values)

    def merged(self, ids: Sequence[str]) -> Self:
        """Let the first of these features stand for all: one yes is a yes, and a no needs all."""
        others = tuple(id for id in self.ids if id not in ids)
        values = np.column_stack([self.on(others), self.on(ids).max(axis=1)])
        return replace(self, ids=(*others, ids[0]), values=values)

    @cached_property
    def _by_text(self) -> tuple[NDArray[np.uint64], NDArray[np.int8]]:
        texts, which = np.unique(self.keys, return_inverse=True)
        yes, no = np.zeros((2, len(texts), len(self.ids)), np.int32)
        np.add.at(yes, which, self.values == YES)
        np.add.at(no, which, self.values == NO)
        return texts, np.select([no > yes, yes > 0], [NO, YES]).astype(np.int8)
