# %% [markdown]
# # Is-a in five minutes
#
# This tutorial asks whether one term is a kind of another, and places new products in a tree. It runs
# on the packaged model. Placing terms downloads a small sentence encoder once, and does without it if there is no network.
#
# ## Is it a kind of that?

# %%
import pandas as pd

from conceptree import IsA, plot_kinds, plot_placements

isa = IsA.pretrained()
pairs = [
    ("swan", "bird"),
    ("bird", "swan"),
    ("lion", "reptile"),
    ("violin", "wind instrument"),
    ("Electric_Guitars", "musical instrument"),
    ("kombucha", "beverage"),
]
pd.set_option("display.max_colwidth", None)
isa.score_pairs(pairs).drop(columns=["grade", "known"]).round(2)

# %% tags=["remove-cell"]
assert isa.predict(pairs).tolist() == [True, False, False, False, True, True]

# %% [markdown]
# Each answer has its reason: the path up to the hypernym or, for a no, to where the term does belong. A
# `listed` answer was looked up in WordNet. WordNet lacks *kombucha*, so its place was `inferred`. Case, plurals
# and phrases need no cleaning. Here is every pair of two short lists:

# %% mystnb={"image": {"alt": "A grid of six things against six kinds. The true pairs on the diagonal have high probabilities."}}
things = ["swan", "oak", "violin", "espresso", "quadcopter", "leather boots"]
classes = ["bird", "tree", "instrument", "beverage", "aircraft", "footwear"]
plot_kinds(isa.score_pairs([(thing, kind) for thing in things for kind in classes]))

# %% [markdown]
# The true pairs are on the diagonal. An inferred answer is wrong about one time in ten
# ([how far to trust it](../beyond/isa.ipynb)), so read its reason.
#
# ## Where does a new term go?
#
# A taxonomy is a list of (child, parent) links. This one is made up.

# %%
shop = {
    "product": ["clothing", "furniture", "food", "tool"],
    "clothing": ["shirt", "trousers", "raincoat", "sweater", "shoe"],
    "shoe": ["sandal", "boot", "sneaker"],
    "furniture": ["chair", "table", "sofa", "bed", "bookcase"],
    "food": ["fruit", "cheese", "bread"],
    "fruit": ["apple", "banana", "pear", "cherry"],
    "tool": ["hammer", "screwdriver", "drill", "wrench"],
}
links = [(child, parent) for parent in shop for child in shop[parent]]

new = ["peach", "office chairs", "cordless sander", "Rain Coats", "democracy"]
placed = isa.parents(new, taxonomy=links, top=1)
placed.round(2)

# %% tags=["remove-cell"]
assert placed["parent"].tolist()[:3] == ["fruit", "chair", "tool"]
assert placed["note"][3].startswith("already there") and placed["note"][4] == "no parent fits"

# %% [markdown]
# Each parent comes with the neighbours that support it. The notes catch a term that is there already,
# and one that does not belong. The other three go here:

# %% mystnb={"image": {"alt": "The product tree, with three new terms drawn under their suggested parents."}}
picture = plot_placements(links, placed)
picture

# %% tags=["remove-cell"]
picture.savefig("isa.png", dpi=110, bbox_inches="tight")  # For the first page.

# %% [markdown]
# ## On the command line
#
# ```bash
# conceptree isa score lion reptile
# conceptree isa parents peach "office chairs" --taxonomy shop.csv
# ```
#
# [The next tutorial](taxonomy.ipynb) checks a taxonomy and writes decisions back into its file.
# [The manual](../manual/isa.md) has the fields, larger vocabularies, and training.
