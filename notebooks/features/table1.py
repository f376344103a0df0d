# %% [markdown]
# # Table 1: the data
#
# The paper has five data sets. We could get the texts of one. For the others we built **stand-ins**
# from public data, so their figures say whether the paper's claims hold on data of the same kind,
# and are not expected to equal its own. Every table in this book says which it shows.

# %% tags=["remove-input"]
import pandas as pd

from experiments.alshaikh import report
from experiments.pages import caption, show
from experiments.results import Results, project_root

data = project_root() / "data"
results = Results(data / "results")
runs = report.runs_of("mds")
theirs = pd.read_csv(data / "reported" / "alshaikh-data.csv").replace({"task": report.RENAMED})
both = report.gather(results, runs, "data").merge(
    theirs, how="left", on=["domain", "task"], suffixes=("", " (paper)")
)
both["entities (paper)"] = both.groupby("domain")["entities (paper)"].transform("max").astype(int)
both = both.rename(columns={"domain": "data set"})
show(
    both.set_index(["data set", "data", "entities", "entities (paper)", "task"]),
    index=True,
    decimals=0,
)
caption("Table 1", "The data sets and their tasks, beside the paper's.", both, runs)

# %% [markdown]
# A *task* is one kind of label, such as genre, and its *classes* are the values, such as comedy. We use a
# class if at least 7 entities are in it and at least 7 are not. This is how each data set was made:
#
# Place types
# : The paper's names. In place of Flickr tags, each is described by up to 300 sentences from
#   Wikipedia that mention it, with the name itself taken out. We rebuilt the labels: the top Foursquare
#   category, the GeoNames class, and 20 WordNet classes in place of OpenCYC.
#
# Movies
# : The paper's labels, for the films that also have reviews in the corpus of Maas et al. (2011). The
#   published ratings have 7 classes, although the paper says 6.
#
# Bands
# : Wikipedia pages on musicians, most of them solo artists. The labels come from keyword rules over
#   each page's categories, and the text is cut before its first category so that they cannot leak.
#
# Organisations
# : Profiles of listed companies. Nearly all of them state where the company is, which makes
#   *Country* easier than in the paper. Every city with enough companies is a class, which makes
#   *Headquarter loc.* far harder. *Sector* is an extra task.
#
# Buildings
# : The authors' word counts and labels. One of the two published classes of *Adm. loc.* holds
#   three rows in four, so always saying yes already beats the paper's figures for that class. The
#   paper probably used other labels or another F1, and our figures for it cannot be compared.
#
# [Data and credits](/book/manual/data.md) lists the sources. If you have the original data,
# [one parameter](/book/manual/reproducing.md#on-your-own-data) runs the same notebook on it.
#
# ## How many words become features?
#
# A word is a *candidate* if at least 15 entities have it, and at most half of them. It is *kept* if the
# embedding predicts which entities have it with a {term}`kappa` of 0.3 or more.

# %% tags=["remove-input"]
words = report.gather(results, runs, "words").rename(columns={"domain": "data set"})
show(words := words[["data set", "data", "candidates", "kept"]])
caption(
    "Table 1a",
    "Candidate words, and those that are kept. The paper has no such table.",
    words,
    runs,
)
