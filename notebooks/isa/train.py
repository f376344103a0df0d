# %% [markdown]
# # A run of the paper's method
#
# This notebook trains the network of Sato et al. on English WordNet 2020, once for each setting,
# variant and seed below, and scores it on the paper's benchmarks. **The input vectors are a
# stand-in** for the paper's pretrained fastText, unless `vectors` names that model.

# %% tags=["parameters"]
name = "isa/small"  # the result's name in data/results
vectors = "fasttext-small"  # "spacy", a fastText recipe, or any name or path for --vectors
settings = ["exclusive"]  # "inclusive", "exclusive" or "strict"
variants = {"paper": {"steps": 100}}  # sets of parameters for IsA
seeds = [0]
tolerance = 0.04  # how far a rerun's scores may lie from the committed ones

# %%
from experiments.results import Results, project_root
from experiments.sato import runs, timing

tables = runs.run(vectors, settings, variants, seeds)
tables["time"] = timing.so_far()
tables = Results(project_root() / "data" / "results").settle(
    name, tables, tolerance={"scores": tolerance, "coverage": 0}
)

# %% [markdown]
# BLESS and WBLESS are average precision, DBLESS and BIBLESS accuracy, HyperLex Spearman's ρ, and
# Swapped the area under the ROC curve.

# %%
tables["scores"].drop(columns="vectors").set_index(["setting", "variant", "seed"]).round(3)

# %% [markdown]
# Each training's size, its quality on held-out WordNet words, and the cosines that it leaves between
# random words:

# %%
tables["models"].drop(columns="vectors").set_index(["setting", "variant", "seed"]).round(3)

# %% [markdown]
# Every pair is scored. One with a word that has no vector gets the median score and no direction.

# %%
tables["coverage"].set_index("task")
