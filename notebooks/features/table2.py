# %% [markdown]
# # Table 2 and Figure 2: MDS
#
# Do sub-features match natural classes better than primary features alone? Each cell is the test
# F1 of small decision trees on a method's features: our mean ± standard deviation over three seeds,
# and the paper's figure in brackets. *Sector* is not in the paper. [The method](method.md#evaluation)
# has the protocol, and [Table 1](table1.ipynb) the differences in the data.

# %% tags=["remove-input"]
from conceptree.experiments.alshaikh import report
from conceptree.experiments.alshaikh.methods import EQUAL_PRIMARY
from conceptree.experiments.pages import glue, show
from conceptree.experiments.results import Results, project_root
from conceptree.viz.evaluation import plot_feature_counts

results = Results(project_root() / "data" / "results")
runs = report.runs_of(results, "mds")
reported = report.read_reported(project_root() / "data").query("embedding == 'mds'")
show(report.beside_the_paper(report.gather(results, runs, "cells"), reported), index=True)

# %% tags=["remove-cell"]
grid = report.gather(results, runs, "grid")
means = report.task_means(grid)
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
# the buildings' second task does not appear. Nor does Ortho's lead on the place types, where our few
# labels make the spread wide.
#
# ## Figure 2: is it only more features?
#
# Sub has several times as many features as Primary, and more features give a tree more chances. The
# paper varies their number, through the preference, and so do we. Lines are means over the seeds,
# and bands their range.

# %% tags=["remove-input"]
deep = grid.query("depth == 3").replace({"method": {EQUAL_PRIMARY: "Primary"}})
plot_feature_counts(
    {
        "Place types (stand-in): Foursquare": deep.query("task == 'Foursquare'"),
        "Bands (stand-in): country of origin": deep.query("task == 'Country of origin'"),
    },
    report.METHODS,
)

# %% [markdown]
# In the paper, Sub's curve lies above the others. Here the learned methods' bands overlap in both
# panels, so on these two stand-ins we do not see that. The [scorecard](scorecard.ipynb) makes the same
# comparison over all tasks, giving Primary as many features as Sub.
