"""The benchmarks' ratios, and the aims that were set for them."""

import pandas as pd

from conceptree.experiments.results import Results

CORPORA = {"buildings": "Buildings", "wikipedia": "Wikipedia"}


def solver_table(results: Results) -> pd.DataFrame:
    """Return the paper's method against the loop, a row for each corpus."""
    t = pd.concat([results.read(f"speed/{name}")["times"] for name in CORPORA])
    t.index = list(CORPORA.values())
    theirs = t["loop"] + t["their clustering"]
    return t.assign(
        default=t["loop"] / t["solver"],
        converged=t["converged loop"] / t["solver"],
        share=t["products"] / t["solver"],
        affinity=t["their clustering"] / t["clustering"],
        from_embedding=theirs / t["growing"],
        whole=(t["embedding"] + theirs) / (t["embedding"] + t["growing"]),
    )


def aims(solver: pd.DataFrame, peers: pd.Series, scale: pd.DataFrame) -> pd.DataFrame:
    """Return each aim with its figure and verdict. `peers` holds seconds by method."""
    pages, buildings, largest = solver.loc["Wikipedia"], solver.loc["Buildings"], scale.iloc[-1]
    growth = (scale["clock"] / scale["entities"]).pct_change().add(1).max() * 10
    at_least = [
        ("Word classifiers against the loop, buildings", buildings["default"], 20),
        ("Word classifiers against the loop, Wikipedia", pages["default"], 25),
        ("Lowest cosine with a converged classifier", solver["cosine"].min(), 0.999),
        ("The paper's whole fit, Wikipedia", pages["whole"], 15),
        ("The default against NMF", peers["NMF"] / peers["conceptree"], 3),
        ("The default against BERTopic", peers["BERTopic"] / peers["conceptree"], 1),
    ]
    at_most = [
        ("Largest difference in kappa, buildings", buildings["kappa"], 0.02),
        ("Time for ten times the entities", growth, 12),
        ("Minutes for a million", largest["clock"] / 60, 5),
        ("Gigabytes for a million", largest["gigabytes"], 8),
    ]
    rows = [(aim, f">= {bound}", f"{x:.4g}", x >= bound) for aim, x, bound in at_least]
    rows += [(aim, f"<= {bound}", f"{x:.3g}", x <= bound) for aim, x, bound in at_most]
    found = pd.DataFrame(rows, columns=["aim", "bound", "measured", "verdict"])
    return found.assign(verdict=found["verdict"].map({True: "met", False: "missed"}))
