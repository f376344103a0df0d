# %% [markdown]
# # Run
#
# The default method on one of the paper's data sets.
# [The comparison](/book/beyond/features.ipynb) explains the measures and the checks. It takes
# a few minutes on one core, and up to ten more the first time, to encode the texts.

# %% tags=["parameters"]
domain = "buildings"  # bank, places, movies, bands, organisations, buildings, or a folder
seeds = [0, 1, 2]
refits = 1  # on 80% of the rows, to see which themes recur
name = ""  # the committed result to check against; empty for a run of your own

# %% tags=["remove-output"]
from experiments.alshaikh.domains import load_domain
from experiments.comparison.ours import run_ours
from experiments.pages import quietly, show
from experiments.results import Results, project_root

with quietly():
    tables = run_ours(load_domain(domain), seeds, refits)
if name:
    results = Results(project_root() / "data" / "results")
    tables = results.settle(name, tables, tolerance={"data": 0, "f1": {"f1": 0.1}})

# %%
show(tables["data"])
show(tables["f1"].pivot_table("f1", ["method", "setting"], "task", sort=False), index=True)
show(tables["summary"])
show(tables["checks"])
