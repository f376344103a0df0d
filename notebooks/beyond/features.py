# %% [markdown]
# # Does it find the themes that people see?
#
# People have coded some collections of texts, which means that they marked what each text is about. Here we run
# [the default method](method.md) on those texts, with one setting and without the codes, and compare its themes with theirs.
# [The trees themselves](trees.ipynb) have a page of their own.
#
# **The default was developed with all these data sets in view**, and its constants were chosen by these figures, so
# they are optimistic. The other methods were not tuned. Each method is fitted once, with the seed 0. Another seed
# moves our F1 by a few points.
#
# ## The data
#
# | Data set | Texts | People's codes |
# |---|---|---|
# | Patient survey | Answers to the NHS Friends and Family Test | Several for each answer, from a detailed frame |
# | Restaurant reviews | Sentences from SemEval-2014 | Food, service, price and ambience |
# | Bank queries | One-line questions {cite:p}`casanueva2020` | One of 77 intents |
# | SIB-200 | The same sentences in eight languages | One of seven broad topics |
#
# [Data and credits](/book/manual/data.md) names their sources.
#
# ## The measures
#
# Theme F1
# : For each code we take the one feature whose members match its rows best, by {term}`F1`, and average over the codes. No
#   threshold is tuned. A code counts if people gave it to at least 25 rows and at most 60% of them. More features can only raise
#   this figure, so their number stands beside it.
#
# Clear names
# : The share of names that state a clear, specific theme. This is **model-labelled**:
#   [see below](#how-the-names-were-rated).
#
# Seconds
# : Processor time on one thread, for the fit without the encoding. The runs were apart, and other work shared the machine, so only large
#   differences mean anything. [The chapter on speed](speed.ipynb) has exact comparisons.
#
# ## The other methods
#
# Previous default
# : conceptree at commit 9fe4b99, which counted words.
#
# NMF
# : scikit-learn's non-negative matrix factorisation, with 100 components, on tf-idf of the 5,000 commonest
#   words. It has no members, so we count the rows that score above a third of the way from the median to the 99.5th
#   percentile.
#
# BERTopic
# : Clusters of at least 10 texts {cite:p}`grootendorst2022`, which is its default. It gets the vectors of our encoder.
#
# A name by NMF or BERTopic is the topic's three best words.
#
# ## Short texts in English

# %% tags=["remove-input"]
import pandas as pd

from experiments.alshaikh.report import gather
from experiments.comparison import report
from experiments.comparison.ours import OURS
from experiments.comparison.themes import AS_MANY, EARLIER, PRIMARY, WITH_SUB
from experiments.pages import caption, glue, show
from experiments.results import Results, project_root

results = Results(project_root() / "data" / "results")
runs = {kind: report.runs([kind]) for kind in ("coded", "languages")}
coded = report.coded_figures(results, "coded")
papers = coded["method"].isin([PRIMARY, WITH_SUB, AS_MANY])
table = coded.loc[~papers, ["data set", "method", "features", "theme F1", "clear names", "seconds"]]
table = table.sort_values("data set", kind="stable")
show(report.as_text(table.set_index(["data set", "method"]), bold=False), index=True)
caption("Table D1", "Themes against people's codes. A dash was not measured.", table, runs["coded"])

# %% tags=["remove-cell"]
matches = report.stacked(results, runs["coded"], "matches")
food = matches[matches["code"] == "food"].set_index("method")
patients = matches[(matches["domain"] == "Patient survey") & (matches["method"] == OURS)]
glue(
    d_food_people=food.at[OURS, "coded"],
    d_food_ours=food.at[OURS, "found"],
    d_food_before=food.at[EARLIER, "found"],
    d_codes=len(patients),
    d_codes_missed=(patients["F1"] < 0.25).sum(),
)

