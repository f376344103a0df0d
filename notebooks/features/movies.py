# %% [markdown]
# # Table 4: features of movies
#
# These are the paper's qualitative results. Our reviews are a **stand-in** for its own, and the
# labels are its own.

# %% tags=["parameters", "remove-cell"]
name = "features/movies-tree"
genres = ["Family", "Music"]  # for Figure 3

# %% tags=["hide-input"]
import pandas as pd

from conceptree import FeatureHierarchy
from experiments.alshaikh.illustrations import counterparts, genre_trees
from experiments.comparison.checks import correlations, log_lengths
from experiments.datasets.movies import load_movies
from experiments.pages import caption, glue, show
from experiments.results import Results, project_root

movies = load_movies()
model = FeatureHierarchy(method="paper").fit(movies.texts)
wanted = [
    ("delightful", "cute"),
    ("gore", "gory"),
    ("sci", "science"),
    ("documentary", "interviews"),
]
primary = model.scores_[:, [feature.level == 1 for feature in model.tree_]]
follows = abs(correlations(primary, log_lengths(movies)[:, None])) > 0.6
largest = sorted(model.tree_.roots, key=lambda root: -len(root.words))[:3]
tables = {
    "table": counterparts(model.tree_, wanted),
    "length": pd.DataFrame({"share": [follows.mean()]}),
    "largest": pd.DataFrame({"name": [root.name for root in largest]}),
    **genre_trees(model, movies.labels["Genres"][genres]),
}
results = Results(project_root() / "data" / "results")
tables = results.settle(name, tables, tolerance={"length": 0.05, "f1": 0.1})

# %% tags=["remove-cell"]
glue(
    length=tables["length"]["share"][0],
    largest="; ".join(f"[{words}]" for words in tables["largest"]["name"]),
)

# %% [markdown]
# The paper picks four primary features. So as not to pick our own, we take for each the feature of
# ours that holds its first word, or else its second, with all its sub-features. A feature is shown by
# its four best words.

# %% tags=["remove-input"]
show(tables["table"])
caption(
    "Table 4",
    "Primary features of movies, with their sub-features.",
    tables["table"],
    "table4.ipynb",
)

# %% [markdown]
# Each has a counterpart, but ours are much narrower. The paper's gore divides into zombies, serial
# killers and the supernatural, and its science fiction into seven themes; ours have two sub-features
# each, some of which only part spellings. With an eighth of the films, few words reach the kappa.
#
# A table of chosen examples hides the rest of the tree. Here {glue:text}`length:.0%` of the primary
# features correlate above 0.6 with the logarithm of the text's length, because a film with many
# reviews has every common word. The three with the most words are {glue:text}`largest`.
# [The default method](/book/beyond/features.ipynb) avoids this fault.
