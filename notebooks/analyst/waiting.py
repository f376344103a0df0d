# %% [markdown]
# # From a file to a report: how long it takes
#
# We save a table as CSV and run two commands, each in a new process:
#
# ```bash
# conceptree features fit table.csv -o model.ctree
# conceptree features report model.ctree -o report.html --texts
# ```
#
# Then headless Chromium opens the report, moves its sliders, starts from other entities and searches
# the tree. Each time in the page runs from the action to the frame that shows its result, and is a
# median over three visits.

# %% tags=["parameters", "remove-cell"]
name = "like/waiting"
companies = 5000
reviews = 20000

# %% tags=["hide-input"]
import os
import tempfile
from pathlib import Path

import pandas as pd

from experiments.datasets.companies import load_companies
from experiments.datasets.movies import load_movies
from experiments.like_timing import time_to_report
from experiments.pages import caption, glue, hardware, show
from experiments.results import Results, project_root

firms, films = load_companies(), load_movies()
by_film = pd.DataFrame(
    {"film": films.names, "review": [text.split("\n\n") for text in films.texts]}
)
files = {
    "Company descriptions": pd.DataFrame({"company": firms.names, "summary": firms.texts}).sample(
        companies, random_state=0
    ),
    "Film reviews, one a row": by_film.explode("review").sample(reviews, random_state=0),
}
with tempfile.TemporaryDirectory() as folder:
    rows = [{"file": file, **time_to_report(table, Path(folder))} for file, table in files.items()]
machine = {"hardware": [hardware()], "load": [os.getloadavg()[1]]}
tables = {"times": pd.DataFrame(rows), "machine": pd.DataFrame(machine)}
tables = Results(project_root() / "data" / "results").settle(
    name, tables, tolerance={"times": {"rows": 0}}
)

times = tables["times"].set_index("file").T
times.index = [
    "Rows",
    "Both commands, by the clock (s)",
    "Both commands, processor time (s)",
    "Size of the report (MB)",
    "Open it (ms)",
    "Move a slider (ms)",
    "Start from another entity (ms)",
    "Search the tree (ms)",
]
show(times.rename_axis(columns=None), index=True, decimals=0)
caption("Table W1", "Waiting times.", tables["times"], "/book/beyond/like-waiting.ipynb")

# %% tags=["remove-cell"]
glue(waiting_hardware=tables["machine"]["hardware"][0], waiting_load=tables["machine"]["load"][0])

# %% [markdown]
# Measured on {glue:text}`waiting_hardware`, at a load average of {glue:text}`waiting_load:.1f`. A
# load above the number of cores means that other work shared them, which lengthens every time here
# but the processor's.