# %% [markdown]
# In theme F1 the default is ahead of every other method on each data set, and the encoder is the reason: without it, the same steps do
# about as well as NMF. People marked {glue:text}`d_food_people:,.0f` sentences as being about food. The default's
# best match has {glue:text}`d_food_ours:,.0f`, where the previous default's had {glue:text}`d_food_before:,.0f`.
#
# **It is still far from people on the patient survey.** Of its {glue:text}`d_codes` codes,
# {glue:text}`d_codes_missed` have no feature with an F1 of 0.25. Many of those, such as the continuity of staff, are an analyst's
# ideas that the patients put in very different words. For such codes, [give your own frame](coding.ipynb). This table has every code.

# %% tags=["remove-input", "output_scroll"]
table = matches.loc[
    matches["method"] == OURS, ["domain", "code", "coded", "feature", "found", "F1"]
]
table = table.rename(
    columns={"domain": "data set", "coded": "by people", "found": "by the feature"}
)
show(table)
caption(
    "Table D2", "Each code, the feature that matches it best, and their rows.", table, runs["coded"]
)

# %% [markdown]
# ## Other languages
#
# In the mixed table each sentence is in one of the eight languages. The previous default refused Chinese, Japanese and Thai. NMF
# and BERTopic are handed the texts as we split them into words.

# %% tags=["remove-input"]
languages = report.coded_figures(results, "languages")
languages["data set"] = languages["data set"].str.removeprefix("SIB-200, ")
table = languages.pivot_table("theme F1", "data set", "method", sort=False)
ours = languages[languages["method"] == OURS].set_index("data set")
table = table.join(ours[["features", "clear names"]])
show(report.as_text(table, bold=False), index=True)
text = "Theme F1 on SIB-200. The last two columns are the default's."
caption("Table D3", text, languages, runs["languages"])

# %% [markdown]
# Seven broad topics flatter a method that has broad themes, and BERTopic is not far behind with far fewer topics. The English row has the English
# encoder, and the others the multilingual one.
#
# ## Long texts
#
# These are the five data sets of [the paper's Table 1](/book/features/table1.ipynb), where a star marks a **stand-in**. Their
# labels, such as a band's country, say what a thing is and not what its text is about, so we use a gentler measure.
#
# F1
# : For each class we take the one feature, sign and threshold with the best F1 on 70% of the rows, and score that rule on the other
#   30%. The mean is over classes, three splits and a data set's tasks.
#
# Ratio
# : That F1 over the F1 of the *supervised reference*, at most 1 for a task. The reference is a logistic regression
#   for each class, trained on the labels and the paper's {term}`MDS` embedding.
#
# Two more methods take part. *Paper's Sub* is the features and sub-features of {cite:t}`alshaikh2020`. *S3* takes the independent
# components of an embedding as topics {cite:p}`kardos2025`. As an encoder reads only the opening of a long text, S3 and BERTopic
# get an {term}`LSA` embedding of the whole texts.

# %% tags=["remove-input"]
long_runs, long = report.runs(report.DATA_SETS), report.figures(results)
ratios = long.pivot_table("ratio", "method", "data set", sort=False).dropna()
means = long.groupby("method")[["features", "clear names"]].mean()
table = ratios.assign(mean=ratios.mean(axis=1)).join(means)
show(report.as_text(table), index=True)
text = "The ratio on each data set, with means of the other measures. The best is bold."
caption("Table D4", text, long, long_runs)

# %% [markdown]
# **On long texts the default is only a little ahead of NMF**, and level with it or just behind on the bands and the buildings. The paper's own
# method is better on three of the five, with about five times as many features. The default's names are clear on the movies, whose reviews are plain prose, and much less so on
# the bands' pages and the companies' profiles, where stock phrases form themes of their own. A class that no clear theme matches, such as
# a small country, has no feature. `rank` and `add` take any word.
#
# ## Does the paper's claim hold on an encoder's vectors?
#
# {cite:t}`alshaikh2020` claim that sub-features match natural classes better than primary features alone. We give their method
# the vectors of our encoder. *Held-out F1* is the gentler measure of the last section. For the last row of each data set we let the
# method find more primary features, by a lower preference, and no sub-features.

