# %% [markdown]
# # A run that fits the usual weights of `parents`
#
# In a user's taxonomy, `parents` tunes the weight of each signal, starting from these. They are fitted
# on branches of WordNet and on the ontology ECO, once for the packaged vectors and once for a sentence
# encoder. Only `make reproduce RUN=isa/usual-weights` replaces the packaged file.

# %% tags=["parameters"]
name = "isa/usual-weights"
encoder = "sentence-transformers/all-MiniLM-L6-v2"
examples = 120  # from each branch

# %% tags=["remove-output"]
import json

import pandas as pd

from conceptree.isa.ranking.ranker import USUAL_WEIGHTS
from experiments.pages import quietly, show
from experiments.results import Results, project_root
from experiments.sato import upkeep, usual_weights

with quietly():
    vectors = {"words": None, "encoder": upkeep.encoder_named(encoder)}
    weights = {key: usual_weights.fit(one, examples) for key, one in vectors.items()}
results = Results(project_root() / "data" / "results")
if results.is_reproducing(name):
    USUAL_WEIGHTS.write_text(json.dumps(weights, indent=1) + "\n")
tables = {"weights": pd.DataFrame(weights).rename_axis("signal").reset_index()}
tables = results.settle(name, tables, tolerance={"weights": 0.5})

# %% tags=["output_scroll"]
show(tables["weights"])
