# %% [markdown]
# # A tree of buildings
#
# Of the paper's five data sets, the buildings are the one that we have in the authors' own form:
# the word counts of each building's Wikipedia page. This chapter runs [their method](method.md) on
# it from end to end, at its default preference, and asks two things. Does the tree make sense? And
# do its features know what country a building is in, without having been told?

# %% tags=["parameters", "remove-cell"]
name = "features/buildings-tree"

# %% tags=["remove-cell"]
import warnings

import pandas as pd

from conceptree.experiments.alshaikh import report
from conceptree.experiments.pages import glue, show
from conceptree.experiments.results import Results, project_root
from conceptree.viz.tree import plot_tree

warnings.filterwarnings("ignore", ".*empty text")
results = Results(project_root() / "data" / "results")

# %%
from conceptree import FeatureHierarchy
from conceptree.datasets.buildings import load_buildings

buildings = load_buildings()
model = FeatureHierarchy(method="paper")
model = model.fit(buildings.counts, vocabulary=buildings.vocabulary, names=buildings.names)

# %% tags=["remove-cell"]
sizes = {
    "entities": len(model.names_),
    "roots": len(model.tree_.roots),
    "features": len(model.tree_),
}
tables = {"sizes": pd.DataFrame([sizes]), "tree": model.tree_.to_frame().drop(columns="words")}
# Another processor's rounding can move a few words to other clusters.
tables = results.settle(
    name, tables, tolerance={"sizes": {"entities": 0, "roots": 3, "features": 12}}
)
tree = tables["tree"]
cells = report.gather(results, ["features/buildings-mds"], "cells").query("task == 'Country'")
f1 = cells.query("depth == 1").set_index("method")["f1"]
glue(**tables["sizes"].iloc[0], primary=f1["Primary"], sub=f1["Sub"], random=f1["Random"])

# %% [markdown]
# ## The tree
#
# From {glue:text}`entities:,` buildings come {glue:text}`roots` primary features, and
# {glue:text}`features` features in all. Here are the ten primary features with the highest kappa
# among those that have two sub-features or more. Each is named by its three best words, and the
# figure in brackets is the number of buildings in a sub-feature's domain.

# %% tags=["remove-input"]
divided = tree["id"].map(tree["parent"].value_counts()).fillna(0) >= 2
best = tree[divided].sort_values("fit", ascending=False, kind="stable")
plot_tree(pd.concat([best, tree[tree["parent"].notna()]]), roots=10)

# %% [markdown]
# The best separated features are mostly places, and their sub-features are smaller places: the
# hierarchy that the paper hopes for. Others only part two spellings, and one is made of the pieces of
# a web address that many pages cite. The method cannot tell these from properties of the buildings.
#
# ## Do the features know the country?
#
# A decision tree of depth 1 may use one feature and one threshold. If it finds the buildings of a
# country, some feature means nearly that. The table shows F1 on test rows as our mean ± standard
# deviation over three seeds, with the paper's figure in brackets.

# %% tags=["remove-input"]
reported = report.read_reported(project_root() / "data").query("embedding == 'mds'")
show(report.beside_the_paper(cells, reported), index=True)

# %% [markdown]
# At depth 1, Primary reaches {glue:text}`primary:.2f` and Sub {glue:text}`sub:.2f`, where random
# directions reach {glue:text}`random:.2f`. That is a little under the paper's figure, and as there,
# sub-features add nothing at this depth: a country is broad enough to be a primary feature.
# [Table 2](table2.ipynb) has the other tasks and domains.
#
# ## The whole tree

# %% tags=["remove-input", "output_scroll"]
for feature in tree.itertuples():
    print(f"{'    ' * feature.id.count('.')}{feature.id} {feature.name}  ({feature.size:,})")
