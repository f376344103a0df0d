"""The texts of a model's rows, from the table that it was fitted on. The model holds none."""

import re
import warnings
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from conceptree.errors import InputError, InputWarning, warn
from conceptree.features import inputs
from conceptree.features.queries.conditions import meeting
from conceptree.features.queries.fitted import Fitted
from conceptree.features.source import Held, Source, digest
from conceptree.features.streaming.sample import LONG_TABLE, Sample, draw
from conceptree.io.chunks import Chunks, read_chunks
from conceptree.io.tables import Entities, read_entities

EXCERPT = 120
"""The characters of a text that a listing shows."""


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Chosen(Entities):
    """The entities of a table that meet the conditions `where`, and their places in it."""

    rows: np.ndarray
    where: list[str]


def read_rows(
    model: Fitted,
    rows: Any,
    name: str | None = None,
    text: str | Sequence[str] | None = None,
    encoding: str | None = None,
    **reading: Any,
) -> Entities:
    """Take a file, a frame or a list of texts as entities, by the same columns as at the fit."""
    if isinstance(rows, Entities):
        return rows
    if not (isinstance(rows, str | PathLike) or hasattr(rows, "columns")):
        if not (texts := inputs.as_texts(rows)):
            raise InputError("The list of texts is empty.")
        return Entities.from_columns({"text": texts}, None, ["text"])
    columns = model.metadata_.get("columns", {})
    entities = read_entities(rows, name, text or columns.get("text"), encoding=encoding, **reading)
    return entities.named_by(columns["name"]) if name is None and columns.get("name") else entities


def open_rows(
    model: Fitted,
    rows: Any,
    name: str | None = None,
    text: str | Sequence[str] | None = None,
    encoding: str | None = None,
    **reading: Any,
) -> Chunks:
    """As `read_rows`, but a long file is read a chunk at a time."""
    if not isinstance(rows, str | PathLike):
        return rows if isinstance(rows, Chunks) else Chunks(read_rows(model, rows, name, text))
    columns = model.metadata_.get("columns", {})
    usual = None if name else columns.get("name")
    return read_chunks(
        rows, name, text or columns.get("text"), encoding=encoding, usual_name=usual, **reading
    )


def take(
    model: Fitted, X: Any, names: Any = None, vocabulary: Any = None, table: Any = None
) -> tuple[Any, Any]:
    """Note the rows' names and where they are from. Return the texts or counts, and words."""
    source, metadata, entities = Source(), {}, None
    if isinstance(X, Entities):
        source = Source(X.path and str(Path(X.path).resolve()), X.reading)
        if isinstance(X, Sample) and X.total > len(X):
            path = source.path if X.total <= LONG_TABLE else None
            source = replace(source, path=path, seed=X.seed)
        if isinstance(X, Chosen):
            source = replace(source, where=X.where)
        column = X.name_column if names is None else None
        metadata["columns"] = {"name": column, "name_asked": False, "text": list(X.text_columns)}
        entities, names, X = X, X.names if names is None else names, X.texts
    if vocabulary is not None:
        vocabulary = [str(word) for word in vocabulary]
        given = inputs.as_counts(X, len(vocabulary))
        n = given.shape[0]
    elif sparse.issparse(X):
        raise InputError("Word counts need vocabulary=, the word of each column.")
    else:
        given = inputs.as_texts(X)
        n, source = len(given), replace(source, digest=digest(given))
    names = inputs.as_names(range(1, n + 1) if names is None else names)
    inputs.check_length("names", len(names), n)
    kept = inputs.as_table(table, n) if entities is None or table is not None else None
    model._held = Held(names, kept, is_given=table is not None)
    model.source_, model.metadata_, model._saved = source, metadata, None
    if entities is not None:
        hold(model, entities)
    return given, vocabulary


def chosen(entities: Entities, where: Sequence[str]) -> Chosen:
    """Return the rows that meet every condition, which are as for `find`."""
    rows = np.flatnonzero(meeting(entities.table, list(where)))
    fields: dict[str, Any] = vars(entities) | {
        "names": [entities.names[row] for row in rows],
        "texts": [entities.texts[row] for row in rows],
        "table": entities.table.iloc[rows].reset_index(drop=True),
    }
    return Chosen(**fields, rows=rows, where=list(where))


