"""Counts that are corrected for a classifier's errors, from a random sample that people checked."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Corrected(NamedTuple):
    """For each code: the rows that have it, a 95% interval, and how true the tags are."""

    estimate: NDArray[np.float64]
    low: NDArray[np.int64]
    high: NDArray[np.int64]
    precision: NDArray[np.float64]
    recall: NDArray[np.float64]


def corrected_counts(
    tags: NDArray[np.bool_], sample: NDArray[np.intp], truth: NDArray[np.bool_]
) -> Corrected:
    """Estimate how many rows people would give each code.

    `tags` has a row for every row and a column for each code. `truth` is what people gave to the
    rows numbered `sample`, which were drawn at random and without replacement.

    The tagged rows and the others are two strata, and each counts with the share of its checked
    rows that have the code. For a yes-or-no prediction this is prediction-powered inference with
    the best weight. Its usual normal interval fails for a rare code, so each share gets an exact
    (Clopper-Pearson) interval, and the two are joined by recovering variances from their limits
    (MOVER), with the correction for a finite population.
    """
    from scipy.special import betaincinv

    def by_stratum(tagged: NDArray[np.bool_], counted: NDArray[np.bool_] | bool) -> np.ndarray:
        return np.array([(tagged & counted).sum(axis=0), (~tagged & counted).sum(axis=0)])

    rows, checked = by_stratum(tags, True), by_stratum(tags[sample], True)
    hits = by_stratum(tags[sample], truth)
    misses = checked - hits
    # A stratum with no checked row may be all right or all wrong.
    share = np.where(checked > 0, hits / np.maximum(checked, 1), 0.5)
    least = np.where(hits > 0, betaincinv(np.maximum(hits, 1), misses + 1, 0.025), 0)
    most = np.where(misses > 0, betaincinv(hits + 1, np.maximum(misses, 1), 0.975), 1)

    estimate = (rows * share).sum(axis=0)
    scale = np.sqrt(rows * (rows - checked))
    low = np.floor(estimate - np.hypot(*(scale * (share - least))))
    high = np.ceil(estimate + np.hypot(*(scale * (most - share))))
    with np.errstate(invalid="ignore"):
        precision, recall = hits[0] / checked[0], hits[0] / hits.sum(axis=0)
    return Corrected(
        estimate,
        np.maximum(low, hits.sum(axis=0)).astype(np.int64),
        np.minimum(high, len(tags) - misses.sum(axis=0)).astype(np.int64),
        precision,
        recall,
    )
