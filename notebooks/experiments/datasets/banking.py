"""One-line queries to a bank, each with its intent (BANKING77, Casanueva et al. 2020)."""

import pandas as pd

from conceptree.datasets.cache import fetch
from conceptree.datasets.catalogue import Catalogue, label_table

INTENTS = 30
"""The task has only the largest intents. Queries with any other count against all of them."""


def load_banking() -> Catalogue:
    """Return the 10,003 training queries, named by their row numbers."""
    queries = pd.read_csv(fetch("banking77/train.csv"))
    intents = label_table([intent] for intent in queries["category"])
    names = [str(row + 1) for row in queries.index]
    labels = {"Intent": intents[intents.sum().nlargest(INTENTS).index]}
    return Catalogue("Bank queries", "published", names, queries["text"].tolist(), labels=labels)
