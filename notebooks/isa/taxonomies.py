# %% [markdown]
# # Placing, checking and building in real taxonomies
#
# This chapter measures [the taxonomist's commands](/book/manual/taxonomies.md) on seven published taxonomies: an
# advertising body's (IAB) trees of content and of products, AudioSet's kinds of sound, the Physics Subject Headings
# (PhySH), the Unified Astronomy Thesaurus (UAT), the German classification of occupations (KldB), and an ontology of the
# mouse's anatomy. The weights that place and check were fitted on others: sciences, venues, industries, kinds of evidence
# and branches of WordNet. But **the signals and the thresholds were chosen with these seven in view**, so the figures may be
# optimistic.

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
    "uat": "UAT",
    "kldb": "KldB (German)",
    "anatomy": "Mouse anatomy",
}
runs, tests = [f"isa/{name}" for name in titles], list(titles.values())[:4]
read = dict(zip(titles.values(), map(results.read, runs), strict=True))
published, placing, leaves, planted = (
    pd.concat({title: one[table] for title, one in read.items()}, names=["taxonomy"]).droplevel(1)
    for table in ("published", "placing", "first children", "planted")
)
moved = planted.drop(columns="seed").groupby("taxonomy", sort=False).mean()
built, cost = (results.read("isa/building")[table] for table in ("built", "cost"))
every = placing.query("least_score == 0").reset_index()
first = every.pivot_table("first_right", "taxonomy", "setting", sort=False)
listed = pd.concat({name: results.read(f"isa/{name}")["listed"] for name in titles}, names=["run"])
ratings = pd.read_csv(project_root() / "data/ratings/check.csv", dtype=str, keep_default_na=False)
rated = listed.reset_index().fillna("").merge(ratings, on=list(ratings.columns[:4]))
rated["accepted"] = rated["accepted"] == "yes"
by_default = rated[rated["kind"] != "weak"]
assert set(rated.loc[rated["accepted"], "kind"]) == {"fault"}, "The prose below says so."
wordnet = results.read("isa/usual-weights")["wordnet"].iloc[0]
glue(
    t_english=first.loc[tests, "encoder"].mean(),
    t_german=first.at["KldB (German)", "encoder"],
    t_leaves=leaves["terms"].sum(),
    t_under_leaves=(leaves["terms"] * leaves["first right"]).sum() / leaves["terms"].sum(),
    t_nouns=wordnet["nouns"],
    t_wordnet=wordnet["mean reciprocal rank"],
    t_rated=len(by_default),
    t_accepted=by_default["accepted"].sum(),
    t_listed=moved.loc[tests, "listed"].mean(),
    t_top=moved.loc[tests, "at the top"].mean(),
    t_physh=moved.at["PhySH", "at the top"],
    t_terms=built["terms"][0],
    t_hardware=cost["hardware"][0],
)

# %% [markdown]
# ## One ranker
#
# One ranker answers "where does this belong?" for a new term, for an item, and for a concept of another taxonomy. It
# compares the query with every concept in several *views*: by a sentence encoder, by spelling, by shared words, and in
# English also by word vectors. The 64 likeliest concepts become
# candidates. Each gets a row of signals $s(c)$: how alike the query is to it, to its ancestors and to what is filed under
# it, how many of the query's nearest neighbours lie in its branch, whether its name ends the query or WordNet has it above
# the query, and where it stands in the tree. Then
#
# $$p(c) = \frac{\exp(w \cdot s(c))}{\sum_{c'} \exp(w \cdot s(c'))},$$
#
# where one more candidate stands for all other concepts. The weights $w$ start from packaged ones. They are tuned to a
# taxonomy by hiding its own concepts, or the user's examples, one at a time and placing them again.
#
# ## Placing new terms
#
# The test is `isa evaluate`: it takes out 300 leaves, or a fifth of them if that is fewer. They come back as bare
# labels or *described*, with their synonyms and definitions. With no encoder, German is compared by spelling and
# shared words alone.

# %% tags=["remove-input"]
show(first.rename_axis(index=None, columns=None), index=True)
text = "How often the first parent is right: means of three samples, or one for UAT and the mouse."
caption("Table T1", text, every, runs)

