"""The claims of the paper's section 4, each as a difference in F1."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from experiments.alshaikh.methods import ALL_ENTITIES, EQUAL_PRIMARY
from experiments.alshaikh.report import ROW, UNTUNED, by_seed
from experiments.verdicts import gap

#: The claim, the (embedding, method) that it puts ahead, the one behind, and a data set or all.
CLAIMS = [
    ("Sub clearly outperforms Primary (§4, Table 2)", "mds Sub", "mds Primary", None),
    ("… on the buildings, the paper's own data", "mds Sub", "mds Primary", "Buildings"),
    ("… with Doc2Vec too (§4, Table 3)", "doc2vec Sub", "doc2vec Primary", None),
    (
        "… whatever the number of features (§4, Figure 2)",
        f"mds {UNTUNED}",
        f"mds {EQUAL_PRIMARY}",
        None,
    ),
    ("… because of how its directions are learned (§4)", "mds Sub", f"mds {ALL_ENTITIES}", None),
    ("AHC is clearly worse than Sub (§4)", "mds Sub", "mds AHC", None),
    ("Sub is better than Random (§4)", "mds Sub", "mds Random", None),
    ("Ortho is slightly worse than Sub (§4)", "mds Sub", "mds Ortho", None),
    ("… but better on the place types (§4)", "mds Ortho", "mds Sub", "Place types"),
    ("Doc2Vec is worse than MDS (§4)", "mds Sub", "doc2vec Sub", None),
    ("Ours: … also when it is rescaled", "mds Sub", "doc2vec-rescaled Sub", None),
]


def scorecard(grids: Mapping[str, pd.DataFrame], reported: pd.DataFrame) -> pd.DataFrame:
    """Judge each claim on the paper's tasks. `grids` holds the runs' grids by embedding."""
    ours = pd.concat({name: by_seed(grid) for name, grid in grids.items()}, axis=1)
    theirs = reported.set_index([*ROW, "embedding"]).unstack().swaplevel(axis=1)
    ours = ours[ours.index.droplevel("seed").isin(theirs.index)]
    rows = []
    for claim, *sides, only in CLAIMS:
        ahead, behind = (tuple(side.split(" ", 1)) for side in sides)
        chosen = slice(None) if only is None else [only]
        # The two depths of a task are not independent, so they are averaged first.
        differences = (ours[ahead] - ours[behind]).dropna().loc[chosen]
        tasks = differences.groupby(["domain", "task", "seed"]).mean().unstack()
        printed = ahead in theirs and behind in theirs
        paper = (theirs[ahead] - theirs[behind]).loc[chosen].mean() if printed else np.nan
        found, means = gap(tasks), tasks.mean(axis=1)
        own = means.get("Buildings", pd.Series(dtype=float)).mean()
        rows.append((claim, paper, *found, (means > 0).sum(), len(means), own, found.verdict))
    columns = ["claim", "paper", "gap", "low", "high", "ahead", "tasks", "buildings", "verdict"]
    return pd.DataFrame(rows, columns=columns)
