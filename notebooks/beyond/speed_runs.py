# %% [markdown]
# # A benchmark
#
# [The chapter on speed](/book/beyond/speed.ipynb) explains these figures. Times are in seconds.

# %% tags=["parameters"]
benchmark = "buildings"  # buildings, wikipedia, encoder or scale
sample = 200  # the words on which scikit-learn's loop is timed
sizes = [12_500, 125_000, 1_000_000]
repeats = 2  # how often each encoder is timed

# %% tags=["remove-output"]
import os

import pandas as pd

from conceptree.datasets.catalogue import Catalogue
from experiments.datasets.banking import load_banking
from experiments.datasets.buildings import load_buildings
from experiments.datasets.wikipedia import pages_a_to_c
from experiments.pages import hardware, quietly, show
from experiments.results import Results, project_root
from experiments.speed import encoder, scale, solver

with quietly():
    if benchmark == "buildings":
        times = [solver.against_the_loop(load_buildings(), sample)]
    elif benchmark == "wikipedia":
        pages = pages_a_to_c()
        catalogue = Catalogue("Wikipedia", "stand-in", list(pages), list(pages.values()))
        times = [solver.against_the_loop(catalogue, sample)]
    elif benchmark == "encoder":
        times = encoder.against_the_library(load_banking().texts, repeats)
    else:
        times = [scale.measure(size) for size in sizes]
machine = pd.DataFrame({"hardware": [hardware()], "load": [os.getloadavg()[1]]})
tables = {"times": pd.DataFrame(times), "machine": machine}
# Times differ from machine to machine, so a rerun checks only that it has the same rows and columns.
results = Results(project_root() / "data" / "results")
tables = results.settle(f"speed/{benchmark}", tables, tolerance={"times": {}})

# %% tags=["nbval-ignore-output"]
show(tables["times"].T, index=True, decimals=4)
show(tables["machine"])
