"""Read a long CSV, JSON Lines or Parquet file a chunk at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from conceptree.io.tables import Entities, read_parts


@dataclass(frozen=True)
class Chunks:
    """A table's rows, to be gone through once. `rest` is None if `first` holds them all."""

    first: Entities
    rest: Iterator[Entities] | None = None

    def __iter__(self) -> Iterator[Entities]:
        return chain([self.first], self.rest or ())

    def __str__(self) -> str:
        count, columns = repr(self.first).split("; ", 1)
        return f"{count if self.rest is None else 'read in chunks'}; {columns}"


def read_chunks(
    path: Any, name: str | None = None, text: str | Sequence[str] | None = None, **options: Any
) -> Chunks:
    """Open what `read_entities` reads. The options are those of `read_parts`."""
    parts = filter(None, read_parts(path, name, text, in_chunks=True, **options))
    first, second = next(parts), next(parts, None)
    return Chunks(first, chain([second], parts) if second else None)
