# %% [markdown]
# # Does "like" do what it says?
#
# "Like this one, but more of that" makes two promises that pull apart. The results must have more
# of the feature, and they must still be like the *anchor*, the entity that was asked about. A rule
# that cares too much for the first gives everyone the same ten entities from the feature's far end.
#
# ## The rule
#
# Let $s_i$ be the cosine of entity $i$ with the anchor, standardised over all entities, and
# $\Delta_{if}$ how far it lies above the anchor on feature $f$, in standard deviations. For an
# amount $a$, entities are listed in the order of
#
# $$ s_i - \lambda \sum_f \max(0,\; a - \Delta_{if}), $$
#
# with the sign of $\Delta$ turned for "less". Falling short of the amount costs; going beyond it
# earns nothing. Nothing is filtered out, so a very near entity may be listed although it falls short.
# The default amount is {glue:text}`like_amount:g` and $\lambda$ is {glue:text}`like_pull:g`. Both
# were chosen on the built-in data and the buildings, not on the data of this page.

# %% tags=["parameters", "remove-cell"]
name = "like/quality"
anchors = 200
features = 30
seed = 0

# %% tags=["hide-input"]
import warnings

import pandas as pd

from conceptree import FeatureHierarchy, InputWarning
from conceptree.features.queries.likeness import AMOUNT, PULL
from experiments import like
from experiments.datasets.companies import load_companies
from experiments.datasets.movies import load_movies
from experiments.pages import caption, glue, show
from experiments.results import Results, project_root

warnings.simplefilter("ignore", InputWarning)
genres = {"Comedy": "comedy", "Horror": "horror", "Romance": "romance", "War": "war"}
sectors = {
    "Healthcare": "healthcare",
    "Technology": "software",
    "Energy": "oil",
    "Real Estate": "real estate",
}
domains = {
    "Movies (stand-in text)": (load_movies, "Genres", genres),
    "Companies (stand-in)": (load_companies, "Sector", sectors),
}

parts = {"features": [], "rules": [], "labels": []}
for domain, (load, task, words) in domains.items():
    data = load()
    model = FeatureHierarchy(random_state=seed).fit(**data.fit_arguments)
    starts = like.sample(len(data.names), anchors, seed)
    asked = [model.tree_[int(i)].id for i in like.sample(len(model.tree_), features, seed)]
    measured = like.study(model, starts, asked)
    found = {
        "features": measured.loc[measured["rule"] == "like", ["higher", "shared", "nearness"]]
        .agg(["min", "mean", "max"])
        .reset_index(names="over features"),
        "rules": measured.groupby("rule", sort=False, as_index=False).mean(numeric_only=True),
        "labels": pd.DataFrame(like.against_labels(model, data.labels[task], words, starts)),
    }
    for key, table in found.items():
        table.insert(0, "data", domain)
        parts[key].append(table)

# Another processor may grow a slightly different tree, and so draw other features.
tolerance = {"rules": {"higher": 0.15, "nearness": 0.15}, "labels": 0.1}
tables = {key: pd.concat(found) for key, found in parts.items()}
tables = Results(project_root() / "data" / "results").settle(name, tables, tolerance=tolerance)

# %% tags=["remove-cell"]
labels = tables["labels"]
glue(
    like_amount=AMOUNT,
    like_pull=PULL,
    like_anchors=anchors,
    like_features=features,
    like_classes=len(labels),
    like_raised=(labels["like"] > labels["nearest only"]).sum(),
    like_before=labels["nearest only"].mean(),
    like_after=labels["like"].mean(),
)

# %% [markdown]
# ## Are the results different, and still near?
#
# On each data set we fit the default method, draw {glue:text}`like_anchors` anchors and
# {glue:text}`like_features` features from all levels of the tree, and ask every anchor for more of
# every feature, one at a time. Of the top ten results we measure three things.
#
# As asked
# : The share that are higher on the feature than their anchor.
#
# Shared
# : How many results two anchors have in common when they ask for *the same feature*.
#
# Place
# : The share of all entities that are nearer to the anchor than its median result is.
#
# Each is a mean over the anchors. The table gives its range over the features, which shows that every
# feature steers, while *shared* and *place* vary more.

# %% tags=["hide-input"]
headers = {"higher": "as asked", "nearness": "place", "near": "anchors near"}
spread = tables["features"].rename(columns=headers)
show(spread, decimals=3)
page = "/book/beyond/like.ipynb"
caption("Table K1", "The lowest, mean and highest figure over the features.", spread, page)

# %% [markdown]
# ## Against simpler rules
#
# "Nearest only" ignores the feature and "feature only" the anchor. "Similarity + feature" adds the
# two standardised scores. "Nearest of the higher" lists the nearest entities that are higher at
# all: its results are as asked almost by construction, so judge it by its *gain*, their median change
# in standard deviations. The last rows of each data set vary the amount, and ask for less in place
# of more. *Anchors near* is the share of anchors whose own median result is in the nearest tenth.

# %% tags=["hide-input"]
rules = tables["rules"].rename(columns=headers)
show(rules)
caption("Table K2", '"Like" and simpler rules: means over anchors and features.', rules, page)

# %% [markdown]
# ## Against labels that the model never saw
#
# The figures above take the model's word for what "more" and "near" are. Here an outside label
# judges. Each anchor that is *not* in a class asks for more of one word, and we count the results
# that are in the class. The words were chosen before any result was seen. Asking raises the share
# for {glue:text}`like_raised` of {glue:text}`like_classes` classes, on average from
# {glue:text}`like_before:.0%` among the plain neighbours to {glue:text}`like_after:.0%`. The column
# *all* is the class's share of the data. One standard deviation more is a step towards a class, not
# a filter for it: for a filter, use `--where`.

# %% tags=["hide-input"]
show(labels)
caption("Table K3", "The share of results that are in the class.", labels, page)
