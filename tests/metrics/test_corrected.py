import numpy as np
import pytest
from scipy.stats import binomtest

from conceptree.metrics.corrected import corrected_counts


def population(both, only_tagged, only_true, n):
    """A column of tags and one of people's codes, with these overlaps."""
    kinds = np.repeat([3, 1, 2, 0], [both, only_tagged, only_true, n])[:n, None]
    return kinds % 2 == 1, kinds >= 2


def test_a_case_worked_out_by_hand():
    tags = np.arange(1000)[:, None] < 200
    sample = np.r_[0:20, 200:280]
    truth = np.isin(sample, np.r_[0:15, 200:204])[:, None]
    found = corrected_counts(tags, sample, truth)
    assert found.estimate[0] == pytest.approx(200 * 15 / 20 + 800 * 4 / 80)
    assert (found.precision[0], found.recall[0]) == (15 / 20, 15 / 19)


def test_with_nothing_tagged_the_interval_is_scipys_exact_one():
    n, sample = 10**6, np.arange(400)
    found = corrected_counts(np.zeros((n, 1), bool), sample, sample[:, None] < 7)
    exact = binomtest(7, 400).proportion_ci()
    assert (found.low[0] / n, found.high[0] / n) == pytest.approx(tuple(exact), rel=1e-3)
    assert np.isnan(found.precision[0])


def test_checking_every_row_leaves_no_doubt():
    tags, truth = population(30, 10, 5, 100)
    found = corrected_counts(tags, np.arange(100), truth)
    assert (found.low[0], found.estimate[0], found.high[0]) == (35, 35, 35)


@pytest.mark.parametrize(
    "overlaps", [(0, 0, 6), (5, 40, 15), (40, 5, 10), (150, 150, 150), (900, 200, 300)]
)
def test_intervals_hold_the_true_count_of_rare_and_common_codes(overlaps):
    (tags, truth), rng = population(*overlaps, 4000), np.random.default_rng(0)
    held, widths = [], []
    for _ in range(300):
        sample = rng.choice(4000, 400, replace=False)
        found = corrected_counts(tags, sample, truth[sample])
        held.append(found.low[0] <= truth.sum() <= found.high[0])
        widths.append((found.high[0] - found.low[0]) / 4000)
    assert np.mean(held) >= 0.93
    if (share := truth.mean()) > 0.05:
        assert np.mean(widths) < 2 * 1.96 * np.sqrt(share * (1 - share) / 400)
