# %% [markdown]
# # Classifying items and mapping taxonomies
#
# This chapter measures [`isa classify` and `isa map`](/book/manual/classifying.md) against labels that people gave. Both
# use [the ranker of the previous chapter](taxonomies.ipynb). Beside it stands the simplest thing that one could do with
# the same sentence encoder: take the text with the highest cosine.

# %% tags=["remove-cell"]
from experiments.pages import caption, glue, show
from experiments.results import Results, project_root

results = Results(project_root() / "data" / "results")
found, cost = results.read("isa/filing"), results.read("isa/filing-cost")["cost"]
classified = found["classifying"].set_index(["examples", "method"])
alone, taught = (classified.loc[count, "conceptree"] for count in (0, 200))
mapped = found["mapping"].set_index("method").loc["conceptree"]
last = cost.iloc[-1]
glue(
    c_items=alone["queries"],
    c_first=alone["first"],
    c_five=alone["in five"],
    c_taught=taught["first"],
    c_sure=taught["has a sure concept"],
    c_sure_right=taught["sure concept right"],
    c_concepts=mapped["queries"],
    c_mapped=mapped["first"],
    c_confidence=mapped["mean confidence"],
    c_timed=last["items"],
    c_size=last["concepts"],
    c_ranking=1000 * (last["seconds"] - last["seconds encoding"]) / last["items"],
    c_ratio=last["seconds"] / last["seconds encoding"],
    c_hardware=last["hardware"],
)

# %% [markdown]
# ## Purchases, into industries
#
# People gave each of the city of Austin's purchases a code of NAICS, the North American classification of industries,
# which has about a thousand leaves. The descriptions are terse and full of sizes and abbreviations. We test on
# {glue:text}`c_items:.0f` distinct ones, with no examples and with 200 others. With no examples, the plain cosine
# compares a purchase with each leaf's label and definition. With examples, it takes the code of the nearest one.
# `classify` also compares a purchase with each sentence of a definition, as it may match just one example in a list.
#
# A further 400 purchases, a bank's queries and a list of venues set the weights that the ranker starts from, and the
# design was chosen on those and on the purchases that are left. No test row is among them, but they come from the same
# file, so **the figures with no examples may be better than those on your data**. The test was run for an earlier design too.

# %% tags=["remove-input"]
table = found["classifying"].drop(columns="queries")
show(table)
text = "How often people's code is first, and among the first five. A sure concept is right if it holds that code."
caption("Table C1", text, table, ["isa/filing"])

# %% [markdown]
# With no examples, people's code is first for {glue:text}`c_first:.1%` of the purchases, and among five for
# {glue:text}`c_five:.1%`; we aimed at 28% and 55%, so **the first falls a little short**. That is a shortlist for a person, and no answer. Much of the rest is
# convention: these coders chose the industry that *makes* a thing, and not the one that sells it. Examples teach that,
# and bring the first choice to {glue:text}`c_taught:.1%`; we aimed at 42%. The command is then sure of a leaf or a branch
# for {glue:text}`c_sure:.0%` of the purchases, and right in {glue:text}`c_sure_right:.0%` of those.
#
# Other ideas were tried on the other purchases. Taking sizes and codes out of the descriptions, or stock phrases out of the
# definitions, changed next to nothing. Learning the common branches from the unlabelled table helped the purchases, but harmed the bank's queries by
# more, and made a row's answer depend on the other rows, so it is not used.
#
# The next table asks whether the probability can be believed. The highest ones are somewhat too high.

# %% tags=["remove-input"]
table = found["bins"].query("method == 'conceptree'").drop(columns="method")
names = {"said": "mean probability", "true": "share right", "share": "share of the purchases"}
show(table.rename(columns=names))
caption("Table C2", "First choices, in groups of like probability.", table, ["isa/filing"])

# %% [markdown]
# ## Content categories, to ad products
#
# An advertising body, the IAB, has mapped {glue:text}`c_concepts:.0f` categories of web content to its taxonomy of
# advertised products. The two trees were made for different ends, and many of its matches are loose ones. The weights of
# `map` were fitted on two other mappings: a model-labelled one from venues to a later version of the content categories,
# and one between two pruned copies of a tree of sciences. An answer of *no match* counts as wrong here.

# %% tags=["remove-input"]
table = found["mapping"].drop(columns="queries")
show(table)
text = "How often IAB's match is first, and among five; and the share of first matches that are called exact."
caption("Table C3", text, table, ["isa/filing"])

# %% [markdown]
# The first match is IAB's for {glue:text}`c_mapped:.1%` of the categories; we aimed at 38%. The mean confidence is
# {glue:text}`c_confidence:.0%`, so **between unlike trees the confidence is too high**; use it to order the matches. This
# test was run for earlier designs too. IAB's file does not say which matches are exact, so **the choice between exact and
# broader is not measured against people's labels**.
#
# ## Time and memory
#
# We classify {glue:text}`c_timed:,.0f` items into {glue:text}`c_size:,.0f` concepts of WordNet, from one file to another,
# with an empty cache. The items are **a stand-in** for a long file: Austin's descriptions, repeated, each with a serial
# number so that it must be encoded anew. Times are the processor's, and both come from the same run.

# %% tags=["remove-input"]
table = cost[["items", "seconds", "seconds encoding", "gigabytes"]]
names = {
    "seconds": "processor seconds",
    "seconds encoding": "in the encoder",
    "gigabytes": "peak GB",
}
show(table.rename(columns=names))
caption("Table C4", "The cost so far, after each part of the file.", table, ["isa/filing-cost"])

# %% [markdown]
# The whole takes {glue:text}`c_ratio:.2f` times as long as the encoding within it, which includes that of the taxonomy;
# we aimed at 1.3, so **this falls short**. The rest takes {glue:text}`c_ranking:.2f` ms an item, most of it to multiply the
# item's vectors by the concepts'. That hardly depends on the item's length, so the ratio is
# higher for shorter items and lower for longer ones. The hardware is {glue:text}`c_hardware`.
