# %% [markdown]
# # Figure 2: is it only more features?
#
# The method with sub-features, Sub, has several times as many features as the one without, Primary.
# More features give a decision tree more chances, so Sub might win by number alone. To test that,
# the paper varies the number of features through the clustering's *preference*, and so do we.
# [Table 2](table2.ipynb) explains the five methods.

# %% tags=["remove-input"] mystnb={"image": {"alt": "F1 against the number of features for five methods, on two tasks. The bands of the four learned methods overlap in both panels."}}
import pandas as pd
from IPython.display import display

from experiments.alshaikh import report
from experiments.alshaikh.methods import EQUAL_PRIMARY
from experiments.alshaikh.plots import plot_feature_counts
from experiments.pages import caption, show
from experiments.results import Results, project_root

results, runs = (
    Results(project_root() / "data" / "results"),
    ["features/places-mds", "features/bands-mds"],
)
grid = report.gather(results, runs, "grid")
reported = report.read_reported(project_root() / "data").query("embedding == 'mds' and depth == 3")
deep = grid.replace({"method": {EQUAL_PRIMARY: "Primary"}})
deep = deep.query("depth == 3 and method in @report.METHODS")
panels = {
    "Place types (stand-in): Foursquare": deep.query("task == 'Foursquare'"),
    "Bands (stand-in): country of origin": deep.query("task == 'Country of origin'"),
}
display(plot_feature_counts(panels, reported.set_index("task")[report.METHODS]))
text = "Test F1 of depth-3 trees by the number of features. Lines are means over three seeds, and bands their range. The arrowheads on the right are the paper's values from its Table 2."
caption("Figure 2", text, pd.concat(panels.values()), runs)

# %% [markdown]
# We had only the paper's text, so we cannot redraw its curves. Its Table 2 does give one point of each:
# the method's F1 at the number of features that tuning chose. Those are the arrowheads, and the values in
# brackets below. Our data are stand-ins, so compare the order of the methods and not their level.

# %% tags=["remove-input"]
cells = report.gather(results, runs, "cells").query("depth == 3")
cells = report.with_the_papers(
    cells[cells["task"].isin(["Foursquare", "Country of origin"])], reported
)
show(report.lay_out(cells), index=True)
text = "Our mean ± standard deviation at the tuned number of features, and the paper's value in brackets."
caption("Table F2", text, cells, runs)

# %% [markdown]
# The paper reports that Sub stays ahead whatever the number of features. In our figure the bands of
# the four learned methods overlap in both panels, so on these two stand-ins we do not see that. The
# [scorecard](scorecard.ipynb) makes the same comparison over all tasks, by giving Primary as many
# features as Sub.
