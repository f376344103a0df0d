# %% [markdown]
# # Figure 2: is it only more features?
#
# Sub has several times as many features as Primary, and more features give a tree more chances. The
# paper varies their number, through the preference, and so do we.

# %% tags=["remove-input"] mystnb={"image": {"alt": "F1 against the number of features for five methods, on two tasks. The bands of the four learned methods overlap in both panels."}}
import pandas as pd
from IPython.display import display

from experiments.alshaikh import report
from experiments.alshaikh.methods import EQUAL_PRIMARY
from experiments.alshaikh.plots import plot_feature_counts
from experiments.pages import caption
from experiments.results import Results, project_root

runs = ["features/places-mds", "features/bands-mds"]
grid = report.gather(Results(project_root() / "data" / "results"), runs, "grid")
deep = grid.replace({"method": {EQUAL_PRIMARY: "Primary"}})
deep = deep.query("depth == 3 and method in @report.METHODS")
panels = {
    "Place types (stand-in): Foursquare": deep.query("task == 'Foursquare'"),
    "Bands (stand-in): country of origin": deep.query("task == 'Country of origin'"),
}
display(plot_feature_counts(panels, report.METHODS))
text = "Test F1 of depth-3 trees by the number of features. Lines are means over three seeds, and bands their range."
caption("Figure 2", text, pd.concat(panels.values()), runs)

# %% [markdown]
# In the paper, Sub's curve lies above the others. Here the learned methods' bands overlap in both
# panels, so on these two stand-ins we do not see that. The [scorecard](scorecard.ipynb) makes the same
# comparison over all tasks, giving Primary as many features as Sub.
