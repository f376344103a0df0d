# %% [markdown]
# # Put the features to work
#
# You have a spreadsheet of things and their descriptions. Two commands turn it into a page to
# explore:
#
# ```bash
# conceptree features fit films.csv -o films.ctree
# conceptree features report films.ctree -o films.html
# ```
#
# This tutorial does the same in Python, and asks each kind of question on the way. Its things are
# the functions of NumPy, SciPy, scikit-learn and pandas, described by their docstrings. To take the
# same steps on your own file with one command, use [the ready-made notebook](../manual/own-file).
#
# ## Read the file
#
# We save the built-in data awkwardly, with semicolons and in UTF-16. `read_entities` needs no
# telling, and says which columns it chose.

# %% tags=["remove-cell"]
import warnings

warnings.showwarning = lambda message, *_, **__: print(f"Warning: {message}")

# %%
from conceptree import (
    FeatureHierarchy,
    builtin_entities,
    plot_explanation,
    read_entities,
    write_report,
)

builtin_entities().table.to_csv("functions.csv", sep=";", encoding="utf-16", index=False)
functions = read_entities("functions.csv")
functions

# %% [markdown]
# The fit does not look at the other columns, here each function's library. They are there to filter by and
# to explain. Given `functions` itself, a model reads them from the file when it needs them. Here we store them
# in the model instead, so that it works without the file. `short_columns` leaves out free text and
# columns that identify people.

# %%
model = FeatureHierarchy(random_state=0)
model.fit(functions.texts, names=functions.names, table=functions.short_columns)
model.tree_.to_frame()[["id", "name", "size"]].head(8)

# %% [markdown]
# ## Rank
#
# Rank by a feature's id or name, or by any word of the texts: a word that no feature bears gets a
# direction of its own. `z` is the score in standard deviations from the mean.

# %%
ranking = model.rank("eigenvalues", top=5)
ranking.round(2)

# %% [markdown]
# `where` keeps the rows with some value in another column.

# %%
filtered = model.rank("missing values", where={"library": "pandas"}, top=5)
filtered.round(2)

# %% [markdown]
# ## See where one thing stands out

# %%
model.profile("numpy.fft.fft", top=5).round(2)

# %% [markdown]
# ## Like this one, but more of that
#
# With nothing more asked, `like` lists the nearest neighbours. The columns `more` and `less` name
# the top-level features on which each differs most from the start.

# %%
model.like("numpy.linalg.solve", top=5).round(2)

# %% [markdown]
# Now ask for something like it, for sparse matrices. By default that means one standard
# deviation more. A larger `amount=` takes you further from where you began.

# %%
steered = model.like("numpy.linalg.solve", more="sparse", top=5)
steered.round(2)

# %% [markdown]
# [Does "like" do what it says?](../beyond/like) gives the rule and measures it.
#
# ## Explain a column
#
# What sets each library apart? For each class, `explain` fits a small tree and a short signed list
# on 70% of the rows and scores both on the rest. Trust them as far as they beat always saying yes.
# A column of numbers is explained likewise, with R-squared in place of F1.

# %%
explanation = model.explain("library", top=2)
explanation

# %% mystnb={"image": {"alt": "For each library, a small decision tree and a list of signed features that set it apart."}}
plot_explanation(explanation)

# %% [markdown]
# ## Make it yours
#
# Features are named by phrases from the texts. Give one a better name, and every listing and report uses
# it. If a word should name nothing at all, fit again with `FeatureHierarchy(ignore=["word"])`.

# %%
matrices = next(feature for feature in model.tree_ if "matrix" in feature.words[:3])
model.rename(matrices.id, "linear algebra").save("functions.ctree")
model.rank("linear algebra", top=3).round(2)

# %% [markdown]
# ## The report
#
# One file, which needs neither a network nor Python, so you can send it to anyone. Search the tree,
# click a function to start from it, and move a slider.

# %%
groups = write_report(model, "functions.html", title="Scientific Python's functions")

# %% [markdown]
# <p><a href="functions.html">Open the report on a page of its own.</a></p>
# <iframe src="functions.html" title="The report" loading="lazy" style="width: 100%; height: 48rem; border: 1px solid #ccc"></iframe>

# %% tags=["remove-cell"]
# Docstrings vary with the libraries' versions, so these check properties, not words.
assert (functions.name_column, functions.text_columns) == ("function", ("docstring",))
assert sum("eigen" in functions.texts[row - 1].lower() for row in ranking["row"]) >= 3
assert filtered["name"].str.startswith("pandas").all()
assert steered.filter(like="change in").iloc[:, 0].median() > 0.5
assert all(account.list_score > account.baseline for account in explanation.accounts)
