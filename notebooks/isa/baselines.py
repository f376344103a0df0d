# %% [markdown]
# # A run of the baselines
#
# LEAR is the paper's baseline, here in our own implementation. The others need no training, or none
# on WordNet. **The input vectors are a stand-in** for pretrained fastText, unless `vectors` names it.

# %% tags=["parameters"]
name = "isa/baselines-spacy"  # the result's name in data/results
vectors = "spacy"  # "spacy", a fastText recipe, or any name or path for --vectors
seeds = [0, 1, 2]  # for LEAR

# %%
from experiments.results import Results, project_root
from experiments.sato import baselines, timing

tables = {"scores": baselines.run(vectors, seeds)}
tables["time"] = timing.so_far()
tables = Results(project_root() / "data" / "results").settle(
    name, tables, tolerance={"scores": {"BLESS": 0.03, "HyperLex": 0.03}}
)
tables["scores"].drop(columns="vectors").set_index(["variant", "setting", "seed"]).round(3)
