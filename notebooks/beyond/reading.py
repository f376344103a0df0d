# %% [markdown]
# # Reading files
#
# A CSV file does not say what separates its cells, or how it stores letters such as *é*. A program has to work out
# both. conceptree splits the cells with Python's `csv` module and leaves the letters to the library chardet, but it
# adds a little code of its own to each. This page checks that the extra code is worth having.
#
# We draw samples from five real tables: a bank's queries, a patient survey, a city's purchases, a list of films, and
# pages of Wikipedia. We save each sample in several forms, and read it back. A reader is **right** if every cell comes
# back as it was. It has **refused** if it stops with an error, and it is **wrong** if it gives anything else.
# conceptree's rules were developed with these tables in view, and the libraries' rules were not.

# %% tags=["parameters"]
name = "reading"
draws = 20
seed = 0

# %% tags=["remove-cell"]
from experiments.comparison import reading
from experiments.pages import quietly, show
from experiments.results import Results, project_root

with quietly():
    real = reading.real_tables()
    tables = {
        "separators": reading.counted(reading.separator_trials(real, draws, seed)),
        "encodings": reading.counted(reading.encoding_trials(real, draws, seed)),
    }
results = Results(project_root() / "data" / "results")
tables = results.settle(name, tables, tolerance=dict.fromkeys(tables, 0))

# %% [markdown]
# ## The separator
#
# conceptree tries a comma, a semicolon, a tab and a bar on the first rows. It takes the one that gives the most rows
# the same number of cells, and does not count a comma or semicolon that looks like punctuation. The other two readers
# are Python's own `csv.Sniffer` and the library CleverCSV. Both are given the same choice of separators and the whole
# file. A sample has 10 or 50 rows, and the first two forms are saved with each of the four separators.

# %% tags=["remove-input"]
show(tables["separators"])

# %% [markdown]
# ## The encoding
#
# chardet guesses an encoding from how often each byte occurs. A long run of plain English can drown the few bytes that
# matter, so conceptree shortens such runs first. It also favours the Western European encoding when several fit about
# equally well. Here the texts are those of the five tables, and sentences in eight languages from SIB-200, each saved
# as Windows would save it. In the second form, some thousands of English rows come first.

# %% tags=["remove-input"]
show(tables["encodings"])

# %% [markdown]
# Where conceptree has to guess an encoding, it [says which one it took](/book/manual/own-data.md#encodings).
