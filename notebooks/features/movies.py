# %% [markdown]
# # Table 4: features of movies
#
# What do the features look like? The paper shows four primary features of films, each with its
# sub-features, and we put ours beside them. Our reviews are a **stand-in** for the paper's, which
# we could not get.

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
the_papers = {
    "delightful, cute": "[romantic, chemistry, romance], [fantasy, charisma], [disneys], "
    "[childish, adventures, fare], [musicals, dance, sings], [magical, magic, enchanting], "
    "[heartwarming, sentimental, warm]",
    "gore, gory": "[bloody, zombie, massacre], [killings, serial, maniac], "
    "[hardcore, carnage, gratuitous], [supernatural]",
    "sci, science": "[creatures, humans, eaten], [franchise, sequel, sequels], "
    "[cgi, technology, computer, graphics], [mythology, kingdom, ancient], "
    "[doctor, blast, mindless, brain], [scifi, futuristic, outer, aliens], [animation, animators, pixar]",
    "documentary, interviews": "[athletes], [musicians, concert, concerts, albums], [biography], "
    "[individuals, perspective, focuses, individual], [educational], "
    "[inspiring, awe, captured, appreciation], [artists, artist], "
    "[facts, research, account, thousands], [recording, recordings]",
}
primary = model.scores_[:, [feature.level == 1 for feature in model.tree_]]
follows = abs(correlations(primary, log_lengths(movies)[:, None])) > 0.6
largest = sorted(model.tree_.roots, key=lambda root: -len(root.words))[:3]
tables = {
    "table": counterparts(model.tree_, the_papers),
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
# A feature is written as a list of its words. So that we cannot pick flattering examples, a rule
# finds our counterpart of each of the paper's features: it is our primary feature that holds the
# paper's first word, or else its second. We show all of its sub-features, each by its four best
# words.

# %% tags=["remove-input"]
show(tables["table"])
caption(
    "Table 4",
    "Primary features of movies with their sub-features: the paper's, and ours.",
    tables["table"],
    "table4.ipynb",
)

# %% [markdown]
# Each of the paper's features has a counterpart, but ours are much narrower. The paper's gore
# divides into zombies, serial killers and the supernatural, and its science fiction into seven
# themes. Ours divide in two, sometimes only by spelling. We have an eighth of the paper's films, so
# few words are predicted well enough to be kept.
#
# A table of examples hides the rest of the tree. In ours, {glue:text}`length:.0%` of the primary
# features mostly measure how long a film's text is: their correlation with the logarithm of its
# length is above 0.6. That happens because a film with many reviews has every common word. The
# three features with the most words are {glue:text}`largest`. [The default
# method](/book/beyond/features.ipynb) avoids this fault.
