# %% [markdown]
# # Run
#
# The default method on texts that are not English, with a multilingual encoder and without, and NMF.
# [The comparison](/book/beyond/features.ipynb) explains the measures, and
# [the page on data](/book/manual/data.md) says how to get the files. It takes a few minutes on one core.

# %% tags=["parameters"]
language = "de"
size = 1500
encoder = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"  # empty for none
seeds = [0, 1, 2]
name = ""  # the committed result to check against; empty for a run of your own

# %% tags=["remove-output"]
import pandas as pd

from conceptree import FeatureHierarchy
from conceptree.io.folders import cache_folder
from experiments.alshaikh.domains import describe, embed, tasks
from experiments.comparison.measure import measure, reference
from experiments.comparison.ours import ENCODED, OURS, found_by
from experiments.comparison.peers import nmf
from experiments.comparison.word_use import WordUse
from experiments.datasets.debian import load_debian
from experiments.pages import quietly, show
from experiments.results import Results, project_root

data = load_debian(cache_folder() / "debian", language, size)
with quietly():
    methods = [
        found_by(FeatureHierarchy(embedder=embedder).fit(data.texts), method)
        for method, embedder in ((OURS, None), (ENCODED, encoder))
        if embedder != ""
    ]
    methods.append(nmf(data))
tables = measure(methods, tasks(data), WordUse(data.texts, language), seeds)
tables["f1"] = pd.concat([tables["f1"], reference(embed(data)[1], tasks(data), seeds)])
tables["data"] = describe(data)
if name:
    results = Results(project_root() / "data" / "results")
    tables = results.settle(name, tables, tolerance={"data": 0, "f1": {"f1": 0.1}})

# %%
show(tables["data"])
show(tables["f1"].pivot_table("f1", "method", "task", sort=False), index=True)
show(tables["summary"])
