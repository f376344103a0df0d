"""The paper's tables and claims, from the results of its runs."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from conceptree.experiments.alshaikh.domains import LOADERS
from conceptree.experiments.alshaikh.methods import ALL_ENTITIES, EQUAL_PRIMARY
from conceptree.experiments.alshaikh.protocol import choose, summarise
from conceptree.experiments.results import Results
from conceptree.metrics.bootstrap import bootstrap

METHODS = ["Random", "AHC", "Primary", "Sub", "Ortho"]
ROW = ["domain", "task", "depth"]
RENAMED = {"OpenCYC": "WordNet for OpenCYC"}
CLOSE = 0.02
"""Two methods are close when their mean F1 differs by less than this."""


def read_reported(folder: Path) -> pd.DataFrame:
    """Return the paper's Tables 2 and 3, with each task under the name that it has here."""
    reported = pd.read_csv(folder / "reported" / "alshaikh-f1.csv")
    return reported.replace({"task": RENAMED})


def runs_of(results: Results, embedding: str) -> list[str]:
    """Return the runs with one embedding, in the order of the paper's tables."""
    found = results.names(f"features/*-{embedding}")
    return [name for domain in LOADERS if (name := f"features/{domain}-{embedding}") in found]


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


def beside_the_paper(cells: pd.DataFrame, reported: pd.DataFrame) -> pd.DataFrame:
    """Lay out a table of the paper: our mean ± spread, and its own figure in brackets."""
    theirs = reported.melt(ROW, METHODS, var_name="method", value_name="paper")
    both = cells[cells["method"].isin(METHODS)].merge(theirs, how="left")
    paper = both["paper"].map(lambda value: "" if pd.isna(value) else f" ({value:.2f})")
    both["text"] = _with_spread(both) + paper
    both["domain"] = both["domain"] + ", " + both["data"]
    wide = both.pivot(index=ROW, columns="method", values="text")[METHODS]
    order = pd.MultiIndex.from_frame(both[ROW].drop_duplicates())
    return wide.reindex(order).rename_axis(columns=None)


def task_means(grid: pd.DataFrame) -> pd.DataFrame:
    """Return test F1 over seeds, a row for each task and depth and a column for each method."""
    parts = []
    for domain, rows in grid.groupby("domain", sort=False):
        untuned = rows[(rows["method"] == "Sub") & (rows["setting"] == 1)]
        chosen = pd.concat([choose(rows), untuned.assign(method="Sub, untuned")])
        parts.append(summarise(chosen).assign(domain=domain))
    return pd.concat(parts).pivot(index=ROW, columns="method", values="f1")


def compare(first: pd.Series, second: pd.Series) -> dict[str, float]:
    """Return the mean difference of two methods, with its interval from resampling tasks.

    The two depths of a task are not independent, so they are averaged first.
    """
    gaps = (first - second).dropna().groupby(["domain", "task"]).mean().to_numpy()
    interval = bootstrap(lambda tasks: gaps[tasks].mean(), len(gaps), draws=10_000)
    return {**interval._asdict(), "ahead": int(np.sum(gaps > 0)), "tasks": len(gaps)}


def scorecard(
    mds: pd.DataFrame, doc2vec: pd.DataFrame, rescaled: pd.DataFrame, reported: pd.DataFrame
) -> pd.DataFrame:
    """Test each claim on `task_means` of the three embeddings, over the paper's tasks."""
    paper = {name: rows.set_index(ROW) for name, rows in reported.groupby("embedding")}
    theirs, across = paper["mds"], paper["mds"]["Sub"] - paper["doc2vec"]["Sub"]
    mds = mds[mds.index.isin(theirs.index)]
    sub = mds["Sub"]
    claims = [
        ("Sub beats Primary", sub, mds["Primary"], theirs["Sub"] - theirs["Primary"]),
        ("… with as many features", mds["Sub, untuned"], mds[EQUAL_PRIMARY], None),
        ("Sub beats AHC", sub, mds["AHC"], theirs["Sub"] - theirs["AHC"]),
        ("Sub beats Random", sub, mds["Random"], theirs["Sub"] - theirs["Random"]),
        ("Ortho is close to Sub", mds["Ortho"], sub, theirs["Ortho"] - theirs["Sub"]),
        ("MDS beats Doc2Vec", sub, doc2vec["Sub"], across),
        ("… when Doc2Vec is rescaled", sub, rescaled["Sub"], None),
        ("Fitting inside the domain helps", sub, mds[ALL_ENTITIES], None),
    ]
    rows = []
    for claim, first, second, published in claims:
        gap = compare(first, second)
        if "close" in claim:
            holds = gap["low"] > -CLOSE and gap["high"] < CLOSE
            fails = gap["low"] > CLOSE or gap["high"] < -CLOSE
        else:
            holds, fails = gap["low"] > 0, gap["high"] < 0
        verdict = "holds" if holds else "does not hold" if fails else "not shown on this data"
        paper_gap = np.nan if published is None else published.mean()
        rows.append({"claim": claim, "paper": paper_gap, **gap, "verdict": verdict})
    return pd.DataFrame(rows).set_index("claim")


def _with_spread(cells: pd.DataFrame) -> pd.Series:
    spread = cells["spread"].map(lambda value: "" if pd.isna(value) else f"±{value:.2f}")
    return cells["f1"].map("{:.2f}".format) + spread
