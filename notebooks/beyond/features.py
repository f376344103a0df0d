# %% [markdown]
# # The default features against the paper's and other topic models
#
# Can an analyst believe the features of [the default method](method.md)? We run it with one setting on
# six data sets: 10,003 one-line queries to a bank {cite:p}`casanueva2020`, and the five of
# [the paper's Table 1](/book/features/table1.ipynb), where a star marks a **stand-in**.
#
# **The default was developed with all six in view**, and a few of its thresholds were chosen by these figures, so
# they are optimistic. The peers were not tuned. Only the German texts near the end had no part in any choice.
#
# ## The measures
#
# No measure is enough alone. F1 rewards a long list of features, and is blind to their names and sizes.
#
# F1
# : For each class of the labels, we take the one feature, sign and threshold with the best F1 on 70% of the
#   rows, and score that rule on the other 30%. The mean is over classes, three splits and a data set's
#   tasks. The bank's classes are its 30 largest intents.
#
# Ratio
# : F1 over that of the *supervised reference*, at most 1 for a task. The reference is a logistic regression
#   for each class, trained on the labels and the paper's {term}`MDS` embedding.
#
# Clear names
# : The share of names that state a clear, specific theme. This is **model-labelled**:
#   [see below](#how-the-names-were-rated).
#
# True counts
# : The share of features of which at least half of the members use one of the feature's ten best words.
#
# F1 kept
# : The F1 of the chosen features' own members, which no label has tuned, over their F1 at the best threshold.
#
# Coverage
# : The share of rows that are members of some root. Every topic of a flat model is a root.
#
# ## The other methods
#
# Paper's Sub
# : The primary features and sub-features of {cite:t}`alshaikh2020`, at the default preference.
#
# NMF
# : scikit-learn's non-negative matrix factorisation, with 100 components, on tf-idf of the 5,000 commonest
#   words.
#
# S3
# : Semantic signal separation, which takes the independent components of an embedding as topics. This is
#   turftopic's {cite:p}`kardos2025`, with 50 or 100 components.
#
# BERTopic
# : Clusters of an embedding {cite:p}`grootendorst2022`, of at least 10 texts, which is its default, or 5. A
#   score is the cosine with a topic's centre.
#
# S3 and BERTopic are built for a sentence encoder {cite:p}`reimers2019`, which reads only the opening of a
# long text. So on every data set we give them an {term}`LSA` embedding of the whole texts, and on the bank's
# queries and the organisations also all-MiniLM-L6-v2 on the first 180 words. NMF and S3 have no members, so we
# count the rows that score above a third of the way from the median to the 99.5th percentile. A peer's name
# for a topic is its three best words. Each method is fitted once, with one seed.
#
# ## One-line texts

# %% tags=["remove-input"]
from experiments.alshaikh.report import gather
from experiments.comparison import report
from experiments.comparison.ours import ENCODED, OURS
from experiments.pages import caption, glue, show
from experiments.results import Results, project_root

results = Results(project_root() / "data" / "results")
rated = project_root() / "data" / "ratings" / "names.csv"
runs = report.runs(report.DATA_SETS)
found = report.figures(results, runs, rated)
measures = ["features", "F1", "ratio", "clear names", "true counts", "F1 kept", "coverage"]

bank = found[found["data set"] == "Bank queries"].set_index("method")[measures]
show(report.as_text(bank), index=True)
text = "The bank's queries. The best of each column is bold; a dash was not measured."
caption("Table D1", text, bank.reset_index(), report.runs(["bank"]))

# %% tags=["remove-cell"]
default = found[found["method"] == OURS].set_index("data set")
glue(
    d_topics=bank.at["BERTopic (topics of 10)", "features"],
    d_bank_roots=default.at["Bank queries", "clear roots"],
    d_places=default.at["Place types*", "clear names"],
    d_kept_low=default["F1 kept"].min(),
    d_kept_high=default["F1 kept"].max(),
)

# %% [markdown]
# The default names themes more clearly than any peer, with half as many features as BERTopic. With a sentence
# encoder, BERTopic's F1 is well ahead of ours: its {glue:text}`d_topics:.0f` small clusters often match one intent
# each, though they hold only part of it. Our largest roots are single words such as *card* and *account*. Their
# counts are true, but the reader found them too broad, so only {glue:text}`d_bank_roots:.0%` of the roots were
# rated clear.
#
# ## The paper's five data sets

# %% tags=["remove-input"]
five = found[found["data set"] != "Bank queries"].groupby("method", sort=False)
means = five[measures].mean()[five.size() == 5]
show(report.as_text(means), index=True)
text = "Means over the five data sets, four of which are stand-ins."
caption("Table D2", text, means.reset_index(), report.runs(report.DATA_SETS[1:]))

