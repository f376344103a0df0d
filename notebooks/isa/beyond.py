# %% [markdown]
# # Is-a: the default method
#
# The paper's model [learns which words are general](../isa/learns.ipynb), and little else. Someone who
# keeps a taxonomy needs more: to know that a swan is no vehicle, where a new term goes, and which links
# are wrong. This chapter says what `method="refined"` changes, and measures it.
#
# The input vectors are spaCy's, **a stand-in** for the paper's fastText. Rows give the mean and standard
# deviation of three seeds.

# %% tags=["remove-cell"]
from conceptree.experiments.pages import glue, show
from conceptree.experiments.results import project_root
from conceptree.experiments.sato.findings import TASKS, Findings, against_targets, summary
from conceptree.viz import isa as draw

found = Findings(project_root() / "data")
default, paper = found.ours("exclusive", "refined"), found.ours("exclusive")
packaged = found.ours("inclusive", "refined", "packaged")
lear, hearst = found.ours("inclusive", "LEAR"), found.ours("no WordNet", "Hearst patterns")
general = found.ours("inclusive", "Second word's generality")
lookup, cosine = (
    found.ours("inclusive", "WordNet look-up"),
    found.ours("no WordNet", "Input cosine"),
)
placed = dict(list(found.runs["refined"]["placing"].groupby("method")))
science, venues = (
    dict(list(found.runs[name]["upkeep"].groupby("neighbours"))) for name in ("science", "venues")
)
package = found.runs["pretrained"]["package"].iloc[0]
glue(
    b_bless=default["BLESS"].mean(),
    b_bless_paper=paper["BLESS"].mean(),
    b_swapped=default["Swapped"].mean(),
    b_swapped_paper=paper["Swapped"].mean(),
    b_seconds=default["CPU seconds"].mean(),
    b_ece=default["ECE, random held-out nouns"].mean(),
    b_ece_common=default["ECE, benchmark words"].mean(),
    b_with_vector=placed["refined"]["share with a vector"].mean(),
    b_leaves=science["encoder"]["leaves"].max(),
    b_away=science["packaged"]["strangers turned away"].mean(),
    b_away_leaves=science["packaged"]["leaves turned away"].mean(),
    b_venues=venues["encoder"]["leaves"].max(),
    b_away_venues=venues["packaged"]["strangers turned away"].mean(),
    b_near=packaged["near misses accepted"].mean(),
    b_near_true=packaged["true pairs accepted"].mean(),
    b_wbless=default["WBLESS"].mean(),
    b_bibless=default["BIBLESS"].mean(),
    b_bibless_paper=paper["BIBLESS"].mean(),
    b_words=package["words"],
    b_megabytes=package["bytes"] / 1e6,
)

# %% [markdown]
# ## What changes
#
# 1. **Random negatives** in the paper's network, which keep its angles from collapsing.
# 2. **A second network** gives each term a vector and a bias as a hyponym, $(a, \beta)$, and another as a
#    hypernym, $(b, \gamma)$. It learns to tell true pairs from reversed ones, siblings, near neighbours,
#    swapped hypernyms and random words. It draws fewer of the pairs that end in *entity* and the like.
# 3. **Terms are read as people write them.** Plurals become singular, a phrase leans towards its head word,
#    and $h$ is 1 for a pair such as (*sea bird*, *bird*) and $-1$ for its reverse or for (*bird cage*, *bird*).
# 4. **WordNet is trimmed** to each word's first three senses, and its instances count as kinds.
#
# $$s(l, r) = a_l \cdot b_r + \beta_l + \gamma_r + 3h + \cos(u_l, u_r) \ln \frac{\|u_l\|}{\|u_r\|}$$
#
# The grade has twice the paper's equation 8 in place of the last term. The weights, the dropout and the cost
# of each kind of false pair were tuned on held-out WordNet words, none of them in a benchmark. The design
# itself, two networks summed, was chosen with benchmark scores in view. Training takes
# {glue:text}`b_seconds:.0f` seconds of one processor core.
#
# ## The benchmarks
#
# With every benchmark word kept out of training, BLESS rises from {glue:text}`b_bless_paper:.3f` to
# {glue:text}`b_bless:.3f`, and swapped pairs from {glue:text}`b_swapped_paper:.3f` to
# {glue:text}`b_swapped:.3f`. *HyperLex lexical* is the test part of that benchmark's lexical split; nothing
# here trains on its other parts.

