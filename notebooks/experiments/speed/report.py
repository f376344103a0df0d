"""The benchmarks' ratios."""

import pandas as pd

from experiments.results import Results

CORPORA = {"buildings": "Buildings", "wikipedia": "Wikipedia"}


def solver_table(results: Results) -> pd.DataFrame:
    """Return the paper's method against the loop, a row for each corpus."""
    t = pd.concat([results.read(f"speed/{name}")["times"] for name in CORPORA])
    t.index = list(CORPORA.values())
    theirs = t["loop"] + t["their clustering"]
    return t.assign(
        default=t["loop"] / t["solver"],
        converged=t["converged loop"] / t["solver"],
        from_embedding=theirs / t["growing"],
        whole=(t["embedding"] + theirs) / (t["embedding"] + t["growing"]),
    )
