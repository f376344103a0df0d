"""What a model remembers of the table that it was fitted on."""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd

from conceptree.io.tables import Entities


@dataclass(frozen=True)
class Source:
    """Where the table is, the options for `reading` it, and the `digest` of its texts.

    Any may be unknown. With a `seed`, the fitted rows are the sample that it draws from the table.
    With `where`, they are those that meet these conditions.
    """

    path: str | None = None
    reading: dict[str, str] = field(default_factory=dict)
    digest: str | None = None
    seed: int | None = None
    where: list[str] = field(default_factory=list)

    def relative_to(self, model: str | PathLike[str]) -> Self:
        """The form that is saved, which holds when the model and its table move together."""
        if self.path is not None:
            with suppress(ValueError):  # Another drive, on Windows.
                path = os.path.relpath(Path(self.path).resolve(), Path(model).resolve().parent)
                return replace(self, path=Path(path).as_posix())
        return self

    def found_from(self, model: str | PathLike[str]) -> Self:
        """The inverse of `relative_to`."""
        if self.path is None:
            return self
        return replace(self, path=os.path.normpath(Path(model).resolve().parent / self.path))


@dataclass(frozen=True)
class Held:
    """What a model has of its rows beside their vectors.

    `names` and `table` are saved. `table` is None unless it `is_given` by the user, or a file of
    format 1 or 2 has it. `entities` is the user's table as it was read when its file had that
    `stamp`, and is never saved.
    """

    names: list[str]
    table: pd.DataFrame | None = None
    is_given: bool = False
    entities: Entities | None = None
    stamp: Any = None


def digest(texts: Iterable[str]) -> str:
    """A digest of texts and their order, which survives saving the table in another format."""
    total = hashlib.sha256()
    for text in texts:
        total.update(_unspaced(text) + b"\n")
    return total.hexdigest()


def text_keys(texts: Iterable[str]) -> np.ndarray:
    """A 64-bit digest of each text, whatever its spacing."""
    digests = (hashlib.blake2b(_unspaced(text), digest_size=8).digest() for text in texts)
    return np.frombuffer(b"".join(digests), dtype="<u8")


def single_spaced(text: str) -> str:
    """Splitting is slow, and seldom needed: no white space but the space is printable."""
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())


def _unspaced(text: str) -> bytes:
    return single_spaced(text).encode(errors="replace")
