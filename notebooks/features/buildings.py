# %% [markdown]
# # Step by step: from the buildings to one cell of Table 2
#
# Of the paper's five data sets, the buildings are the one that we have in the authors' own form: the
# word counts of each building's Wikipedia page. This page follows [the method](method.md) from those
# counts to one cell of [Table 2](table2.ipynb): do the features of Sub know what country a building is
# in, without having been told?

# %% tags=["parameters"]
name = "features/buildings-tree"  # the result's name in data/results
task = "Country"  # or "Adm. loc."
depth = 1  # of the decision trees: 1 or 3
seeds = [0, 1, 2]  # each draws another split of the labelled rows

# %% tags=["hide-input"]
import numpy as np
import pandas as pd

from conceptree import FeatureHierarchy, plot_tree
from conceptree.features import paper
from conceptree.features.classifiers import fit_classifiers
from conceptree.viz.style import BLUE, GREEN, panels
from experiments.alshaikh import domains, methods, protocol, report
from experiments.alshaikh.plots import draw_separation
from experiments.datasets.buildings import load_buildings
from experiments.metrics.f1 import split
from experiments.pages import glue, quietly, show
from experiments.results import Results, project_root

# %% [markdown]
# ## 1. From counts to points
#
# A building's counts become positive pointwise mutual information,
# $v_{ew} = \max(0, \log p(w \mid e) / p(w))$, and two buildings are as far apart as the angle between
# their vectors. Multidimensional scaling (MDS) finds points $x_e$ with about those distances.

# %%
buildings = load_buildings()
space, points, terms = domains.embed(buildings, "mds")
print(f"{len(points):,} buildings, {len(terms):,} words, {points.shape[1]} dimensions")

# %% [markdown]
# ## 2. A direction for each word
#
# For each word that is neither rare nor very common, a logistic regression predicts from $x_e$ whether
# the building's page has it. Cohen's kappa, $(p_o - p_c) / (1 - p_c)$, says how much better than chance
# it agrees with the truth. Few words reach the paper's 0.3. The right panel shows one that does: the
# buildings whose page has it lie above its hyperplane.

# %% mystnb={"image": {"alt": "Left, a histogram of the words' kappas, most of them under 0.3. Right, the buildings by their height above the best word's hyperplane, with those that have the word nearly all above it."}}
candidates = paper.candidates(space.counts)
fitted = fit_classifiers(space.embedding, space.counts[:, candidates])
best = fitted.kappas.argmax()
height = space.embedding @ fitted.weights[best] + fitted.intercepts[best]
has_word = space.counts[:, [candidates[best]]].toarray()[:, 0] > 0

figure, (left, right) = panels(2, height=3)
left.hist(fitted.kappas, bins=50, color=BLUE, log=True)
left.axvline(paper.MIN_KAPPA, color="black", linestyle="--")
left.set(xlabel="Kappa", ylabel="Words")
draw_separation(right, space.embedding[:, 0], height, has_word, GREEN, terms[candidates[best]])
right.set(xlabel="First axis of the embedding", ylabel="Height above the hyperplane")
figure

# %% [markdown]
# ## 3. Clusters of words, and clusters inside them
#
# Affinity propagation clusters the directions of the kept words. A cluster $C$ gets a classifier of
# its own, for "has any word of $C$". Its weights $d_C$ are a **primary feature**, and the buildings that
# it accepts are the feature's **domain**. Steps 2 and 3 then run again inside each domain, on the
# cluster's own words, and give its **sub-features**. The estimator does all this in one call.

# %%
with quietly():
    model = FeatureHierarchy(method="paper")
    model.fit(buildings.counts, vocabulary=buildings.vocabulary, names=buildings.names)
tree = model.tree_.to_frame().drop(columns="words")

# %% [markdown]
# Here are the ten primary features with the highest kappa among those that have two sub-features or
# more. Each is named by its three best words, and the figure in brackets is the size of a domain.

# %% tags=["hide-input"] mystnb={"image": {"alt": "Ten primary features of the buildings, mostly places, each joined to its sub-features."}}
divided = tree["id"].map(tree["parent"].value_counts()).fillna(0) >= 2
clearest = tree[divided].sort_values("fit", ascending=False, kind="stable")
plot_tree(pd.concat([clearest, tree[tree["parent"].notna()]]), roots=10)

# %% [markdown]
# The best separated features are mostly places, and their sub-features are smaller places: the
# hierarchy that the paper hopes for. Others only separate two spellings, or are made of the pieces of a web
# address that many pages cite. The method cannot tell these from properties of the buildings.
#
# ## 4. A small decision tree for each class
#
# A building's scores are $d \cdot x_e$ for every feature $d$. A decision tree of depth 1 may use one
# score and one threshold, so if it finds the buildings of a country, some feature means nearly that.
# Its quality is $F_1 = 2PR / (P + R)$, from the precision and recall of the class, averaged over the classes.
#
# The paper tunes one thing: the *preference* of affinity propagation, which sets how many clusters there
# are. Each seed draws 70% of the labelled buildings. `tuning` is F1 in five-fold cross-validation on those, and `test`
# is F1 on the other 30%.

# %% tags=["nbval-ignore-output"]
labels = {task: domains.tasks(buildings)[task]}
splits = {seed: {task: split(labels[task], seed, tuning_set=False)} for seed in seeds}
sub = methods.sub_candidates(space, space.primary_words())
grid = protocol.score_grid(points, sub, labels, splits).query("depth == @depth")
show(
    grid.pivot(index=["setting", "features"], columns="seed", values=["tuning", "test"]), index=True
)

# %% [markdown]
# ## 5. The cell
#
# Each seed keeps the preference with its best `tuning` figure. The cell is the mean of their `test` figures.

# %% tags=["nbval-ignore-output"]
chosen = protocol.choose(grid)
show(chosen[["seed", "setting", "features", "tuning", "test"]], decimals=3)

# %% tags=["remove-cell"]
sizes = {
    "entities": len(points),
    "kept": np.count_nonzero(fitted.kappas >= paper.MIN_KAPPA),
    "roots": len(model.tree_.roots),
    "features": len(model.tree_),
}
tables = {"sizes": pd.DataFrame([sizes]), "cell": protocol.summarise(chosen), "tree": tree}
# Another processor's rounding can move a few words to other clusters.
tolerance = {"sizes": {"entities": 0, "kept": 5, "roots": 3, "features": 12}, "cell": 0.02}
results = Results(project_root() / "data" / "results")
tables = results.settle(name, tables, tolerance=tolerance)
reported = report.read_reported(project_root() / "data").query("embedding == 'mds'")
cell = tables["cell"].assign(domain="Buildings", data="the paper's own")
cell = report.with_the_papers(cell, reported)
glue(**tables["sizes"].iloc[0])

# %% tags=["remove-input"]
show(cell.rename(columns={"domain": "data set", "spread": "standard deviation"}))

# %% [markdown]
# That is a little under the paper's figure. [Table 2](table2.ipynb) repeats these steps for every method,
# task and data set.
#
# ## The whole tree
#
# At the default preference, {glue:text}`entities:,.0f` buildings and {glue:text}`kept` kept words give
# {glue:text}`roots` primary features, and {glue:text}`features` features in all.

# %% tags=["remove-input", "output_scroll"]
for feature in tables["tree"].itertuples():
    print(f"{'    ' * feature.id.count('.')}{feature.id} {feature.name}  ({feature.size:,})")
