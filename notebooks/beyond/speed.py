# %% [markdown]
# # Speed and memory
#
# Each ratio is from one run, in processor time with one thread on both sides. A time was taken once unless
# its table says otherwise, and varies by about a fifth between runs. Other work may have shared the machine.

# %% tags=["remove-cell"]
from experiments.pages import caption, glue, show
from experiments.results import Results, project_root
from experiments.speed import report

results = Results(project_root() / "data" / "results")
solver = report.solver_table(results)
encoder, scale = (results.read(f"speed/{name}")["times"] for name in ("encoder", "scale"))
machines = {
    name: results.read(f"speed/{name}")["machine"]
    for name in ("wikipedia", "encoder", "fits", "scale")
}
glue(**{name: machine["hardware"][0] for name, machine in machines.items()})
glue(load=machines["scale"]["load"][0])

# %% [markdown]
# ## The encoder
#
# Most of a fit is spent in the sentence encoder. We run its published weights in ONNX Runtime, in 8-bit integers, and batch texts of
# equal length so that nothing is padded. Here it is against the library sentence-transformers at its defaults, with the same model, on
# the bank's {glue:text}`p_rows:,.0f` queries and with no cached vectors. Our *whole* is the command `fit`, from the start of Python to the
# saved tree. Theirs is only to start, load the model and encode. The hardware is {glue:text}`encoder`.

# %% tags=["remove-input"]
table = encoder.groupby("program", as_index=False)[["encoding", "whole"]].median()
show(table, decimals=1)
caption("Table P1", "Processor seconds; means of two.", encoder, ["beyond/speed-encoder"])

# %% tags=["remove-cell"]
ours, theirs = table.iloc[0], table.iloc[1]
glue(
    p_rows=encoder["rows"][0],
    p_faster=theirs["encoding"] / ours["encoding"],
    p_share=ours["whole"] / theirs["whole"],
    p_cosine=encoder["lowest cosine"].min(),
)

# %% [markdown]
# We encode {glue:text}`p_faster:.1f` times as fast, against a goal of 2.5. The whole command takes {glue:text}`p_share:.0%` of their time,
# against a goal of half. **Both goals are missed on this processor**, which lacks the instructions for 8-bit products (VNNI). One that has
# them gains more. The lowest cosine between a text's two vectors is {glue:text}`p_cosine:.3f`.
#
# ## A fit on word counts
#
# With `--embedder weighted-lsa` there is no encoder. The baseline is the default of commit {glue:text}`fit_baseline`, which also counted
# words. **The goal was to keep its speed, and that is missed**: today's fit takes up to {glue:text}`fit_ratio:.1f` times as long,
# as it cuts texts into passages and clusters those. The hardware is {glue:text}`fits`.

# %% tags=["remove-input"]
timed = results.read("speed/fits")["times"]
table = timed.groupby(["data set", "rows"], sort=False)[["baseline", "default"]].median()
table = table.assign(ratio=table["default"] / table["baseline"]).reset_index()
show(table.assign(rows=table["rows"].map("{:,}".format)))
text = "Processor seconds from texts to tree; means of two. A star marks a stand-in."
caption("Table P2", text, table, ["beyond/speed-fits"])

# %% tags=["remove-cell"]
glue(fit_baseline=timed["revision"][0], fit_ratio=table["ratio"].max())

# %% [markdown]
# ## Scale
#
# Here word counts embed windows of 50 words from Wikipedia, which are fitted and scored on every feature. A
# million windows overlap about threefold. Each size runs in a new process with every core of {glue:text}`scale`, at a load
# average of {glue:text}`load:.1f`; peak memory includes the texts and the scores.

# %% tags=["remove-input"]
headers = {"clock": "seconds", "processor": "processor seconds", "gigabytes": "peak GB"}
show(
    scale.assign(entities=scale["entities"].map("{:,}".format)).rename(columns=headers), decimals=1
)
caption("Table P3", "Time and memory by the number of rows.", scale, ["beyond/speed-scale"])

# %% [markdown]
# Time grows less than the rows do because the tree is learned from at most 20,000 passages. The rest are
# only read, counted and projected. But the model keeps a vector for every passage, so memory grows with the rows, and a
# large table is better [fitted on a sample](/book/manual/big-tables.md). No step holds a matrix of all entities by all entities or by all words;
# the paper's MDS holds one of 6,000 by 6,000 at most.

# %% [markdown]
# ## The paper's method
#
# Its authors call scikit-learn's `LogisticRegression` once for each word, and then its
# `AffinityPropagation`. All the words share one design matrix, so we solve a block of them at once: a step
# of L-BFGS is two matrix products in single precision, and a word leaves the block when it has converged.
# A preconditioner from each word's class means saves steps. The larger corpus is Wikipedia's pages from A to C, with about as
# many entities as the paper's largest data set.
# **The loop was timed on 200 random words and scaled to all.** Times are in seconds, on
# {glue:text}`wikipedia`.

# %% tags=["remove-input"]
rows = {
    "entities": "Entities with a counted word",
    "words": "Candidate words",
    "embedding": "Reading and MDS, the same for both",
    "loop": "The loop, at scikit-learn's defaults",
    "converged loop": "The loop, run to convergence",
    "solver": "Our solver",
    "their clustering": "Affinity propagation",
    "growing": "Our fit from the embedding, sub-features included",
    "default": "Ratio: solver to the default loop",
    "converged": "Ratio: solver to the converged loop",
    "from_embedding": "Ratio: the fit from the embedding",
    "whole": "Ratio: the whole fit, from the texts",
}
table = solver[list(rows)].map(lambda x: f"{x:,.0f}" if x >= 100 else f"{x:.3g}")
show(table.rename(columns=rows).T, index=True)
runs = ["beyond/speed-buildings", "beyond/speed-wikipedia"]
caption("Table P4", "The paper's method against a loop.", solver.reset_index(names="corpus"), runs)

# %% [markdown]
# Their side of the last two ratios is only the loop and one clustering; ours also fits the features and
# the sub-features.
#
# The whole fit gains less than the solver, because reading the texts and MDS cost both sides the same. On
# the buildings they are most of our time.
# We do not drop hopeless words early: it would be faster, but not every direction would be the converged one.
#
# The answers are the same. On the 200 words, against the converged loop:

# %% tags=["remove-input"]
rows = {
    "cosine": "lowest cosine",
    "kappa": "largest difference in kappa",
}
show(solver[list(rows)].rename(columns=rows), index=True, decimals=4)
caption(
    "Table P5", "Agreement with the loop.", solver[list(rows)].reset_index(names="corpus"), runs
)
