"""What is written to a workbook is what Excel can open, and shows."""

import numpy as np
import openpyxl
import pandas as pd
import pytest

from conceptree import InputWarning, write_tags


def written(table, path):
    write_tags(table, path)
    return [list(row) for row in openpyxl.load_workbook(path).active.values]


def test_a_missing_value_is_an_empty_cell(tmp_path):
    table = pd.DataFrame({"a": [None, "None"], "b": [np.nan, 1.5], "c": [pd.NaT, pd.NA], "d": "x"})
    rows = written(table, tmp_path / "t.xlsx")
    assert rows[1:] == [[None, None, None, "x"], ["None", 1.5, None, "x"]]
    write_tags(table, tmp_path / "t.csv")
    assert (tmp_path / "t.csv").read_text("utf-8").split("\n")[1] == '"",,"","x"'


def test_a_cell_keeps_within_excels_limit_in_utf16_units(tmp_path):
    with pytest.warns(InputWarning, match="the text in row 1 is cut short"):
        rows = written(pd.DataFrame({"text": ["😡" * 20_000, "a" * 32_767]}), tmp_path / "t.xlsx")
    assert rows[1:] == [["😡" * 16_383 + "…"], ["a" * 32_767]]


def test_no_rows_give_a_header_alone(tmp_path):
    assert written(pd.DataFrame(columns=["a", "b"]), tmp_path / "t.xlsx") == [["a", "b"]]
    write_tags(pd.DataFrame(columns=["a", "b"]), tmp_path / "t.csv")
    assert (tmp_path / "t.csv").read_text("utf-8-sig") == '"a","b"\n'
