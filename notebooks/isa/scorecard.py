# %% [markdown]
# # Scorecard: Sato et al.
#
# Each claim says that some of a few gaps between two models are positive, and is judged by
# [the book's one rule](/book/verdicts.md), over three seeds on the short schedule. The input vectors are
# **stand-ins** for pretrained fastText: spaCy's, unless a row says otherwise.
#
# We read "almost all" as four of the five tasks, "many" as two, which is how many the paper's own table has,
# and "some" as one. Percentages are relative. BLESS accuracy counts nowhere, as
# [it cannot be compared](table2.ipynb#two-oddities-in-the-papers-table).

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
# **The ranked list loss is not the best.** It is far from 25% ahead on BLESS. Against the triplet loss it
# is level, and claim 6 fails on a very small gap in WBLESS accuracy. The paper has one Table 2, which stands
# for it in all three claims on losses.
#
# The figures on the paper's own pretrained fastText **cannot be tested with the data to hand**. We did not test
# its comparisons with Poincaré embeddings and other published systems.
# One claim is in no table: that angles hold a word's category (§2).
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
