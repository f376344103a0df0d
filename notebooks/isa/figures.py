# %% [markdown]
# # Figures 1 and 2: the picture, and the model
#
# The paper's two figures are sketches of what training should achieve. Ours are drawn from trained
# models. Each was trained once, without the benchmarks' words, on spaCy's vectors (**a stand-in**).
#
# Training pushes each true pair away from another word, its *negative*. The left panels follow the
# paper, whose negative is the nearest other word of the batch ([equation 3](method.md)). The right
# panels take a random word of the batch instead.

# %% tags=["remove-cell"]
from IPython.display import display

from experiments.pages import caption, glue
from experiments.results import project_root
from experiments.sato import plots as draw
from experiments.sato.findings import Findings

found = Findings(project_root() / "data")
points = found.runs["points"]
titles = {"hardest": "The paper's method", "random": "With random negatives"}
outside = points["query"].query("not is_positive and distance >= 0.7")["model"]
glue(
    f2_negatives=(~points["query"]["is_positive"]).sum() // 2,
    f2_hardest=(outside == "hardest").sum(),
    f2_random=(outside == "random").sum(),
)

# %% [markdown]
# ## Figure 1: angle for topic, norm for generality
#
# These models have two dimensions, so nothing is projected. The cross is the origin, and the radius is
# on a logarithmic scale. Each line should run straight at the origin, from a specific word to general
# ones, and each in a direction of its own.

# %% tags=["remove-input"] mystnb={"image": {"alt": "Four chains of words, such as swan, bird, animal, in two dimensions. With the paper's method they nearly share one direction; with random negatives they fan out."}}
display(draw.hierarchy(points["chains"], titles))
caption("Figure 1", "Chains of hypernyms in a trained embedding.", points["chains"], ["isa/points"])

# %% [markdown]
# The norms mostly do their part in both panels: the specific words lie far out and the general ones near
# the origin, though none of them was in training. The angles do not. The paper's method puts *swan*, *oak*
# and *violin* almost on one spot, and leaves most of the plane empty. With random negatives the chains fan
# out, as in the paper's sketch.
#
# ## Figure 2: the ranked list loss
#
# The star is *swan*, in a model of 50 dimensions. The loss wants its hypernyms (dots) inside the green
# boundary at $\alpha - m$, and other words (crosses) beyond the dashed one at $\alpha$. Only the distance
# from the star has a meaning.

# %% tags=["remove-input"] mystnb={"image": {"alt": "Words by their cosine distance from swan, with the loss's two boundaries as circles. With the paper's method unrelated words stay close to swan too."}}
display(draw.boundaries(points["query"], titles, positive=0.1, negative=0.7))
caption("Figure 2", "The two boundaries around one word.", points["query"], ["isa/points"])

# %% [markdown]
# Of the {glue:text}`f2_negatives` negatives, the paper's method puts {glue:text}`f2_hardest` beyond the
# boundary, and random negatives put {glue:text}`f2_random` there. [A later chapter](learns.ipynb) measures
# this over many words.
