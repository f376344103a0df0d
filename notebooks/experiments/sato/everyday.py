"""Everyday questions to `isa score`, and what each of its hand-set numbers does for the answers.

The answers in everyday.tsv are model-labelled. Its terms are dealt in turn into a half that was
read while the rules were designed, and a half that was kept for the test.
"""

from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score, log_loss

from conceptree.isa import IsA
from conceptree.isa.scoring import constants
from experiments.datasets import hypernymy
from experiments.sato import near_misses, protocol

SWITCHED_OFF = {
    "RARE_SENSE": 0.0,
    "RARE_PER_SHARE": 0.0,
    "LARGEST_SHARE": 1.0,
    "MAIN_SENSE": 0.0,
    "DOUBT": 1e-6,
    "CLEAR_CASE": -9.0,
    "UNLISTED_ODDS": 1.0,
    "FAMILY": 1.0,
    "SET_APART": 0.0,
    "CATEGORY": 0,
    "ROLE_SCORE": -9.0,
    "ROLE_SLOPE": 1.0,
    "ROLE_COSINE": 0.0,
    "OUTSIDE_CLASS": 0.0,
    "GRADE_COSINE": 0.0,
    "GRADE_EQUATION": 0.0,
}
"""For each number, a value at which it does nothing, or else one far from its own."""
_BROAD = ("entity", "object", "person", "artifact", "activity")


def pairs() -> pd.DataFrame:
    """A row for each pair: `term`, `hypernym`, whether it is `true`, and its `half`."""
    table = pd.read_csv(Path(__file__).with_suffix(".tsv"), sep="\t")
    rows = [
        (row["term"], hypernym, column == "is a", ("design", "test")[number % 2])
        for number, row in enumerate(table.to_dict("records"))
        for column in ("is a", "is not a")
        for hypernym in row[column].split(", ")
    ]
    return pd.DataFrame(rows, columns=["term", "hypernym", "true", "half"])


def accepted(model: IsA) -> pd.DataFrame:
    """The shares of true pairs and of near misses that are accepted, for listed and new terms."""
    table = pairs()
    table["accepted"] = model.predict(table[["term", "hypernym"]].to_numpy())
    table["listed"] = [bool(model.taxonomy_.look_up(term)) for term in table["term"]]
    groups = table.groupby(["half", "listed", "true"])["accepted"]
    return groups.agg(accepted="mean", pairs="size").reset_index()


def measures(model: IsA) -> dict[str, float]:
    """Figures that between them notice a change in detection, in confidence or in grades."""
    everyday, graded = pairs(), hypernymy.benchmark("HyperLex")
    said = model.predict_proba(everyday[["term", "hypernym"]].to_numpy())[:, 1]
    grades = pd.Series(protocol.filled(model.scores, graded.pairs).grade)
    weeds = hypernymy.benchmark("WBLESS")
    broad = [(term, name) for term, _ in graded.pairs[::10] for name in _BROAD]
    return near_misses.evaluate(model) | {
        "WBLESS": average_precision_score(weeds.gold, model.decision_function(weeds.pairs)),
        "HyperLex": grades.corr(pd.Series(graded.gold), method="spearman"),
        "everyday pairs right": float(np.mean((said > 0.5) == everyday["true"])),
        "everyday log loss": log_loss(everyday["true"], said),
        "broad classes accepted": float(model.predict(broad).mean()),
    }


def without_each(model: IsA) -> pd.DataFrame:
    """The `measures` as shipped, and with each number switched off."""
    rows = [{"number": "as shipped"} | measures(model)]
    for name, value in SWITCHED_OFF.items():
        with patch.object(constants, name, value):
            rows.append({"number": name} | measures(model))
    return pd.DataFrame(rows)
