# %% [markdown]
# # Scorecard: Sato et al.
#
# Each verdict is computed from the means of three seeds on the short schedule (one seed for LEAR on
# our fastText). The input vectors are
# **stand-ins** for pretrained fastText: spaCy's, unless a row says otherwise. "Within 5%" is relative.
# The second column puts the same test to the paper's own tables.

# %% tags=["remove-cell"]
from conceptree.experiments.pages import show
from conceptree.experiments.results import project_root
from conceptree.experiments.sato.findings import Findings, scorecard

found = Findings(project_root() / "data")

# %% tags=["remove-input"]
show(scorecard(found))

# %% [markdown]
# The evidence is in [Table 1](table1.ipynb), [Table 2](table2.ipynb) and
# [Tables 3 and 4](tables34.ipynb). The paper gives one Table 2, which stands in both rows on losses.
#
# Two things **cannot be tested with the data to hand**: the figures on the paper's own pretrained fastText,
# and its comparisons with Poincaré embeddings and other published systems, which we have not run.
#
# One claim is not in any table: that angles hold a word's category.
# [What the model really learns](learns.ipynb) shows that they hold almost nothing.
