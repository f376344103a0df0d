# %% [markdown]
# # Table 2: F1 with MDS
#
# Do sub-features match natural classes, such as a film's genre, better than primary features alone?
# For each class a small decision tree is fitted on the features, and its {term}`F1` is measured on
# held-out entities. The embedding is {term}`MDS`.
#
# Five sets of features are compared. **Primary** has only the primary features. **Sub** adds their
# sub-features. **Ortho** is Sub with each sub-feature made orthogonal to its parent. The other two
# are baselines: **Random** is random directions, and **AHC** is two levels of word clusters from
# agglomerative hierarchical clustering.
#
# [The method](method.md#evaluation) describes the evaluation, [the worked example](buildings.ipynb)
# computes one cell, and [Table 1](table1.ipynb) says how our data differs from the paper's.

# %% tags=["remove-input"]
from experiments.alshaikh import report
from experiments.pages import caption, glue, show
from experiments.results import Results, project_root

results = Results(project_root() / "data" / "results")
runs = report.runs_of("mds")
reported = report.read_reported(project_root() / "data").query("embedding == 'mds'")
cells = report.with_the_papers(report.gather(results, runs, "cells"), reported)
show(report.lay_out(cells), index=True)
text = (
    "Test F1 of decision trees of depth 1 and 3, with MDS: our mean ± standard deviation over three seeds, and "
    "the paper's figure in brackets. Our best and its best in each row are bold. *Sector* is not in the paper."
)
caption("Table 2", text, cells, runs)

# %% tags=["remove-cell"]
means = cells.pivot(index=report.ROW, columns="method", values="f1")
genres, theirs = means.loc["Movies", "Genres", 1], reported.set_index(report.ROW)
glue(
    cells=len(means),
    sub_best=(means[report.METHODS].idxmax(axis=1) == "Sub").sum(),
    paper_cells=len(theirs),
    paper_best=(theirs["Sub"] == theirs[report.METHODS].max(axis=1)).sum(),
    random=genres["Random"],
    primary=genres["Primary"],
    sub=genres["Sub"],
    buildings=(means - theirs[report.METHODS])
    .loc["Buildings", "Country"]
    .drop(columns="Random")
    .abs()
    .max()
    .max(),
)

# %% [markdown]
# Sub is the best of the five in {glue:text}`sub_best` of our {glue:text}`cells` rows; in the paper
# it is best, or equal best, in {glue:text}`paper_best` of {glue:text}`paper_cells`. The paper's own
# example comes out as it says: on movie genres at depth 1, Random has {glue:text}`random:.2f`,
# Primary {glue:text}`primary:.2f` and Sub {glue:text}`sub:.2f`. One detail differs: there Primary
# is no better than Random, and here it clearly is.
#
# On the buildings' countries, the one task where data and labels are the paper's, the four learned
# methods are within {glue:text}`buildings:.2f` of its figures. The paper's gain from sub-features on
# the buildings' second task does not appear. Nor does Ortho's lead on the place types, where we have few
# labels and the results vary widely between seeds.
