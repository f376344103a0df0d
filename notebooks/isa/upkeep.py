# %% [markdown]
# # A run on a real taxonomy
#
# The ranker places held-out leaves, with the sentence encoder and without it. It checks the taxonomy as published, and
# with some leaves moved. [The chapter](/book/beyond/taxonomies.ipynb) explains the measures. The seed chooses the leaves.

# %% tags=["parameters"]
name = "isa/iab-content"
taxonomy = (
    "iab-content"  # iab-products, audioset, physh, uat, kldb, anatomy, science, venues, or a file
)
described = False  # whether to place the leaves with their definitions too
seeds = [0, 1, 2]

# %% tags=["remove-output"]
from experiments.pages import quietly, show
from experiments.results import Results, project_root
from experiments.sato import upkeep

with quietly():
    tables = upkeep.run(taxonomy, described, seeds)
results = Results(project_root() / "data" / "results")
tables = results.settle(name, tables, tolerance={"planted": 0.15})

# %%
show(tables["published"])
show(tables["planted"])
show(tables["placing"].query("least_score == 0").drop(columns=["least_score", "share"]))
