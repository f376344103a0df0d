# %% [markdown]
# # A canary
#
# A method is fitted on made-up data. If these outputs move, the tests fail until the method's
# [revision](/book/manual/reproducing.md#what-makes-a-run-stale) is raised.

# %% tags=["parameters"]
method = "features-paper"  # or features-refined, isa-paper, isa-refined

# %%
from experiments import canaries
from experiments.pages import quietly, show
from experiments.results import Results, project_root

with quietly():
    tables = {"outputs": canaries.outputs(method)}
results = Results(project_root() / "data" / "results")
tables = results.settle(f"canary/{method}", tables, tolerance={"outputs": canaries.TOLERANCE})
show(tables["outputs"], decimals=3)
