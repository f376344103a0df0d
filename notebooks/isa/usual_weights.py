# %% [markdown]
# # A run that fits the ranker's usual weights
#
# The ranker weighs many signals. In a user's taxonomy it starts from these weights, and tunes them to the links or the
# examples that it finds. There is a set for each task, with and without the encoder and the English word vectors. They
# are fitted on taxonomies and items that [the tests](/book/beyond/taxonomies.ipynb) do not use. Only
# `make reproduce RUN=isa/usual-weights` replaces the packaged file.

# %% tags=["parameters"]
name = "isa/usual-weights"

# %% tags=["remove-output"]
import json

import pandas as pd

from conceptree import IsA
from conceptree.isa.ranking.ranker import USUAL_WEIGHTS
from experiments.pages import quietly, show
from experiments.results import Results, project_root
from experiments.sato import usual_weights

with quietly():
    weights, wordnet = usual_weights.fit_all(IsA.pretrained())
results = Results(project_root() / "data" / "results")
if results.is_reproducing(name):
    USUAL_WEIGHTS.write_text(json.dumps(weights, indent=1) + "\n")
counts = pd.DataFrame({"setting": list(weights), "signals": list(map(len, weights.values()))})
tables = {"signals": counts, "wordnet": pd.DataFrame([wordnet])}
tables = results.settle(name, tables, tolerance={"wordnet": 0.03})

# %%
show(tables["signals"])
show(tables["wordnet"])
