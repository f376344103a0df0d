"""Draw rows at random from a table of any length."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import pandas as pd

from conceptree.errors import InputError
from conceptree.io.chunks import Chunks, read_chunks
from conceptree.io.tables import Entities

LONG_TABLE = 200_000
"""A model of a sample forgets where a table of more rows is: each query would read it through."""


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Sample(Entities):
    """Entities that were drawn by `seed` from a table of `total` rows, and their places in it."""

    rows: np.ndarray
    total: int
    seed: int

    def __repr__(self) -> str:
        return super().__repr__().replace(" rows;", f" of {self.total:,} rows;", 1)


def read_sample(
    path: Any,
    size: int,
    name: str | None = None,
    text: str | Sequence[str] | None = None,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    random_state: int = 0,
) -> Sample:
    """Read `size` rows of a table, each with the same chance, and keep their order.

    For example, ``FeatureHierarchy().fit(read_sample("tickets.csv", 50_000))``. A CSV, JSON Lines
    or Parquet file may have any length. The other arguments are those of `read_entities`.

    Returns:
        Entities that also have `rows`, their places in the table from 0, and its `total`.
    """
    if size < 1:
        raise InputError(f"A sample must have at least 1 row, not {size}.")
    chunks = read_chunks(path, name, text, encoding=encoding, sheet=sheet, separator=separator)
    return draw(chunks, size, random_state)


def draw(chunks: Chunks, size: int, seed: int) -> Sample:
    """Give every row a random key, and keep those with the smallest."""
    rng, total, bar = np.random.default_rng(seed), 0, 1.0
    held: list[pd.DataFrame] = []
    for part in chunks:
        keys = rng.random(len(part))
        rows = part.table.set_axis(range(part.table.shape[1]), axis=1)
        rows = rows.assign(key=keys, row=total + np.arange(len(part)))
        held.append(rows.assign(name=part.names, text=part.texts)[keys < bar])
        total += len(part)
        if sum(map(len, held)) > 2 * size:
            held = [pd.concat(held).nsmallest(size, "key")]
            bar = held[0]["key"].max()
    kept = pd.concat(held).nsmallest(size, "key").sort_values("row", ignore_index=True)
    found = {field.name: getattr(chunks.first, field.name) for field in fields(Entities)}
    found |= {"names": kept.pop("name").tolist(), "texts": kept.pop("text").tolist()}
    found["table"] = kept.drop(columns=["key", "row"]).set_axis(chunks.first.table.columns, axis=1)
    return Sample(**found, rows=kept["row"].to_numpy(), total=total, seed=seed)
