# %% [markdown]
# # Is-a: the default method
#
# The paper's model [learns which words are general](../isa/learns.ipynb), and little else. A score for one
# pair cannot say no to *lion* and *reptile*, because nothing makes *mammal* and *reptile* compete for the lion.
# So the default locates a term in a taxonomy, and reads the answer off the tree.

# %% tags=["remove-cell"]
from IPython.display import display

from experiments.pages import caption, glue, show
from experiments.results import Results, project_root
from experiments.sato import plots as draw
from experiments.sato.findings import TASKS, Findings, numbers, summary

found, results = Findings(project_root() / "data"), Results(project_root() / "data" / "results")
shipped, trials = results.read("isa/pretrained"), results.read("isa/refined")
measured = results.read("isa/packaged")
everyday = measured["everyday"].set_index(["half", "listed", "true"])["accepted"]
packaged, hidden = measured["scores"], trials["hidden"].set_index("seed")
glue(
    b_words=shipped["package"]["words"][0],
    b_megabytes=shipped["package"]["bytes"][0] / 1e6,
    b_missed=1 - packaged["true pairs accepted"][0],
    b_hidden=hidden["hidden terms"].mean(),
    b_seconds=hidden["CPU seconds"].mean(),
    b_true=hidden["true pairs accepted"].mean(),
    b_near=hidden["near misses accepted"].mean(),
    b_error=hidden["Calibration error"].mean(),
    b_new_true=everyday["test", False, True],
    b_new_near=everyday["test", False, False],
)

# %% [markdown]
# ## The method
#
# **A listed term is looked up.** It is a kind of $y$ if a path leads from one of its senses to a sense of $y$. A
# sense weighs more the more often it was tagged, and the better the term's vector agrees with the sense's
# relatives. A path through rare senses counts for little, so a tiger is no person. A path that the paper's equation 7
# does not bear out is accepted with less confidence.
#
# **A new term is inferred.** A network maps its vector $v$ to a *belief* $p(c \mid v)$, a softmax over the
# concepts $c$ that have children. A concept's weights are summed over its ancestors, so a small one learns from
# its relatives. The belief that lies under $y$ is
#
# $$m(y) = \sum_{c \,\le\, y} p(c \mid v).$$
#
# Siblings share their parent's belief, so they compete. A logistic regression turns $m(y)$, its share of the
# belief under $y$'s parent, the size of $y$, and a phrase's head word into a probability. A few modifiers take the head
# word back: a *toy car* is read as a toy.
#
# **The rest.** A hypernym that the taxonomy lacks is located too, and the paper's equation 7 helps there.
# Two listed terms with no path between them may still be accepted by inference, as *axe* and *weapon* are, but
# seldom if the taxonomy has set them side by side, as it has *bicycle* and *motor vehicle*. WordNet lists no kinds of
# a role such as *pet*; an animal has that role if its vector is nearer to *pet* than to *animal*. A term is a kind of
# itself and of its synonyms.
#
# The regressions are fitted on terms that were held out of the network's training. **The hand-set numbers and the
# design were chosen over several rounds with the figures below in view**, so those may be a little optimistic.
# Training takes {glue:text}`b_seconds:.0f` processor seconds. The input vectors are spaCy's, **a stand-in** for
# the paper's fastText.
#
# ## Listed terms: the model as it ships
#
# The packaged model holds WordNet 3.0's nouns and verbs, and compressed vectors of {glue:text}`b_words:,` words:
# {glue:text}`b_megabytes:.1f` MB in all. WordNet lists most of the benchmarks' true pairs, so this table
# **says nothing about unseen words**.
#
# The usual benchmarks' false pairs are mostly easy. For *near misses*, each word of BLESS is paired with the
# hypernyms of similar words, which share four or more of its own, less any pair that BLESS or English WordNet
# calls true. WordNet thus helped to choose them, which flatters look-up.

# %% tags=["remove-input"]
rows = {
    "The packaged model": packaged,
    "The paper's method": found.ours("inclusive"),
    "LEAR": found.ours("inclusive", "LEAR"),
    "WordNet look-up": found.ours("inclusive", "WordNet look-up"),
}
show(summary(rows, best=True))
behind = ["isa/packaged", "isa/spacy", "isa/baselines-spacy"]
caption("Table I1", "Methods that have seen WordNet.", numbers(rows, TASKS), behind)

