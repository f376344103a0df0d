"""Blind ratings of names: which are rated, the sheet for the reader, and what the ratings say."""

import pandas as pd

from experiments.comparison.ours import OURS
from experiments.datasets.selection import digest

SAMPLES = {
    (OURS, ""): 60,
    ("Previous default", ""): 40,
    ("NMF", "100"): 30,
    ("BERTopic", "topics of 10"): 30,
    ("BERTopic on LSA", "topics of 10"): 30,
}
"""How many names of each data set are rated. The default's roots are all rated, beside these."""
GROUP = ["domain", "method", "setting"]


def draw(names: pd.DataFrame, seed: int = 0) -> pd.DataFrame:
    """Sample the names to rate, in a shuffled order. `weight` is how many names each stands for.

    The order is that of a digest of the name, so a small change to a tree changes little of it.
    """
    names = names.assign(name=names["name"].str.lower())
    keys = [digest([str(seed), *pair]) for pair in names[["domain", "name"]].to_numpy()]
    root = (names["method"] == OURS) & ~names["id"].str.contains(".", regex=False)
    shuffled = names.assign(key=keys, root=root).sort_values("key").drop(columns="key")
    parts = []
    for (_, method, setting, is_root), group in shuffled.groupby([*GROUP, "root"]):
        if (method, setting) in SAMPLES:
            drawn = group if is_root else group.head(SAMPLES[method, setting])
            parts.append(drawn.assign(weight=len(group) / len(drawn)))
    sample = pd.concat(parts)
    return sample.loc[shuffled.index.intersection(sample.index, sort=False)]


def sheet(sample: pd.DataFrame) -> pd.DataFrame:
    """Number the distinct names of each data set, with nothing that says whose they are."""
    distinct = sample[["domain", "name"]].drop_duplicates().sort_values("domain", kind="stable")
    return distinct.set_index(pd.RangeIndex(1, len(distinct) + 1, name="number"))


def clear_names(sample: pd.DataFrame, ratings: pd.DataFrame) -> pd.DataFrame:
    """Return each method's share of clear names on each data set, and how many lack a rating.

    `ratings` is the sheet with a column "clear" of 1 and 0. An unrated name is not clear.
    """
    rated = sample.merge(ratings, "left", ["domain", "name"], validate="many_to_one")

    def shares(group: pd.DataFrame) -> pd.Series:
        clear = group["clear"].fillna(0)
        figures = {
            "clear names": (clear * group["weight"]).sum() / group["weight"].sum(),
            "clear roots": clear[group["root"]].mean(),
            "rated": group["clear"].count(),
            "unrated": group["clear"].isna().sum(),
        }
        return pd.Series(figures)

    return rated.groupby(GROUP, sort=False).apply(shares)
