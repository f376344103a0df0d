# %% [markdown]
# # A run on a real taxonomy
#
# The packaged model places held-out leaves, with its own vectors and with a sentence encoder. It checks
# the taxonomy as published, and with some leaves moved. [The chapter](/book/beyond/taxonomies.ipynb)
# explains the measures. The seed chooses the leaves.

# %% tags=["parameters"]
name = "isa/science"
taxonomy = "science"  # venues, iab-content, iab-products, audioset, physh, eco, or a file
encoder = "sentence-transformers/all-MiniLM-L6-v2"  # empty for none
seeds = [0, 1, 2]

# %% tags=["remove-output"]
from experiments.pages import quietly, show
from experiments.results import Results, project_root
from experiments.sato import upkeep

with quietly():
    tables = upkeep.run(taxonomy, encoder, seeds)
results = Results(project_root() / "data" / "results")
tables = results.settle(name, tables, tolerance={"planted": 0.15})

# %%
show(tables["published"])
show(tables["planted"])
show(tables["placing"].query("least_score == 0").drop(columns=["least_score", "share"]))
