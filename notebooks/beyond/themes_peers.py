# %% [markdown]
# # Run
#
# The previous default, NMF, BERTopic and the paper's method on texts that people have coded.
# [The comparison](/book/beyond/features.ipynb) explains the measures. It takes a few minutes on one
# core, and several more the first time, to encode the texts.

# %% tags=["parameters"]
data_sets = ["restaurants"]  # patients, restaurants, bank, a language of SIB-200, or Mixed
paper = True  # whether to run the paper's method on the encoder's vectors
name = ""  # the committed result to check against; empty for a run of your own

# %% tags=["remove-output"]
from experiments.comparison import themes
from experiments.pages import quietly, show
from experiments.results import Results, project_root

with quietly():
    tables = themes.run_all(data_sets, themes.run_peers, paper=paper)
if name:
    results = Results(project_root() / "data" / "results")
    tables = results.settle(name, tables, tolerance={"summary": {"theme F1": 0.06}})

# %%
show(tables["summary"].drop(columns="seconds"), decimals=3)
