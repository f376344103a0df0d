"""A fitted tree of features: all that is needed to question it and to score new rows.

Nothing here imports scikit-learn, which takes longer to load than a query takes to answer.
"""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse

from conceptree.features import inputs, storage
from conceptree.features.coding.teaching import Earlier
from conceptree.features.embedded import Embedded
from conceptree.features.queries.mixin import QueryMixin
from conceptree.features.queries.user_table import current_names, current_table
from conceptree.features.reader import Reader
from conceptree.features.source import Held, Source, single_spaced
from conceptree.features.tree import FeatureTree


class FeatureModel(QueryMixin):
    """What `FeatureHierarchy.fit` leaves, and a model file holds."""

    tree_: FeatureTree
    rows_: Embedded
    metadata_: dict[str, Any]
    source_: Source
    device: str
    _parameters: dict[str, Any]
    _retired: list[str]
    _reader: Reader
    _held: Held
    _history: tuple[FeatureTree, ...] = ()
    _earlier: Earlier | None = None
    _saved: Any = None  # The tree's `coding` when the model was last loaded or saved.

    def transform(self, X: Any, *, embeddings: Any = None) -> np.ndarray:
        """Score entities on every feature: a row for each entity, a column for each feature."""
        rows = self.read(X, embeddings)
        return self.tree_.scores(rows)

    def members(self, texts: Any = None, *, embeddings: Any = None) -> np.ndarray:
        """Say which entities have which features: a row for each, a column for each feature.

        Without `texts` these are the fitted entities, and each column adds up to its feature's
        `size`. New ones, given as to `transform`, are judged one by one by the same rule.
        """
        self._check_fitted()
        return self.tree_.members(self.rows_ if texts is None else self.read(texts, embeddings))

    def read(self, X: Any, embeddings: Any = None) -> Embedded:
        """Embed new entities, given as to `transform`."""
        self._check_fitted()
        rows = self._reader.read(X, embeddings, device=self.device)
        inputs.warn_of_empty_rows(self._reader.unknown(rows), len(rows))
        return rows

    def prepared(self, text: str) -> str:
        """Return a text as it is read. The spans of passages point into this."""
        return self._reader.prepared(text)

    def passages(self, id: str, rows: Embedded, texts: Sequence[str]) -> list[str]:
        """Quote, from each of the `texts` of some `rows`, the passage that best shows a feature."""
        place = self.tree_.place(id)
        scores, has = self.tree_.passage_scores(rows), self.tree_.passage_members(rows)
        order = np.lexsort((-scores[:, place], ~has[:, place], ~rows.said, rows.owners))
        spans = rows.spans[order[rows.starts[:-1]]]
        quoted = [self.prepared(text)[a:b] for text, (a, b) in zip(texts, spans, strict=True)]
        if self._reader.unit == "text" and self._reader.embeddings[0].reads_counts:
            quoted = self._reader.best_passages(quoted, self.tree_[id].direction)
        return [*map(single_spaced, quoted)]

    @property
    def names_(self) -> list[str]:
        return current_names(self)

    @property
    def table_(self) -> pd.DataFrame:
        return current_table(self)

    @table_.setter
    def table_(self, table: pd.DataFrame) -> None:
        self._held = replace(self._held, table=table, is_given=True)

    @property
    def vocabulary_(self) -> list[str]:
        return self._reader.lexicon.terms

    @property
    def embedding_(self) -> np.ndarray:
        return self.rows_.embedding

    @property
    def counts_(self) -> sparse.csr_array:
        return self.rows_.counts

    @property
    def answered_(self) -> np.ndarray:
        return self.rows_.answered

    @property
    def scores_(self) -> np.ndarray:
        """The fitted entities' scores, a column for each feature in the tree's order."""
        return self.tree_.scores(self.rows_)

    def domain(self, id: str) -> np.ndarray:
        """Return which of the fitted entities are members of one feature."""
        return self.members()[:, self.tree_.place(id)]

    def columns(self, text: str) -> list[int | None]:
        """Return the columns of `counts_` for a known phrase, or else for each of its words."""
        return self._reader.lexicon.find(text)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model to one file, which `conceptree.load` opens."""
        self._check_fitted()
        storage.save(self, path)

    @classmethod
    def from_archive(cls, meta: dict[str, Any], arrays: dict[str, np.ndarray]) -> Self:
        """Rebuild a model from the contents of its file."""
        model = cls._unfitted(meta["parameters"])
        storage.restore(model, meta, arrays)
        return model

    @classmethod
    def _unfitted(cls, parameters: dict[str, Any]) -> Self:
        model = cls()
        model._parameters, model.device = parameters, "auto"
        return model

    def _saved_parameters(self) -> dict[str, Any]:
        return self._parameters
