"""The comparison's tables, from the results of its runs."""

from collections.abc import Sequence

import pandas as pd

from experiments.alshaikh.report import gather
from experiments.comparison import ratings
from experiments.comparison.measure import REFERENCE
from experiments.comparison.ours import OURS
from experiments.comparison.ratings import GROUP
from experiments.pages import bold_where
from experiments.results import Results, project_root

DATA_SETS = ("movies", "organisations", "buildings", "places", "bands")
COUNTS = ["features", "roots", "rated", "unrated", "seconds"]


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


def stacked(results: Results, names: Sequence[str], table: str) -> pd.DataFrame:
    """Stack one table of some runs on coded texts, each of which has several data sets."""
    return pd.concat([results.read(name)[table] for name in names], ignore_index=True)


def names_to_rate(results: Results) -> pd.DataFrame:
    """Draw the names of every data set. Of SIB-200, only the default's are rated."""
    languages = stacked(results, runs(["languages"], ["refined"]), "names")
    parts = stacked(results, runs(["coded"]), "names"), gather(results, runs(DATA_SETS), "names")
    return ratings.draw(pd.concat([*parts, languages], ignore_index=True))


def clear_names(results: Results) -> pd.DataFrame:
    """Return the shares of clear names, by data set and method."""
    path = project_root() / "data" / "ratings" / "names.csv"
    marks = pd.read_csv(path, keep_default_na=False, dtype={"name": str})
    clear = ratings.clear_names(names_to_rate(results), marks)
    clear.loc[clear["rated"] == 0, ["clear names", "clear roots"]] = None
    return clear


def coded_figures(results: Results, kind: str) -> pd.DataFrame:
    """Return the measures on the "coded" texts or the "languages", by data set and method."""
    found = stacked(results, runs([kind]), "summary").join(clear_names(results), on=GROUP)
    return found.drop(columns="setting").rename(columns={"domain": "data set"})


def figures(results: Results) -> pd.DataFrame:
    """Return every measure on the long texts, by data set and method. A star marks a stand-in."""
    names, clear = runs(DATA_SETS), clear_names(results)
    summary = gather(results, names, "summary").set_index(GROUP)
    stand_ins = {key[0] for key, data in summary.pop("data").items() if "stand-in" in data}
    found = f1_figures(gather(results, names, "f1")).join(summary).join(clear).reset_index()
    found["method"] += found.pop("setting").map(lambda setting: setting and f" ({setting})")
    found.insert(0, "data set", found.pop("domain").map(lambda d: d + "*" * (d in stand_ins)))
    return found


def against_goals(results: Results) -> pd.DataFrame:
    """Return the default's figures beside the goals that were set for them."""
    coded, languages = (
        coded_figures(results, kind).set_index(["method", "data set"]).loc[OURS]
        for kind in ("coded", "languages")
    )
    ratios = figures(results).pivot_table("ratio", "data set", "method")
    checks = stacked(results, runs(["coded"], ["refined"]), "checks")
    goals = {"Patient survey": 0.35, "Restaurant reviews": 0.62, "Bank queries": 0.66}
    f1, ahead = languages["theme F1"], (ratios[OURS] > ratios["NMF (100)"]).mean()
    rows = [
        *((f"Theme F1: {key}", goal, coded["theme F1"][key]) for key, goal in goals.items()),
        (f"Theme F1 in the weakest language: {f1.idxmin()}", 0.58, f1.min()),
        ("Mean ratio on the long texts", 0.88, ratios[OURS].mean()),
        ("Share of the long data sets on which it is ahead of NMF", 1.0, ahead),
        ("Clear names, mean of the three English sets", 0.85, coded["clear names"].mean()),
        ("Clear roots, likewise", 0.9, coded["clear roots"].mean()),
        ("Answers in a root, lowest of the three", 0.85, checks["in a root"].min()),
        ("Roots that recur, mean of the three", 0.8, checks["stable roots"].mean()),
    ]
    table = pd.DataFrame(rows, columns=["figure", "goal", "measured"])
    return table.assign(met=(table["measured"] >= table["goal"]).map({True: "yes", False: "no"}))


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


def tree_of(names: pd.DataFrame) -> pd.DataFrame:
    """Return the default's `id`, `parent`, `name` and `size`, of one data set's table of names."""
    tree = names.loc[names["method"] == OURS, ["id", "name", "size"]]
    return tree.assign(parent=[id.rpartition(".")[0] or None for id in tree["id"]])


def outline(names: pd.DataFrame) -> str:
    """Return the default's whole tree, with each feature's number of members."""
    rows = tree_of(names)[["id", "name", "size"]].to_numpy()
    return "\n".join(f"{'    ' * id.count('.')}{id} {name}  ({size:,})" for id, name, size in rows)


def side_by_side(names: pd.DataFrame, methods: Sequence[str]) -> pd.DataFrame:
    """Return the names of each method's twelve largest roots or topics, at its first setting."""
    roots = names[~names["id"].str.contains(".", regex=False)]
    roots = roots[roots["setting"] == roots.groupby("method")["setting"].transform("first")]
    largest = {m: roots[roots["method"] == m].nlargest(12, "size")["name"] for m in methods}
    return pd.DataFrame({method: one.reset_index(drop=True) for method, one in largest.items()})
