"""The statistics, against SciPy and statsmodels, and by simulation."""

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.contingency_tables import Table
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint, proportions_ztest
from statsmodels.stats.weightstats import DescrStatsW

from conceptree.features.queries.shares import FALSE_ALARMS, shares
from conceptree.metrics.proportions import fisher, trend


def groups_of(labels):
    return {str(label): np.flatnonzero(labels == label) for label in np.unique(labels)}


def trend_of(percents, size):
    members = np.concatenate([np.arange(size) < size * p / 100 for p in percents])[:, None]
    return shares(members, groups_of(np.arange(len(members)) // size), ordered=True)["trend"][0]


def test_fishers_test_is_scipys():
    rng = np.random.default_rng(0)
    tables = [[[14, 61], [231, 1942]], [[0, 9], [0, 4]], [[5, 5], [5, 5]], [[900, 1], [3, 700]]]
    tables = np.array([*tables, *rng.integers(0, 40, (60, 2, 2))])
    p = fisher(tables[:, 0, 0], tables[:, 0].sum(1), tables[:, 1, 0], tables[:, 1].sum(1))
    assert p == pytest.approx([stats.fisher_exact(table).pvalue for table in tables], rel=1e-8)
    assert round(p[0], 3) == 0.037


@pytest.mark.parametrize("weighted", [False, True])
def test_shares_intervals_and_tests_are_those_of_statsmodels(weighted):
    rng = np.random.default_rng(1)
    labels, w = rng.integers(0, 3, 900), rng.lognormal(0, 0.5, 900) if weighted else np.ones(900)
    members = rng.random((900, 2)) < 0.2 + 0.06 * labels[:, None]
    table, p = shares(members, groups_of(labels), weights=w if weighted else None), []
    for row, (column, group) in zip(table.itertuples(), np.ndindex(2, 3), strict=True):
        sides = labels == group, labels != group
        share = np.array([DescrStatsW(members[side, column], w[side]).mean for side in sides])
        n = np.array([w[side].sum() ** 2 / (w[side] ** 2).sum() for side in sides])
        interval = proportion_confint(share[0] * n[0], n[0], method="wilson")
        assert row.effective == pytest.approx(n[0])
        assert (row.share, row.low, row.high) == pytest.approx((share[0], *interval))
        whole = np.rint([share * n, n - share * n])
        p.append(proportions_ztest(share * n, n)[1] if weighted else stats.fisher_exact(whole)[1])
    assert table["p"].tolist() == pytest.approx(multipletests(p, method="holm")[1], rel=1e-5)
    assert set(table["difference"]) == {"", "higher", "lower"}


def test_the_test_for_a_trend_is_cochran_and_armitages():
    counts, totals = np.array([12.0, 30, 21, 40]), np.array([100.0, 220, 130, 180])
    ranks = np.cumsum(totals) - totals / 2
    z = Table([totals - counts, counts]).test_ordinal_association([0, 1.0] * np.ones(2), ranks)
    # statsmodels divides by one row less.
    expected = 2 * stats.norm.sf(z.zscore * np.sqrt(630 / 629))
    assert trend(counts, totals) == (pytest.approx(expected), 1)


@pytest.mark.parametrize("size", [300, 5000])
@pytest.mark.parametrize(
    ("percents", "expected"),
    [
        ([7, 6, 5, 7, 28, 27, 25, 7, 6, 7, 6, 7], ""),
        (15 + 8 * np.sin(np.arange(12) * np.pi / 6), ""),
        (15 + 8 * np.cos(np.arange(12) * np.pi / 6), ""),
        ([5, 25, 30, 25, 15, 10, 7, 5, 5, 5, 5, 5], ""),
        ([3, 3, 3, 3, 3, 50], ""),
        ([3, 3, 3, 3, 3, 3, 30, 30, 30, 3], ""),
        ([3, 10, 21], "rising"),
        ([3, 21], "rising"),
        ([3, 3, 3, 30, 32, 28, 29], "rising"),
        ([20, 20, 20, 20, 20, 20, 20, 20, 3, 3], "falling"),
    ],
)
def test_a_trend_is_a_change_that_lasts(percents, expected, size):
    assert trend_of(percents, size) == expected


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("sizes", [[500, 500], [40, 100, 300, 560], [80] * 12, [990, 5, 5]])
def test_groups_that_do_not_differ_are_flagged_no_more_often_than_stated(sizes, weighted):
    rng, trials, alarms = np.random.default_rng(0), 200, 0
    groups = groups_of(np.repeat(np.arange(len(sizes)), sizes))
    for _ in range(trials):
        members = rng.random((sum(sizes), 5)) < [0.005, 0.02, 0.05, 0.2, 0.5]
        weights = rng.lognormal(0, 0.6, sum(sizes)) if weighted else None
        table = shares(members, groups, ordered=True, weights=weights)
        alarms += any(table["difference"]) or any(table["trend"])
    assert alarms <= stats.binom.ppf(0.99, trials, FALSE_ALARMS)


def test_a_steady_rise_is_nearly_always_found():
    rng, months = np.random.default_rng(0), np.arange(2400) // 200
    members = rng.random((2400, 100)) < np.linspace(0.08, 0.2, 12)[months, None]
    found = [shares(members[:, [i]], groups_of(months), ordered=True) for i in range(100)]
    assert sum(table["trend"][0] == "rising" for table in found) >= 90
