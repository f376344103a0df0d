# %% [markdown]
# # What the model really learns
#
# In the paper's design, the direction of a word's vector holds its topic, and the vector's length,
# or *norm*, holds how general it is. This chapter tests each half of that, and then asks whether
# the words hidden from training are really unknown to the model.
#
# Rows give the mean and standard deviation of three seeds on the [short
# schedule](method.md#what-the-paper-leaves-open). Unless a row says otherwise, training leaves out
# the benchmarks' words and starts from spaCy's vectors (**a stand-in**). The equations' numbers are
# those of [the method](method.md).

# %% tags=["remove-cell"]
from IPython.display import display

from experiments.pages import caption, glue, show
from experiments.results import project_root
from experiments.sato import plots as draw
from experiments.sato.findings import TASKS, Findings, numbers, summary

found = Findings(project_root() / "data")
kinds = {
    "The paper's negatives": "paper",
    "True pairs masked": "masked",
    "Random negatives": "random",
}
models = {key: found.ours("exclusive", key, table="models").mean() for key in kinds.values()}
scores = {key: found.ours("exclusive", key) for key in kinds.values()}
norms = found.ours("exclusive", table="norms")
cosine = found.ours("no WordNet", "Input cosine")
strict = found.ours("strict")
seen, unseen = (found.ours("exclusive", vectors=v) for v in ("fasttext", "fasttext-unseen"))
pairs = {s: found.ours(s, table="models")["training_pairs"].mean() for s in ("exclusive", "strict")}
glue(
    **{f"l_cosine_{key}": model["mean cosine"] for key, model in models.items()},
    **{f"l_swapped_{key}": seeds["Swapped"].mean() for key, seeds in scores.items()},
    l_cosine_long=found.ours("exclusive", "20 epochs", table="models")["mean cosine"].mean(),
    l_norm_wins=(norms[TASKS].mean() >= scores["paper"][TASKS].mean()).sum(),
    l_swapped_cosine=cosine["Swapped"].mean(),
    l_exclusive=scores["paper"]["BLESS"].mean(),
    l_strict=strict["BLESS"].mean(),
    l_strict_share=pairs["strict"] / pairs["exclusive"],
    l_seen=seen["DBLESS"].mean(),
    l_unseen=unseen["DBLESS"].mean(),
    l_seen_bless=seen["BLESS"].mean(),
    l_unseen_bless=unseen["BLESS"].mean(),
)

# %% [markdown]
# ## The angles collapse
#
# Equation 2 wants unrelated words at a cosine of 0.3 or less. After training, two random benchmark words
# have a mean cosine of {glue:text}`l_cosine_paper:.2f`, and after the paper's 20 epochs
# {glue:text}`l_cosine_long:.2f`.

# %% tags=["remove-input"] mystnb={"image": {"alt": "The cosines between random words after training. With the paper's negatives, masked or not, nearly all are close to 1; with random negatives they spread out."}}
angles = found.runs["spacy"]["angles"].merge(found.runs["negatives"]["angles"], on="cosine")
display(
    draw.angle_spread(angles["cosine"], {k: angles[f"exclusive {v}"] for k, v in kinds.items()})
)
runs = ["isa/spacy", "isa/negatives"]
caption("Figure L1", "Cosines between random benchmark words.", angles, runs)

# %% [markdown]
# The likely cause is that a large batch nearly always holds some word that is very close to a pair. The
# hardest negative then costs almost the same wherever the pair moves, and the cheapest way to satisfy
# equation 1 is to point every word one way. That word need not be a true hypernym: masking the true pairs
# leaves the mean cosine at
# {glue:text}`l_cosine_masked:.2f`. Taking a *random* negative brings it to {glue:text}`l_cosine_random:.2f`.
#
# ## The norms do the work
#
# Scoring with equation 4 alone throws the angles away. That is as good as the whole model, or better, on
# {glue:text}`l_norm_wins` tasks out of 5. Only with random negatives do the angles add anything.

# %% tags=["remove-input"]
rows = {}
for label, key in kinds.items():
    rows[f"{label}: whole model"] = scores[key]
    rows[f"{label}: norms alone"] = found.ours("exclusive", key, table="norms")
show(summary(rows, best=True))
caption("Table L1", "The whole model, and its norms alone.", numbers(rows), runs)

# %% [markdown]
# ## So a swan is a vehicle
#
# The benchmarks' false pairs mostly end in a specific word, so knowing which words are general is enough
# to pass them. **Swapped pairs** take that cue away: BLESS's true pairs stand against the same pairs with
# their hypernyms shuffled, leaving out any that WordNet or BLESS calls true. An area under the ROC curve of 0.5 is
# chance. The paper's method has {glue:text}`l_swapped_paper:.2f`, while the plain cosine of the vectors that
# it was given has {glue:text}`l_swapped_cosine:.2f`. It learns which words are general, not what is a kind of what.

# %% tags=["remove-input"]
rows = {label: scores[key] for label, key in kinds.items()} | {
    "The paper's negatives, inclusive": found.ours("inclusive"),
    "The paper's negatives, 20 epochs, one seed": found.ours("exclusive", "20 epochs"),
    "Input cosine": cosine,
    "Second word's generality": found.ours("inclusive", "Second word's generality"),
    "Hearst patterns": found.ours("no WordNet", "Hearst patterns"),
    "LEAR, inclusive": found.ours("inclusive", "LEAR"),
}
show(summary(rows, ["Swapped"], best=True).rename(columns={"Swapped": "AUC on swapped pairs"}))
behind = [*runs, "isa/epochs-exclusive", "isa/baselines-spacy"]
caption("Table L2", "True pairs against swapped ones.", numbers(rows, ["Swapped"]), behind)

# %% [markdown]
# ## How unseen are the unseen words?
#
# The exclusive setting drops *animal* but keeps *domestic animal*, whose vector is half *animal*. The
# **strict** setting also drops every phrase that holds a benchmark word, and BLESS falls from
# {glue:text}`l_exclusive:.3f` to {glue:text}`l_strict:.3f`. It also leaves only
# {glue:text}`l_strict_share:.0%` of the training pairs, so part of the fall may come from having less data.
#
# The test words are also well known to the *input* vectors, which a really new word is not. So we train
# fastText again with every benchmark word deleted from its text, so that their vectors can only be
# made from **subwords**, the short runs of letters in them. Their plurals and other forms stay in the text, which
# makes that easier than it would be for a new word. BLESS goes from
# {glue:text}`l_seen_bless:.3f` to {glue:text}`l_unseen_bless:.3f`, and direction from
# {glue:text}`l_seen:.3f` to {glue:text}`l_unseen:.3f`.

# %% tags=["remove-input"]
rows = {
    "spaCy, exclusive": scores["paper"],
    "spaCy, strict": strict,
    "Our fastText, exclusive": seen,
    "Our fastText, subwords only": unseen,
}
show(summary(rows, best=True))
behind = ["isa/spacy", "isa/fasttext", "isa/fasttext-unseen"]
caption("Table L3", "Stricter ways to hide the test words.", numbers(rows), behind)
