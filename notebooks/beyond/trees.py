# %% [markdown]
# # The trees, side by side
#
# A high F1 does not make a tree readable: a bare list of words scores well too. So read them. For each
# method here are its first twelve features, the largest first where it has an order, each by up to three
# words. The reviews and the companies are **stand-ins**.

# %% tags=["remove-cell"]
from conceptree.experiments.comparison import report
from conceptree.experiments.pages import show
from conceptree.experiments.results import Results, project_root

results = Results(project_root() / "data" / "results")

# %% [markdown]
# ## Movies

# %% tags=["remove-input"]
show(report.side_by_side(results, "movies"))

# %% [markdown]
# The default's whole tree, with a line for each child and the third level after its arrow:

# %% tags=["remove-input", "output_scroll"]
print(report.outline(results.read("beyond/refined-movies")["tree"]))

# %% [markdown]
# ## Companies

# %% tags=["remove-input"]
show(report.side_by_side(results, "organisations"))

# %% tags=["remove-input", "output_scroll"]
print(report.outline(results.read("beyond/refined-organisations")["tree"]))

# %% [markdown]
# The roots are genres, and industries and countries, as someone in either field would expect. Lower down
# there are weaker features: words of praise and of blame among the movies, a few clusters with no clear theme, and the stock phrases of a
# profile among the companies. A theme with no root of its own goes under the nearest one, which can look
# odd.
#
# ## Bands
#
# The method was not developed on these **stand-in** pages, and they show its weak side. Beside genres and
# countries, several roots are the words of Wikipedia's tables and templates. They differ from page to page,
# so they do not count as boilerplate.

# %% tags=["remove-input"]
show(report.side_by_side(results, "bands"))

# %% [markdown]
# The built-in data's tree is in [the tutorial](/book/tutorials/features.ipynb).
