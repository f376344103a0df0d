# %% [markdown]
# # Keep up a taxonomy
#
# You keep a product tree in a spreadsheet. This tutorial checks it, places new products in it, and writes your
# decisions back. The tree is made up, and has four faults. On the command line the job is:
#
# ```bash
# conceptree isa check shop.csv --format csv > doubts.csv
# conceptree isa apply shop.csv doubts.csv -o mended.csv
# conceptree isa parents --terms new.txt --taxonomy mended.csv --top 1 --format csv > places.csv
# conceptree isa apply mended.csv places.csv -o next.csv
# conceptree isa show next.csv -o next.html
# ```
#
# Before each `apply`, open the CSV and delete the rows that you disagree with.

# %% tags=["hide-input"]
import pandas as pd

shelves = {
    "Stock": "Clothing, Furniture, Fruit, Tools",
    "Clothing": "Shirts, Trousers, Coats, Sweaters, Skirts, Shoes",
    "Shoes": "Sandals, Boots, Sneakers, Slippers",
    "Furniture": "Chairs, Tables, Sofas, Beds, Bookcases, Desks, Sofa",
    "Fruit": "Apples, Bananas, Pears, Cherries, Mangoes, Grapes",
    "Tools": "Hammers, Screwdrivers, Drills, Wrenches, Saws, Plums",
}
links = [("Stock", ""), *((c, p) for p, shelf in shelves.items() for c in shelf.split(", "))]
ids = {label: str(number) for number, (label, _) in enumerate(links, 100)}
rows = [(ids[label], label, ids.get(parent, "")) for label, parent in links]
rows += [("140", "Scarves", "999"), (ids["Boots"], "Boots", ids["Clothing"])]
shop = pd.DataFrame(rows, columns=["id", "name", "parent_id"])
shop.to_csv("shop.csv", index=False)
shop.head()

# %% [markdown]
# ## Check
#
# The certain faults come first, and then the likely mistakes. We also ask for the notes on style, which the command lists
# only with `--all`. The first use downloads a small sentence encoder, which compares the labels' meanings.

# %%
from conceptree import IsA, apply_decisions, write_taxonomy_page

isa = IsA.pretrained()
doubts = isa.check("shop.csv").query("kind in ['fault', 'mistake', 'style']")
doubts[["kind", "reason", "doubt", "path", "better_parent", "detail"]].round(2).fillna("")

# %% tags=["remove-cell"]
assert doubts["reason"].tolist() == ["missing", "duplicate", "unrelated", "implied"]

# %% [markdown]
# ## Decide, and apply
#
# The rows that you keep are the decisions, and you may edit them. We name a parent for the scarves. We leave the
# duplicate, since orders may use either id, and pass it to `accept` so that it is not listed again.

# %%
is_duplicate = doubts["reason"] == "duplicate"
decisions = doubts[~is_duplicate].astype({"better_parent": object})
decisions.loc[decisions["reason"] == "missing", "better_parent"] = "Clothing"
apply_decisions("shop.csv", decisions, "mended.csv")

# %%
left = isa.check("mended.csv", accept=doubts[is_duplicate]).query("kind in ['fault', 'mistake']")
len(left)

# %% tags=["remove-cell"]
assert left.empty

# %% [markdown]
# ## Place new terms
#
# First see how well that works in this tree. `evaluate` takes leaves out and puts them back. So few leaves give
# a wide interval, from `low` to `high`; in a real tree, the rows tell you from which score to accept a parent
# unread.

# %%
isa.evaluate("mended.csv").round(2)

# %%
new = ["Peaches", "Cordless Sanders", "Loafers", "Stools"]
places = isa.parents(new, taxonomy="mended.csv", top=1)
places[["term", "path", "parent_id", "score", "neighbours"]].round(2)

# %%
added = apply_decisions("mended.csv", places, "next.csv")
added

# %% tags=["remove-cell"]
assert places["parent"].tolist() == ["Fruit", "Tools", "Shoes", "Furniture"]
assert added["id"].tolist() == ["141", "142", "143", "144"]

# %% [markdown]
# The new file has the old one's format, with new ids in its style. All other lines are as they were.
#
# ## File items under it
#
# A taxonomy exists to file things under. `classify` gives each item its likeliest leaf. Where it is unsure of the leaf,
# `sure` names the branch that it is sure of.

# %%
items = [
    "18V cordless drill, two batteries",
    "oak bookcase with five shelves",
    "mixed fruit basket",
]
filed = isa.classify("next.csv", items)
filed[["text", "path", "probability", "sure"]].round(2)

# %% tags=["remove-cell"]
assert filed["concept"].tolist()[:2] == ["Drills", "Bookcases"]

# %% [markdown]
# ## Map a supplier's categories to it
#
# `map` finds for each of their categories one of ours that means the same, or a broader one.

# %%
supplier = [("couches", "furniture"), ("rocking chairs", "furniture"), ("apricots", "fruits")]
mapped = isa.map(supplier, "next.csv")
mapped[["subject_label", "predicate_id", "object_label", "confidence"]].round(2)

# %% [markdown]
# [The manual](/book/manual/classifying.md) shows how to teach `classify` with examples, and how to save a mapping.
#
# ## Browse
#
# One offline page shows the tree, with the doubts in place. This is the tree that we began with.

# %%
write_taxonomy_page("shop.csv", "shop.html", doubts=doubts, title="The shop")

# %% [markdown]
# <iframe src="shop.html" title="The taxonomy" loading="lazy" style="width: 100%; height: 32rem; border: 1px solid #ccc"></iframe>
#
# ## Starting from nothing
#
# With only a list of terms, `build` makes a first tree, and adds the broader concepts that it needs.

# %%
isa.build(["violin", "cello", "guitar", "flute", "oboe", "trumpet", "bass flute"]).fillna("")

# %% [markdown]
# [The manual](/book/manual/taxonomies.md) explains every column, and [a chapter](/book/beyond/taxonomies.ipynb)
# measures each step on published taxonomies.