# %% tags=["remove-input"]
columns = [*TASKS, "HyperLex lexical", "Swapped"]
rows = {
    "The default": default,
    "The paper's method": paper,
    "The paper's own figures": found.paper("exclusive"),
    "Hearst patterns": hearst,
    "Input cosine": cosine,
}
show(summary(rows, columns))

# %% [markdown]
# The next rows **have seen WordNet**, and with it most of the true pairs, so they measure memory as much as
# inference. The packaged model is the default method on {glue:text}`b_words:,` words, with their vectors
# compressed to a byte for every three dimensions: {glue:text}`b_megabytes:.1f` MB in all.

# %% tags=["remove-input"]
rows = {
    "The packaged model": packaged,
    "The paper's method": found.ours("inclusive"),
    "LEAR": lear,
    "WordNet look-up": lookup,
    "Second word's generality": general,
}
show(summary(rows, columns))

# %% [markdown]
# ## Is a swan a mammal?
#
# A shuffled hypernym is mostly far off. **Near misses** are harder: each BLESS word is paired with the
# hypernyms of similar words, which share four or more of its own, less any pair that WordNet or BLESS calls
# true. This is the method's main weakness. The packaged model accepts {glue:text}`b_near_true:.0%` of the true
# pairs, but also {glue:text}`b_near:.0%` of the near misses. To choose among close rivals, use `parents`.

# %% tags=["remove-input"]
rows = {
    "The packaged model": packaged,
    "The default, exclusive": placed["refined"],
    "The paper's method, exclusive": placed["paper"],
}
columns = ["Near misses", "true pairs accepted", "near misses accepted"]
show(summary(rows, columns).rename(columns={"Near misses": "AUC"}))

# %% [markdown]
# ## Can the probability be believed?
#
# A sigmoid of $s$ is fitted on held-out words, on a stated mix: half true pairs, and an eighth each of
# reversed, sibling, swapped and random ones. We test it on the same mix for *other* words: 1,000 random nouns
# that were in neither the training nor that fit, in pairs whose terms have vectors. The expected
# calibration error, over ten bins, is {glue:text}`b_ece:.3f`.
#
# **It is much worse, {glue:text}`b_ece_common:.3f`, for WordNet's pairs of two benchmark words.** Those are
# common words with many senses, and the hypernym is unseen too, which is rare in the pairs of the fit. The
# figure shows the first seed.

# %% tags=["remove-input"]
draw.calibration(found.runs["refined"]["bins"].query("seed == 0"))

# %% [markdown]
# ## Finding a parent
#
# A model of is-a knows that a swan is an animal as surely as that it is a bird, so by itself it is poor at
# finding the *nearest* parent. `parents` therefore asks the taxonomy. Terms that are near the new one, in
# meaning or in spelling, vote for their own parents. A softmax joins those votes with the model's log-odds,
# the cosine, the head word and a candidate's number of children. Its weights start from fixed values, chosen on
# subtrees of WordNet, and adapt to each taxonomy by hiding its terms and placing them again.
#
# The first test takes 1,000 random nouns out of WordNet and out of training, and ranks all the other nouns as
# their parent. Any word for any parent of any sense is right, and a noun's synonyms stay in WordNet. Only
# {glue:text}`b_with_vector:.0%` of these nouns have a vector; the rest count too.

# %% tags=["remove-input"]
ways = {
    "parents": ("refined", "parents"),
    "parents, for the nouns with a vector": ("refined", "parents, terms with a vector"),
    "The neighbours' votes alone": ("refined", "votes alone"),
    "Input cosine": ("refined", "cosine"),
    "The default model alone": ("refined", "model alone"),
    "The paper's model alone": ("paper", "model alone"),
}
measure = "mean reciprocal rank"
show(summary({k: placed[m][c].to_frame(measure) for k, (m, c) in ways.items()}, [measure]))

# %% [markdown]
# LEAR and the WordNet baselines have nothing to say about a word that WordNet lacks, so they appear only in
# the second test. That is a real taxonomy of the sciences, mostly phrases, from SemEval-2016. Each of its
# {glue:text}`b_leaves` leaves is taken out in turn, and placed with weights that were tuned without it.
#
# ## Checking links
#
# A twentieth of that taxonomy's links are reversed, and as many moved to a random parent. `check` hides each
# term, places it again, and doubts a link whose parent then does little better than a random term, or which
# the model or the shape of the tree prefers reversed. The other methods rank links by their detection score.

