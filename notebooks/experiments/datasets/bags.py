"""Data sets that come as word counts, and not as texts."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer


def count_matrix(bags: Sequence[Mapping[str, float]]) -> tuple[sparse.csr_array, list[str]]:
    """Turn a bag of words for each entity into counts and their vocabulary."""
    vectorizer = DictVectorizer(dtype=np.float32)
    return sparse.csr_array(vectorizer.fit_transform(bags)), list(vectorizer.feature_names_)
