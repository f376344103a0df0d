"""Check what `fit` and `transform` are given."""

from collections.abc import Iterable, Mapping, Sized
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from conceptree.errors import InputError, warn
from conceptree.io.limits import LIMITS
from conceptree.io.tables import read_columns

MIN_ENTITIES = 20
MAX_ENTITIES = LIMITS["rows"]
MAX_CHARACTERS = 10_000_000
MAX_VOCABULARY = 5_000_000
_SAMPLE = "Fit what read_sample draws, and then use tag_chunks or score_chunks."


def as_texts(X: Any) -> list[str]:
    """Return a text for each entity. A missing one is empty, and a list of tokens is joined."""
    if isinstance(X, str | bytes | PathLike | Mapping) or not isinstance(X, Iterable):
        raise InputError(
            f"Expected a list of texts, not one {type(X).__name__}. To read a file, use "
            "read_entities."
        )
    if isinstance(X, Sized):
        _check_limit(len(X), MAX_ENTITIES, "rows", _SAMPLE)
    if hasattr(X, "columns"):
        X = np.asarray(X)
    return [_text(value, row) for row, value in enumerate(X, 1)]


def as_names(names: Any) -> list[str]:
    """Return a name for each entity, from a list or a frame of one column."""
    return [str(name) for name in (one_column(names)[1] if hasattr(names, "columns") else names)]


def one_column(frame: Any) -> tuple[str, list[str]]:
    """Return the header and cells of a frame of one column."""
    if len(frame.columns) != 1:
        raise InputError(f"The frame has {len(frame.columns)} columns. Choose one of them.")
    return [*read_columns(frame).items()][-1]  # A named index comes first.


def as_table(table: Any, n: int) -> pd.DataFrame:
    """Return the columns to keep with `n` entities, as text, the way a file of them is read."""
    if table is None:
        return pd.DataFrame(index=range(n))
    table = table if hasattr(table, "columns") else pd.DataFrame(table)
    check_length("rows in the table", len(table), n)
    return pd.DataFrame(read_columns(table), index=range(n), dtype=str)


def as_counts(X: Any, width: int) -> sparse.csr_array:
    """Return word counts with `width` columns."""
    _check_limit(width, MAX_VOCABULARY, "words in the vocabulary", "Drop the rarest.")
    _check_limit(np.shape(X)[0] if hasattr(X, "shape") else 0, MAX_ENTITIES, "rows", _SAMPLE)
    try:
        counts = sparse.csr_array(X, dtype=np.float32, copy=True)
    except (TypeError, ValueError):
        raise InputError("With a vocabulary, give a matrix of word counts, not texts.") from None
    if counts.ndim != 2 or counts.shape[1] != width:
        raise InputError(
            f"The counts have {counts.shape[-1]:,} columns, and the vocabulary {width:,} words."
        )
    if not (np.isfinite(counts.data) & (counts.data >= 0)).all():
        raise InputError("The counts hold negative or missing values.")
    counts.sum_duplicates()
    counts.eliminate_zeros()
    return counts


def as_embeddings(embeddings: Any, n: int, dimensions: int | None = None) -> np.ndarray:
    """Return a finite row of numbers for each of `n` entities."""
    try:
        vectors = np.asarray(embeddings.toarray() if sparse.issparse(embeddings) else embeddings)
        vectors = vectors if vectors.dtype == np.float32 else vectors.astype(np.float64)
    except (TypeError, ValueError):
        raise InputError("The embeddings are not a matrix of numbers.") from None
    if vectors.ndim != 2 or not vectors.shape[1]:
        raise InputError(f"The embeddings have the shape {vectors.shape}. Give a row an entity.")
    check_length("rows of embeddings", len(vectors), n)
    if dimensions is not None and vectors.shape[1] != dimensions:
        raise InputError(
            f"The embeddings have {vectors.shape[1]} dimensions, and the model {dimensions}."
        )
    if len(bad := np.flatnonzero(~np.isfinite(vectors).all(axis=1))):
        rows = ", ".join(map(str, bad[:5] + 1)) + (", ..." if len(bad) > 5 else "")
        raise InputError(f"The embeddings hold NaN or infinity in {len(bad)} rows: {rows}.")
    return vectors


def check_length(what: str, found: int, n: int) -> None:
    """Refuse something that should come once for each of `n` entities."""
    if found != n:
        raise InputError(f"There are {found:,} {what} for {n:,} entities. Give one for each.")


def check_enough(n: int) -> None:
    """Refuse to learn from too few entities."""
    if n < MIN_ENTITIES:
        raise InputError(
            f"Only {n} entities have a usable text of their own. The minimum is {MIN_ENTITIES}."
        )


def warn_of_empty_rows(empty: int, n: int, consequence: str = "Their scores say nothing.") -> None:
    """Warn if any of `n` rows are `empty`."""
    if empty:
        warn(f"{empty:,} of {n:,} rows have an empty text or no known word. {consequence}")


def _check_limit(found: int, most: int, what: str, advice: str) -> None:
    if found > most:
        raise InputError(f"There are {found:,} {what}, and the limit is {most:,}. {advice}")


def _text(value: Any, row: int) -> str:
    if isinstance(value, str):
        if len(value) > MAX_CHARACTERS:
            _check_limit(len(value), MAX_CHARACTERS, f"characters in row {row}", "Cut or split it.")
        return value
    if isinstance(value, list | tuple | np.ndarray):
        return " ".join(_text(part, row) for part in value)
    if pd.isna(value):
        return ""
    raise InputError(
        f"Row {row} holds {type(value).__name__}, not text. Pass word counts with vocabulary=, "
        "and vectors as embeddings=."
    )
