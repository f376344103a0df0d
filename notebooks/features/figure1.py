# %% [markdown]
# # Figure 1: a feature inside its domain
#
# The paper makes its argument with one picture. A *hyperplane* is a flat cut through the embedding.
# Political organisations lie on one side of such a cut, but no cut through the whole space picks
# out the left-wing ones. For that, a hyperplane must be fitted among the political organisations
# alone, which are that feature's {term}`domain`.
#
# Our **stand-in** organisations are companies, so we need another example, and a rule chooses it.
# We fit on a random half of the entities. A sub-feature qualifies if its parent has a {term}`kappa`
# of 0.6 or more, and if that half of its domain has 25 entities with its words and 25 without. Each
# gets two hyperplanes: one is fitted on the whole half, and one only on its entities in the domain.
# The figure shows the sub-feature that gains most from the second. The kappas in (b) and (c) are
# measured on the other half.

# %% tags=["parameters", "remove-cell"]
name = "features/figure1"

# %% tags=["hide-input", "nbval-ignore-output"] mystnb={"image": {"alt": "Three scatter plots of companies. A hyperplane sets a primary feature apart. A sub-feature's hyperplane that is fitted on all companies accepts nearly the whole domain; fitted inside the domain, it divides it."}}
import pandas as pd
from IPython.display import display

from conceptree import FeatureHierarchy
from conceptree.viz.style import GREEN, ORANGE, panels
from experiments.alshaikh.illustrations import contrasts, mentions
from experiments.alshaikh.plots import draw_separation
from experiments.datasets.companies import load_companies
from experiments.pages import caption, glue, show
from experiments.results import Results, project_root

model = FeatureHierarchy(method="paper").fit(load_companies().texts)
found = contrasts(model)
best = max(found, key=lambda c: c.kappas["inside, fitted"] - c.kappas["everywhere, fitted"])
parent = model.tree_[best.child.parent]
height = model.embedding_ @ parent.direction - parent.threshold
domain, marked = height > 0, mentions(model, best.child)

figure, (a, b, c) = panels(3, width=9, height=3.4)
draw_separation(
    a,
    model.embedding_[:, 0],
    height,
    mentions(model, parent),
    GREEN,
    f"(a) {parent.name}\nkappa {parent.fit:.2f}",
)
for ax, letter, where, rows in ((b, "b", "everywhere", slice(None)), (c, "c", "inside", domain)):
    title = f"({letter}) {best.child.name}\nfitted {where}: kappa {best.kappas[f'{where}, held out']:.2f}"
    draw_separation(ax, height[rows], getattr(best, where)[rows], marked[rows], ORANGE, title)
    ax.set_xlabel("Height above the hyperplane of (a)", size=9)
b.axvline(0, color=GREEN, linewidth=1, linestyle="--")
a.set_xlabel("First axis of the embedding", size=9)
a.set_ylabel("Height above the hyperplane", size=9)
display(figure)
points = {"first axis": model.embedding_[:, 0], "a": height, "b": best.everywhere, "c": best.inside}
points |= {"parent's words": mentions(model, parent) * 1, "child's words": marked * 1}
text = "A sub-feature of the organisations (stand-in), fitted on all of them and inside its parent's domain."
caption("Figure 1", text, pd.DataFrame(points).round(2), "figure1.ipynb")

# %% tags=["remove-cell"]
kappas = pd.DataFrame([one.kappas for one in found])
gain = kappas["inside, held out"] - kappas["everywhere, held out"]
summary = {
    "sub-features": len(found),
    "kappa, fitted everywhere": kappas["everywhere, held out"].mean(),
    "kappa, fitted inside": kappas["inside, held out"].mean(),
    "share that gain": (gain > 0).mean(),
}
tolerance = {"summary": dict.fromkeys(summary, 0.05) | {"sub-features": 5}}
results = Results(project_root() / "data" / "results")
summary = results.settle(name, {"summary": pd.DataFrame([summary])}, tolerance=tolerance)["summary"]
glue(gaining=summary["share that gain"][0])

# %% [markdown]
# Each dot is a company, in colour if its description has any of the feature's words. In (a) one
# hyperplane sets the primary feature apart; this kappa is on the training rows, as in the method.
# In (b) the sub-feature's hyperplane, fitted everywhere, mostly repeats its parent's: it accepts
# nearly the whole domain, to the right of the dashed line. In (c), fitted inside the domain, it
# divides it.
#
# That is the best case. The next table averages over all the sub-features that qualify, and is measured
# on the held-out entities of their domains.

# %% tags=["remove-input"]
show(summary)
caption("Table F1", "Figure 1's comparison, over all sub-features.", summary, "figure1.ipynb")

# %% [markdown]
# So {glue:text}`gaining:.0%` of them are told apart better by the hyperplane that was fitted inside.
# Part of that is only a better threshold. Whether the *directions* match natural classes better is
# a row of the [scorecard](scorecard.ipynb).
