# %% [markdown]
# # Tables 3 and 4: how many dimensions?
#
# The paper finds that an embedding with 5 dimensions does almost as well as one with 50. Our models never
# see the benchmarks' words in training, and start from spaCy's vectors (**a stand-in**). AP is average
# precision. The cells give the mean and standard deviation of three seeds on the short schedule.

# %% tags=["remove-cell"]
from experiments.pages import caption, glue, show
from experiments.results import project_root
from experiments.sato.findings import Findings, numbers, summary

found = Findings(project_root() / "data")
ours = {d: found.ours("exclusive", "paper" if d == 50 else f"{d}-d") for d in (2, 5, 20, 50, 100)}
glue(**{f"t3_bless_{d}": ours[d]["BLESS"].mean() for d in (2, 5, 50)})
glue(t3_paper_2=found.paper("2-d", 3)["BLESS"].mean())


def by_dimension(label, task):
    columns = [task, f"{task} accuracy"]
    theirs = {d: found.paper(f"{d}-d", 3, 4) for d in ours}
    table = summary(theirs, columns, best=True).merge(summary(ours, columns, best=True), on="")
    names = ["dimensions", "AP: the paper", "accuracy: the paper", "AP: ours", "accuracy: ours"]
    show(table.set_axis(names, axis=1).iloc[:, [0, 1, 3, 2, 4]])
    rows = {f"{d}: the paper": theirs[d] for d in ours} | {f"{d}: ours": ours[d] for d in ours}
    text = f"{task} by the number of dimensions. The highest of each column is bold."
    caption(label, text, numbers(rows, columns), ["isa/spacy", "isa/dimensions"])


# %% [markdown]
# ## Table 3: BLESS
#
# The paper's accuracies [cannot be compared with ours](table2.ipynb) on this benchmark.

# %% tags=["remove-input"]
by_dimension("Table 3", "BLESS")

# %% [markdown]
# ## Table 4: WBLESS

# %% tags=["remove-input"]
by_dimension("Table 4", "WBLESS")

# %% [markdown]
# **Five dimensions are enough, as the paper says, and here so are two.** BLESS AP is
# {glue:text}`t3_bless_50:.3f` with 50 dimensions, {glue:text}`t3_bless_5:.3f` with 5 and
# {glue:text}`t3_bless_2:.3f` with 2, where the paper falls to {glue:text}`t3_paper_2:.3f`.
#
# The paper reads this as a compact hierarchy. We read it less kindly: the model's answers rest on
# [one number for each word, its norm](learns.ipynb), and one number fits in any space.
