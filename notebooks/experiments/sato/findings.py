"""The results of the runs and the paper's figures, arranged for the book's chapters."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from experiments.pages import bold_where
from experiments.results import Results

TASKS = ["BLESS", "WBLESS", "DBLESS", "BIBLESS", "HyperLex"]
RUNS = [
    *("spacy", "fasttext", "fasttext-unseen", "epochs-inclusive", "epochs-exclusive", "losses"),
    *("dimensions", "negatives", "baselines-spacy", "baselines-fasttext", "points"),
]
_KEY = ["vectors", "setting", "variant"]


class Findings:
    """The results of `RUNS`, and no others, with `data/reported/sato.csv`."""

    def __init__(self, data: Path) -> None:
        results = Results(data / "results")
        self.runs = {name: results.read(f"isa/{name}") for name in RUNS}
        self._reported = pd.read_csv(data / "reported" / "sato.csv")

    def table(self, name: str) -> pd.DataFrame:
        """One table of every run that has it, end to end."""
        return pd.concat([run[name] for run in self.runs.values() if name in run])

    def ours(
        self, setting: str, variant: str = "paper", vectors: str = "spacy", table: str = "scores"
    ) -> pd.DataFrame:
        """A row for each seed."""
        rows = self.table(table)
        chosen = rows[(rows[_KEY] == [vectors, setting, variant]).all(axis=1)]
        if chosen.empty:
            raise LookupError(f"No run has {table} for {vectors}, {setting}, {variant}.")
        return chosen.set_index("seed").drop(columns=_KEY).dropna(axis=1, how="all")

    def paper(self, row: str, *tables: int) -> pd.DataFrame:
        """A row of the paper's tables, by default of its first."""
        rows = self._reported
        chosen = rows[rows["table"].isin(tables or [1]) & (rows["row"] == row)]
        return chosen.set_index("measure")[["value"]].T


def spread(values: pd.Series) -> str:
    """The mean, with the standard deviation over seeds if there are several."""
    return f"{values.mean():.3f}" + (f" ±\u00a0{values.std():.3f}" if len(values) > 1 else "")


def summary(
    rows: Mapping[Any, pd.DataFrame], columns: Sequence[str] = TASKS, *, best: bool = False
) -> pd.DataFrame:
    """A line of `spread`s for each named set of seeds; with `best`, the highest are in bold."""
    table = {"": pd.Series(list(rows))}
    for column in columns:
        values = [seeds.get(column) for seeds in rows.values()]
        text = pd.Series(["–" if seeds is None else spread(seeds) for seeds in values])
        means = pd.Series([None if seeds is None else seeds.mean() for seeds in values])
        table[column] = bold_where(text, best & (means == means.max()))
    return pd.DataFrame(table)


def numbers(rows: Mapping[Any, pd.DataFrame], columns: Sequence[str] = TASKS) -> pd.DataFrame:
    """The figures behind a `summary`, a line for each seed. The paper's own have no seed."""
    table = pd.concat(rows, names=["row", "seed"]).reindex(columns=columns).reset_index()
    return table.replace({"seed": {"value": ""}})
