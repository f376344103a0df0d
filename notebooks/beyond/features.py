# %% [markdown]
# # The refined features against the paper and the peers
#
# Does [the default method](method.md) find features that match natural classes, and is its tree a
# real hierarchy? It runs with one setting on all five domains. It was developed on the movies, the
# organisations, the buildings and the built-in data, looking at these same measures, so those figures
# are a little optimistic. Nothing was chosen by its results on the place types or the bands. A star
# marks a **stand-in**.
#
# ## The measure
#
# For each class we take the one feature, sign and threshold with the best F1 on 70% of the rows, and
# score that rule on the other 30%; the mean is over classes and three splits. The *reference* is a
# supervised logistic regression on the paper's MDS embedding, with its threshold picked the same way. A
# method's *ratio* is its F1 over the reference's, capped at 1 and averaged over a domain's tasks.

# %% tags=["remove-input"]
import pandas as pd

from conceptree.experiments.comparison import report
from conceptree.experiments.comparison.ours import ABLATED, ENCODED, OURS
from conceptree.experiments.pages import glue, show
from conceptree.experiments.results import Results, project_root

results = Results(project_root() / "data" / "results")
f1 = report.task_f1(results)
by_domain = report.ratios(f1)
best = report.at_best_setting(by_domain)
show(
    best.sort_values("Mean", ascending=False).rename_axis(index=None, columns=None),
    index=True,
    decimals=3,
)

# %% tags=["remove-cell"]
others = best["Mean"].drop([OURS, ENCODED])
glue(
    ours=best.loc[OURS, "Mean"],
    encoded=best.loc[ENCODED, "Mean"],
    sub=others["Paper's Sub"],
    rival=others.idxmax(),
    rival_mean=others.max(),
    developed=best.loc[OURS].iloc[:3].mean(),
    checked=best.loc[OURS].iloc[3:5].mean(),
)

# %% [markdown]
# The default reaches {glue:text}`ours:.3f`, the paper's Sub {glue:text}`sub:.3f`, and the best other
# method, {glue:text}`rival`, {glue:text}`rival_mean:.3f`. Ours is {glue:text}`developed:.3f` on the three
# domains that it was developed on and {glue:text}`checked:.3f` on the other two.
#
# Each peer is shown at its better setting *on each domain*, which favours it.
#
# Paper's Sub
# : At the default preference.
#
# NMF
# : scikit-learn's, with 100 or 400 components, on tf-idf of the 5,000 commonest words.
#
# S3
# : turftopic's, with 50 or 100 axes.
#
# BERTopic
# : With its default smallest topic of 10 texts, or 5. A score is the cosine with a topic's centre.
#
# S3, BERTopic and our method with the encoder all get the same vectors: all-MiniLM-L6-v2 on the first 180
# words of each text, about what those two tools read by default. The buildings have only word counts, so
# their words are given in order of frequency. That is a handicap on long texts, and part of why the encoder
# lowers our ratio to {glue:text}`encoded:.3f`. conceptree itself encodes texts whole, which would take
# hours here and **was not measured**. On the companies, whose texts nearly fit, it is worse at cities. To take the handicap away from the peers, the rows "on LSA" give them
# an LSA embedding of the whole texts.
#
# ## Against our aims

# %% tags=["remove-input"]
show(report.aims(results, best), decimals=3)

# %% [markdown]
# **We fall short of three aims.** The mean ratio is too low, most of all on the place types, whose
# classes are broad and abstract. We do not lead everywhere: on the movies the paper's Sub is ahead, through
# the age ratings, and on the place types the two peers on LSA are. And on the two domains that we did not
# develop on, the roots are a little less stable than we wanted.
#
# These were tried on the three development domains, and none closed the gap in the ratio: a flat pool of
# rotated axes, clusters and words with no nesting; tf-idf and square-root weights in place of PPMI;
# unit-length embeddings; 100 and 300 dimensions; targets that saturate; other penalties; and nesting a
# global pool from the bottom up. For stability we tried other numbers of axes, of words and of votes; more
# roots were as a rule less stable on the movies. One choice goes against the measure: letting bland words
# into the lower levels raises the movies' ratio slightly, and we keep them out.
#
# ## Is it a hierarchy, and does it last?
#
# *Nested* is the share of children with 80% of their top 20 entities in the parent's domain. The method
# admits no other, and caps the next three figures too, so they show that it does what it says and are no
# surprise. *Stable* is the share of features that are matched one to one, at a correlation above 0.8,
# after refitting everything on a random 80% of the entities with another seed; it is the mean of three
# refits.

# %% tags=["remove-input"]
shape = report.table(results, "refined", "shape").query("method == @OURS").set_index("domain")
stable = report.table(results, "refined", "stability").set_index("domain").drop(columns="data")
headers = {
    "largest": "largest domain",
    "kinship": "highest correlation with a parent",
    "length": "follow length",
    "stable children": "stable second level",
}
both = pd.concat([shape.drop(columns=["method", "setting", "data"]), stable], axis=1)
show(both.rename(columns=headers).reset_index())

# %% [markdown]
# The second level is far less stable than the roots. Treat a child as one good way to divide its parent,
# not the only one.
#
# ## What each step does
#
# Each row leaves out or replaces one step. The ratio is the mean over the five domains.

# %% tags=["remove-input"]
show(report.ablation(results, by_domain), index=True, decimals=3)

# %% [markdown]
# Only leaving out the levels below the roots costs much. The other steps move the ratio by about a hundredth
# or less, which is within what another seed might do. They are there for what it cannot see: levelling
# removes the features that follow length, tilting lets a child in that would be dropped, and the steps on
# repeats, fillers and lone terms keep junk out of the names, at no gain in F1 or a small loss.
#
# ## Every task and setting
#
# Single-feature F1. The runs hold each split's figure, and [the trees](trees.ipynb) show what the features
# are called.

# %% tags=["remove-input"]
detail = f1.drop(ABLATED)
detail.index = [f"{method} ({setting})" if setting else method for method, setting in detail.index]
show(detail.rename_axis(columns=[None, None]), index=True)
