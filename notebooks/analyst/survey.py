# %% [markdown]
# # From a survey to a cross-tab
#
# This tutorial takes a real survey from its raw answers to a table of complaints by hospital trust, with
# counts that have been checked, and then codes a later month. The answers are from the Friends and Family Test
# of two trusts of the NHS in England ([credits](data.md)). Every step is one command, which you can type in a
# terminal after `conceptree`. [The manual](coding.md) has the details.
#
# Coders of the pxtextmining project have coded every answer. We hide their codes from the model, and use them only to fill in
# the sheets that you would correct by hand. The answers are not ours to print, so this page shows none.
#
# ## The files
#
# `survey.csv` has the answers up to August 2022, and `later.csv` those from September on. The frame, `frame.txt`, is
# the coders' list of codes, with one name on each line.

# %% tags=["hide-input"]
import os
import shlex
import tempfile
from contextlib import redirect_stderr, redirect_stdout, suppress
from io import StringIO
from pathlib import Path

import pandas as pd
from openpyxl import load_workbook

from conceptree.cli.app import main
from experiments.datasets import coded
from experiments.pages import show

table, truth = coded.patient_table(), coded.load_patients().labels["Codes"]
is_later = pd.to_datetime(table["Date"], format="%d/%m/%Y", errors="coerce") >= "2022-09"
columns = ["Trust", "Date", "Service type 1", "FFT answer"]
cells = [("; ".join(truth.columns[has]) or "none") for has in truth[~is_later].to_numpy()]
folder = tempfile.TemporaryDirectory()
os.chdir(folder.name)
table.loc[~is_later, columns].to_csv("survey.csv", index=False)
table.loc[is_later, columns].to_csv("later.csv", index=False)
Path("frame.txt").write_text("\n".join(truth.columns), "utf-8")


def conceptree(command, first=8, last=0):
    """Run a command, and print the ends of its listing and then its notes."""
    listing, notes = StringIO(), StringIO()
    with redirect_stdout(listing), redirect_stderr(notes), suppress(SystemExit):
        main(shlex.split(command))
    lines = listing.getvalue().splitlines()
    if len(lines) > first + last:
        lines[first : len(lines) - last] = ["..."]
    said = [line for line in notes.getvalue().splitlines() if not line.endswith(("...", " more."))]
    print("\n".join(lines + said))


def correct(path):
    """Stand in for the analyst: write the coders' codes into a sheet."""
    sheet = pd.read_excel(path, engine="calamine", keep_default_na=False)
    sheet.assign(codes=[cells[row - 1] for row in sheet["row"]]).to_excel(path, index=False)


def as_shown(cell):
    """Return a cell as a spreadsheet shows it."""
    if cell.value is None:
        return ""
    return f"{cell.value:.1%}" if "%" in cell.number_format else str(cell.value)


print(*truth.columns[:4], "...", sep="\n")

# %% [markdown]
# ## Code by the frame
#
# The first fit reads every answer with a sentence encoder, which takes a minute or so. The number after each code
# counts its rows. Any themes that fit none of the codes would come last, marked `new`.

# %%
conceptree('features fit survey.csv --text "FFT answer" --frame frame.txt -o survey.ctree', last=6)

# %% [markdown]
# ## Correct it
#
# So far the model knows only the names, and many rows are wrong. `review` writes a spreadsheet of the 100 rows
# that would teach it most, each with its text and the proposed codes.

# %%
conceptree("features review survey.ctree -o check1.xlsx")
show(pd.read_excel("check1.xlsx", engine="calamine")[["row", "codes"]][10:15])

# %% [markdown]
# You would now open it, correct the column `codes`, and delete any row that you did not check. Here `correct`
# does that with the coders' codes. `learn` reads the sheet back and lists what changed.

# %%
correct("check1.xlsx")
conceptree("features learn survey.ctree check1.xlsx")

# %% [markdown]
# Two more rounds follow. We also put the codes about appointments under a subtotal, which counts each row once.

# %%
for sheet in ("check2.xlsx", "check3.xlsx"):
    conceptree(f"features review survey.ctree -o {sheet}")
    correct(sheet)
    conceptree(f"features learn survey.ctree {sheet}", first=0)
conceptree(
    'features group survey.ctree Appointments "Appointment arrangements" "Appointment method"'
)

# %% [markdown]
# ## Audit the counts
#
# To learn how far the counts are off, we check 400 more rows, this time drawn at random. `count` is the model's
# figure. `estimate` is corrected for its mistakes, and the true figure should lie from `low` to `high`.

# %%
conceptree("features review survey.ctree --random -o sample.xlsx")
correct("sample.xlsx")
conceptree("features audit survey.ctree sample.xlsx", first=10)

# %% [markdown]
# Since they coded every row, we can look up what you normally could not. These are their counts for the same
# codes.

# %% tags=["hide-input"]
show(truth[~is_later].sum()[:9].rename_axis("name").reset_index(name="the coders' count"))

# %% [markdown]
# ## The cross-tab
#
# `--tone complaint` counts a row for a code only if it complains of that. The workbook has the codes down the side
# and the trusts across the top, with marks where they differ by more than chance. Its other sheets hold the audit,
# and three quotes for each code. The audit corrects only the codes' totals, and the table marks the codes that
# failed it. Here are the first lines of its shares.

# %%
conceptree(
    "features compare survey.ctree --by Trust --tone complaint --quotes 3 -o complaints.xlsx",
    first=0,
)
sheet = load_workbook("complaints.xlsx")["Shares"]
lines = [[as_shown(cell) for cell in line] for line in sheet[4:18] if line[1].value]
show(pd.DataFrame(lines[1:], columns=[*lines[0][:4], "", lines[0][5], " "]))

# %% [markdown]
# ## A later month
#
# `wave` codes the later answers with the same codes and ids, and all that was learned. It looks for new themes in
# the rows that fit no code. Every command works on the model that it writes.

# %%
conceptree("features wave survey.ctree later.csv -o later.ctree", first=4, last=3)
conceptree("features tag later.ctree --wide -o later-coded.xlsx")

# %% [markdown]
# To see what has changed, count the old and the new rows side by side.

# %%
conceptree("features compare survey.ctree --with later.csv", first=7)

# %% tags=["remove-cell"]
assert {"Audit", "Quotes"} <= set(pd.ExcelFile("complaints.xlsx", engine="calamine").sheet_names)
assert len(pd.read_excel("later-coded.xlsx", engine="calamine")) == is_later.sum()
os.chdir(Path(folder.name).parent)
folder.cleanup()
