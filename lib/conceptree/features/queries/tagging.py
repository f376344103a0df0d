"""Which rows have which features: by row (`tag`) and by feature (`find`, `examples`)."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from conceptree.features import inputs
from conceptree.features.embedded import Embedded
from conceptree.features.queries.axes import require_feature
from conceptree.features.queries.fitted import Fitted, within_depth
from conceptree.features.queries.lookup import Where, first, select
from conceptree.features.queries.ranking import listing
from conceptree.features.queries.source import (
    excerpt,
    open_rows,
    source_if_any,
    texts_if_any,
    with_excerpts,
)
from conceptree.features.streaming.answering import answers
from conceptree.features.tree import BEST_WORDS, FeatureTree
from conceptree.io.chunks import CHUNK_ROWS

TAG_FIELDS = ("main", "main_name", "features", "feature_names")


class Tagger:
    """Tags any rows one by one, so that a file may be cut into parts anywhere."""

    def __init__(self, model: Fitted, depth: int | None = None) -> None:
        self.whole, self.places = model.tree_, within_depth(model, depth)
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
        lists = sparse.csr_array(members)
        ids, names = (
            pa.array([*(getattr(f, key) for f in self.tree), ""]) for key in ("id", "name")
        )
        listed = (
            pa.ListArray.from_arrays(lists.indptr, x.take(lists.indices)) for x in (ids, names)
        )
        columns = [ids.take(main), names.take(main), *(pc.binary_join(x, "; ") for x in listed)]
        return pa.table(columns, TAG_FIELDS).to_pandas().astype(str)


def tag(
    model: Fitted,
    rows: Any = None,
    *,
    embeddings: Any = None,
    depth: int | None = None,
    source: Any = None,
) -> pd.DataFrame:
    """Return a table, in its order, with each row's features. `write_tags` saves it.

    Args:
        rows: New rows, as a file, a frame or a list of texts. By default, the fitted ones.
        embeddings: Those of the new rows, if the model was fitted on your own.
        depth: The levels of the tree to use; None for all.
        source: The fitted table, if the model does not know where it is.

    Returns:
        The columns `row` and `name`, the table's own, `main` and `main_name` (the feature on
        which the row stands out most; empty if it has none), `features` and `feature_names`.
    """
    if rows is not None:
        parts = tag_chunks(model, rows, embeddings=embeddings, depth=depth)
        return pd.concat(parts, ignore_index=True)
    found, tags = (
        source_if_any(model, source),
        Tagger(model, depth)(model.rows_),
    )
    table = found.table if found else inputs.as_table(model._held.table, len(model.rows_))
    is_named = "name" in table and all(
        cell in (name, "") for cell, name in zip(table["name"], model.names_, strict=True)
    )
    return _beside(table.drop(columns="name") if is_named else table, model.names_, 0, tags)


def tag_chunks(
    model: Fitted,
    rows: Any,
    *,
    name: str | None = None,
    text: str | Sequence[str] | None = None,
    encoding: str | None = None,
    embeddings: Any = None,
    depth: int | None = None,
    chunk_size: int = CHUNK_ROWS,
    n_jobs: int | None = None,
    scheduler: str | None = None,
) -> Iterator[pd.DataFrame]:
    """Yield the parts of ``tag(rows)`` in order, without ever holding a long file in memory.

    For example, ``write_tags(model.tag_chunks("tickets.csv", n_jobs=4), "tags.parquet")``.

    Args:
        rows, embeddings, depth: As for `tag`.
        name, text, encoding: As for `read_entities`. By default, the columns of the fit.
        chunk_size: The most rows in a part. It does not change the result.
        n_jobs: Local processes to work in; -1 for one on each core.
        scheduler: The address of a Dask cluster's scheduler, to work there.
    """
    chunks = open_rows(model, rows, name, text, encoding)
    work: Any = {"chunk_size": chunk_size, "n_jobs": n_jobs, "scheduler": scheduler}
    judge = Tagger(model, depth)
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


def _beside(table: pd.DataFrame, names: list[str], start: int, tags: pd.DataFrame) -> pd.DataFrame:
    """Put `row` and `name` before the user's columns and the tags after. None is overwritten."""
    for label in ("row", "name", *TAG_FIELDS):
        free = label
        while free in table:
            free += "_original"
        table = table.rename(columns={label: free})
    numbers = np.arange(start + 1, start + len(names) + 1)
    before = pd.DataFrame({"row": numbers, "name": pd.Series(names, dtype=str)})
    return pd.concat([before, table, tags], axis=1)


def find(
    model: Fitted,
    feature: str,
    *,
    where: Where | None = None,
    top: int | None = None,
    source: Any = None,
) -> pd.DataFrame:
    """List every member of a feature, the highest score first: `row`, `name`, `score`, `text`.

    `where`, `top` and `source` are as for `rank`.
    """
    found = require_feature(model, feature, " For rows by any word, use rank, or add a feature.")
    scores = model.scores_[:, model.tree_.place(found.id)]
    rows = np.flatnonzero(model.domain(found.id) & select(model, where))
    listed = first(rows[np.argsort(-scores[rows], kind="stable")], top)
    table = listing(model, listed).drop(columns="rank").assign(score=scores[listed])
    table = with_excerpts(table, model, source, found.words[:BEST_WORDS])
    table.attrs.update(id=found.id, name=found.name, count=len(rows))
    return table


def examples(
    model: Fitted, top: int = 3, *, depth: int | None = None, source: Any = None
) -> pd.DataFrame:
    """List `top` members of each feature down to `depth`: `id`, `row`, `name` and `text`."""
    texts, members, scores = texts_if_any(model, source), model.members(), model.scores_
    listed = []
    for place in within_depth(model, depth):
        feature, rows = model.tree_[place], np.flatnonzero(members[:, place])
        # Rows with the same words score the same, and one of them is enough.
        distinct = np.unique(-scores[rows, place].round(5), return_index=True)[1]
        for row in first(rows[distinct], top):
            text = excerpt(texts[row], feature.words[:BEST_WORDS]) if texts else ""
            listed.append((feature.id, row + 1, model.names_[row], text))
    return pd.DataFrame(listed, columns=["id", "row", "name", "text"])