# %% tags=["remove-input"]
rows = {
    "parents and check, with MiniLM's neighbours": science["encoder"],
    "parents and check, packaged model only": science["packaged"],
    "The default model alone, exclusive": placed["refined"],
    "The paper's model alone, exclusive": placed["paper"],
    "LEAR": lear,
    "Input cosine": cosine,
    "Hearst patterns": hearst,
    "Second word's generality": general,
    "WordNet look-up": lookup,
}
rows = {k: v.rename(columns={"Science parents": "Parents"}) for k, v in rows.items()}
headers = {"Parents": "parents: mean reciprocal rank", "Link check": "planted faults: AUC"}
show(summary(rows, list(headers)).rename(columns=headers))

# %% [markdown]
# The signals of `parents` and the formula of `check` were designed with the sciences to hand, so
# those figures may be optimistic. Here are the same two tests on a taxonomy that had no part in any choice:
# Foursquare's tree of venues, with {glue:text}`b_venues` leaves.

# %% tags=["remove-input"]
rows = {"With MiniLM's neighbours": venues["encoder"], "Packaged model only": venues["packaged"]}
show(summary(rows, list(headers)).rename(columns=headers))

# %% [markdown]
# Planted faults are cruder than real ones: a term moved to a random place is easier to spot than one under
# its parent's sibling. The table below has what a user sees. *Flagged* links get a reason other than
# `implied`, and *reason right* is the share of the flagged faults that are rightly called reversed or not.

# %% tags=["remove-input"]
columns = ["AUC, reversed", "AUC, moved", "faults flagged", "sound links flagged", "reason right"]
rows = {
    f"{name}, {label}": runs[key]
    for name, runs in (("Sciences", science), ("Venues", venues))
    for label, key in (("MiniLM", "encoder"), ("packaged", "packaged"))
}
show(summary(rows, columns))

# %% [markdown]
# Offered BLESS's everyday things, such as *swan* and *sofa*, the packaged model says that no parent among
# the sciences fits for {glue:text}`b_away:.0%` of them. It wrongly says so for {glue:text}`b_away_leaves:.0%` of the
# taxonomy's own leaves. Among the venues, which touch on most of daily life, it turns away only
# {glue:text}`b_away_venues:.0%` of those things, so the lack of that note proves little.
#
# ## What we required

# %% tags=["remove-input"]
targets = dict(zip([*TASKS, "Swapped"], [0.78, 0.98, 0.985, 0.86, 0.58, 0.88], strict=True))
rows = {f"{task}, exclusive": (default[task], target) for task, target in targets.items()} | {
    "Calibration error, at most": (default["ECE, random held-out nouns"], 0.05),
    "Parents in WordNet": (placed["refined"]["parents"], 0.42),
    "Parents in the sciences, with MiniLM": (science["encoder"]["Parents"], 0.72),
    "Planted faults, packaged model": (science["packaged"]["Link check"], 0.85),
    "BLESS, packaged model": (packaged["BLESS"], 0.9),
    "HyperLex, packaged model": (packaged["HyperLex"], 0.63),
}
show(against_targets(rows, ceilings=["Calibration error, at most"]))

# %% [markdown]
# **Exclusive WBLESS and BIBLESS fall short**, at {glue:text}`b_wbless:.3f` and {glue:text}`b_bibless:.3f`. On
# BIBLESS the default is even behind the paper's method, which has {glue:text}`b_bibless_paper:.3f`. Both
# benchmarks reward knowing which word is the more general, and that is what the paper's method does best.
#
# We tried these changes in short trials of one seed, which are not among the book's runs, and judged them
# on held-out WordNet words only:
#
# | Change | On held-out words |
# |---|---|
# | More weight on the paper's score, a term for the norms, or subtracting the reverse pair's score | Better on reversed pairs, and worse by more on swapped ones |
# | Adding the cosine of the input vectors | A little better when both words are unseen, and no better or worse when one is |
# | Three times the dropout | The same trade |
# | Mining the batch's most tempting false hypernyms | Worse on every kind of false pair |
# | Similar words' hypernyms as false pairs | A little better on near misses, and worse over the whole mix |
# | A lower learning rate | Worse |
#
# None was a clear gain, so none is used. The first might reach the two targets, but only the benchmarks
# themselves would speak for it.
