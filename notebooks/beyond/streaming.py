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
runs = {name: results.read(f"streaming/{name}") for name in ("queries", "tagging", "counting")}
machines = pd.concat(run["machine"] for run in runs.values())
measures = {"processor": "processor seconds", "clock": "clock seconds", "gigabytes": "peak GB"}

timed = runs["queries"]["times"]
queries = timed.groupby("query", sort=False)[list(measures)].median()
queries["share of the baseline"] = queries["processor"] / queries.at["baseline", "processor"]
embedders = {"tagging": "encoder", "counting": "word counts"}
every = pd.concat(runs[name]["times"].assign(embedder=kind) for name, kind in embedders.items())
tables = every.groupby(["embedder", "command", "rows"], sort=False)[list(measures)].median()
tables = tables.sort_index()
same, counted = tables.loc["encoder", "tag"], tables.loc["word counts", "tag"]
growth = same.iloc[-1] / same.iloc[0]
glue(
    hardware=" and ".join(machines["hardware"].unique()),
    least_load=machines["load"].min(),
    most_load=machines["load"].max(),
    model_rows=timed["rows"][0],
    baseline=timed["baseline"][0],
    share=queries["share of the baseline"].drop("baseline").max(),
    encoded_rate=same.index[-1] / same["processor"].iloc[-1],
    counted_rate=counted.index[-1] / counted["processor"].iloc[-1],
    more_rows=same.index[-1] / same.index[0],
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
# neither scikit-learn nor Matplotlib, and load no encoder. The baseline is `rank` at commit {glue:text}`baseline`, on a
# model of word counts. The slowest query takes {glue:text}`share:.1f` times as long. Much of that is the import of pandas,
# NumPy and SciPy, which a Python program pays only once.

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
# models are fitted on the bank's queries, one with the default encoder and one with `--embedder weighted-lsa`. Each command
# reads CSV, and `tag` writes Parquet. Processor time and memory are sums over all processes.

# %% tags=["remove-input"]
table = tables.rename(columns=measures).reset_index()
show(table.assign(rows=table["rows"].map("{:,}".format)))
text = "Made-up tables of repeated texts. Each command was run once."
caption("Table P7", text, table, ["beyond/streaming-tagging", "beyond/streaming-counting"])

# %% [markdown]
# One core tags {glue:text}`encoded_rate:,.0f` rows a second with the encoder, and {glue:text}`counted_rate:,.0f` by word counts. With the
# encoder, {glue:text}`more_rows:.0f` times the rows took {glue:text}`more_time:.1f` times the processor time and
# {glue:text}`more_memory:.2f` times the memory.
#
# Workers add processor time, as they must start and be sent their rows. They shorten the clock's time only
# as far as cores are free. A Dask cluster is tested for equal output, also when a worker is killed, but has
# not been timed.
