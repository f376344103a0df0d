# %% [markdown]
# # Speed and memory
#
# The main corpus is Wikipedia's pages from A to C, about as many entities as the paper's largest domain.
# Each ratio is from one run, in processor time with one thread on both sides. A time was taken once unless
# its table says otherwise, and varies by about a fifth between runs. Other work shared the machine during the
# first three tables' runs.

# %% tags=["remove-cell"]
from experiments.pages import caption, glue, show
from experiments.results import Results, project_root
from experiments.speed import report

results = Results(project_root() / "data" / "results")
solver = report.solver_table(results)
peers, scale = (results.read(f"speed/{name}")["times"] for name in ("peers", "scale"))
machines = {
    name: results.read(f"speed/{name}")["machine"]
    for name in ("wikipedia", "peers", "fits", "scale")
}
glue(**{name: machine["hardware"][0] for name, machine in machines.items()})
glue(load=machines["scale"]["load"][0])

# %% [markdown]
# ## The paper's method
#
# Its authors call scikit-learn's `LogisticRegression` once for each word, and then its
# `AffinityPropagation`. All the words share one design matrix, so we solve a block of them at once: a step
# of L-BFGS is two matrix products in single precision, and a word leaves the block when it has converged.
# A preconditioner from each word's class means saves steps. From 8,000 entities, a block of rare words
# takes its first steps on a sixth of the negatives; convergence is always judged on all of them.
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
    "their clustering": "scikit-learn's affinity propagation",
    "clustering": "Our affinity propagation",
    "growing": "Our fit from the embedding, sub-features included",
    "default": "Ratio: solver to the default loop",
    "converged": "Ratio: solver to the converged loop",
    "affinity": "Ratio: affinity propagation",
    "from_embedding": "Ratio: the fit from the embedding",
    "whole": "Ratio: the whole fit, from the texts",
}
table = solver[list(rows)].map(lambda x: f"{x:,.0f}" if x >= 100 else f"{x:.3g}")
show(table.rename(columns=rows).T, index=True)
runs = ["beyond/speed-buildings", "beyond/speed-wikipedia"]
caption("Table P1", "The paper's method against a loop.", solver.reset_index(names="corpus"), runs)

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
    "rand": "clusters: adjusted Rand index",
}
show(solver[list(rows)].rename(columns=rows), index=True, decimals=4)
caption(
    "Table P2", "Agreement with the loop.", solver[list(rows)].reset_index(names="corpus"), runs
)

# %% [markdown]
# ## The default method
#
# Ours is timed from the raw texts to the named tree. NMF, with 100 components at scikit-learn's defaults,
# is handed the tf-idf of our counts. BERTopic is handed our vectors, so it pays for no encoder, and its
# loops are compiled beforehand. Our time includes making the vectors. The hardware is
# {glue:text}`peers`.

# %% tags=["remove-input"]
table = report.peers_table(peers)
show(table, decimals=1)
text = "The median of each method's timings, and its ratio to ours."
caption("Table P3", text, peers, ["beyond/speed-peers"])

# %% [markdown]
# **On these long pages the default is no faster than BERTopic**, when that is spared its encoder, and its lead
# over NMF is less than tenfold. Much of our time goes into reading the words as they are written, which costs in
# proportion to the number of different spellings, and Wikipedia has very many. On short texts it is a small part.
#
# The baseline below is the simpler default of commit {glue:text}`fit_baseline`, which counts plain words and finds no
# members. **The default takes up to {glue:text}`fit_ratio:.1f` times as long.** The buildings come as counts, and are
# left out. The hardware is {glue:text}`fits`.

# %% tags=["remove-input"]
timed = results.read("speed/fits")["times"]
table = timed.groupby(["data set", "rows"], sort=False)[["baseline", "default"]].median()
table = table.assign(ratio=table["default"] / table["baseline"]).reset_index()
show(table.assign(rows=table["rows"].map("{:,}".format)))
text = "Processor seconds from texts to tree; medians of three. A star marks a stand-in."
caption("Table P4", text, table, ["beyond/speed-fits"])

# %% tags=["remove-cell"]
glue(fit_baseline=timed["revision"][0], fit_ratio=table["ratio"].max())

# %% [markdown]
# ## Scale
#
# The default method on windows of 50 words from the same pages, fitted and scored on every feature. A
# million windows overlap about threefold. Each size runs in a new process with every core of {glue:text}`scale`, at a load
# average of {glue:text}`load:.1f`; peak memory includes the texts and the scores.

# %% tags=["remove-input"]
headers = {"clock": "seconds", "processor": "processor seconds", "gigabytes": "peak GB"}
show(
    scale.assign(entities=scale["entities"].map("{:,}".format)).rename(columns=headers), decimals=1
)
caption("Table P5", "Time and memory by the number of rows.", scale, ["beyond/speed-scale"])

# %% [markdown]
# Time grows less than the rows do because the tree is learned from at most 50,000 of them. The rest are
# only read, counted and projected. No step holds a matrix of all entities by all entities or by all words;
# the paper's MDS holds one of 6,000 by 6,000 at most.
