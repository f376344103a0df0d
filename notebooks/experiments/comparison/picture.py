"""The README's picture. To renew it, run `python -m experiments.comparison.picture` in notebooks/."""

import pandas as pd

from conceptree import plot_tree
from experiments.comparison import report
from experiments.results import Results, project_root

PATH = project_root() / "book" / "_static" / "bank-tree.png"


def bank_names() -> pd.DataFrame:
    """Return the names that the book's run found in the bank's queries."""
    names = Results(project_root() / "data" / "results").read("beyond/refined-coded")["names"]
    return names[names["domain"] == "Bank queries"]


if __name__ == "__main__":
    # The file holds the tree as text too, so that a test can tell when it is out of date.
    text = {"Description": report.outline(bank_names())}
    plot_tree(report.tree_of(bank_names())).savefig(
        PATH, dpi=110, bbox_inches="tight", metadata=text
    )
