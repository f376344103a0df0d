"""The default method on one data set, as it ships."""

from collections.abc import Sequence

import pandas as pd

from conceptree.datasets.catalogue import Catalogue
from conceptree.features.estimator import FeatureHierarchy
from experiments.alshaikh.domains import describe, tasks
from experiments.comparison.checks import log_lengths, shape, stability
from experiments.comparison.encoding import texts_of
from experiments.comparison.measure import Found, measure
from experiments.comparison.word_use import WordUse

OURS = "Default"


def run_ours(catalogue: Catalogue, seeds: Sequence[int], refits: int) -> dict[str, pd.DataFrame]:
    """Return the tables "data" and "checks", and those of `measure`."""
    model = FeatureHierarchy().fit(**catalogue.fit_arguments)
    checks = shape(model, log_lengths(catalogue)) | stability(model, catalogue, range(refits))
    checks["encoder"] = model._reader.has_encoder
    use = WordUse(texts_of(catalogue))
    tables = measure([found_by(model, OURS)], tasks(catalogue), use, seeds)
    return {"data": describe(catalogue), "checks": pd.DataFrame([checks]), **tables}


def found_by(model: FeatureHierarchy, method: str) -> Found:
    """Return a fitted model's features."""
    return Found.of_tree(method, "", model.tree_, model.scores_, model.members())
