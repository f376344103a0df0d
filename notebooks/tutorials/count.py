# %% [markdown]
# # How many, for whom, and is it growing?
#
# This tutorial goes from a table of comments to a cross-tab, a trend and a report. The comments are the
# demo that comes with conceptree: made-up remarks by the guests of three hotels. They are tidier than real
# ones, but we know what was put into them, so we can see whether it is found. On the command line the job is:
#
# ```bash
# conceptree features fit first.csv --text comment -o guests.ctree
# conceptree features compare guests.ctree --by hotel --depth 2 --quotes 2 -o hotels.xlsx
# conceptree features compare guests.ctree --with later.csv --by date --every month --tone complaint --depth 2 -o months.png
# conceptree features tag guests.ctree --wide -o tagged.xlsx
# conceptree features report guests.ctree --with later.csv --texts -o guests.html
# ```
#
# ## The table
#
# We keep the last four months aside, as a second wave of the survey that arrives later.

# %%
import pandas as pd

from conceptree import demo_entities

pd.set_option("display.max_colwidth", None)
guests = demo_entities().table.drop(columns="codes")
guests[guests["date"] < "2025-09"].to_csv("first.csv", index=False)
guests[guests["date"] >= "2025-09"].to_csv("later.csv", index=False)
guests.head(3)

# %% [markdown]
# ## What are they about?
#
# The fit finds the topics, which conceptree calls **features**. Each number counts a feature's **members**,
# the rows that have it. A row may have several features, or none.

# %%
from conceptree import FeatureHierarchy, read_entities

model = FeatureHierarchy().fit(read_entities("first.csv", text="comment"))
print(model.tree_.format(depth=2))

# %% [markdown]
# Before you trust a count, read some of its rows. `find` lists them from the surest down, so the last ones
# show where the line was drawn. Here we take the feature that has "noise" among its best words.

# %%
noise = max((f for f in model.tree_ if "noise" in f.words[:3]), key=lambda f: f.size)
members = model.find(noise.id)
members.iloc[[0, 1, -2, -1]][["row", "passage"]]

# %% [markdown]
# ## For whom?
#
# `compare` gives each feature's share of each hotel's guests. Each share has a 95% interval, and a mark if
# chance does not explain how it differs from the other hotels.

# %% mystnb={"image": {"alt": "Bars of the share of guests who mention each of six features, for three hotels, with intervals."}}
from conceptree import plot_comparison

hotels = model.compare("hotel", depth=2, quotes=2)
plot_comparison(hotels, top=6)

# %% [markdown]
# The notes say what the shares are based on. `write_crosstab` saves the table as a workbook, with these
# notes and the quotes.

# %%
from conceptree import write_crosstab

write_crosstab(hotels, "hotels.xlsx")
print(*hotels.attrs["notes"], hotels.attrs["summary"], sep="\n")

# %% [markdown]
# ## Is it growing?
#
# Now the second wave arrives. `other` codes its rows by the same features, with no new fit, and counts them
# together with the first. *Rising* means that a share goes up over the months, and ends above where it began.
#
# With `tone="complaint"`, a row counts only if it complains of the feature. Telling a complaint from praise
# is a guess as well, so read some of the rows behind a finding before you pass it on.

# %% mystnb={"image": {"alt": "Lines of the share of guests who complain of each of six features, month by month."}}
months = model.compare("date", every="month", other="later.csv", tone="complaint", depth=2)
plot_comparison(months, top=6)

# %% [markdown]
# The demo was made with noise in the city hotel, and with trouble with the wifi from September on.
#
# ## Take it with you
#
# `tag` gives your own table back, with each row's features, and with those that it complains of or praises.

# %%
from conceptree import write_report, write_tags

tags = model.tag(wide=True)
write_tags(tags, "tagged.xlsx")
tags[["comment", "features", "complaints", "praise"]].head()

# %% [markdown]
# [The report](/book/manual/report.md) holds all of this in one page that works offline.
# [Counting and cross-tabs](/book/manual/counting.md) explains weights, filters and the tests.

# %%
contents = write_report(model, "guests.html", title="Hotel guests", texts=True, other="later.csv")

# %% [markdown]
# <p><a href="guests.html">Open the report.</a></p>

# %% tags=["remove-cell"]
assert noise.size == len(members) == tags[f"{noise.id} {noise.name}"].sum()
assert hotels.set_index(["id", "group"])["difference"][noise.id, "City"] == "higher"
rising = months[months["trend"] == "rising"]["id"]
assert any("wifi" in " ".join(model.tree_[id].words[:5]).lower() for id in rising)
