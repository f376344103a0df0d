# %% [markdown]
# # Find themes in five minutes
#
# What do the guests of a hotel write about? conceptree comes with 900 **made-up** comments to try it on.
# They are tidier than real ones, so this page shows what the program does, and
# [a later chapter](/book/beyond/features.ipynb) shows how well. On the command line it is:
#
# ```bash
# conceptree features fit -o hotels.ctree
# ```
#
# ## Fit
#
# Give it the texts. There is nothing to tune. The first time, it downloads a small model of English, which
# lets it group texts by their meaning.

# %%
from conceptree import FeatureHierarchy, demo_entities, load, plot_tree

guests = demo_entities()
model = FeatureHierarchy().fit(guests)
print(model.tree_.format(depth=1))

# %% [markdown]
# Each line is a theme, which conceptree calls a **feature**. Its name is a phrase from the texts. In brackets is
# the number of its **members**, the rows that are about it. A row may be a member of several features, or of none.
#
# ## Look inside
#
# A broad theme can have narrower ones under it.

# %% mystnb={"image": {"alt": "The themes of the hotel comments, such as breakfast, wifi and noise, with the number of rows in each."}}
picture = plot_tree(model.tree_.to_frame())
picture

# %% tags=["remove-cell"]
picture.savefig("features.png", dpi=110, bbox_inches="tight")  # For the first page.

# %% [markdown]
# In a notebook the whole tree folds open. Click a line.

# %%
model.tree_

# %% [markdown]
# ## Tag something new
#
# A new text is read sentence by sentence, so it can get several themes. It need not use their words.

# %%
texts = ["The internet kept dropping. The breakfast was lovely, though.", "No comment"]
tags = model.tag(texts)
tags[["features", "feature_names"]]

# %% [markdown]
# ## Keep it
#
# A model is one file. It does not hold your texts.

# %%
model.save("hotels.ctree")
loaded = load("hotels.ctree")
loaded.find("wifi").head(3)[["row", "passage"]]

# %% [markdown]
# Next, [count and compare](count.ipynb), [rank and explain](explore.ipynb), or fit [your own file](/book/manual/own-data.md).
# `FeatureHierarchy(method="paper")` is [the method as it was published](/book/features/method.md).

# %% tags=["remove-cell"]
assert 10 <= len(model.tree_.roots) <= 30
assert "breakfast" in tags["feature_names"][0] and not tags["features"][1]
assert loaded.tag(texts).equals(tags)
