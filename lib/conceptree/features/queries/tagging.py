"""Which rows have which features: the user's table with its tags, or with its scores."""

from collections.abc import Iterator, Sequence
from functools import partial
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from conceptree.features import inputs
from conceptree.features.coding.tone import tones
from conceptree.features.embedded import Embedded
from conceptree.features.queries.conditions import Where, meeting
from conceptree.features.queries.fitted import Fitted, within_depth
from conceptree.features.queries.selecting import select
from conceptree.features.queries.user_table import open_rows, read_rows, source_if_any
from conceptree.features.streaming.answering import answers
from conceptree.features.tree import FeatureTree
from conceptree.io.limits import CHUNK_ROWS

TAG_FIELDS = ("main", "main_name", "features", "feature_names", "complaints", "praise")


class Tagger:
    """Tags any rows one by one, so that a file may be cut into parts anywhere."""

    def __init__(self, model: Fitted, depth: int | None = None, *, wide: bool = False) -> None:
        self.whole, self.places, self.wide = model.tree_, within_depth(model, depth), wide
        self.tree = FeatureTree([model.tree_[place] for place in self.places])
        # In standard deviations, scores on different features can be compared.
        scores = self.tree.scores(model.rows_)
        spread = scores.std(axis=0, dtype=np.float64)
        self.spread = np.where(spread > 0, spread, 1)

    def __call__(self, rows: Embedded) -> pd.DataFrame:
        """The columns `TAG_FIELDS`, for rows that have been embedded."""
        members = self.whole.members(rows)[:, self.places]
        main = np.where(members, self.tree.scores(rows) / self.spread, -np.inf).argmax(axis=1)
        main[~members.any(axis=1)] = len(self.tree)
        ids, names = (
            pa.array([*(getattr(f, key) for f in self.tree), ""]) for key in ("id", "name")
        )
        # A worker is sent the tree, and nothing else of the model.
        found = tones(SimpleNamespace(tree_=self.whole), rows)
        complaints, praise = found.complaint[:, self.places], found.praise[:, self.places]
        lists = [(members, ids), (members, names), (complaints, ids), (praise, ids)]
        columns = [ids.take(main), names.take(main), *(_joined(*pair) for pair in lists)]
        tags = pa.table(columns, TAG_FIELDS).to_pandas().astype(str)
        if not self.wide:
            return tags
        labels = [f"{feature.id} {feature.name}" for feature in self.tree]
        return tags.join(pd.DataFrame(members.astype(np.int8), columns=labels))


def _joined(members: np.ndarray, labels: Any) -> Any:
    """For each row, the labels of its features in one cell."""
    lists = sparse.csr_array(members)
    return pc.binary_join(pa.ListArray.from_arrays(lists.indptr, labels.take(lists.indices)), "; ")


def tag(
    model: Fitted,
    rows: Any = None,
    *,
    embeddings: Any = None,
    depth: int | None = None,
    wide: bool = False,
    where: Where | None = None,
    day_first: bool | None = None,
    source: Any = None,
) -> pd.DataFrame:
    """Return a table, in its order, with each row's features. `write_tags` saves it.

    Args:
        rows: New rows, as a file, a frame or a list of texts. By default, the fitted ones.
        embeddings: Those of the new rows, if the model was fitted on your own.
        depth: The levels of the tree to use; None for all.
        wide: Add a column of 0 and 1 for each feature, under its id and name.
        where, day_first, source: As for `rank`.

    Returns:
        The columns `row` and `name`, the table's own, `main` and `main_name` (the feature on
        which the row stands out most; empty if it has none), `features` and `feature_names`, and
        the ids of those that it speaks ill or well of in `complaints` and `praise`.
    """
    if rows is not None:
        rows = read_rows(model, rows) if where else rows
        keep = meeting(rows.table, where, day_first) if where else slice(None)
        parts = tag_chunks(model, rows, embeddings=embeddings, depth=depth, wide=wide)
        return pd.concat(parts, ignore_index=True).loc[keep].reset_index(drop=True)
    keep, found = select(model, where, source, day_first), source_if_any(model, source)
    tags = Tagger(model, depth, wide=wide)(model.rows_)
    table = found.table if found else inputs.as_table(model._held.table, len(model.rows_))
    is_named = "name" in table and all(
        cell in (name, "") for cell, name in zip(table["name"], model.names_, strict=True)
    )
    table = _beside(table.drop(columns="name") if is_named else table, model.names_, 0, tags)
    return table[keep].reset_index(drop=True)


