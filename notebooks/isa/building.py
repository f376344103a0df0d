# %% [markdown]
# # A run of `build`, and the cost of `check`
#
# The packaged model arranges a taxonomy's bare terms. Then it checks ever larger parts of WordNet, with
# one thread and no encoder. [The chapter](/book/beyond/taxonomies.ipynb) explains the measures.

# %% tags=["parameters"]
name = "isa/building"
taxonomy = "science"
sizes = [2000, 8000]

# %% tags=["remove-output"]
import pandas as pd

from conceptree import IsA
from experiments.pages import hardware, quietly, show
from experiments.results import Results, project_root
from experiments.sato import upkeep

model = IsA.pretrained()
with quietly():
    tables = {"built": upkeep.built(model, upkeep.load(taxonomy))}
    costs = pd.DataFrame(upkeep.check_cost(model, size) for size in sizes)
tables["cost"] = costs.assign(hardware=hardware())
results = Results(project_root() / "data" / "results")
tables = results.settle(name, tables, tolerance={"built": 0.02})

# %%
show(tables["built"])
show(tables["cost"])
