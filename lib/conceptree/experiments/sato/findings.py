"""The results of the runs and the paper's figures, arranged for the book's chapters."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from conceptree.experiments.results import Results

TASKS = ["BLESS", "WBLESS", "DBLESS", "BIBLESS", "HyperLex"]
_BEYOND = ("refined", "pretrained", "science", "venues")
_KEY = ["vectors", "setting", "variant"]


class Findings:
    """Every result in `data/results/isa`, and `data/reported/sato.csv`."""

    def __init__(self, data: Path) -> None:
        results = Results(data / "results")
        self.runs = {
            name.removeprefix("isa/"): results.read(name) for name in results.names("isa/*")
        }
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

    def slowest_short_training(self) -> pd.Series:
        """The most processor seconds that the paper's method took on the short schedule."""
        return self.table("models").query("steps <= 400")["CPU seconds"].nlargest(1)

    def minutes(self) -> pd.Series:
        """The processor time of all the runs that reproduce the paper."""
        times = [run["time"] for name, run in self.runs.items() if name not in _BEYOND]
        return pd.Series([pd.concat(times)["CPU seconds"].sum() / 60])

    def paper(self, row: str, *tables: int) -> pd.DataFrame:
        """A row of the paper's tables, by default of its first."""
        rows = self._reported
        chosen = rows[rows["table"].isin(tables or [1]) & (rows["row"] == row)]
        return chosen.set_index("measure")[["value"]].T


def spread(values: pd.Series) -> str:
    """The mean, with the standard deviation over seeds if there are several."""
    return f"{values.mean():.3f}" + (f" ±\u00a0{values.std():.3f}" if len(values) > 1 else "")


def summary(rows: Mapping[str, pd.DataFrame], columns: Sequence[str] = TASKS) -> pd.DataFrame:
    """A line of `spread`s for each named set of seeds."""
    cells = [
        [label, *(spread(seeds[column]) if column in seeds else "–" for column in columns)]
        for label, seeds in rows.items()
    ]
    return pd.DataFrame(cells, columns=["", *columns])


def against_targets(
    rows: Mapping[str, tuple[pd.Series, float]], ceilings: Sequence[str] = ()
) -> pd.DataFrame:
    """Say whether each mean over seeds reaches its target; those in `ceilings` must stay under."""
    lines = []
    for label, (values, target) in rows.items():
        gap = (target - values.mean()) * (-1 if label in ceilings else 1)
        verdict = "reached" if gap <= 0 else f"MISSED by {gap:.4f}"
        lines.append((label, spread(values), f"{target:.3f}", verdict))
    return pd.DataFrame(lines, columns=["measure", "ours", "target", "verdict"])


def scorecard(findings: Findings) -> pd.DataFrame:
    """Each claim of the paper, its evidence there and here, and the verdict."""

    def mean(*key: str) -> pd.Series:
        return findings.ours(*key).mean()

    def paper(row: str, *tables: int) -> pd.Series:
        return findings.paper(row, *tables).mean()

    def wins(ours: pd.Series, rivals: list[pd.Series], measures: list[str]) -> tuple[str, bool]:
        won = [m for m in measures if all(ours[m] > rival[m] for rival in rivals)]
        return f"ahead on {len(won)} of {len(measures)}", len(won) == len(measures)

    def within(
        low: pd.Series, high: pd.Series, measures: list[str], needed: int
    ) -> tuple[str, bool]:
        loss = (1 - low / high)[measures]
        count = int((loss < 0.05).sum())
        worst = f"worst {loss.idxmax()}, {loss.max():.1%} lower" if loss.max() > 0 else "none lower"
        return f"{count} of {len(measures)}; {worst}", count >= needed

    accuracies = ["BLESS accuracy", "WBLESS accuracy"]
    detection = ["BLESS", "WBLESS", *accuracies]
    rivals = ("n-pair", "triplet")
    claims = {
        **{
            f"It beats LEAR on all five tasks ({label})": (
                wins(paper("inclusive"), [paper("LEAR")], TASKS),
                wins(mean("inclusive", "paper", key), [mean("inclusive", "LEAR", key)], TASKS),
            )
            for key, label in (("spacy", "spaCy vectors"), ("fasttext", "our fastText"))
        },
        "Exclusive is within 5% of inclusive on many tasks (read as two or more)": (
            within(paper("exclusive"), paper("inclusive"), TASKS, 2),
            within(mean("exclusive"), mean("inclusive"), TASKS, 2),
        ),
        "Exclusive is within 5% of inclusive on all five (more than the paper says)": (
            within(paper("exclusive"), paper("inclusive"), TASKS, 5),
            within(mean("exclusive"), mean("inclusive"), TASKS, 5),
        ),
        **{
            f"The ranked list loss is best ({setting})": (
                wins(paper("ranked list", 2), [paper(loss, 2) for loss in rivals], detection),
                wins(mean(setting), [mean(setting, loss) for loss in rivals], detection),
            )
            for setting in ("exclusive", "inclusive")
        },
        **{
            f"5 dimensions are within 5% of 50 in {label}": (
                within(paper("5-d", 3, 4), paper("50-d", 3, 4), measures, 2),
                within(mean("exclusive", "5-d"), mean("exclusive"), measures, 2),
            )
            for label, measures in (("accuracy", accuracies), ("AP", detection[:2]))
        },
    }
    rows = [
        (claim, theirs, ours, "holds" if holds else "does not hold")
        for claim, ((theirs, _), (ours, holds)) in claims.items()
    ]
    return pd.DataFrame(rows, columns=["claim", "in the paper's tables", "here", "verdict"])
