# %% [markdown]
# # A run that measures the packaged model
#
# The model answers the benchmarks and some everyday questions, as it ships and with each of its hand-set
# numbers switched off. WordNet lists most of the benchmarks' true pairs, so **those scores say nothing about
# unseen words**. [The chapter](/book/beyond/isa.ipynb) explains the measures.

# %% tags=["parameters"]
name = "isa/packaged"

# %% tags=["remove-output"]
import pandas as pd

from conceptree import IsA
from experiments.pages import quietly, show
from experiments.results import Results, project_root
from experiments.sato import everyday, near_misses, protocol, runs

model = IsA.pretrained()
with quietly():
    tables = {
        "scores": pd.DataFrame([protocol.evaluate(model.scores) | near_misses.evaluate(model)]),
        "coverage": runs.coverage(model.vectors_),
        "everyday": everyday.accepted(model),
        "numbers": everyday.without_each(model),
    }
tables = Results(project_root() / "data" / "results").settle(
    name, tables, tolerance={"scores": 0.005}
)

# %%
show(tables["everyday"])
show(tables["numbers"])