# %% tags=["remove-input"]
rows = {"Listed: the packaged model": packaged, "Hidden: one model": hidden}
columns = ["true pairs accepted", "near misses accepted", "Near misses", "Cousins", "BLESS"]
headers = {"Near misses": "near misses, AUC", "Cousins": "cousins, AUC", "BLESS": "BLESS, AP"}
show(summary(rows, columns).rename(columns=headers))
text = "Near misses, for listed and for hidden hyponyms. A pair is accepted above 0.5."
caption("Table I2", text, numbers(rows, columns), ["isa/packaged", "isa/refined"])

# %% [markdown]
# The price of saying no is that {glue:text}`b_missed:.0%` of BLESS's true pairs are rejected too. WordNet files a
# thing by what it is, and seldom by its use, so it has no path from *cat* to *pet*.
#
# ## Hidden terms
#
# For the second row, BLESS's hyponyms and 1,000 random leaves were hidden from training and from look-up, with
# their synonyms and the phrases that hold them: about {glue:text}`b_hidden:,.0f` terms. The hypernyms stayed
# listed, so this is easier than the paper's exclusive setting. *Cousins* pair each leaf with an ancestor one to
# three levels up, and with that ancestor's sibling of the nearest size.
#
# So for a common word that WordNet lacks, expect about {glue:text}`b_true:.0%` of its true hypernyms to be accepted, and
# {glue:text}`b_near:.0%` of the near misses. A rarer word has a poorer vector, or none.
#
# ## Can the probability be believed?
#
# It is fitted on a stated mix. Of 18 pairs, 6 are true and 5 are near misses. There is one each of cousins,
# siblings, reversed pairs, swapped hypernyms, related words, random words and a phrase's modifier. On that mix
# for the hidden leaves, the expected calibration error over ten bins is {glue:text}`b_error:.3f`. The
# probabilities of listed pairs are set by hand and not calibrated: they say that the taxonomy is seldom wrong.

# %% tags=["remove-input"] mystnb={"image": {"alt": "The share of pairs that are true against the probability given to them, for hidden terms. The line follows the diagonal."}}
display(draw.calibration(trials["bins"]))
caption("Figure I1", "Calibration for hidden terms.", trials["bins"], ["isa/refined"])

# %% [markdown]
# ## Everyday questions
#
# BLESS's words are plain nouns. People also ask about *hoodies*, *kombucha* and *toy cars*, so we wrote a list of such
# terms, each with true hypernyms and near misses. **Its answers are model-labelled.** One half was read while the rules
# above were designed, and the other was kept for the test, though the same model wrote both and knew the kinds of mistake.

# %% tags=["remove-input"]
table = measured["everyday"].replace({"true": {True: "true", False: "near miss"}})
table["listed"] = table["listed"].map({True: "in WordNet", False: "new"})
show(table.rename(columns={"listed": "terms", "true": "kind of pair"}))
caption("Table I3", "The share of everyday pairs that are accepted.", table, ["isa/packaged"])

# %% [markdown]
# For the test's new terms, {glue:text}`b_new_true:.0%` of the true pairs are accepted, and {glue:text}`b_new_near:.0%` of the
# near misses; we aimed at a tenth. The list is short, so that figure is uncertain by about five points. The rest come from the network's belief itself. Signals for a rival branch or for the
# pair's cosine did not remove them, and a stricter threshold loses true pairs too.
#
# ## What each hand-set number does
#
# Each row switches one number of `isa/scoring/constants.py` off, or moves it far. The last column asks whether nouns are kinds of
# very broad classes, where a rare sense could make a tiger a *person*. `RARE_SENSE` does next to nothing here, and stays because
# the scores of older model files rest on it.

# %% tags=["remove-input"]
show(measured["numbers"], decimals=3)
caption(
    "Table I4", "The packaged model without each number.", measured["numbers"], ["isa/packaged"]
)