def read_source(model: Fitted, source: Any = None) -> Entities:
    """Return the fitted table, from `source` or from where it was, if its texts are unchanged.

    The model's names and columns follow the table that was read last.
    """
    known, n = model.source_, len(model.rows_)
    if source is None:
        if model._held.entities is not None and model._held.stamp == _stamp(model._held.entities):
            return model._held.entities
        if known.path is None:
            raise InputError("The model does not know where its table is. Name it with --source.")
        if not Path(source := known.path).exists():
            raise InputError(f"{source}: the table is gone. If it has moved, give --source.")
    elif source is model._held.entities:
        return source
    is_same_kind = isinstance(source, str | PathLike) and known.path is not None
    reading = (
        known.reading if is_same_kind and Path(source).suffix == Path(known.path).suffix else {}
    )
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", InputWarning)  # They were given at the fit.
        if known.seed is None:
            entities = read_rows(model, source, **reading)
        else:
            entities = draw(open_rows(model, source, **reading), n, known.seed)
    if known.where and len(entities) != n:
        entities = chosen(entities, known.where)
    if len(entities) != n:
        change = f"it has {len(entities):,} rows, not {n:,}"
    elif not _has_same_texts(model, entities.texts):
        change = "its texts, or their order, differ"
    else:
        if entities.path or hasattr(source, "columns") or isinstance(source, Entities):
            hold(model, entities)
        return entities
    raise InputError(
        f"{entities.path or 'The source'}: this table has changed since the fit, or is another: "
        f"{change}. Name the original with --source, or fit again."
    )


def hold(model: Fitted, entities: Entities) -> None:
    """Keep the fitted table in memory until its file changes."""
    model._held = replace(model._held, entities=entities, stamp=_stamp(entities))


def _stamp(entities: Entities) -> Any:
    with suppress(OSError, TypeError):
        status = Path(entities.path).stat()  # type: ignore[arg-type]
        return status.st_mtime_ns, status.st_size
    return None


def _has_table(model: Fitted) -> bool:
    path = model.source_.path
    return model._held.entities is not None or (path is not None and Path(path).exists())


def current_names(model: Fitted) -> list[str]:
    """The rows' names as the table has them now. Only if it is gone do the saved ones serve."""
    if not (model.metadata_.get("columns", {}).get("name") and _has_table(model)):
        return model._held.names
    try:
        return read_source(model).names
    except (InputError, OSError) as error:
        warn(f"The rows are numbered, not named. {error}")
        return [f"row {row}" for row in range(1, len(model.rows_) + 1)]


def current_table(model: Fitted) -> pd.DataFrame:
    """The columns beside the texts as the table has them now, or those given to the model."""
    held = model._held
    if held.table is not None and (held.is_given or not _has_table(model)):
        return held.table
    entities = read_source(model)
    return entities.table.drop(columns=list(entities.text_columns))


def source_if_any(model: Fitted, source: Any = None) -> Entities | None:
    """As `read_source`, but a remembered table that cannot be used draws only a warning."""
    try:
        return read_source(model, source)
    except (InputError, OSError) as error:
        if source is not None:
            raise
        warn(f"The texts are left out. {error}")
        return None


def texts_if_any(model: Fitted, source: Any = None) -> list[str] | None:
    """The texts of `source_if_any`."""
    entities = source_if_any(model, source)
    return entities.texts if entities else None


def has_source(model: Fitted, source: Any) -> bool:
    """Whether there is a table to look for. If not, a listing of rows has no column of texts."""
    return source is not None or model.source_.path is not None or model._held.entities is not None


def with_excerpts(
    table: pd.DataFrame, model: Fitted, source: Any, words: Iterable[str] = ()
) -> pd.DataFrame:
    """Add the column `text` to a listing that has the column `row`."""
    found, words = texts_if_any(model, source), list(words)
    texts = [excerpt(found[row - 1], words) if found else "" for row in table["row"]]
    return table.assign(text=pd.Series(texts, index=table.index, dtype=str))


def excerpt(text: str, words: Iterable[str] = ()) -> str:
    """One line of a text: its start, or the part with the first of `words` that it uses."""
    text = " ".join(text.split())
    if len(text) <= EXCERPT:
        return text
    uses = (re.search(rf"(?<!\w){re.escape(word)}", text, re.IGNORECASE) for word in words)
    found = next(filter(None, uses), None)
    start = 0
    if found and found.end() > EXCERPT - 20:
        start = min(found.start() - EXCERPT // 3, len(text) - EXCERPT + 1)
        start = text.find(" ", start, found.start()) + 1 or start
    rest = ("…" if start else "") + text[start:]
    return rest if len(rest) <= EXCERPT else rest[: EXCERPT - 1].rstrip() + "…"


def _has_same_texts(model: Fitted, texts: list[str]) -> bool:
    if model.source_.digest is not None:
        return digest(texts) == model.source_.digest
    # A file of format 1 has no digest, but it has the counts of every row's words.
    return not np.any((model._reader.lexicon.count_texts(texts) != model.counts_).data)
