"""The comparison's tables, from the results of its runs."""

import textwrap

import pandas as pd

from conceptree.experiments.alshaikh.report import gather
from conceptree.experiments.comparison.measure import REFERENCE
from conceptree.experiments.comparison.ours import ABLATED, ENCODED, OURS
from conceptree.experiments.results import Results

DOMAINS = ("movies", "organisations", "buildings", "places", "bands")
"""The method was developed on the first three."""
METHOD = ["method", "setting"]


def table(results: Results, kind: str, name: str) -> pd.DataFrame:
    """Stack one table of the "peers" or the "refined" runs. A star marks a stand-in."""
    rows = gather(results, [f"beyond/{kind}-{domain}" for domain in DOMAINS], name)
    return rows.assign(domain=rows["domain"] + rows["data"].map(lambda d: "*" * ("stand-in" in d)))


def task_f1(results: Results) -> pd.DataFrame:
    """Return F1 over seeds: a row for each method and setting, a column for each task."""
    f1 = pd.concat([table(results, kind, "f1") for kind in ("refined", "peers")])
    return f1.pivot_table("f1", METHOD, ["domain", "task"], sort=False)


def ratios(f1: pd.DataFrame) -> pd.DataFrame:
    """Return each domain's mean, over its tasks, of F1 over the reference's, capped at 1."""
    capped = (f1 / f1.loc[REFERENCE, ""]).clip(upper=1).drop(REFERENCE)
    return capped.T.groupby("domain", sort=False).mean().T


def at_best_setting(by_domain: pd.DataFrame) -> pd.DataFrame:
    """Give each peer its better setting on each domain, and add the mean over domains."""
    best = by_domain.drop(ABLATED).groupby("method", sort=False).max()
    return best.assign(Mean=best.mean(axis=1))


def ablation(results: Results, by_domain: pd.DataFrame) -> pd.DataFrame:
    """Return the mean ratio of each variant, with its worst domain's checks."""
    shapes = table(results, "refined", "shape").groupby(METHOD, sort=False)
    found = pd.DataFrame(
        {
            "ratio": by_domain.mean(axis=1),
            "features": shapes["features"].mean().round().astype(int),
            "follow length, at worst": shapes["length"].max(),
        }
    )
    found = found.loc[[key for key in shapes.groups if key[0] != ENCODED]].astype({"features": int})
    found.index = [setting or "The whole method" for _, setting in found.index]
    return found.sort_values("ratio", ascending=False)


def aims(results: Results, best: pd.DataFrame) -> pd.DataFrame:
    """Hold the default method against each aim that was set for it before it was built."""
    shape = table(results, "refined", "shape").query("method == @OURS").set_index("domain")
    stable = table(results, "refined", "stability").set_index("domain")
    domains = best.drop(columns="Mean")
    lead = domains.loc[OURS] - domains.drop([OURS, ENCODED]).max()
    checks = [
        ("Ratio to the reference", pd.Series({"mean of five": best.loc[OURS, "Mean"]}), ">=", 0.92),
        ("Lead over the best other method", lead, ">", 0),
        ("Children whose top lies in the parent", shape["nested"], ">=", 0.9),
        ("Largest domain, as a share", shape["largest"], "<=", 0.5),
        ("Correlation of child and parent", shape["kinship"], "<=", 0.9),
        ("Features that follow length", shape["length"], "<=", 0.05),
        ("Roots found again", stable["stable roots"], ">=", 0.8),
        ("Roots", shape["roots"], ">=", 12),
    ]
    rows = []
    for aim, values, relation, bound in checks:
        met = {">=": values.ge, ">": values.gt, "<=": values.le}[relation](bound)
        worst = values.max() if relation == "<=" else values.min()
        verdict = "met" if met.all() else f"missed on: {', '.join(values.index[~met])}"
        rows.append((aim, f"{relation} {bound}", worst, verdict))
    return pd.DataFrame(rows, columns=["aim", "bound", "at worst", "verdict"])


def outline(tree: pd.DataFrame) -> str:
    """Return a whole tree compactly: a line for each child, followed by its own children."""
    lines = []
    for root in tree[tree["parent"].isna()].itertuples():
        lines.append(f"{root.id} {root.name}  ({root.size:,}; fit {root.fit:.2f})")
        for child in tree[tree["parent"] == root.id].itertuples():
            below = " | ".join(tree.loc[tree["parent"] == child.id, "name"])
            text = f"{child.name}{' -> ' if below else ''}{below}"
            lines.append(textwrap.fill(text, 76, initial_indent=" " * 4, subsequent_indent=" " * 8))
    return "\n".join(lines)


def side_by_side(results: Results, domain: str) -> pd.DataFrame:
    """Return the names of twelve top features, a column for each method."""
    tree = results.read(f"beyond/refined-{domain}")["tree"]
    names = results.read(f"beyond/peers-{domain}")["names"].groupby(METHOD)["name"]
    shown = {"Paper's Sub": "", "NMF": "100", "S3": "50", "BERTopic": "topics of 10"}
    columns = {OURS: tree.loc[tree["parent"].isna(), "name"]}
    columns |= {method: names.get_group((method, setting)) for method, setting in shown.items()}
    return pd.DataFrame({m: found.reset_index(drop=True) for m, found in columns.items()}).head(12)
