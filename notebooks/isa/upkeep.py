# %% [markdown]
# # A run on a real taxonomy
#
# The packaged model places each leaf of a taxonomy, and looks for faults that were planted in it. It
# finds neighbours with its own vectors, and then with a sentence encoder. The seed chooses the faults
# and the folds.

# %% tags=["parameters"]
name = "isa/science"
taxonomy = "science"  # or "venues"
encoder = "sentence-transformers/all-MiniLM-L6-v2"
seeds = [0, 1, 2]

# %%
from conceptree.experiments.results import Results, project_root
from conceptree.experiments.sato import timing, upkeep

tables = {"upkeep": upkeep.run(taxonomy, encoder, seeds)}
tables["time"] = timing.so_far()
tables = Results(project_root() / "data" / "results").settle(
    name, tables, tolerance={"upkeep": 0.02}
)
tables["upkeep"].set_index(["neighbours", "seed"]).round(3)
