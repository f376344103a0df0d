# %% [markdown]
# # Scorecard: Sato et al.
#
# Which of the paper's claims hold when we repeat its experiments? We write each claim as one or
# more *gaps*, which are differences between two models' scores that should be positive. [One
# rule](/book/verdicts.md) turns the gaps of three seeds into a verdict.
#
# The models are trained on the [short schedule](method.md#what-the-paper-leaves-open). Their input
# vectors are **stand-ins** for the paper's pretrained fastText, and are spaCy's unless a row says
# otherwise. LEAR is [the paper's baseline](method.md#the-baselines).
#
# The paper's words of quantity need a reading. We take "almost all" to be four of the five tasks,
# and "some" to be one. We take "many" to be two, because the paper's own table has two. A
# percentage is a share of the other model's score. No claim uses the accuracy on BLESS, as [it
# cannot be compared](table2.ipynb#two-oddities-in-the-papers-table).

# %% tags=["remove-input"]
from experiments.pages import caption, show
from experiments.results import project_root
from experiments.sato.claims import scorecard
from experiments.sato.findings import Findings

claims, gaps = scorecard(Findings(project_root() / "data"))
runs = ["spacy", "fasttext", "baselines-spacy", "baselines-fasttext", "losses", "dimensions"]
runs = [f"isa/{run}" for run in runs]
show(claims)
text = "The paper's claims, by its sections, and two of ours. *In the paper* counts the gaps that are positive in its own tables."
caption("Table S2", text, claims, runs)

# %% [markdown]
# **The method works on unseen words and in few dimensions, as claimed.** Its lead over LEAR does not
# reproduce: the one task on which it is ahead is DBLESS, which is all that claim 2 needs. On our fastText,
# LEAR is ahead on every task, but it has one seed there, so the rule gives no verdict.
#
# **The ranked list loss is not the best.** It is far from 25% ahead on BLESS. It is level with the
# triplet loss, and claim 6 fails by a very small gap in WBLESS accuracy. For all three claims about losses, the
# paper's own figures come from its Table 2.
#
# The figures on the paper's own pretrained fastText **cannot be tested with the data to hand**. We did not test
# its comparisons with Poincaré embeddings and other published systems.
# The paper also says, without a table, that a word's angle holds its category (§2).
# [What the model really learns](learns.ipynb) shows that they hold almost nothing.
#
# ## The gaps behind the verdicts
#
# Where a claim has a percentage, the gap is the margin beyond it: for "within 5%", one figure less 0.95 times
# the other. A measure is that of [Table 1](table1.ipynb) unless it says accuracy. The gaps to LEAR on our
# fastText are those of the first seed alone.

# %% tags=["remove-input"]
show(gaps, decimals=3)
caption("Table S3", "Each gap of Table S2, with its 95% interval over the seeds.", gaps, runs)
