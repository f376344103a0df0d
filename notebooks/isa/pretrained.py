# %% [markdown]
# # A run that builds the packaged model
#
# The default method is trained on the nouns and verbs of Debian's `wordnet-base`, with a compressed
# part of spaCy's vectors. WordNet lists most of the benchmarks' true pairs, so **these scores say
# nothing about unseen words**. Only `make reproduce RUN=isa/pretrained` replaces the packaged files.

# %% tags=["parameters"]
name = "isa/pretrained"
seed = 0

# %%
import json

import pandas as pd

from conceptree.isa.estimator import PRETRAINED
from conceptree.isa.ranking.ranker import WEIGHTS
from experiments.results import Results, project_root
from experiments.sato import inputs, near_misses, packaging, protocol, runs, timing

results = Results(project_root() / "data" / "results")
vectors = packaging.compact(inputs.vectors("spacy"))
model, weights = packaging.build(vectors, seed)
if results.is_reproducing(name):
    model.save(PRETRAINED)
    WEIGHTS.write_text(json.dumps(weights, indent=1) + "\n")

size = sum(file.stat().st_size for file in PRETRAINED.parent.iterdir())
tables = {
    "scores": pd.DataFrame([protocol.evaluate(model.scores) | near_misses.evaluate(model)]),
    "package": pd.DataFrame([{"words": len(vectors.words), "bytes": size}]),
    "coverage": runs.coverage(vectors),
    "time": timing.so_far(),
}
tables = results.settle(name, tables, tolerance={"scores": 0.03})
tables["scores"].round(3).T
