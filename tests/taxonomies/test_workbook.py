"""Only the decided cells of a workbook change."""

import io
import random
import zipfile

import openpyxl
import pytest
from openpyxl.styles import Font
from openpyxl.worksheet.table import Table

from conceptree import InputError, read_taxonomy

pytestmark = pytest.mark.filterwarnings("ignore:.*sheets")
SHEET = "xl/worksheets/sheet2.xml"


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        return {name: book.read(name) for name in book.namelist()}


def workbook(rows, formula="=LEN(D{})"):
    """A table at B3 of the second sheet, with links, and formulas that have a saved value."""
    book = openpyxl.Workbook()
    for line, row in enumerate(rows, 4):  # The first sheet has the same ids in the same places.
        book.active[f"B{line}"] = row[0]
    sheet = book.create_sheet("Terms")
    for line, row in enumerate([("id", "parent", "name"), *rows], 3):
        for column, value in enumerate([*row, formula.format(line) if line > 3 else "size"], 2):
            sheet.cell(line, column, value).font = Font(italic=True)
        sheet.cell(line, 4).hyperlink = f"https://shop.example/{line}"
    sheet.add_table(Table(displayName="Terms", ref=f"B3:E{len(rows) + 3}"))
    book.save(data := io.BytesIO())
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as copy:
        for name, xml in parts(data.getvalue()).items():
            copy.writestr(name, xml.replace(b"<v />", b"<v>9</v>").replace(b"<v></v>", b"<v>9</v>"))
    return saved.getvalue()


def cells(data):
    formulas, values = (
        openpyxl.load_workbook(io.BytesIO(data), data_only=v) for v in (False, True)
    )
    return {
        c.coordinate: (
            c.value,
            values["Terms"][c.coordinate].value,
            c.font.i,
            c.hyperlink and c.hyperlink.target,
        )
        for row in formulas["Terms"]
        for c in row
        if c.value is not None
    }


@pytest.mark.parametrize("seed", range(4))
def test_only_the_decided_cells_change(applied, seed):
    rng = random.Random(seed)
    id = (lambda i: f"{i:03}") if seed % 2 else int
    parents = {i: rng.randrange(1, i) for i in range(2, 9)}
    old = workbook([(id(1), None, "T1"), *((id(i), id(p), f"T{i}") for i, p in parents.items())])
    moved = rng.randrange(3, 9)
    parent = rng.choice([i for i in range(1, moved) if i != parents[moved]])
    decisions = f"hyponym,better_parent,term,parent\nT{moved},T{parent},,\n,,<New> & =,T2\n"
    new = applied("a.xlsx", old, decisions).read_bytes()

    assert cells(old)["E4"][:2] == ("=LEN(D4)", 9)
    changes = {f"C{moved + 3}": id(parent), "B12": id(9), "C12": id(2), "D12": "<New> & ="}
    assert cells(new) == cells(old) | {at: (v, v, True, None) for at, v in changes.items()}
    assert openpyxl.load_workbook(io.BytesIO(new))["Terms"].tables["Terms"].ref == "B3:E12"
    differing = {name for name, xml in parts(new).items() if xml != parts(old)[name]}
    assert differing <= {SHEET, "xl/tables/table1.xml", "xl/workbook.xml"}


def test_a_link_that_goes_leaves_an_empty_row(applied):
    rows = [("1", None, "Food"), ("3", "2", "Pears"), ("3", "1", "Pears"), ("2", "1", "Fruit")]
    decisions = "hyponym,hypernym,reason\nPears,Food,implied\n"
    output = applied("a.xlsx", old := workbook(rows, "{}"), decisions)
    assert cells(output.read_bytes()) == {at: c for at, c in cells(old).items() if at[1] != "6"}
    assert set(read_taxonomy(output)) == {("Pears", "Fruit"), ("Fruit", "Food")}
    with pytest.raises(InputError, match="cell E6 holds a formula"):
        applied("b.xlsx", workbook(rows), decisions)


def plain_workbook(rows, merged=(), number_format="General"):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for area in merged:
        book.active.merge_cells(area)
    for cell in (cell for row in book.active for cell in row if isinstance(cell.value, int)):
        cell.number_format = number_format
    book.save(data := io.BytesIO())
    return data.getvalue()


TIERS = [
    ("Tier 1", "Tier 2", "Tier 3"),
    ("Food", "Fruit", "Pears"),
    ("Tools", "Nuts", "Pecans"),
    ("Tools", "Saws", None),
]


@pytest.mark.parametrize(
    ("area", "move"), [("A3:A4", "Nuts,Food"), ("A3:A4", "Saws,Food"), ("B4:C4", "Saws,Nuts")]
)
def test_a_change_to_a_part_of_merged_cells_is_refused(applied, area, move):
    with pytest.raises(InputError, match=f"the cells {area} are merged.*Unmerge"):
        applied("a.xlsx", plain_workbook(TIERS, [area]), f"hyponym,better_parent\n{move}\n")


def test_merged_cells_may_change_as_a_whole(applied):
    decisions = "hyponym,better_parent\nNuts,Food\nSaws,Food\n"
    output = applied("a.xlsx", plain_workbook(TIERS, ["A3:A4"]), decisions)
    assert {("Nuts", "Food"), ("Saws", "Food")} <= set(read_taxonomy(output))


@pytest.mark.parametrize(
    ("form", "shown"), [("000", "004"), ("00\\-00", "00-04"), ('"C"00', "C04")]
)
def test_a_formatted_number_stays_a_number(applied, form, shown):
    rows = [("id", "parent", "name"), (1, None, "Food"), (3, 1, "Fruit"), (2, None, "Nuts")]
    decisions = f"hyponym,better_parent,term,parent,id\nNuts,Fruit,,,\n,,Figs,Fruit,{shown}\n"
    output = applied("a.xlsx", plain_workbook(rows, number_format=form), decisions)
    sheet = openpyxl.load_workbook(output).active
    found = [(sheet[at].value, sheet[at].number_format) for at in ("B4", "A5", "B5")]
    assert found == [(3, form), (4, form), (3, form)]
    assert read_taxonomy(output).ids[-1] == shown
