# %% [markdown]
# # How well does it code by a frame?
#
# An analyst who has a list of codes wants to know three things. How well are the rows coded, for how much
# work? Can the counts be trusted? And is praise told from complaint? This chapter answers them on four
# [data sets](../manual/data.md) that people have coded in full: a survey of patients, sentences from
# restaurant reviews, queries to a bank, and sentences of news and travel guides in seven broad topics (SIB-200).
# [The manual](../manual/coding.md) explains the commands.
#
# Those people's codes stand in for the analyst. We ask for them only on every other row, and chose the
# method's settings on those rows too. Coding and tone are scored on the rows in between. One setting serves
# all four data sets, but it was chosen with all four in view, so expect somewhat less on yours.
#
# ## The method
#
# A code's name, with any description and examples, becomes a vector like that of a passage, which is a
# sentence or a clause. That vector moves towards the passages that match it best. Each passage is then
# guessed to have the codes that are nearest to it and to its neighbours. Where people have coded rows, a
# logistic regression turns the guesses into chances. It learns a correction for each code, and learns once
# for all codes how far the guesses can be trusted, which helps the codes that have few coded rows or none.
# Last, a ridge regression fits one direction to each code's chances, with the threshold that has the best
# expected F1. So a code is a direction and a threshold like any other feature, and a new text is coded alone.

# %% tags=["parameters", "remove-cell"]
name = "coding/quality"
draws = 3
audits = 200
audit_rows = 400

# %% tags=["hide-input"]
import pandas as pd

from experiments import coding
from experiments.datasets import coded
from experiments.pages import caption, glue, quietly, show
from experiments.results import Results, project_root

sets = {
    "Patients": coded.load_patients,
    "Restaurants": coded.load_restaurants,
    "Bank": coded.load_bank,
    "News": lambda: coded.load_sib("English"),
}
scores, intervals, tone = {}, {}, {}
with quietly():
    for title, load in sets.items():
        study = coding.Study(load())
        scores[title], taught = coding.coding(study, draws)
        if title != "News":  # It has too few rows to audit.
            intervals[title] = coding.audits(study, taught, audits, audit_rows)
        if title == "Patients":
            marks = coding.patient_aspects(study, coded.patient_table()["Comment sentiment"])
            tone[title] = coding.tone(study, marks)
        if title == "Restaurants":
            tone[title] = coding.tone(study, coded.restaurant_aspects()[1])

tables = {
    key: pd.concat(parts, names=["data"]).reset_index(level=0)
    for key, parts in {"scores": scores, "intervals": intervals, "tone": tone}.items()
}
tolerance = {"scores": 0.04, "tone": 0.05}
results = Results(project_root() / "data" / "results")
tables = results.settle(name, tables, tolerance=tolerance)

# %% tags=["remove-cell"]
page = "/book/beyond/coding.ipynb"
scores, intervals, tone = tables["scores"], tables["intervals"], tables["tone"]
our_tone = tone[tone["method"] == coding.OURS].set_index("data")
ours = scores[scores["method"] == coding.OURS].groupby(["given", "data"])["f1"]
our_intervals = intervals[intervals["method"] == coding.OURS]
common = intervals[intervals["share"] >= coding.COMMON]
widths = common.pivot(index=["data", "code"], columns="method", values="width")
counted = our_intervals[our_intervals["share"] >= coding.RARE]
glue(
    coding_draws=draws,
    coding_spread=(ours.max() - ours.min()).max(),
    coding_audits=audits,
    coding_audit_rows=audit_rows,
    coding_off=((counted["tagged"] / counted["share"] - 1).abs() > 0.25).mean(),
    coding_codes=len(our_intervals),
    coding_short=(our_intervals["held"] < 0.93).sum(),
    coding_by_chance=coding.chance_of_falling_short(audits, 0.93),
    coding_common=len(widths),
    coding_narrower=(widths[coding.OURS] < widths[coding.SAMPLE]).sum(),
    coding_aspects=our_tone.loc["Restaurants", "aspects"],
    coding_mixed=our_tone.loc["Restaurants", "mixed aspects"],
    coding_real=our_tone.loc["Patients", "complaints that are real"],
)

# %% [markdown]
# ## How well are the rows coded?
#
# A code's **F1** is 1 if the model gives it to just the rows that people did, and 0 if they share no row. The
# table averages it over the codes, each weighted by its rows. The figures in brackets weigh all codes alike,
# and so show how the rare ones fare. The model is given the codes' names, with no descriptions, and then
# either rows drawn at random or the rows that `review` asks for. Random rows are the mean of
# {glue:text}`coding_draws` draws, which differ by up to {glue:text}`coding_spread:.3f`, so a smaller
# difference means little.
#
# The peers are what one would otherwise build from scikit-learn: the nearest name by cosine, and a logistic
# regression for each code, on tf-idf of words and word pairs or on the same vectors as ours. They have
# balanced class weights and are not tuned.
#
# These frames have a code for nearly every subject in their texts. With a frame that lacks many, names alone do
# worse, since a code then takes in rows that belong to a missing one.

