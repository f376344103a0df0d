# %% [markdown]
# # Table 1: five tasks, with and without the test words
#
# Does the method beat LEAR {cite:p}`vulic2018`, the earlier method that the paper compares itself
# with? And does it still work for words that it never trained on? *Inclusive* training sees the
# benchmarks' words, and *exclusive* training sees none of them.
#
# The five [benchmarks](method.md#three-questions) and WordNet are the paper's own. **The input
# vectors are stand-ins** for its pretrained fastText. Our rows give the mean and standard deviation
# of three seeds on the [short schedule](method.md#what-the-paper-leaves-open). BLESS and WBLESS are
# measured by average precision, DBLESS and BIBLESS by accuracy, and HyperLex by Spearman's rank
# correlation. Higher is better for all five.

# %% tags=["remove-cell"]
from experiments.pages import caption, glue, show
from experiments.results import project_root
from experiments.sato.findings import TASKS, Findings, numbers, summary

found = Findings(project_root() / "data")
inclusive, exclusive = found.ours("inclusive"), found.ours("exclusive")
lear = found.ours("inclusive", "LEAR")
general = found.ours("inclusive", "Second word's generality")
hearst = found.ours("no WordNet", "Hearst patterns")
long = {setting: found.ours(setting, "20 epochs") for setting in ("inclusive", "exclusive")}
ours = found.ours("exclusive", vectors="fasttext")
glue(
    t1_inclusive=inclusive["BLESS"].mean(),
    t1_exclusive=exclusive["BLESS"].mean(),
    t1_gap=(exclusive.mean() - found.paper("exclusive").mean())[TASKS].abs().max(),
    t1_lear=lear["BLESS"].mean(),
    t1_lear_wins=(lear[TASKS].mean() > inclusive[TASKS].mean()).sum(),
    t1_long=long["exclusive"]["BLESS"].mean(),
    t1_general=general["BLESS"].mean(),
    t1_hearst=hearst["BLESS"].mean(),
    t1_fasttext=ours["BLESS"].mean(),
    t1_hardware=found.runs["spacy"]["time"]["hardware"][0],
    t1_seconds=found.ours("inclusive", table="models")["CPU seconds"].max(),
    t1_long_minutes=found.ours("inclusive", "20 epochs", table="models")["CPU seconds"].max() / 60,
)

# %% [markdown]
# ## On spaCy's vectors

# %% tags=["remove-input"]
rows = {
    "LEAR, inclusive: the paper": found.paper("LEAR"),
    "LEAR, inclusive: ours": lear,
    "Inclusive: the paper": found.paper("inclusive"),
    "Inclusive: ours": inclusive,
    "Inclusive: ours, 20 epochs, one seed": long["inclusive"],
    "Exclusive: the paper": found.paper("exclusive"),
    "Exclusive: ours": exclusive,
    "Exclusive: ours, 20 epochs, one seed": long["exclusive"],
}
show(summary(rows, best=True))
runs = ["isa/spacy", "isa/baselines-spacy", "isa/epochs-inclusive", "isa/epochs-exclusive"]
caption(
    "Table 1",
    "The five tasks, on spaCy's vectors (stand-in). The highest of each column is bold.",
    numbers(rows),
    runs,
)

# %% [markdown]
# **On spaCy's vectors the method's own figures reproduce.**
# In the exclusive setting no task is further than
# {glue:text}`t1_gap:.3f` from the paper. Hiding the test words costs most on BLESS, which falls from
# {glue:text}`t1_inclusive:.3f` to {glue:text}`t1_exclusive:.3f`.
#
# **Its lead over LEAR does not.** Our LEAR, on the same vectors and the same WordNet, is ahead on
# {glue:text}`t1_lear_wins` of the five tasks, and reaches {glue:text}`t1_lear:.3f` on BLESS. LEAR can
# memorise the pairs that WordNet lists, and that is what the inclusive setting rewards. The paper does
# not say how its LEAR was trained, so we cannot tell why that one is so much weaker.
#
# **Training for longer does not help with unseen words.** The paper's 20 epochs give {glue:text}`t1_long:.3f` on exclusive
# BLESS. They take up to {glue:text}`t1_long_minutes:.0f` minutes of one processor core, and the short
# schedule {glue:text}`t1_seconds:.0f` seconds ({glue:text}`t1_hardware`).
#
# ## On a fastText model trained here
#
# This is the paper's kind of input, with subwords, but from a far smaller text than the pretrained
# model has read. Exclusive BLESS is {glue:text}`t1_fasttext:.3f`: the input vectors matter.

# %% tags=["remove-input"]
rows = {
    "LEAR, inclusive: the paper": found.paper("LEAR"),
    "LEAR, inclusive: ours, one seed": found.ours("inclusive", "LEAR", "fasttext"),
    "Inclusive: the paper": found.paper("inclusive"),
    "Inclusive: ours": found.ours("inclusive", vectors="fasttext"),
    "Exclusive: the paper": found.paper("exclusive"),
    "Exclusive: ours": ours,
}
show(summary(rows, best=True))
runs = ["isa/fasttext", "isa/baselines-fasttext"]
caption("Table 1a", "The five tasks, on our fastText model (stand-in).", numbers(rows), runs)

# %% [markdown]
# ## What simpler methods score
#
# A pair can be scored by how general its second word is, *without looking at the first*: count the words
# below it in WordNet. That gives
# {glue:text}`t1_general:.3f` on BLESS, more than the inclusive model. Hearst patterns, which are
# phrases like "birds such as swans" and owe nothing to WordNet, give {glue:text}`t1_hearst:.3f`, more than the exclusive one. The cosine is symmetric, so it
# gets no direction right. [A later chapter](learns.ipynb) asks what the model adds to generality.

# %% tags=["remove-input"]
rows = {
    "The method, inclusive": inclusive,
    "Second word's generality in WordNet": general,
    "WordNet look-up": found.ours("inclusive", "WordNet look-up"),
    "The method, exclusive": exclusive,
    "Hearst patterns, PPMI and SVD": hearst,
    "Cosine of spaCy's vectors": found.ours("no WordNet", "Input cosine"),
    "Cosine of our fastText's": found.ours("no WordNet", "Input cosine", "fasttext"),
}
show(summary(rows, best=True))
runs = ["isa/spacy", "isa/baselines-spacy", "isa/baselines-fasttext"]
caption("Table 1b", "Baselines that the paper lacks.", numbers(rows), runs)

# %% [markdown]
# ## Coverage
#
# Every pair is scored. A pair is *listed* if both its words have a vector of their own. The count under
# *vectors* adds the pairs where a vector is made from pieces of the word, or from one part of a hyphenated word.
# The other pairs get the median score.

# %% tags=["remove-input"]
spacy, fasttext = (found.runs[name]["coverage"] for name in ("spacy", "fasttext"))
show(both := spacy.merge(fasttext, on=["task", "pairs"], suffixes=(", spaCy", ", fastText")))
caption("Table 1c", "The pairs that the input vectors cover.", both, ["isa/spacy", "isa/fasttext"])
