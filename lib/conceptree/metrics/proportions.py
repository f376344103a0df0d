"""Intervals and tests for shares. The report's script statistics.js repeats them.

The tests hold each equal to SciPy's or statsmodels' own. SciPy's take one table of whole counts
at a time, and `scipy.stats` takes longer to load than a comparison takes to answer.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import gammaln, ndtr, ndtri

Array = NDArray[np.float64]
#: A test that rests on the normal curve needs this many expected rows on each side of a share.
_ENOUGH_EXPECTED = 10
_Z_95 = float(ndtri(0.975))


def wilson(count: ArrayLike, total: ArrayLike) -> tuple[Array, Array]:
    """Wilson's 95% interval for a share, which stays sound for small counts and for none."""
    k, n = np.asarray(count, dtype=float), np.asarray(total, dtype=float)
    centre, half = k + _Z_95**2 / 2, _Z_95 * np.sqrt(k * np.maximum(n - k, 0) / n + _Z_95**2 / 4)
    low, high = (centre - half) / (n + _Z_95**2), (centre + half) / (n + _Z_95**2)
    return np.where(k == 0, 0.0, low), np.where(k >= n, 1.0, high)


def holm(p: Array) -> Array:
    """Adjust p-values by Holm's method, for the chance of any false finding. NaN is no test."""
    tests = np.count_nonzero(~np.isnan(p))
    order, adjusted = np.argsort(p, axis=None)[:tests], p.copy()
    adjusted.flat[order] = np.maximum.accumulate(p.flat[order] * np.arange(tests, 0, -1))
    return np.minimum(adjusted, 1)


def fisher(count: Array, total: Array, other_count: Array, other_total: Array) -> Array:
    """Fisher's exact test of two shares, two-sided: the chance of a table no likelier than this."""
    tables = np.rint([count, total, other_count, other_total]).astype(int).T
    log_factorial = gammaln(np.arange(1, 2 * tables.max(initial=0) + 2))
    p = np.empty(len(tables))
    for place, (k, n, other_k, other_n) in enumerate(tables):
        both = k + other_k
        x = np.arange(max(0, both - other_n), min(n, both) + 1)
        log_chance = -log_factorial[[x, n - x, both - x, other_n - both + x]].sum(axis=0)
        chance = np.exp(log_chance - log_chance.max())
        p[place] = chance[log_chance <= log_chance[k - x[0]] + 1e-7].sum() / chance.sum()
    return p


def z_test(count: Array, total: Array, other_count: Array, other_total: Array) -> Array:
    """The pooled z-test of two shares, two-sided, whose counts need not be whole.

    Where too few rows are expected for it, Fisher's test is made on the rounded counts.
    """
    pooled = (count + other_count) / (total + other_total)
    few = np.minimum(total, other_total) * np.minimum(pooled, 1 - pooled) < _ENOUGH_EXPECTED
    variance = np.where(few, 1, pooled * (1 - pooled) * (1 / total + 1 / other_total))
    p: Array = 2 * ndtr(-np.abs(count / total - other_count / other_total) / np.sqrt(variance))
    p[few] = fisher(count[few], total[few], other_count[few], other_total[few])
    return p


def trend(counts: Array, totals: Array) -> tuple[float, int]:
    """Test three or more periods for a trend. Return the p-value and 1, -1 or 0 for its way.

    The test is Cochran and Armitage's, of a line through the shares, with each period placed at
    its rows' middle rank. It also finds a slope in a spike or a season. So the way is 0 unless the
    slope stands out from the periods' scatter about the line, as in a quasi-binomial regression,
    and the last rows differ from the first by half of what the line says.
    """
    n, shares, before = totals.sum(), counts / totals, np.cumsum(totals) - totals
    mean = counts.sum() / n
    if (n - totals.max()) * min(mean, 1 - mean) < _ENOUGH_EXPECTED:
        return np.nan, 0
    x = before + totals / 2 - n / 2
    slope, variance = (counts @ x) / (totals @ x**2), mean * (1 - mean)
    z = slope * np.sqrt(totals @ x**2 / variance)
    scatter = totals @ (shares - mean - slope * x) ** 2 / variance / (len(totals) - 2)

    # The periods that hold the first and the last twentieth of the rows.
    first, last = totals * (before < n / 20), totals * (before + totals > n - n / 20)
    change = last / last.sum() - first / first.sum()
    lasts = z**2 > _Z_95**2 * scatter and slope * (change @ shares) > slope**2 * (change @ x) / 2
    return float(2 * ndtr(-abs(z))), int(np.sign(slope)) if lasts else 0