# %% tags=["hide-input"]
means = scores.groupby(["given", "method", "data"], sort=False).mean()
cells = means["f1"].map("{:.3f}".format) + means["unweighted"].map(" ({:.2f})".format)
table = cells.unstack(sort=False).reset_index().rename_axis(columns=None)
show(table)
caption("Table C1", "F1 against people's codes, on rows that were not learned from.", table, page)

# %% [markdown]
# ## Can the counts be trusted?
#
# Not as they stand. After 300 coded rows, the count is off by more than a quarter for
# {glue:text}`coding_off:.0%` of the codes that are not rare. So `audit` corrects it. It takes the tagged rows
# and the others as two strata, and multiplies each by the share of its checked rows that have the code. This
# is prediction-powered inference (Angelopoulos and others, 2023) for a yes-or-no prediction. Each share gets an
# exact binomial interval, and the two are joined by the method of variance estimates recovery.
#
# We drew {glue:text}`coding_audits` audits of {glue:text}`coding_audit_rows` rows from the rows that the model
# had not learned from. *Held* is how often the 95% interval held people's count, as a mean over the codes and
# for the worst one. *Width* is in percentage points of all rows. A code is rare if under 1% of the rows have it, and
# common from 5%. "The sample alone" is Wilson's interval, which ignores the model. The last method adds the
# model's mean error to its count, with the textbook normal interval.

# %% tags=["hide-input"]
limits = [0, coding.RARE, coding.COMMON, 1]
kinds = pd.cut(intervals["share"], limits, right=False, labels=["rare", "between", "common"])
table = (
    intervals.assign(width=100 * intervals["width"], kind=kinds)
    .groupby(["kind", "method"])
    .agg(
        codes=("held", "size"),
        held=("held", "mean"),
        worst=("held", "min"),
        width=("width", "mean"),
    )
    .reset_index()
)
show(table, decimals=3)
caption(
    "Table C2",
    "95% intervals in simulated audits, on the patients, restaurants and bank.",
    table,
    page,
)

# %% [markdown]
# Of the {glue:text}`coding_codes` codes, {glue:text}`coding_short` were held in under 93% of the audits. Chance
# alone would put {glue:text}`coding_by_chance:.0%` of exact 95% intervals there. Our interval is narrower than the
# sample's alone for {glue:text}`coding_narrower` of the {glue:text}`coding_common` common codes. The gain grows
# with the model's F1, and a code that the model cannot find gains nothing.
#
# ## Is praise told from complaint?
#
# Tone is one more direction among the passages' vectors: the mean difference between made-up sentences of
# praise and of complaint, which a language model wrote. A second direction finds plain statements, and a third
# finds praise that denies a fault, such as "nothing to improve". A theme takes the tone that prevails in its passages.
#
# People marked {glue:text}`coding_aspects` aspects of
# the scored restaurant sentences as positive or negative. Of these, {glue:text}`coding_mixed` are in *mixed*
# sentences, which hold both, so that column is rough. To measure tone alone, the model is told which aspects each
# sentence has. An answer of neither tone is *undecided* and counts as wrong.
#
# The patient survey has one tone for each whole answer. We give it to all the answer's codes, and leave out
# non-answers and those marked neutral. A pleased patient may still complain of one thing, so this
# test favours one tone for the whole row.
# DistilBERT is a larger model, for English alone, that was trained on people's ratings of film reviews. It judges the same
# passages as ours.

# %% tags=["hide-input"]
table = tone.drop(columns=["aspects", "mixed aspects"])
show(table)
caption("Table C3", "The share of aspects whose tone is right.", table, page)

# %% [markdown]
# The sentence encoder was trained to tell subjects apart, not feelings, and that limits any direction in its
# vectors. Other ways to fit it, self-training and an added list of words gained little on the rows that we tried
# them on. A second model does better on the restaurants, but would have to read every passage again. Of the
# complaints that we find in the patient survey, {glue:text}`coding_real:.0%` are in answers that people marked as
# negative. So use tone to compare groups and to find quotes, and read the rows before you report a number of
# complaints.
#
# ## Against our aims
#
# These aims were set before the method was built.

# %% tags=["hide-input"]
f1, aimed = ours.mean(), ["Patients", "Restaurants", "Bank"]
aims = [
    (f"F1 from names alone: {t}", a, f1[coding.NAMES, t])
    for t, a in zip(aimed, (0.33, 0.63, 0.67), strict=True)
]
aims += [
    (f"F1 from 300 random rows: {t}", a, f1[coding.RANDOM, t])
    for t, a in zip(aimed, (0.53, 0.78, 0.69), strict=True)
]
aims += [
    (f"Reviews beat random rows: {t}", f1[coding.RANDOM, t], f1[coding.REVIEWED, t]) for t in aimed
]
aims += [
    ("Intervals hold the count", 0.93, our_intervals["held"].mean()),
    ("Intervals hold a rare code's count", 0.93, our_intervals["held"][kinds == "rare"].mean()),
    ("Tone is right", 0.85, our_tone.loc["Restaurants", "all"]),
    ("Tone is right in mixed sentences", 0.70, our_tone.loc["Restaurants", "mixed"]),
]
table = pd.DataFrame(aims, columns=["measure", "aim", "ours"])
table["verdict"] = (table["ours"] >= table["aim"]).map({True: "met", False: "**falls short**"})
show(table, decimals=3)
caption("Table C4", "Each aim, and what we measured.", table, page)
