# %% [markdown]
# # A run that times `classify`
#
# Austin's purchases, repeated and numbered, are filed under a part of WordNet, from one file to another, with one thread and
# an empty cache. [The chapter](/book/beyond/filing.ipynb) explains the measures.

# %% tags=["parameters"]
name = "isa/filing-cost"
items = 100_000
concepts = 10_000

# %% tags=["remove-output"]
from conceptree import IsA
from experiments.pages import hardware, quietly, show
from experiments.results import Results, project_root
from experiments.sato import filing, upkeep

model = IsA.pretrained()
with quietly():
    cost = filing.cost(model, upkeep.physical_things(model, concepts), items)
cost = cost.assign(concepts=concepts, hardware=hardware())
tables = Results(project_root() / "data" / "results").settle(name, {"cost": cost}, tolerance={})

# %%
show(tables["cost"])
