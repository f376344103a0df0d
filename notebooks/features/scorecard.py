# %% [markdown]
# # Scorecard: Alshaikh et al.
#
# Each claim is a difference in test F1, averaged over the paper's tasks and both depths. Its 95%
# interval comes from a paired bootstrap that resamples the tasks. A claim *holds* if the whole
# interval is on its side and *does not hold* if it is wholly on the other; otherwise it is *not shown*.
# "Close" means within 0.02. Four of the five domains are **stand-ins**.

# %% tags=["remove-input"]
from conceptree.experiments.alshaikh import report
from conceptree.experiments.pages import glue, show
from conceptree.experiments.results import Results, project_root

results = Results(project_root() / "data" / "results")
means = [
    report.task_means(report.gather(results, report.runs_of(results, embedding), "grid"))
    for embedding in ("mds", "doc2vec", "doc2vec-rescaled")
]
card = report.scorecard(*means, report.read_reported(project_root() / "data"))
headers = {"paper": "the paper's gap", "estimate": "our gap", "ahead": "tasks ahead", "tasks": "of"}
show(card.rename(columns=headers).reset_index(), decimals=3)

# %% tags=["remove-cell"]
gap = card["estimate"]
glue(
    tuned=gap["Sub beats Primary"],
    equal=gap["… with as many features"],
    ortho=-gap["Ortho is close to Sub"],
    inside=gap["Fitting inside the domain helps"],
)

# %% [markdown]
# The headline holds: Sub beats Primary, by {glue:text}`tuned:.3f`, and it beats both baselines.
#
# The paper's explanation is less well supported. When we lower Primary's preference until it has as
# many features as Sub at the default preference, the gap is {glue:text}`equal:.3f`. And when the same
# sub-clusters are fitted on all entities in place of their domain, an ablation that the paper lacks,
# F1 falls by {glue:text}`inside:.3f`, with an interval that barely clears zero. A good part of the gain
# seems to come from having narrower features at all.
#
# Ortho is {glue:text}`ortho:.3f` behind Sub, more than in the paper. Removing the parent from a
# sub-feature removes what tells its domain from the rest, which a tree of depth 1 needs.
#
# With so few tasks the intervals are rough, and tasks of one domain share their features, which the
# bootstrap ignores. The paper's exact figures **cannot be tested with the data to hand**, except for
# [the buildings' countries](buildings.ipynb).