# %% tags=["remove-input"]
table = coded.loc[papers, ["data set", "method", "features", "theme F1", "held-out F1"]]
show(report.as_text(table.set_index(["data set", "method"]), bold=False), index=True)
caption("Table D5", "The paper's method on the encoder's vectors.", table, runs["coded"][1:])

# %% [markdown]
# Adding sub-features does raise the held-out F1 on each data set. But so does asking for more primary features, which does as well or
# better. So on these vectors, as [on the paper's own](/book/features/scorecard.ipynb), the gain comes from having more features, and
# is not shown to come from the hierarchy.
#
# ## Does the tree cover the rows, and does it last?
#
# In a root
# : The share of the real answers that are members of some root.
#
# Roots and children that recur
# : We fit again on a random 80% of the rows, with another seed, and match the features of the first two levels one
#   to one. A feature recurs if its scores correlate above 0.8 with those of its match. The first three rows are means of three
#   refits, and the others of one.

# %% tags=["remove-input"]
headers = {"stable roots": "roots that recur", "stable children": "children that recur"}
ours_runs = report.runs(["coded", "languages"], ["refined"])
short = report.stacked(results, ours_runs, "checks").set_index("domain")
of_long = long[long["method"] == OURS].set_index("data set")
lasting = gather(results, long_runs[:5], "checks").set_index(of_long.index)
lasting = lasting.join(of_long[["roots", "coverage"]]).rename(columns={"coverage": "in a root"})
columns = ["roots", "in a root", *headers]
checks = pd.concat([short[columns], lasting[columns]]).rename(columns=headers)
show(report.as_text(checks, bold=False), index=True)
text = "Checks on the default's tree."
caption("Table D6", text, checks.reset_index(names="data set"), [*ours_runs, *long_runs[:5]])

# %% [markdown]
# Most answers have a theme. But **a refit changes the tree**. The large, plain themes such as *ambulance* or *exchange rate* come back.
# Small roots often become children, and vague ones are divided in another way. Keep a model that you rely on, and tag new rows with it.
#
# ## How the names were rated
#
# A language model that had seen nothing of this project got a sheet with the names of all methods, shuffled, in
# lower case, and with no sign of whose they were. It had all of the default's roots, up to 60 of its other names, and
# 30 or 40 names of each other method on each data set. A share from 40 names is uncertain by about 0.15 either way. The
# ratings and their prompt are in `data/ratings/`. Each name had one reader and one pass, and no person
# has checked them. The names were rated in several sheets, and the later ones had only names of the default.

# %% tags=["remove-input"]
rated = report.clear_names(results).reset_index()
table = rated.pivot_table("clear names", "domain", "method", sort=False)
table.insert(
    1, "Default's roots", rated[rated["method"] == OURS].set_index("domain")["clear roots"]
)
show(report.as_text(table, bold=False), index=True)
text = "The share of clear names on each data set, model-labelled."
caption("Table D7", text, rated, [*runs["coded"], *runs["languages"], *long_runs])

# %% [markdown]
# **The names fall short of our goal, and the roots most of all.** The reader refused two kinds. Some are true but broad, as *food* is in
# restaurant reviews and *card* at a bank. Others are bare praise or filler, such as *excellent, whole experience* and *can't improve*, which many
# answers really are. On the restaurants, the bands and the organisations, BERTopic's names were rated clearer. Its topics are all narrow.
# On the patient survey, so were the previous default's.
#
# ## What we aimed for
#
# These goals were set before the method was built. Where one is not met, several different attempts did not reach it.
# Three figures are so close to their goals that the seed, or the machine's rounding, decides the verdict: the patient survey,
# the bank's queries and the weakest language.

# %% tags=["remove-input"]
table = report.against_goals(results)
show(table, decimals=3)
caption("Table D8", "The goals.", table, [*runs["coded"], *runs["languages"], *long_runs])
