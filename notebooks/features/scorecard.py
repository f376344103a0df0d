# %% [markdown]
# # Scorecard: Alshaikh et al.
#
# Which of the paper's claims hold when we repeat its experiments? We write each claim as a *gap*:
# the difference in test F1 between two methods, averaged over the paper's tasks and both depths of
# tree. The gap is positive if the claim is right, and [one rule](/book/verdicts.md) turns it into a
# verdict. [Table 2](table2.ipynb) explains the methods' names.
#
# Four of the five data sets are **stand-ins**, so the column *on the buildings* repeats each gap on
# the paper's own data alone. *Tasks ahead* counts the tasks whose own gap is positive.

# %% tags=["remove-input"]
from experiments.alshaikh import claims, report
from experiments.pages import caption, glue, show
from experiments.results import Results, project_root

results = Results(project_root() / "data" / "results")
runs = {name: report.runs_of(name) for name in ("mds", "doc2vec", "doc2vec-rescaled")}
grids = {embedding: report.gather(results, names, "grid") for embedding, names in runs.items()}
card = claims.scorecard(grids, report.read_reported(project_root() / "data"))
table = card.assign(
    interval=card["low"].map("{:.3f} to ".format) + card["high"].map("{:.3f}".format),
    ahead=card["ahead"].astype(str) + " of " + card["tasks"].astype(str),
)
headers = {
    "claim": "claim",
    "verdict": "verdict",
    "paper": "the paper's gap",
    "gap": "our gap",
    "interval": "95% interval",
    "ahead": "tasks ahead",
    "buildings": "on the buildings",
}
show(table[list(headers)].rename(columns=headers), decimals=3)
every_run = [name for names in runs.values() for name in names]
caption("Table S1", "The paper's claims, by its sections, and one of ours.", card, every_run)

# %% tags=["remove-cell"]
rows = ["tuned", "own", "doc2vec", "equal", "inside", "ahc", "random", "ortho"]
glue(**dict(zip(rows, card["gap"], strict=False)))
glue(**{f"paper_{row}": card["paper"][rows.index(row)] for row in ("own", "doc2vec", "ortho")})
glue(inside_own=card["buildings"][rows.index("inside")])

# %% [markdown]
# **The main claim holds with the MDS embedding.** Sub beats Primary by {glue:text}`tuned:.3f`, and
# it also beats the two baselines, Random and AHC.
#
# **That rests on the stand-ins.** On the buildings the gap is {glue:text}`own:.3f`, where the paper has
# {glue:text}`paper_own:.3f`. Nearly all of the paper's gain there is on the administrative location, where
# [its labels or its F1 must differ from ours](table1.ipynb); on the country neither we nor the paper find
# much. Two tasks are too few to rule the paper's figure out.
#
# **With Doc2Vec we find no gain.** The gap is {glue:text}`doc2vec:.3f`, and its interval ends well short of
# the paper's {glue:text}`paper_doc2vec:.3f`. The paper gives no settings for Doc2Vec, and
# [the embedding's scale alone moves the result](table3.ipynb), so its vectors may be unlike ours.
#
# **The paper's explanation of the gain is not shown.** The paper says that the gain comes from
# fitting each sub-feature inside its domain, and not from having more features. We designed a test
# for each half of that. When Primary is given as many features as Sub, by lowering its preference,
# Sub's lead is {glue:text}`equal:.3f`. When Sub's features are fitted on all entities instead of
# their domain, F1 falls by {glue:text}`inside:.3f`, and the interval of that fall includes zero. On
# the buildings it falls by {glue:text}`inside_own:.3f`.
#
# **Ortho is behind Sub, as the paper says,** though by {glue:text}`ortho:.3f` against its
# {glue:text}`paper_ortho:.3f`. Without its parent's direction, a sub-feature no longer tells its domain
# from the other entities, and a tree of depth 1 needs that.
#
# The paper's exact figures **cannot be tested with the data to hand**, except for
# [the buildings' countries](buildings.ipynb).
