"""The comparison's tables, from the results of its runs."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from experiments.alshaikh.report import gather
from experiments.comparison import ratings
from experiments.comparison.measure import REFERENCE
from experiments.comparison.ours import OURS
from experiments.comparison.ratings import GROUP
from experiments.pages import bold_where
from experiments.results import Results

DATA_SETS = ("bank", "movies", "organisations", "buildings", "places", "bands")
COUNTS = ["features", "roots", "rated", "unrated"]


def runs(data_sets: Sequence[str], kinds: Sequence[str] = ("refined", "peers")) -> list[str]:
    """Return the names of the default's runs and of the peers'."""
    return [f"beyond/{kind}-{data_set}" for kind in kinds for data_set in data_sets]


def f1_figures(f1: pd.DataFrame) -> pd.DataFrame:
    """Return means over a data set's tasks: F1, its ratio to the reference's, and the F1 kept."""
    tasks = f1.groupby([*GROUP, "task"], sort=False)[["f1", "members' f1"]].mean().reset_index()
    references = tasks[tasks["method"] == REFERENCE].set_index(["domain", "task"])["f1"]
    tasks = tasks.join(references.rename("reference"), on=["domain", "task"])
    tasks["ratio"] = (tasks["f1"] / tasks["reference"]).clip(upper=1)
    tasks["F1 kept"] = tasks["members' f1"] / tasks["f1"]
    means = tasks.groupby(GROUP, sort=False)[["f1", "ratio", "F1 kept"]].mean()
    return means.rename(columns={"f1": "F1"})


def figures(results: Results, names: Sequence[str], rated: Path) -> pd.DataFrame:
    """Return every measure of some runs, by data set and method. A star marks a stand-in."""
    marks = pd.read_csv(rated, keep_default_na=False, dtype={"name": str})
    clear = ratings.clear_names(ratings.draw(gather(results, names, "names")), marks)
    clear.loc[clear["rated"] == 0, ["clear names", "clear roots"]] = None
    summary = gather(results, names, "summary").set_index(GROUP)
    stand_ins = {key[0] for key, data in summary.pop("data").items() if "stand-in" in data}
    found = f1_figures(gather(results, names, "f1")).join(summary).join(clear).reset_index()
    found["method"] += found.pop("setting").map(lambda setting: setting and f" ({setting})")
    found.insert(0, "data set", found.pop("domain").map(lambda d: d + "*" * (d in stand_ins)))
    return found


def as_text(table: pd.DataFrame, *, bold: bool = True) -> pd.DataFrame:
    """Format a row for each method. In each column of shares the best but the reference is bold."""

    def column(values: pd.Series) -> pd.Series:
        counted = values.name in COUNTS
        text = values.map(("{:,.0f}" if counted else "{:.2f}").format).mask(values.isna(), "–")
        if counted or not bold:
            return text
        rivals = values.round(2).mask(values.index == REFERENCE)
        return bold_where(text, rivals == rivals.max())

    return table.apply(column).rename_axis(index=[None] * table.index.nlevels, columns=None)


def outline(results: Results, run: str, method: str = OURS) -> str:
    """Return a whole tree, with each feature's number of members."""
    names = results.read(run)["names"]
    rows = names.loc[names["method"] == method, ["id", "name", "size"]].to_numpy()
    return "\n".join(f"{'    ' * id.count('.')}{id} {name}  ({size:,})" for id, name, size in rows)


def side_by_side(results: Results, names: Sequence[str], methods: Sequence[str]) -> pd.DataFrame:
    """Return the names of each method's twelve largest roots or topics, at its first setting."""
    found = gather(results, names, "names")
    roots = found[~found["id"].str.contains(".", regex=False)]
    roots = roots[roots["setting"] == roots.groupby("method")["setting"].transform("first")]
    largest = {m: roots[roots["method"] == m].nlargest(12, "size")["name"] for m in methods}
    return pd.DataFrame({method: one.reset_index(drop=True) for method, one in largest.items()})
