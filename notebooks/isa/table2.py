# %% [markdown]
# # Table 2: does the ranked list loss matter?
#
# A *loss* is the quantity that training makes small.
# The paper credits its results to the ranked list loss {cite:p}`wang2019`, and compares it with the N-pair
# and triplet losses. Only the loss on angles changes here. The inputs are spaCy's vectors, **a stand-in**, and our
# rows are the mean and standard deviation of three seeds on the short schedule.

# %% tags=["remove-cell"]
from experiments.pages import caption, glue, show
from experiments.results import project_root
from experiments.sato.findings import Findings, numbers, summary

found = Findings(project_root() / "data")
columns = ["BLESS accuracy", "BLESS", "WBLESS accuracy", "WBLESS"]
headers = {"BLESS": "BLESS AP", "WBLESS": "WBLESS AP"}
losses = {"Ranked list": "paper", "N-pair": "n-pair", "Triplet": "triplet"}
bless = {name: found.ours("exclusive", key)["BLESS"].mean() for name, key in losses.items()}
pairs = found.runs["spacy"]["coverage"].set_index("task")["pairs"]
glue(
    t2_ranked=bless["Ranked list"],
    t2_npair=bless["N-pair"],
    t2_triplet=bless["Triplet"],
    t2_ranked_wbless=found.ours("exclusive")["WBLESS"].mean(),
    t2_npair_wbless=found.ours("exclusive", "n-pair")["WBLESS"].mean(),
    t2_npair_inclusive=found.ours("inclusive", "n-pair")["BLESS"].mean(),
    t2_ranked_inclusive=found.ours("inclusive")["BLESS"].mean(),
    **{
        f"t2_cosine_{key}": found.ours("exclusive", key, table="models")["mean cosine"].mean()
        for key in losses.values()
    },
    t2_always_no=1 - pairs["DBLESS"] / pairs["BLESS"],
)

# %% tags=["remove-input"]
rows = {}
for name, key in losses.items():
    rows[f"{name}: the paper"] = found.paper(name.lower(), 2)
    rows |= {f"{name}: ours, {s}": found.ours(s, key) for s in ("exclusive", "inclusive")}
show(summary(rows, columns, best=True).rename(columns=headers))
text = "Detection with three losses, on spaCy's vectors (stand-in). The highest of each column is bold."
caption("Table 2", text, numbers(rows, columns), ["isa/spacy", "isa/losses"])

# %% [markdown]
# **The ranked list loss is not ahead here.** On exclusive BLESS it has an AP of
# {glue:text}`t2_ranked:.3f`, the triplet loss {glue:text}`t2_triplet:.3f` and N-pair
# {glue:text}`t2_npair:.3f`; none of these
# differences is beyond the variation between seeds (their 95% intervals include zero).
# With the test words in training N-pair is far ahead, at
# {glue:text}`t2_npair_inclusive:.3f` against {glue:text}`t2_ranked_inclusive:.3f`. Its weak spot is exclusive
# WBLESS, at {glue:text}`t2_npair_wbless:.3f` against {glue:text}`t2_ranked_wbless:.3f`.
#
# The ranked list and triplet losses score alike because both push a pair away from its *hardest negative*,
# the nearest other word of the batch, and both end with
# all words pointing one way: two random words have a mean cosine of {glue:text}`t2_cosine_paper:.3f` and
# {glue:text}`t2_cosine_triplet:.3f`. Their [norms then do the work](learns.ipynb). N-pair keeps words apart,
# at {glue:text}`t2_cosine_n-pair:.3f`. The paper does not give the margins or negatives of its two rivals, so
# other readings of them may well score lower than ours.
#
# ## Two oddities in the paper's table
#
# The paper calls this table exclusive, yet its two APs for the ranked list loss are those of the
# *inclusive* row of its Table 1. If the other two rows are exclusive, part of its lead comes from having
# seen the test words. That is why we show both settings.
#
# Most BLESS pairs are false, so always answering no has an accuracy of {glue:text}`t2_always_no:.3f`.
# Every BLESS accuracy in the paper is below that. It must have set its threshold, or chosen its pairs,
# in some way that it does not describe, so that column cannot be compared with ours.
