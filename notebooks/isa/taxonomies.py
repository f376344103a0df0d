# %% [markdown]
# # Placing, checking and building in real taxonomies
#
# This chapter measures [the taxonomist's commands](/book/manual/taxonomies.md) with the packaged model, on
# seven published taxonomies. Four are the tests: an advertising body's (IAB) trees of content and of products,
# AudioSet's kinds of sound, and the Physics Subject Headings (PhySH). The other three, of sciences, of venues
# and of kinds of evidence (ECO), set the weights of `check`, and ECO
# also those that `parents` starts from, so their figures are optimistic. The tests' figures were seen while the
# signals of `parents` were being designed.

# %% tags=["remove-cell"]
import pandas as pd

from experiments.pages import caption, glue, show
from experiments.results import Results, project_root

results = Results(project_root() / "data" / "results")
titles = {
    "iab-content": "IAB content",
    "iab-products": "IAB products",
    "audioset": "AudioSet",
    "physh": "PhySH",
    "science": "Sciences",
    "venues": "Venues",
    "eco": "ECO",
}
runs, tests = [f"isa/{name}" for name in titles], list(titles.values())[:4]
read = dict(zip(titles.values(), map(results.read, runs), strict=True))
published, placing, planted = (
    pd.concat({title: one[table] for title, one in read.items()}, names=["taxonomy"]).droplevel(1)
    for table in ("published", "placing", "planted")
)
moved = planted.drop(columns="seed").groupby("taxonomy", sort=False).mean()
built, cost = (results.read("isa/building")[table] for table in ("built", "cost"))
glue(
    t_top=moved.loc[tests, "at the top"].mean(),
    t_physh=moved.at["PhySH", "at the top"],
    t_terms=built["terms"][0],
    t_hardware=cost["hardware"][0],
)

# %% [markdown]
# ## Placing new terms
#
# Terms that are near the new one vote for their parents: near in the meaning of their names, head words and
# definitions, in spelling, and in what WordNet says that they are. A softmax joins those votes with each
# candidate's own likeness, its path and its place in the tree. Its weights are tuned to each taxonomy, by hiding
# the taxonomy's own concepts and placing them again.
#
# The test is `isa evaluate`: it takes out 300 leaves, or a fifth of them if that is fewer. They come back as bare
# labels or *described*, with their synonyms and definitions. The encoder is all-MiniLM-L6-v2.

# %% tags=["remove-input"]
every = placing.query("least_score == 0").reset_index()
every["setting"] = every["vectors"] + every["described"].map({True: ", described", False: ""})
table = every.pivot_table("first_right", "taxonomy", "setting", sort=False)
show(table.rename_axis(index=None, columns=None), index=True)
text = "How often the first parent is right: means of three samples."
caption("Table T1", text, every.drop(columns="setting"), runs)

# %% [markdown]
# A first choice is wrong too often to be taken unread, and the encoder adds little. ECO is easy because most of
# its leaves repeat their parent's name. The score tells which suggestions to trust:

# %% tags=["remove-input"]
bare = placing.loc[tests].query("vectors == 'packaged' and not described")
sums = bare.assign(right=bare["terms"] * bare["first_right"]).groupby("least_score")
sums = sums[["terms", "right"]].sum()
shares = {"share of the terms": sums["terms"] / sums["terms"].iloc[0]}
table = pd.DataFrame(shares | {"first parent right": sums["right"] / sums["terms"]})
table = table.reset_index(names="score of at least")
show(table)
text = "Bare labels and the packaged vectors, pooled over the four tests."
caption("Table T2", text, table, runs[:4])

# %% [markdown]
# ## Checking
#
# The certain faults follow from the file and its graph. For the rest, each concept is hidden and placed again. It
# is in doubt when its own parent gets a small share, few of its neighbours are in that branch, and another parent
# gets a large share.

# %% tags=["remove-input"]
table = published.fillna(0).astype(int)
show(table.rename_axis(index=None), index=True)
text = "The taxonomies as published, and the rows that `check` lists, by reason."
caption("Table T3", text, table.reset_index(), runs)

# %% [markdown]
# The loops and the contradicted tiers in IAB's files are real. The doubts about a well-kept taxonomy are few, and
# **most are no mistakes**: they name a second place where the concept could stand, as *Comic Books* could under
# *Books and Literature* (a model-labelled reading).
#
# Next we move 1% of the leaves, and at least 20, under random parents. *At the top* is the share of as many top
# doubts, beyond the certain faults, that are those leaves. *Listed* is the share of them that get a reason, and
# *put back* is how often their `better_parent` is the one that they had. No encoder is used.

# %% tags=["remove-input"]
show(moved.astype({"moved": int}).rename_axis(index=None), index=True)
caption("Table T4", "Moved leaves: means of three samples.", planted.reset_index(), runs)

# %% [markdown]
# Over the four tests, {glue:text}`t_top:.1%` of the top doubts are planted ones. In PhySH, with its technical terms
# and many close branches, it is only {glue:text}`t_physh:.0%`. A leaf under a random parent is also easier
# to spot than one under its parent's sibling.
#
# Placing a concept again takes time in proportion to the taxonomy, so `check` does it only for the 1,500 that are
# least like their parents and siblings. Its cost thus grows linearly, and in a large tree it sees a smaller share.

# %% tags=["remove-input"]
table = cost.drop(columns="hardware")
show(table.rename(columns={"seconds": "processor seconds", "gigabytes": "GB beside the model"}))
caption("Table T5", "One check of a part of WordNet, with one thread.", table, ["isa/building"])

# %% [markdown]
# The hardware is {glue:text}`t_hardware`.
#
# ## Building
#
# `build` gets the {glue:text}`t_terms` terms of the science taxonomy, and no links. We compare its links and its
# ancestors, among those terms, with the published ones. A link passes through any concept that `build` added. The
# baseline puts each phrase under the longest term that it ends in. `build` was designed with this taxonomy to hand.

# %% tags=["remove-input"]
show(built.drop(columns="terms"))
caption("Table T6", "A taxonomy from bare terms.", built, ["isa/building"])

# %% [markdown]
# It finds more than the baseline, though about half of its links are not the published ones. Take it as a draft.
