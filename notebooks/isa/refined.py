# %% [markdown]
# # A run of the default method
#
# For each seed, the default method is trained with no benchmark word and without 1,000 random WordNet
# nouns. It is scored on the benchmarks, and those nouns test its probabilities. They are then taken out
# of WordNet and placed again. The paper's method is trained likewise, to be compared on placing.

# %% tags=["parameters"]
name = "isa/refined"
vectors = "spacy"
seeds = [0, 1, 2]

# %%
from conceptree.experiments.results import Results, project_root
from conceptree.experiments.sato import beyond, timing

tables = beyond.run(vectors, seeds)
tables["time"] = timing.so_far()
tables = Results(project_root() / "data" / "results").settle(
    name, tables, tolerance={"scores": 0.03}
)
tables["scores"].set_index("seed").round(3)

# %% [markdown]
# Mean reciprocal ranks, and the area under the ROC curve for the link check:

# %%
tables["placing"].set_index(["method", "seed"]).round(3)
