# %% [markdown]
# # Figure 3: what makes a family film?
#
# Named features make a classifier that can be read. Like the paper, we draw depth-3 trees for two
# genres on the features of Sub. Our reviews are a **stand-in** for its own, and the labels are its own.

# %% tags=["remove-input"] mystnb={"image": {"alt": "A decision tree of depth 3 for a film genre. Each box names a feature by its words, and each leaf says yes or no."}}
from IPython.display import display

from conceptree.viz.decision import draw_decision_tree
from conceptree.viz.style import panels
from experiments.pages import caption, glue
from experiments.results import Results, project_root

tables = Results(project_root() / "data" / "results").read("features/movies-tree")
for genre, nodes in tables["nodes"].groupby("genre"):
    figure, (ax,) = panels(width=9, height=4)
    draw_decision_tree(ax, list(nodes.drop(columns="genre").itertuples(index=False)), genre)
    display(figure)
text = "Depth-3 trees for two genres, on the first seed's training rows. Thresholds are in standard deviations."
caption("Figure 3", text, tables["nodes"], "table4.ipynb")

# %% tags=["remove-cell"]
glue(**tables["f1"].set_index("genre")["f1"])

# %% [markdown]
# A leaf shows its verdict, and the share of its training films that are in the genre. Classes are weighted
# equally, so a leaf can say yes with few members. A split whose leaves agree is drawn as one leaf. On the
# test rows F1 is {glue:text}`Family:.2f` for family and {glue:text}`Music:.2f` for music.
#
# The first split of each tree reads as a description of the genre. The deeper ones rest on a handful
# of films, and their words should not be trusted.
