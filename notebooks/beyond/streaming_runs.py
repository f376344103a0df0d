# %% [markdown]
# # A benchmark of whole commands
#
# [The chapter on queries and long tables](/book/beyond/streaming.ipynb) explains these figures. Times are
# in seconds. The long tables are made up: they repeat the bank's queries.

# %% tags=["parameters"]
name = "streaming/tagging"
baseline = None  # a git revision, to time the queries against its rank; None for the long tables
sizes = [100_000, 1_000_000]  # the rows of the model for the queries, or those of the long tables
commands = {"tag": "tag model.ctree long.csv -o tags.parquet"}
embedder = ""  # that of the model for the long tables; empty for the default
repeats = 3

# %% tags=["remove-output"]
import os

import pandas as pd

from experiments.datasets.banking import load_banking
from experiments.pages import hardware, show
from experiments.results import Results, project_root
from experiments.speed.commands import long_tables, queries

texts = load_banking().texts
if baseline:
    drawn = pd.Series(texts).sample(sizes[0], random_state=0).tolist()
    times = queries(drawn, baseline, repeats).assign(rows=sizes[0], baseline=baseline)
else:
    times = long_tables(texts, sizes, commands, repeats, embedder)
machine = pd.DataFrame({"hardware": [hardware()], "load": [os.getloadavg()[1]]})
# Times differ from machine to machine, so a rerun checks only that it has the same rows and columns.
results = Results(project_root() / "data" / "results")
tables = results.settle(name, {"times": times, "machine": machine}, tolerance={"times": {}})

# %% tags=["nbval-ignore-output"]
show(tables["times"])
show(tables["machine"])
