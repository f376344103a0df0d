# %% [markdown]
# # Evaluation
#
# This notebook runs the evaluation of Alshaikh et al. on one set of entities. `domain` is one of
# the paper's five, or a folder of [your own files](/book/manual/reproducing.md).

# %% tags=["parameters"]
domain = "buildings"  # places, movies, bands, organisations, buildings, or a folder
embedding = "mds"  # or doc2vec
rescale = True  # scale the embedding to a root-mean-square row norm of 0.3
tuning_set = False  # 60/20/20, in place of 70/30 with five folds
seeds = [0, 1, 2]
name = ""  # the result's name in data/results; empty for a run of your own

# %%
from experiments.alshaikh.domains import load_domain
from experiments.alshaikh.protocol import run_domain
from experiments.pages import show
from experiments.results import Results, project_root

tables = run_domain(
    load_domain(domain), embedding, rescale=rescale, tuning_set=tuning_set, seeds=seeds
)
if name:
    # Another processor's rounding can move a word to another cluster, and F1 with it.
    tolerance = {"data": 0, "words": {"candidates": 0, "kept": 5}, "cells": 0.02}
    tables = Results(project_root() / "data" / "results").settle(name, tables, tolerance=tolerance)
show(tables["data"])

# %% [markdown]
# The column *data* says whose data this is. Next come the number of candidate words, the number
# that were kept for their kappa, and the scale of the embedding.

# %%
show(tables["words"])

# %% [markdown]
# Test F1 at the setting that tuning chose, as the mean and the standard deviation over the seeds:

# %%
from experiments.alshaikh.report import cell_table

show(cell_table(tables["cells"]), index=True)