# %% tags=["remove-input"]
f1 = found.pivot_table("F1", "method", "data set", sort=False)
sizes = found.pivot_table("features", "method", "data set", sort=False)
brackets = sizes.map(" ({:,.0f})".format, na_action="ignore").reindex(f1.index).fillna("")
show(report.as_text(f1) + brackets.rename_axis(index=None, columns=None), index=True)
text = "F1 on each data set, with the number of features in brackets. The file has every measure."
caption("Table D3", text, found, runs)

# %% [markdown]
# In F1 the default is level with NMF and the paper's method, with fewer features: ahead of NMF on two data
# sets, level on two, and behind on the bands. Except there, it stays well below the supervised reference. Its lead is
# in the names. A class that no clear theme matches, such as a small country, has no feature; `rank` and `add` take
# any word.
#
# ## The default on each data set

# %% tags=["remove-input"]
ours = found[found["method"] == OURS].set_index("data set")
ours = ours[["roots", *measures[:4], "clear roots", *measures[4:]]]
show(report.as_text(ours, bold=False), index=True)
caption("Table D4", "The default's measures.", ours.reset_index(), runs[:6])

# %% [markdown]
# The names are poor on the place types, with {glue:text}`d_places:.0%` clear. Those stand-in texts are stray
# sentences, and few of them, and no method does better there. F1 kept runs from {glue:text}`d_kept_low:.2f` to
# {glue:text}`d_kept_high:.2f`. Members must nearly always use a feature's words, which makes the counts true almost by
# construction, and leaves out rows that a threshold tuned to a label would take.
#
# ## Is it a hierarchy, and does it last?
#
# Nested
# : The share of children with at least 16 of their 20 highest rows among the parent's members.
#
# Largest
# : The share of all rows that the largest feature has.
#
# Like the parent
# : The highest correlation of a child's scores with its parent's.
#
# Tied to length
# : The share of features whose scores correlate above 0.6, either way, with the logarithm of the text's length.
#
# Roots and children that recur
# : We refit everything on a random 80% of the rows, with another seed, and match the features of each level one
#   to one. A feature recurs if its scores correlate above 0.8 with its match's. The mean is over three refits.

# %% tags=["remove-input"]
headers = {
    "parent correlation": "like the parent",
    "length": "tied to length",
    "stable roots": "roots that recur",
    "stable children": "children that recur",
}
checks = gather(results, runs[:6], "checks").drop(columns=["domain", "data"]).set_index(ours.index)
checks = checks.rename(columns=headers)
show(report.as_text(checks, bold=False), index=True)
caption("Table D5", "Checks on the default's tree.", checks.reset_index(), runs[:6])

# %% [markdown]
# The nesting holds, and no feature follows the length of the texts. But **only the bank's tree is stable**. On the
# smaller data sets a fifth to a third of the roots do not recur, and on the place types most do not. About half of the
# children or more change. Keep a model that you rely on, and tag new rows with it.
#
# ## With an encoder, and in German
#
# The German texts are descriptions of Debian's packages, labelled by their 15 largest sections. There the
# encoder is paraphrase-multilingual-MiniLM-L12-v2, and the names were not rated.

# %% tags=["remove-input"]
behind = [*report.runs(["bank", "organisations"]), "beyond/german"]
encoded = report.figures(results, behind, rated)
encoded = encoded[encoded["method"].isin([OURS, ENCODED, "NMF (100)"])]
encoded = encoded.set_index(["data set", "method"])[measures].sort_index()
show(report.as_text(encoded, bold=False), index=True)
caption("Table D6", "The default with a sentence encoder.", encoded.reset_index(), behind)

# %% [markdown]
# The encoder raises F1 on the one-line queries, where the same thing is said in many ways. On the longer texts it
# gains nothing, and finds fewer themes. In German it leaves about half of the rows in no root.
#
# **On the German texts, which shaped no choice, the default is behind NMF in F1.** Its tree has many sound themes,
# but also roots such as *einfach* and *verwendet*, because the list of fillers is English only. Leave those out with
# `--ignore`.
#
# ## How the names were rated
#
# A language model that had seen nothing of this project got a sheet with the names of all methods, shuffled, in
# lower case, and with no sign of whose they were. It had all of the default's roots, up to 90 of its other names, and
# 20 to 40 names of each peer on each data set. A share from 40 names is uncertain by about 0.15 either way. The
# ratings and their prompt are in `data/ratings/`. Each data set had one reader and one pass, and no person
# has checked them.

# %% tags=["remove-input"]
clear = found[found["rated"] > 0].pivot_table("clear names", "method", "data set", sort=False)
show(report.as_text(clear), index=True)
counts = found.loc[found["rated"] > 0, ["data set", "method", "clear names", "rated", "unrated"]]
caption("Table D7", "The share of clear names on each data set, model-labelled.", counts, runs)