def tag_chunks(
    model: Fitted,
    rows: Any,
    *,
    name: str | None = None,
    text: str | Sequence[str] | None = None,
    encoding: str | None = None,
    embeddings: Any = None,
    depth: int | None = None,
    wide: bool = False,
    chunk_size: int = CHUNK_ROWS,
    n_jobs: int | None = None,
    scheduler: str | None = None,
) -> Iterator[pd.DataFrame]:
    """Yield the parts of ``tag(rows)`` in order, without ever holding a long file in memory.

    For example, ``write_tags(model.tag_chunks("tickets.csv", n_jobs=4), "tags.parquet")``.

    Args:
        rows, embeddings, depth, wide: As for `tag`.
        name, text, encoding: As for `read_entities`. By default, the columns of the fit.
        chunk_size: The most rows in a part. It does not change the result.
        n_jobs: Local processes to work in; -1 for one on each core.
        scheduler: The address of a Dask cluster's scheduler, to work there.
    """
    chunks = open_rows(model, rows, name, text, encoding)
    work: Any = {"chunk_size": chunk_size, "n_jobs": n_jobs, "scheduler": scheduler}
    judge = Tagger(model, depth, wide=wide)
    for part, start, tags in answers(model, chunks, judge, embeddings=embeddings, **work):
        table = part.table.drop(columns="name") if part.name_column == "name" else part.table
        yield _beside(table, part.names, start, tags)


def score_chunks(
    model: Fitted,
    rows: Any,
    *,
    name: str | None = None,
    text: str | Sequence[str] | None = None,
    encoding: str | None = None,
    embeddings: Any = None,
    chunk_size: int = CHUNK_ROWS,
    n_jobs: int | None = None,
    scheduler: str | None = None,
) -> Iterator[pd.DataFrame]:
    """As `tag_chunks`, but yield `name` and a column of scores for each feature's id."""
    chunks = open_rows(model, rows, name, text, encoding)
    work: Any = {"chunk_size": chunk_size, "n_jobs": n_jobs, "scheduler": scheduler}
    judge = partial(score_frame, model.tree_)
    for part, _, scores in answers(model, chunks, judge, embeddings=embeddings, **work):
        scores.insert(0, "name", pd.Series(part.names, dtype=str))
        yield scores


def score_frame(tree: FeatureTree, rows: Embedded) -> pd.DataFrame:
    """The scores of embedded rows, under the features' ids."""
    return pd.DataFrame(tree.scores(rows), columns=[feature.id for feature in tree])


def renamed_apart(table: pd.DataFrame, fields: Sequence[str]) -> pd.DataFrame:
    """Put "_original" after the header of each of the user's columns that is named like a field."""
    for label in set(fields) & set(table):
        free = label
        while free in table:
            free += "_original"
        table = table.rename(columns={label: free})
    return table


def _beside(table: pd.DataFrame, names: list[str], start: int, tags: pd.DataFrame) -> pd.DataFrame:
    """Put `row` and `name` before the user's columns and the tags after. None is overwritten."""
    table = renamed_apart(table, ["row", "name", *tags])
    numbers = np.arange(start + 1, start + len(names) + 1)
    before = pd.DataFrame({"row": numbers, "name": pd.Series(names, dtype=str)})
    return pd.concat([before, table, tags], axis=1)
