# %% [markdown]
# # Table 3: F1 with Doc2Vec
#
# Doc2Vec {cite:p}`le2014` is a neural network that learns a vector for each text. The paper repeats
# its evaluation on those vectors, and finds them consistently worse than MDS. One possible reason
# is dull: the word classifiers penalise large weights by a fixed amount, so their results depend on
# how long the vectors are, and Doc2Vec's are many times as long as those of MDS. To see whether
# that is the whole reason, we make the table twice.
#
# ## As Doc2Vec gives them
#
# The methods and cells are as in [Table 2](table2.ipynb). For Random on the bands' genres at depth 3 the
# paper prints 0.9, which we take to be a misprint of 0.09.

# %% tags=["remove-input"]
import pandas as pd

from experiments.alshaikh import report
from experiments.pages import caption, glue, show
from experiments.results import Results, project_root

results = Results(project_root() / "data" / "results")
reported = report.read_reported(project_root() / "data").query("embedding == 'doc2vec'")
runs = {name: report.runs_of(name) for name in ("doc2vec", "doc2vec-rescaled", "mds")}
cells = {name: report.gather(results, names, "cells") for name, names in runs.items()}
show(report.lay_out(both := report.with_the_papers(cells["doc2vec"], reported)), index=True)
caption("Table 3", "Test F1 with Doc2Vec, and the paper's in brackets.", both, runs["doc2vec"])

# %% [markdown]
# ## Rescaled to the size of MDS

# %% tags=["remove-input"]
both = report.with_the_papers(cells["doc2vec-rescaled"], reported)
show(report.lay_out(both), index=True)
text = "The same with rescaled vectors, which the paper does not try."
caption("Table 3a", text, both, runs["doc2vec-rescaled"])

# %% [markdown]
# ## What the scale does
#
# Longer vectors weaken the penalty, so classifiers fit rare words by chance, and more words reach
# the {term}`kappa` that they need to be kept. The last column is the mean F1 of Sub over a data set's tasks and both depths.

# %% tags=["remove-input"]
parts = []
for embedding, names in runs.items():
    sub = cells[embedding].query("method == 'Sub'").groupby("domain")["f1"].mean()
    words = report.gather(results, names, "words")
    parts.append(words.assign(embedding=embedding, Sub=words["domain"].map(sub)))
scale = pd.concat(parts).query("domain in @parts[0].domain").sort_values("domain", kind="stable")
scale = scale.set_index(["domain", "data", "embedding"])[["row_norm", "kept", "Sub"]]
table = scale.rename(columns={"row_norm": "length of a vector", "kept": "words kept"})
show(table := table.rename_axis(index={"domain": "data set"}), index=True)
behind = [*runs["doc2vec"], *runs["doc2vec-rescaled"], *runs["mds"][2:]]
caption("Table 3b", "The embedding's scale, and what it does.", table.reset_index(), behind)

# %% tags=["remove-cell"]
sub = scale["Sub"].droplevel("data")
glue(
    raw=sub["Buildings", "doc2vec"],
    scaled=sub["Buildings", "doc2vec-rescaled"],
    mds=sub["Buildings", "mds"],
)

# %% [markdown]
# On the buildings, the paper's own data, the scale is the whole reason: Sub rises from
# {glue:text}`raw:.2f` to {glue:text}`scaled:.2f`, beside {glue:text}`mds:.2f` for MDS. On the bands
# it is part of the reason. On the organisations rescaling does harm, as few words are kept. Over
# all three data sets MDS is still ahead on average, but by less than the tasks differ from each other.
#
# In the paper's Table 3 Sub is ahead of Primary, as with MDS. In ours it is not: see the
# [scorecard](scorecard.ipynb).
