# %% [markdown]
# # A benchmark of the fit on word counts, on each data set
#
# [The chapter on speed](/book/beyond/speed.ipynb) explains these figures. Times are in processor seconds.

# %% tags=["parameters"]
name = "speed/fits"
baseline = "9fe4b99"  # a git revision
domains = ["bank", "movies", "organisations", "places", "bands"]  # or folders
repeats = 2

# %% tags=["remove-output"]
import os

import pandas as pd

from experiments.alshaikh.domains import load_domain
from experiments.pages import hardware, show
from experiments.results import Results, project_root
from experiments.speed.commands import fits

corpora = {}
for domain in domains:
    if (data := load_domain(domain)).texts is None:
        raise ValueError(f"{domain} has counts, and this benchmark needs texts.")
    corpora[data.title + "*" * ("stand-in" in data.status)] = data.texts
times = fits(corpora, baseline, repeats).assign(revision=baseline)
machine = pd.DataFrame({"hardware": [hardware()], "load": [os.getloadavg()[1]]})
results = Results(project_root() / "data" / "results")
tables = results.settle(name, {"times": times, "machine": machine}, tolerance={"times": {}})

# %% tags=["nbval-ignore-output"]
show(tables["times"])
show(tables["machine"])
