# %% [markdown]
# # The trees, side by side
#
# No figure replaces reading the names. Here are each method's twelve largest roots or topics, and then the
# default's whole tree, with each feature's number of members. The reviews, the companies and the bands are
# **stand-ins**.

# %% tags=["remove-cell"]
from experiments.comparison import report
from experiments.comparison.ours import OURS
from experiments.pages import caption, show
from experiments.results import Results, project_root

results = Results(project_root() / "data" / "results")


def largest(data_set, label, bertopic="BERTopic on LSA"):
    runs = report.runs([data_set])
    show(table := report.side_by_side(results, runs, [OURS, "Paper's Sub", "NMF", bertopic]))
    caption(label, "The names of the twelve largest roots or topics.", table, runs)


# %% [markdown]
# ## The bank's queries
#
# A child's name joins two things that its rows all say. Many are one of the bank's own intents.

# %% tags=["remove-input"]
largest("bank", "Table D8", "BERTopic")

# %% tags=["remove-input", "output_scroll"]
print(report.outline(results, "beyond/refined-bank"))

# %% [markdown]
# ## Movies
#
# The roots are genres and subjects, and the reviewers' verdicts too.

# %% tags=["remove-input"]
largest("movies", "Table D9")

# %% tags=["remove-input", "output_scroll"]
print(report.outline(results, "beyond/refined-movies"))

# %% [markdown]
# ## Companies
#
# The roots are countries and industries. An industry that lies mostly in one country stands under it.

# %% tags=["remove-input"]
largest("organisations", "Table D10", "BERTopic")

# %% tags=["remove-input", "output_scroll"]
print(report.outline(results, "beyond/refined-organisations"))

# %% [markdown]
# ## Bands
#
# These pages show the weak side. Beside genres and countries, several roots are the words of Wikipedia's tables
# and sections, or of another language. They differ from page to page, so they do not count as boilerplate.

# %% tags=["remove-input"]
largest("bands", "Table D11")

# %% tags=["remove-input", "output_scroll"]
print(report.outline(results, "beyond/refined-bands"))
