# %% [markdown]
# # Step by step: from WordNet to one cell of Table 1
#
# This page follows [the method](method.md) from WordNet's pairs to one cell of [Table 1](table1.ipynb):
# how well does a network find the hypernyms of words that it never trained on? WordNet and the benchmark
# are the paper's own. The input vectors are spaCy's, a **stand-in** for its pretrained fastText.

# %% tags=["parameters"]
name = "isa/worked"  # the result's name in data/results
vectors = "spacy"  # or any name or path for --vectors
setting = "exclusive"  # or "inclusive"
task = "BLESS"  # or "WBLESS"
seeds = [0, 1, 2]

# %% tags=["hide-input"]
import numpy as np
import pandas as pd
import torch
from sklearn.metrics import average_precision_score, precision_recall_curve

from conceptree.isa.scoring import equations
from conceptree.isa.training import losses
from conceptree.viz.style import BLUE, GREY, panels
from experiments.datasets import hypernymy
from experiments.pages import show
from experiments.results import Results, project_root
from experiments.sato import findings, inputs, protocol, runs

# %% [markdown]
# ## 1. The pairs to learn from
#
# Each word of WordNet is paired with its synonyms, and with its hypernyms at any distance. The exclusive
# setting then drops every pair that holds a word of any benchmark.

# %%
training = {one: protocol.training_pairs(one) for one in ("inclusive", "exclusive")}
sizes = [(one, len(pairs.hypernyms), len(pairs.synonyms)) for one, pairs in training.items()]
show(pd.DataFrame(sizes, columns=["setting", "hyponym-hypernym pairs", "synonym pairs"]))

# %% [markdown]
# ## 2. What the loss asks for
#
# Take a batch of three pairs. With the cosine distance $d$, each pair costs
# $L_p = [\,d(u_l, u_r) - 0.1\,]_+$ for lying apart. Its negative $t$ is the word of another pair that lies
# nearest to it, and costs $L_n = [\,0.7 - d(u, t)\,]_+$ on each side. And the pair earns
# $D = (\|u_l\| - \|u_r\|) / (\|u_l\| + \|u_r\|)$ if its hyponym is the longer. Here are those terms for the
# input vectors, before any training.

# %%
batch = pd.DataFrame([("swan", "bird"), ("oak", "tree"), ("violin", "instrument")])
words, places = batch.to_numpy().ravel(), torch.arange(6).reshape(3, 2)


def terms_of_the_loss(embedded):
    u = torch.tensor(embedded)
    (left, right), t = u[places.T], losses.hardest_negatives(u, places)
    apart = losses.negative_loss(left, u[t]) + losses.negative_loss(right, u[t])
    difference = equations.hierarchical_difference(left.numpy(), right.numpy())
    columns = {"t": words[t], "Lp": losses.positive_loss(left, right), "Ln": apart, "D": difference}
    return batch.set_axis(["hyponym", "hypernym"], axis=1).assign(**columns)


opened = inputs.vectors(vectors)
show(terms_of_the_loss(opened.embed(list(words)).vectors))

# %% [markdown]
# The inputs know little of generality: $D$ is near zero.
#
# ## 3. Training
#
# A network of two layers maps each input vector to an embedding $u$, and descends the sum of
# $2 L_p + L_n - D$ over batches of 1,024 pairs. We train one for each seed, and look at the same three
# pairs through the first.

# %%
models = [runs.fitted(training[setting], opened, method="paper", random_state=s) for s in seeds]
show(terms_of_the_loss(models[0].embed(list(words))))

# %% [markdown]
# Each pair now points one way, and its hyponym is much the longer. But $L_n$ has grown: the network has
# given up on keeping *other* words apart, as [a later chapter](learns.ipynb) measures.
#
# ## 4. A score for any pair
#
# Detection joins the angle and the norms, $\cos(u_l, u_r) \cdot \ln(\|u_l\| / \|u_r\|)$, which is equation 7.

# %%
pairs = [("swan", "bird"), ("bird", "swan"), ("swan", "goose"), ("swan", "furniture")]
left, right = (models[0].embed(list(side)) for side in zip(*pairs, strict=True))
parts = {
    "cosine": equations.cosine(left, right),
    "ratio of norms": np.linalg.norm(left, axis=1) / np.linalg.norm(right, axis=1),
    "score": equations.hyper_score(left, right),
}
show(pd.DataFrame(pairs, columns=["left", "right"]).assign(**parts))

# %% [markdown]
# The reversed pair scores below zero, and the sibling low. A general word on the right scores high
# even if it is the wrong one.
#
# ## 5. The cell
#
# Score every pair of the benchmark so, and rank them. Going down the ranking, *precision* is the share of
# the pairs so far that are true, and *recall* the share of all true pairs that have been reached. Average
# precision (AP) is the area under that curve.

# %% mystnb={"image": {"alt": "Left, histograms of the scores of true and false pairs, with the true ones higher. Right, precision falling as recall rises, with a curve for each seed."}}
benchmark = hypernymy.benchmark(task)
true = benchmark.gold.astype(bool)
scores = [protocol.filled(model.scores, benchmark.pairs).detection for model in models]

figure, (left, right) = panels(2, height=3)
for label, chosen, colour in [("false pairs", ~true, GREY), ("true pairs", true, BLUE)]:
    left.hist(scores[0][chosen], bins=40, density=True, color=colour, alpha=0.7, label=label)
left.set(xlabel="Score, first seed", ylabel="Density")
left.legend(frameon=False)
for seed, scored in zip(seeds, scores, strict=True):
    precision, recall, _ = precision_recall_curve(true, scored)
    right.plot(recall[:-1], precision[:-1], label=f"seed {seed}")
right.set(xlabel="Recall", ylabel="Precision", ylim=(0, 1.02))
right.legend(frameon=False)
figure

# %%
ap = pd.DataFrame({"seed": seeds, task: [average_precision_score(true, s) for s in scores]})
ap = Results(project_root() / "data" / "results").settle(name, {"ap": ap}, tolerance={"ap": 0.08})

found = findings.Findings(project_root() / "data")
rows = {
    "This page": ap["ap"],
    "Table 1: ours": found.ours(setting),
    "Table 1: the paper": found.paper(setting),
}
show(findings.summary(rows, [task]))

# %% [markdown]
# The cell is the mean and standard deviation over the seeds, as in [the run behind
# Table 1](runs/spacy.ipynb). Training is sensitive to rounding, so another processor may give another figure.
