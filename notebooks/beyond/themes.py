# %% [markdown]
# # Run
#
# The default method, with and without its encoder, on texts that people have coded.
# [The comparison](/book/beyond/features.ipynb) explains the measures. It takes a few minutes on one
# core, and several more the first time, to encode the texts.

# %% tags=["parameters"]
data_sets = ["restaurants"]  # patients, restaurants, bank, a language of SIB-200, or Mixed
refits = 3  # on 80% of the rows, to see which themes recur
name = ""  # the committed result to check against; empty for a run of your own

# %% tags=["remove-output"]
from experiments.comparison import themes
from experiments.pages import quietly, show
from experiments.results import Results, project_root

with quietly():
    tables = themes.run_all(data_sets, themes.run_ours, refits=refits)
if name:
    results = Results(project_root() / "data" / "results")
    tables = results.settle(name, tables, tolerance={"summary": {"theme F1": 0.06}})

# %%
show(tables["summary"].drop(columns="seconds"), decimals=3)
show(tables["checks"])
