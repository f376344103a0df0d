"""A workbook gives what a spreadsheet shows."""

import datetime
import re
import zipfile

import openpyxl
import pytest
from openpyxl.worksheet.formula import ArrayFormula

from conceptree import InputError, read_entities

pytestmark = pytest.mark.filterwarnings("error")

ROWS = [["name", "text", "year"], ["Alien", "A beast in space", 1979], ["Up", "A house", 2009.0]]


@pytest.fixture
def book():
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    return book


@pytest.fixture
def read(book, tmp_path):
    def read(old=b"", new=b""):
        book.save(tmp_path / "saved.xlsx")
        with (
            zipfile.ZipFile(tmp_path / "saved.xlsx") as saved,
            zipfile.ZipFile(tmp_path / "f.xlsx", "w") as changed,
        ):
            for name in saved.namelist():
                changed.writestr(name, re.sub(old, new, saved.read(name)))
        return read_entities(tmp_path / "f.xlsx").table.to_numpy().tolist()

    return read


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        ("one_x000D_\ntwo", "one\ntwo"),
        ('=IF(1,"","x")', ""),
        (datetime.datetime(2020, 1, 2), "2020-01-02"),
        (1990.0, "1990"),
    ],
)
def test_a_cell_is_read_as_it_is_shown(book, read, value, shown):
    book.active["C2"] = value
    assert read() == [["Alien", "A beast in space", shown], ["Up", "A house", "2009"]]


def test_an_array_formula_gives_its_saved_value(book, read):
    book.active["C2"] = ArrayFormula("C2", "=SUM(1,2)")
    assert read(rb"</f>(<v ?/>|<v></v>)", b"</f><v>3</v>")[0][2] == "3"


@pytest.mark.parametrize(
    ("value", "form", "shown"),
    [
        (2035, "00000", "02035"),
        (60614, "00000", "60614"),
        (12345678, "000\\-00\\-0000", "012-34-5678"),
        (7, '"A-"000', "A-007"),
        (0.07, "0%", "7%"),
        (1234.567, "#,##0.00", "1234.567"),
    ],
)
def test_a_code_keeps_its_zeros_and_an_amount_its_digits(book, read, value, form, shown):
    book.active["C2"] = value
    book.active["C2"].number_format = form
    assert [row[2] for row in read()] == [shown, "2009"]


def test_a_merged_cell_counts_for_each_of_its_rows(book, read):
    book.active.merge_cells("C2:C3")
    book.active.merge_cells("E7:F9")
    assert [row[2] for row in read()] == ["1979", "1979"]


@pytest.mark.parametrize("cell", ["XFD1048576", "ZZ90000"])
def test_a_stray_cell_that_would_fill_the_memory_is_named(book, read, cell):
    book.active[cell] = "x"
    with pytest.raises(InputError, match=f"covers A1:{cell}: past the limit"):
        read()


def test_a_hidden_sheet_is_not_read(book, read):
    expected, hidden = read(), book.create_sheet("old", 0)
    for row in [ROWS[0], *[["Old", "A much longer text than any that is shown", 1]] * 9]:
        hidden.append(row)
    hidden.sheet_state, book.active = "hidden", 1
    assert read() == expected
