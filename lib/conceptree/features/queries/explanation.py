"""What `explain` returns, and how it prints."""

from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True)
class Branch:
    """A node of a small tree, with the training rows that reach it.

    Attributes:
        size: How many training rows reach it.
        value: Their mean; for a class, the share of them that are in it.
        verdict: At a leaf of a class's tree, whether it predicts the class.
        feature: The id and name of the feature that it tests, unless it is a leaf.
        threshold: In standard deviations. Rows above it go to `above`, the rest to `below`.
    """

    size: int
    value: float
    verdict: bool | None = None
    feature: str | None = None
    threshold: float = 0.0
    above: "Branch | None" = None
    below: "Branch | None" = None

    @property
    def outcome(self) -> str:
        """What a leaf predicts."""
        if self.verdict is None:
            return f"{number(self.value)} (mean of {self.size:,})"
        return f"{'yes' if self.verdict else 'no'} ({self.value:.0%} of {self.size:,})"

    def lines(self) -> Iterator[str]:
        """The tree as nested conditions."""
        if self.above is None or self.below is None:
            yield self.outcome
            return
        tests = (f"if [{self.feature}] > {self.threshold:.2f}:", "else:")
        for test, branch in zip(tests, (self.above, self.below), strict=True):
            if branch.feature is None:
                yield f"{test} {branch.outcome}"
            else:
                yield test
                yield from (f"    {line}" for line in branch.lines())


@dataclass(frozen=True)
class Account:
    """Two small models of one class, or of a column of numbers, and their held-out scores.

    Attributes:
        label: The class, or the column of numbers.
        size: The rows in the class, or with a number.
        tree: The small tree.
        weights: For each feature of the signed list, what one standard deviation adds to the
            log-odds of the class, or to the number.
        baseline: The score of always saying yes, or of always giving the training mean.
    """

    label: str
    size: int
    tree: Branch
    weights: dict[str, float]
    tree_score: float
    list_score: float
    baseline: float

    @property
    def signed_list(self) -> list[str]:
        """The weights as text, the strongest first."""
        return [f"{number(weight, '+')} [{name}]" for name, weight in self.weights.items()]


@dataclass(frozen=True, repr=False)
class Explanation:
    """A column explained by named features. It prints itself.

    Attributes:
        column: The column's name.
        kind: What it was read as: "classes", "lists" or "numbers".
        accounts: One for each class, the largest first, or a single one for numbers.
        rows: The rows that have a label.
        gaps: The rows that have none, and were left out.
        omitted: The classes with no account: too small, or not among the largest.
    """

    column: str
    kind: str
    accounts: tuple[Account, ...]
    rows: int
    gaps: int
    omitted: tuple[str, ...]

    @property
    def measure(self) -> str:
        """The name of the held-out score."""
        return "R-squared" if self.kind == "numbers" else "F1"

    @property
    def summary(self) -> str:
        """How the column was read, and what was left out."""
        kind = "lists of classes" if self.kind == "lists" else self.kind
        parts = [f'"{self.column}" as {kind}, on {self.rows:,} rows']
        if self.gaps:
            parts.append(f"rows left out for a gap: {self.gaps:,}")
        if self.omitted:
            parts.append(f"other classes not shown: {len(self.omitted):,}")
        return "; ".join(parts) + "."

    def verdict(self, account: Account) -> str:
        """An account's held-out scores beside the baseline."""
        trivial = "always the mean" if self.kind == "numbers" else "always yes"
        return (
            f"held-out {self.measure}: tree {account.tree_score:.2f}, "
            f"list {account.list_score:.2f}, {trivial} {round(account.baseline, 2) + 0.0:.2f}"
        )

    def to_frame(self) -> pd.DataFrame:
        """A row for each account, with the scores, and the list and the tree as lines of text."""
        return pd.DataFrame(
            {
                "label": account.label,
                "size": account.size,
                "measure": self.measure,
                "tree_score": account.tree_score,
                "list_score": account.list_score,
                "baseline": account.baseline,
                "list": "\n".join(account.signed_list),
                "tree": "\n".join(account.tree.lines()),
            }
            for account in self.accounts
        )

    def __repr__(self) -> str:
        lines = [self.summary, "Thresholds and weights are for scores in standard deviations."]
        for account in self.accounts:
            lines += ["", f"{account.label} ({account.size:,} rows), {self.verdict(account)}"]
            for title, part in (("tree", account.tree.lines()), ("list", account.signed_list)):
                lines += [f"  {'' if i else title:4}  {line}" for i, line in enumerate(part)]
        return "\n".join(lines)


def number(value: float, sign: str = "") -> str:
    """A number of any size, short: a year in full, a weight to two decimals."""
    if 0 < abs(value) < 0.1:
        return f"{value:{sign}.2g}"
    return f"{value:{sign}{',' if abs(value) >= 1e4 else ''}.{0 if abs(value) >= 1000 else 2}f}"
