# %% [markdown]
# # Results and their digests
#
# The chapters' tables are read from these files in `data/results/`. Each records
# the parameters of its run, the revision of its method, and digests of its data and its notebook.
#
# `make test` reruns this page. So a result that is changed by hand fails the tests, even if its run
# is too long to repeat there and no table shows the changed number.

# %% tags=["remove-input"]
import hashlib

import pandas as pd

from experiments.pages import show
from experiments.results import Results, project_root

results = Results(project_root() / "data" / "results")
rows = []
for name in results.names():
    text, record = results.path(name).read_text("utf-8"), results.record(name)
    revisions = ", ".join(f"{method} {number}" for method, number in record["revisions"].items())
    rows.append((name, hashlib.sha256(text.encode()).hexdigest()[:16], record["data"], revisions))
show(pd.DataFrame(rows, columns=["result", "its SHA-256 starts", "data", "revision"]))
