# %% [markdown]
# # A run of the default method on hidden terms
#
# For each seed, BLESS's hyponyms and 1,000 random leaves of WordNet are hidden from training and from
# look-up, with their synonyms and the phrases that hold them.  BLESS's hypernyms stay listed.

# %% tags=["parameters"]
name = "isa/refined"
vectors = "spacy"
seeds = [0]

# %%
from experiments.results import Results, project_root
from experiments.sato import hidden, timing

tables = hidden.run(vectors, seeds)
tables["time"] = timing.so_far()
tolerance = dict.fromkeys(["BLESS", "Near misses", "Cousins"], 0.03)
tables = Results(project_root() / "data" / "results").settle(
    name, tables, tolerance={"hidden": tolerance}
)
tables["hidden"].set_index("seed").round(3).T
