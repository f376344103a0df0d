# %% [markdown]
# # The trees, side by side
#
# No figure replaces reading the names. For each data set, here are the twelve largest roots or topics of each
# method. Then comes the default's whole tree, with each feature's number of members.
# [The comparison](features.ipynb) describes the data and the methods.

# %% tags=["remove-cell"]
from experiments.alshaikh.report import gather
from experiments.comparison import report
from experiments.comparison.ours import OURS
from experiments.pages import caption, show
from experiments.results import Results, project_root

results = Results(project_root() / "data" / "results")
short = report.stacked(results, report.runs(["coded", "languages"]), "names")
long = gather(results, report.runs(report.DATA_SETS), "names")
names = {title: its for table in (short, long) for title, its in table.groupby("domain")}


def largest(title, label, run, peers=("Previous default", "NMF", "BERTopic")):
    show(table := report.side_by_side(names[title], [OURS, *peers]))
    caption(label, "The names of the twelve largest roots or topics.", table, report.runs([run]))


# %% [markdown]
# ## The patient survey

# %% tags=["remove-input"]
largest("Patient survey", "Table D9", "coded")

# %% tags=["remove-input", "output_scroll"]
print(report.outline(names["Patient survey"]))

# %% [markdown]
# ## The restaurant reviews

# %% tags=["remove-input"]
largest("Restaurant reviews", "Table D10", "coded")

# %% tags=["remove-input", "output_scroll"]
print(report.outline(names["Restaurant reviews"]))

# %% [markdown]
# ## The bank's queries

# %% tags=["remove-input"]
largest("Bank queries", "Table D11", "coded")

# %% tags=["remove-input", "output_scroll"]
print(report.outline(names["Bank queries"]))

# %% [markdown]
# ## The same sentences in Chinese, and in eight languages mixed
#
# The mixed table gets one tree, with its names in one of the languages.

# %% tags=["remove-input", "output_scroll"]
print(report.outline(names["SIB-200, Chinese"]))

# %% tags=["remove-input", "output_scroll"]
print(report.outline(names["SIB-200, Mixed"]))

# %% [markdown]
# ## Movies
#
# These texts are long, so the default counts their words. The reviews are a **stand-in** for the paper's.

# %% tags=["remove-input"]
largest("Movies", "Table D12", "movies", ("Paper's Sub", "NMF", "BERTopic on LSA"))

# %% tags=["remove-input", "output_scroll"]
print(report.outline(names["Movies"]))

# %% [markdown]
# ## Bands
#
# These Wikipedia pages, also a **stand-in**, show the weak side of counting words. Beside genres and countries, some
# features are the words of the pages' tables and sections.

# %% tags=["remove-input"]
largest("Bands", "Table D13", "bands", ("Paper's Sub", "NMF", "BERTopic on LSA"))

# %% tags=["remove-input", "output_scroll"]
print(report.outline(names["Bands"]))
