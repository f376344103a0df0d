# %% [markdown]
# # A run of `classify` and `map`
#
# Austin's purchases are filed under NAICS, and IAB's content categories are mapped to its ad products.
# [The chapter](/book/beyond/filing.ipynb) explains the measures.

# %% tags=["parameters"]
name = "isa/filing"

# %% tags=["remove-output"]
from conceptree import IsA
from experiments.pages import quietly, show
from experiments.results import Results, project_root
from experiments.sato import filing

model = IsA.pretrained()
with quietly():
    tables = filing.classifying(model) | {"mapping": filing.mapping(model)}
results = Results(project_root() / "data" / "results")
tables = results.settle(name, tables, tolerance={"classifying": 0.02, "mapping": 0.02})

# %%
show(tables["classifying"])
show(tables["mapping"])
