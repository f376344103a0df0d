# %% [markdown]
# # A notebook for your own file
#
# This notebook reads a table, finds its features, ranks and explains by them, and writes a
# model and a report. Here it has run on the built-in data. To run it on yours, in a clone with the
# `book` extra installed:
#
# ```bash
# papermill book/manual/own-file.ipynb films.ipynb -r file films.csv
# ```
#
# Set any other parameter likewise, as in `-r label genre`. (`-r` passes a value as it is typed,
# where `-p` would turn the name 007 into 7.)

# %% tags=["parameters"]
file = ""  # A table or a folder of texts. Empty for the built-in data.
name = ""  # The column of names. Empty for the evident one.
text = ""  # The column of descriptions. Empty for the evident one.
feature = "1"  # What to rank by: an id, a name or any word.
entity = ""  # What to profile and start from. Empty for the highest on that feature.
more = ""  # What to ask more of. Empty for another top-level feature.
less = ""  # What to ask less of, if anything.
label = ""  # The column to explain. Empty for the first that can be.
folder = "."  # Where the model and the report are written.

# %% [markdown]
# ## Read and fit

# %%
import warnings
from contextlib import suppress
from pathlib import Path

from IPython.display import display

from conceptree import (
    FeatureHierarchy,
    InputError,
    builtin_entities,
    plot_explanation,
    read_entities,
    write_report,
)

warnings.showwarning = lambda message, *_, **__: print(f"Warning: {message}")
entities = read_entities(file, name or None, text or None) if file else builtin_entities()
entities

# %% tags=["output_scroll"]
model = FeatureHierarchy().fit(entities)
model.tree_

# %% [markdown]
# ## Save and explore
#
# Open the report in any browser. The model file serves every `conceptree features` command.

# %%
stem = Path(file).resolve().name.partition(".")[0] if file else "functions"
saved, report = Path(folder, f"{stem}.ctree"), Path(folder, f"{stem}-report.html")
Path(folder).mkdir(parents=True, exist_ok=True)
model.save(saved)
write_report(model, report, title=stem)
print(f"Wrote {saved.name} and {report.name}.")

# %% [markdown]
# ## Rank

# %%
ranking = model.rank(feature)
print("By", ranking.attrs["name"])
ranking.round(2)

# %% [markdown]
# ## Where one entity stands out

# %%
entity = entity or f"#{ranking['row'][0]}"
profile = model.profile(entity)
print("Profile of", profile.attrs["name"])
profile.round(2)

# %% [markdown]
# ## Like that one, but different

# %%
others = [root.id for root in model.tree_.roots if root.id != ranking.attrs["id"]]
model.like(entity, more=more or ([] if less else others[:1]), less=less or []).round(2)

# %% [markdown]
# ## Explain a column
#
# Trust a tree or a list as far as its held-out score is above the trivial baseline.

# %% mystnb={"image": {"alt": "For each class of the column, a small decision tree and a list of signed features."}}
explanation = model.explain(label, top=4) if label else None
for column in model.table_:
    if explanation is None and column != entities.name_column:
        with suppress(InputError):
            explanation = model.explain(column, top=4)

if explanation is None:
    print("The file has no column of classes or numbers to explain.")
else:
    print(explanation.summary)
    display(plot_explanation(explanation))
