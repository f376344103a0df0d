# %% [markdown]
# # Queries and long tables
#
# How long does a question to a saved tree take, and what does it cost to tag millions of rows? Each figure
# is for a whole command, from the start of Python to its exit, with one thread in each process.
# [The manual](/book/manual/big-tables.md) says how to use these commands.

# %% tags=["remove-cell"]
import pandas as pd

from experiments.pages import caption, glue, show
from experiments.results import Results, project_root

results = Results(project_root() / "data" / "results")
runs = {name: results.read(f"streaming/{name}") for name in ("queries", "tagging", "ten-million")}
machines = pd.concat(run["machine"] for run in runs.values())
measures = {"processor": "processor seconds", "clock": "clock seconds", "gigabytes": "peak GB"}

timed = runs["queries"]["times"]
queries = timed.groupby("query", sort=False)[list(measures)].median()
queries["share of the baseline"] = queries["processor"] / queries.at["baseline", "processor"]
every = pd.concat(runs[name]["times"] for name in ("tagging", "ten-million"))
groups = every.groupby(["command", "rows"], sort=False)
tables = groups[list(measures)].median().assign(runs=groups.size())
tables = tables.loc[every["command"].unique()]
longest = runs["ten-million"]["times"].iloc[0]
same = tables.loc[longest["command"]]
growth = same.iloc[-1] / same.iloc[-2]
glue(
    hardware=" and ".join(machines["hardware"].unique()),
    least_load=machines["load"].min(),
    most_load=machines["load"].max(),
    model_rows=timed["rows"][0],
    baseline=timed["baseline"][0],
    share=queries["share of the baseline"].drop("baseline").max(),
    features=longest["features"],
    rows=longest["rows"],
    minutes=longest["processor"] / 60,
    clock=longest["clock"] / 60,
    gigabytes=longest["gigabytes"],
    more_rows=same.index[-1] / same.index[-2],
    more_time=growth["processor"],
    more_memory=growth["gigabytes"],
)

# %% [markdown]
# The hardware is {glue:text}`hardware`, at load averages of {glue:text}`least_load:.1f` to
# {glue:text}`most_load:.1f`, which count the commands themselves.
#
# ## Queries
#
# A query computes for milliseconds, and spends the rest of its time importing libraries. These five import
# no scikit-learn, Numba or Matplotlib. The baseline is `rank` at commit {glue:text}`baseline`, which
# imports scikit-learn and Numba. The slowest query takes {glue:text}`share:.0%` of its time. Most of what
# remains is the import of pandas, NumPy and SciPy, which a Python session pays only once.

# %% tags=["remove-input"]
table = queries.rename(columns=measures).reset_index()
show(table)
text = f"Queries to a model of {timed['rows'][0]:,} of the bank's queries; medians of {len(timed) // len(queries)} runs."
caption("Table P6", text, table, "/book/beyond/runs/streaming-queries.ipynb")

# %% [markdown]
# ## Long tables
#
# **The tables are made up.** Each row is one of the bank's one-line queries, drawn at random, with a ticket
# number added to its text. Real rows would have more different words, and longer texts take longer. The
# model is the default, fitted on the bank's queries, with {glue:text}`features:.0f` features and no
# encoder. Each command reads CSV, and `tag` writes Parquet. Processor time and memory are sums over all
# processes.

# %% tags=["remove-input"]
table = tables.rename(columns=measures).reset_index()
show(table.assign(rows=table["rows"].map("{:,}".format)))
text = "Made-up tables of repeated texts; medians, and the number of runs."
caption("Table P7", text, table, "/book/beyond/runs/streaming-tagging.ipynb")

# %% [markdown]
# Tagging {glue:text}`rows:,.0f` rows took {glue:text}`minutes:.1f` minutes of processor time and
# {glue:text}`gigabytes:.2f` GB, and {glue:text}`clock:.1f` minutes by the clock. That size was
# [run once](/book/beyond/runs/streaming-ten-million.ipynb). Against the size before it,
# {glue:text}`more_rows:.0f` times the rows took {glue:text}`more_time:.1f` times the processor time and
# {glue:text}`more_memory:.2f` times the memory.
#
# Workers add processor time, as they must start and be sent their rows. They shorten the clock's time only
# as far as cores are free. A Dask cluster is tested for equal output, also when a worker is killed, but has
# not been timed.
