"""The default method on one data set, as it ships and with a sentence encoder."""

from collections.abc import Sequence

import pandas as pd

from conceptree.datasets.catalogue import Catalogue
from conceptree.features.estimator import FeatureHierarchy
from experiments.alshaikh.domains import describe, tasks
from experiments.comparison.checks import log_lengths, shape, stability
from experiments.comparison.encoding import encode_openings, texts_of
from experiments.comparison.measure import Found, measure
from experiments.comparison.word_use import WordUse

OURS, ENCODED = "Default", "Default, with the encoder"


def run_ours(catalogue: Catalogue, seeds: Sequence[int], encoder: str) -> dict[str, pd.DataFrame]:
    """Return the tables "data" and "checks", and those of `measure`."""
    given, texts = catalogue.fit_arguments, texts_of(catalogue)
    model = FeatureHierarchy().fit(**given)
    methods = [found_by(model, OURS)]
    if encoder:
        encoded = FeatureHierarchy().fit(**given | {"embeddings": encode_openings(texts, encoder)})
        methods.append(found_by(encoded, ENCODED))
    checks = shape(model, log_lengths(catalogue)) | stability(model, catalogue, seeds)
    tables = measure(methods, tasks(catalogue), WordUse(texts), seeds)
    return {"data": describe(catalogue), "checks": pd.DataFrame([checks]), **tables}


def found_by(model: FeatureHierarchy, method: str) -> Found:
    """Return a fitted model's features."""
    return Found.of_tree(method, "", model.tree_, model.scores_, model.members())
