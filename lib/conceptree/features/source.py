"""What a model remembers of the table that it was fitted on."""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Self


@dataclass(frozen=True)
class Source:
    """Where the table is, how it is encoded, and the `digest` of its texts. Any may be unknown.

    With a `seed`, the fitted rows are the sample that it draws from the table.
    """

    path: str | None = None
    encoding: str | None = None
    digest: str | None = None
    seed: int | None = None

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


def digest(texts: Iterable[str]) -> str:
    """A digest of texts and their order, which survives saving the table in another format."""
    total = hashlib.sha256()
    for text in texts:
        lines = filter(None, map(_single_spaced, text.splitlines()))
        total.update(" ".join(lines).encode(errors="replace") + b"\n")
    return total.hexdigest()


def _single_spaced(line: str) -> str:
    """Splitting is slow, and seldom needed: no white space but the space is printable."""
    return line.strip() if line.isprintable() and "  " not in line else " ".join(line.split())
