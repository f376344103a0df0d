"""The one rule by which the claims of both papers are judged."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

HOLDS, FAILS, NOT_SHOWN = "holds", "does not hold", "not shown"


class Gap(NamedTuple):
    """A mean difference that a claim says is positive, with its 95% interval."""

    mean: float
    low: float
    high: float

    @property
    def verdict(self) -> str:
        return HOLDS if self.low > 0 else FAILS if self.high < 0 else NOT_SHOWN


def gap(differences: ArrayLike) -> Gap:
    """Average differences, a row for each task and a column for each seed.

    The squared error is that of the seeds' means plus that of the tasks' means, and Student's t
    takes Satterthwaite's degrees of freedom. One seed gives no interval.
    """
    table = np.atleast_2d(differences).astype(float)
    if table.shape[1] < 2:
        return Gap(table.mean(), np.nan, np.nan)
    margins = [means for means in (table.mean(axis=0), table.mean(axis=1)) if len(means) > 1]
    errors = np.array([means.var(ddof=1) / len(means) for means in margins]).clip(min=1e-24)
    freedom = errors.sum() ** 2 / (errors**2 / [len(means) - 1 for means in margins]).sum()
    reach = stats.t.ppf(0.975, freedom) * np.sqrt(errors.sum())
    return Gap(table.mean(), table.mean() - reach, table.mean() + reach)


def at_least(needed: int, gaps: Sequence[Gap]) -> str:
    """Judge a claim that `needed` of several gaps are positive."""
    verdicts = [one.verdict for one in gaps]
    if verdicts.count(HOLDS) >= needed:
        return HOLDS
    return FAILS if len(gaps) - verdicts.count(FAILS) < needed else NOT_SHOWN
