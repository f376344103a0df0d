# %% [markdown]
# # A run that builds the packaged model
#
# The default method is trained on the nouns and verbs of Debian's `wordnet-base`, with a compressed
# part of spaCy's vectors. [Another run](packaged.ipynb) measures it. Only
# `make reproduce RUN=isa/pretrained` replaces the packaged file.

# %% tags=["parameters"]
name = "isa/pretrained"
seed = 0
vectors = "packaged"  # or "spacy", to choose its words and compress their vectors anew

# %%
import pandas as pd

from conceptree.isa.estimator import PRETRAINED, IsA
from experiments.results import Results, project_root
from experiments.sato import inputs, packaging, timing

results = Results(project_root() / "data" / "results")
if vectors == "packaged":
    compact = IsA.pretrained().vectors_
else:
    compact = packaging.compact(inputs.vectors(vectors))
model = packaging.build(compact, seed)
if results.is_reproducing(name):
    model.save(PRETRAINED)

size = PRETRAINED.stat().st_size
tables = {
    "package": pd.DataFrame([{"words": len(compact.words), "bytes": size}]),
    "time": timing.so_far(),
}
tables = results.settle(name, tables, tolerance={})
tables["package"]
