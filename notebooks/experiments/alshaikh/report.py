"""The paper's tables, from the results of its runs."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from experiments.alshaikh.methods import ALL_ENTITIES
from experiments.alshaikh.protocol import choose
from experiments.pages import bold_where
from experiments.results import Results

METHODS = ["Random", "AHC", "Primary", "Sub", "Ortho"]
DATA_SETS = ["places", "movies", "bands", "organisations", "buildings"]
ROW = ["domain", "task", "depth"]
RENAMED = {"OpenCYC": "WordNet for OpenCYC"}
UNTUNED = "Sub, untuned"


def read_reported(folder: Path) -> pd.DataFrame:
    """Return the paper's Tables 2 and 3, with each task under the name that it has here."""
    reported = pd.read_csv(folder / "reported" / "alshaikh-f1.csv")
    return reported.replace({"task": RENAMED})


def runs_of(embedding: str) -> list[str]:
    """Return the runs with one embedding, in the order of the paper's tables."""
    data_sets = DATA_SETS if embedding == "mds" else DATA_SETS[2:]
    return [f"features/{data_set}-{embedding}" for data_set in data_sets]


def gather(results: Results, names: Sequence[str], table: str) -> pd.DataFrame:
    """Stack one table of several runs, with each run's domain and whose data it is."""
    parts = []
    for name in names:
        tables = results.read(name)
        about = tables["data"].iloc[0]
        parts.append(tables[table].assign(domain=about["domain"], data=about["data"]))
    return pd.concat(parts, ignore_index=True)


def cell_table(cells: pd.DataFrame) -> pd.DataFrame:
    """Lay out one run with a column for each method."""
    text = cells.assign(text=_with_spread(cells))
    wide = text.pivot(index=["task", "depth"], columns="method", values="text")
    return wide[[*METHODS, ALL_ENTITIES]].rename_axis(columns=None)


def with_the_papers(cells: pd.DataFrame, reported: pd.DataFrame) -> pd.DataFrame:
    """Return a row for each cell of a table of the paper, with its own figure beside ours."""
    theirs = reported.melt(ROW, METHODS, var_name="method", value_name="paper")
    both = cells[cells["method"].isin(METHODS)].merge(theirs, how="left")
    return both[["domain", "data", "task", "depth", "method", "f1", "spread", "paper"]]


def lay_out(both: pd.DataFrame) -> pd.DataFrame:
    """Lay those cells out as the paper does, with our best and its best of each row in bold."""
    rows = [both[key] for key in ROW]
    ours = bold_where(_with_spread(both), both["f1"] == both["f1"].groupby(rows).transform("max"))
    best = both["paper"] == both["paper"].groupby(rows).transform("max")
    paper = " (" + bold_where(both["paper"].map("{:.2f}".format), best) + ")"
    text = ours + paper.where(both["paper"].notna(), "")
    both = both.assign(text=text, domain=both["domain"] + ", " + both["data"])
    wide = both.pivot(index=ROW, columns="method", values="text")[METHODS]
    order = pd.MultiIndex.from_frame(both[ROW].drop_duplicates(), names=["data set", *ROW[1:]])
    return wide.reindex(order).rename_axis(columns=None)


def by_seed(grid: pd.DataFrame) -> pd.DataFrame:
    """Return test F1, a row for each task, depth and seed and a column for each method."""
    parts = []
    for _, rows in grid.groupby("domain", sort=False):
        untuned = rows[(rows["method"] == "Sub") & (rows["setting"] == 1)]
        parts += [choose(rows), untuned.assign(method=UNTUNED)]
    return pd.concat(parts).pivot(index=[*ROW, "seed"], columns="method", values="test")


def _with_spread(cells: pd.DataFrame) -> pd.Series:
    spread = cells["spread"].map(lambda value: "" if pd.isna(value) else f"±{value:.2f}")
    return cells["f1"].map("{:.2f}".format) + spread
