# %% [markdown]
# # Figure 3: what makes a family film?
#
# When features have names, a classifier that uses them can be read. Like the paper, we draw
# decision trees of depth 3 for two genres, on the primary features and their sub-features. The
# genre labels are the paper's own. The reviews are a **stand-in**.
#
# The paper's two trees are in its Figure 3 {cite:p}`alshaikh2020`. They are printed as a picture,
# and we had only the paper's text, so we cannot repeat them here or compare them with ours node by
# node. [Table 4](table4.ipynb) has the features that its text does name, among them *disneys* and
# *musicals, dance, sings*.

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
# Each box tests one feature. A leaf at the bottom says yes or no, and gives the share of its
# training films that are in the genre. Films in the genre count for as much as all the others
# together, so a leaf can say yes although most of its films are not in it. Where both sides of a
# test give the same answer, they are drawn as one leaf. On the test films, F1 is
# {glue:text}`Family:.2f` for family and {glue:text}`Music:.2f` for music.
#
# The first test of each tree reads as a description of the genre. The deeper ones rest on a handful
# of films, and their words should not be trusted.