# %% [markdown]
# The mean of the first four is {glue:text}`t_english:.0%`, and the German figure is {glue:text}`t_german:.0%`. German
# leaves often repeat a word of their parent's label, which helps. We aimed to do no worse than release 0.1.0, which needed no
# download. The mean is higher than it was there, but **AudioSet is a little lower, and so is each of the four with no encoder**.
#
# A held-out leaf nearly always returns to a parent with other children. To see whether a leaf can become a parent, we take
# *all* children from some parents, and place one of each. Of {glue:text}`t_leaves:.0f` such terms,
# {glue:text}`t_under_leaves:.0%` get the right parent first. That is much harder, as no sibling shows the way.
#
# In all of WordNet, {glue:text}`t_nouns:.0f` hidden nouns find a parent with a mean reciprocal rank of
# {glue:text}`t_wordnet:.2f`, where any word for a parent of any sense is right.
#
# A first choice is wrong too often to be taken unread. The score tells which suggestions to trust:

# %% tags=["remove-input"]
bare = placing.loc[tests].query("setting == 'encoder'")
sums = bare.assign(right=bare["terms"] * bare["first_right"]).groupby("least_score")
sums = sums[["terms", "right"]].sum()
shares = {"share of the terms": sums["terms"] / sums["terms"].iloc[0]}
table = pd.DataFrame(shares | {"first parent right": sums["right"] / sums["terms"]})
table = table.reset_index(names="score of at least")
show(table)
text = "Bare labels, pooled over the first four taxonomies."
caption("Table T2", text, table, runs[:4])

# %% [markdown]
# ## Checking
#
# The certain faults follow from the file and its graph. For the rest, each concept is hidden and placed again. A
# logistic regression weighs the evidence against its link: its parent's small share, and how
# unlike its parent and its siblings it is. That evidence counts for more in a taxonomy that has many wrong links, so
# `check` estimates their share, and turns the evidence into a probability by Bayes' rule. The price is that one wrong link
# in a large and otherwise sound taxonomy is often only a weak doubt.

# %% tags=["remove-input"]
table = published.fillna(0).astype(int)
show(table.rename_axis(index=None), index=True)
text = "The taxonomies as published, and the rows of `check` by kind. Only faults and mistakes are listed by default."
caption("Table T3", text, table.reset_index(), runs)

# %% [markdown]
# KldB's faults are siblings that have the same label. A language model that was given only the list rated the
# other taxonomies' rows, shuffled and without their kinds or scores. It was to accept a row only if an editor should mend the
# entry, and not if the entry is defensible. **These ratings are model-labelled.** They and their instructions are in
# `data/ratings/`.

# %% tags=["remove-input"]
table = rated.groupby("kind")["accepted"].agg(rated="size", accepted="sum").reset_index()
show(table)
caption("Table T4", "The rows of `check` that the reader accepts.", table, runs)

# %% [markdown]
# Of the {glue:text}`t_rated:.0f` rows that are listed by default, the reader accepts {glue:text}`t_accepted:.0f`; we aimed at half.
# But **all that it accepts are certain faults, and it accepts none of the guesses**. On these well-kept taxonomies, `check`
# is worth the time because it keeps nearly all of its guesses out of the default list. Its guesses pay where links are
# really wrong.
#
# Next we move 1% of the leaves, and at least 20, under random parents. *At the top* is the share of as many top
# doubts, beyond the certain faults, that are those leaves. *Listed* is the share of them that are called mistakes,
# and *put back* is how often their `better_parent` is the one that they had.

# %% tags=["remove-input"]
show(moved.astype({"moved": int}).rename_axis(index=None), index=True)
caption(
    "Table T5",
    "Moved leaves: means of three samples, or one for UAT and the mouse.",
    planted.reset_index(),
    runs,
)

# %% [markdown]
# Over the first four, {glue:text}`t_top:.1%` of the top doubts are planted ones, and {glue:text}`t_listed:.0%` of the
# planted ones are listed by default. In PhySH, with its technical terms and many close branches, the share at the top is only
# {glue:text}`t_physh:.0%`. A leaf under a random parent is also easier
# to spot than one under its parent's sibling.
#
# Placing a concept again takes time in proportion to the taxonomy, so `check` does it only for the 1,500 that are
# least like their parents and siblings. Its cost thus grows linearly, and in a large tree it sees a smaller share.

# %% tags=["remove-input"]
table = cost.drop(columns="hardware")
show(table.rename(columns={"seconds": "processor seconds", "gigabytes": "GB beside the model"}))
caption(
    "Table T6",
    "One check of a part of WordNet, with one thread and no encoder.",
    table,
    ["isa/building"],
)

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
caption("Table T7", "A taxonomy from bare terms.", built, ["isa/building"])

# %% [markdown]
# It finds more than the baseline, though about half of its links are not the published ones. Take it as a draft.
