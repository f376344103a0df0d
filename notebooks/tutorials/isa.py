# %% [markdown]
# # Is-a in five minutes
#
# You keep a product tree. This tutorial asks whether one term is a kind of another, places new products
# in the tree, and finds the links that are wrong. It runs on the packaged model, with no download.
#
# ## Is it a kind of that?

# %%
from conceptree import IsA

isa = IsA.pretrained()
pairs = [
    ("swan", "bird"),
    ("bird", "swan"),
    ("swan", "vehicle"),
    ("swan", "goose"),
    ("Electric_Guitars", "musical instrument"),
    ("chocolate milk", "beverage"),
]
isa.score_pairs(pairs).round(2)

# %% tags=["remove-cell"]
assert isa.predict(pairs).tolist() == [True, False, False, False, True, True]

# %% [markdown]
# A swan is a bird, and not the reverse; nor is it a vehicle, or a goose. Case, plurals and phrases need
# no cleaning. Here is every pair of two short lists:

# %%
from conceptree.viz.isa import kinds, placements

things = ["swan", "oak", "violin", "espresso", "quadcopter", "leather boots"]
classes = ["bird", "tree", "instrument", "beverage", "aircraft", "footwear"]
kinds(isa.score_pairs([(thing, kind) for thing in things for kind in classes]))

# %% [markdown]
# The true pairs are on the diagonal, and mostly stand out. But the model is too ready to accept a general
# word: look at *footwear*. Take one probability as a hint, not a proof
# ([how far to trust it](../beyond/isa.ipynb)). The next two steps do better, because they also ask your
# taxonomy.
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

# %%
picture = placements(links, placed)
picture

# %% tags=["remove-cell"]
from myst_nb import glue

glue("isa_picture", picture, display=False)

# %% [markdown]
# ## Which links are wrong?
#
# Now spoil the tree: misfile the plum, put a link upside down, and add one that says nothing new.

# %%
spoilt = [*links, ("plum", "tool"), ("furniture", "wardrobe"), ("banana", "food")]
doubts = isa.check(spoilt).query("reason != ''")
doubts.round(2).fillna("")

# %% tags=["remove-cell"]
reasons = dict(zip(doubts["hyponym"], doubts["reason"], strict=True))
assert reasons == {"plum": "unrelated", "furniture": "reversed", "banana": "implied"}

# %% [markdown]
# ## On the command line
#
# With the links in a CSV file, the same three steps are:
#
# ```bash
# conceptree isa score swan bird
# conceptree isa parents peach "office chairs" --taxonomy shop.csv
# conceptree isa check shop.csv
# ```
#
# [The manual](../manual/isa.md) has the file formats, larger vocabularies, and training on your own links.
