"""What every data set of the features method is loaded as."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse


@dataclass(frozen=True)
class Catalogue:
    """Entities, described by `texts` or by `counts` over a `vocabulary`, with their labels.

    Each task in `labels` is a table of booleans with a column for each class. Its index holds the
    row numbers of the entities that have a label. `status` says whose data this is.
    """

    title: str
    status: str
    names: list[str]
    texts: list[str] | None = None
    counts: sparse.csr_array | None = None
    vocabulary: list[str] | None = None
    labels: dict[str, pd.DataFrame] = field(default_factory=dict)
    embeddings: np.ndarray | None = None

    @property
    def fit_arguments(self) -> dict[str, Any]:
        """The arguments for `FeatureHierarchy.fit`. They hold no label."""
        described = self.counts if self.texts is None else self.texts
        return {
            "X": described,
            "names": self.names,
            "vocabulary": self.vocabulary,
            "embeddings": self.embeddings,
        }


def label_table(classes: Iterable[Iterable[str] | None]) -> pd.DataFrame:
    """Make a task from each entity's classes; None stands for an entity without a label."""
    known = {row: set(found) for row, found in enumerate(classes) if found is not None}
    names = sorted(set().union(*known.values()))
    cells = [[name in found for name in names] for found in known.values()]
    return pd.DataFrame(cells, index=list(known), columns=names, dtype=bool)
