"""Each feature's share of some groups of rows, and which differences are more than chance."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from conceptree.features.queries.groups import Groups
from conceptree.metrics.proportions import Array, fisher, holm, trend, wilson, z_test

#: If the groups do not differ, at most this share of tables has any flag at all.
FALSE_ALARMS = 0.05
#: The smallest group that is given a share and a test. It is the usual limit in survey research.
MIN_BASE = 30


class Tally(NamedTuple):
    """Sums over sets of rows. `members` and `weighted` have a row a feature and a column a set."""

    members: Array
    total: Array
    weighted: Array
    weight: Array
    squares: Array

    @property
    def share(self) -> Array:
        return np.clip(self.weighted / np.maximum(self.weight, 1e-300), 0, 1)

    @property
    def effective(self) -> Array:
        """Kish's effective base: how many rows of equal weight would be as precise."""
        effective = self.weight**2 / np.maximum(self.squares, 1e-300)
        return np.where(self.total > 0, effective.round(6), 0)


def tally(members: NDArray[np.bool_], sets: list[NDArray[np.intp]], weights: Array | None) -> Tally:
    """Count each feature in each set of rows."""
    sums = []
    for rows in sets:
        has, own = members[rows], np.ones(len(rows)) if weights is None else weights[rows]
        count = has.sum(axis=0)
        sums.append(
            (count, len(rows), count if weights is None else own @ has, own.sum(), own @ own)
        )
    return Tally(*(np.array(column).T for column in zip(*sums, strict=True)))


def shares(
    members: NDArray[np.bool_],
    groups: Groups,
    *,
    ordered: bool = False,
    weights: Array | None = None,
    min_base: int = MIN_BASE,
) -> pd.DataFrame:
    """The figures for each feature and group. Each group is tested against all the other rows.

    Beside the fields of `compare` there is `rest`, the share of those other rows.
    """
    inside = tally(members, list(groups.values()), weights)
    whole = tally(members, [np.unique(np.concatenate(list(groups.values())))], weights)
    rest = Tally(*(every - own for every, own in zip(whole, inside, strict=True)))
    counts, sizes = inside.share * inside.effective, inside.effective
    is_split = len(groups) == 2 and inside.total.sum() == whole.total[0]

    tested = np.minimum(sizes, rest.effective) >= min_base
    tested[1] &= not is_split  # Two groups that divide the rows make one test, not two.
    pairs = np.broadcast_arrays(counts, sizes, rest.share * rest.effective, rest.effective)
    p = np.full(counts.shape, np.nan)
    test = fisher if weights is None else z_test
    p[:, tested] = test(*(x[:, tested].ravel() for x in pairs)).reshape(len(p), -1)
    has_trends = ordered and not is_split
    trends = np.array([trend(row, sizes) if has_trends else (np.nan, 0) for row in counts])
    adjusted = holm(np.c_[p, trends[:, 0]])
    p = adjusted[:, [0, 0] if is_split else slice(-1)]
    signs = np.sign(inside.share - rest.share).astype(int) * (p <= FALSE_ALARMS)
    ways = signs[:, 1] if is_split else trends[:, 1].astype(int) * (adjusted[:, -1] <= FALSE_ALARMS)

    low, high = wilson(counts, sizes)
    shown = np.where(sizes >= min_base, 1, np.nan)
    columns: dict[str, Any] = {"count": inside.members, "total": inside.total}
    columns |= {"share": inside.share * shown, "low": low * shown, "high": high * shown, "p": p}
    columns["difference"] = np.array(["", "higher", "lower"])[signs]
    columns["trend"] = np.array(["", "rising", "falling"])[ways * ordered, None]
    columns |= {"effective": sizes, "rest": rest.share}
    return pd.DataFrame({k: np.broadcast_to(v, counts.shape).ravel() for k, v in columns.items()})


def deviations(rows: pd.DataFrame) -> Array:
    """How far each of a feature's groups stands out: its part of Pearson's chi-squared."""
    sizes = rows["effective" if "effective" in rows else "total"].to_numpy()
    parts = rows["share"].fillna(rows["count"] / rows["total"]).to_numpy()
    mean = sizes @ parts / sizes.sum()
    return np.asarray(sizes * (parts - mean) ** 2 / (mean * (1 - mean) + 1e-12))
