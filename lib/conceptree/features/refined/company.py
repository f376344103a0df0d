"""Which terms keep company with another.

An embedding of the counts knows each word directly, so it can fit even one that is sprinkled at
random. Such a word says nothing more about an entity, and makes no feature.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.special import pdtrc
from sklearn.feature_extraction.text import CountVectorizer

FALSE_PASSES = 0.05
"""At most about this share of terms that are independent of all others pass."""
_FIRST_LOOK = 1000


def keeps_company(use: sparse.csc_array, terms: Sequence[str]) -> np.ndarray:
    """Mark the terms that share more texts with some other term than chance allows."""
    present = sparse.csr_array(use.astype(bool).astype(np.float32))
    words = CountVectorizer(analyzer=str.split).fit_transform(terms)
    # A phrase and its own words are no company for each other.
    related = (words @ words.T).astype(bool).toarray()
    found = np.zeros(len(terms), dtype=bool)
    # Most terms are settled by a few of the texts, which saves most of the work.
    for rows in (present[:: max(use.shape[0] // _FIRST_LOOK, 1)], present):
        left, sizes = np.flatnonzero(~found), rows.sum(axis=0)
        together = (rows[:, left].T @ rows).toarray() * ~related[left]
        expected = np.outer(sizes[left], sizes) / rows.shape[0]
        i, j = np.nonzero(together > expected + 2 * np.sqrt(expected) + 1)
        chance = pdtrc(together[i, j] - 1, expected[i, j])
        found[left[i[chance < FALSE_PASSES / len(terms)]]] = True
    return found
