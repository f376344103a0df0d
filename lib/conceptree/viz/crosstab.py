"""Write a comparison as the workbook that analysts hand in: features down, groups across."""

from collections.abc import Iterable
from os import PathLike
from typing import Any

import pandas as pd
from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter

from conceptree.errors import InputError
from conceptree.io.writing import replacing
from conceptree.viz.spreadsheet import text_cell

_MARKS = {"higher": "▲", "lower": "▼", "rising": "↗", "falling": "↘", "": None}
_FILLS = {"higher": "FBE3D6", "lower": "DDEBF7"}
_KEY = (
    "▲ ▼: higher or lower than in the other groups under the same heading, by more than "
    "chance (5%, adjusted for the number of tests). A row can have several features."
)
_AUDIT_KEY = (
    "This sheet counts every mention in the whole fitted table, whatever its group or tone.",
    "count: as the model tagged. estimate: corrected by the audit, with a 95% interval from low "
    "to high.",
    "precision and recall come from the checked rows, of which with_code have the code. They are "
    "rough if those are few.",
)
#: The line of the groups' names, and the columns that come before the groups.
_GROUP, _LEADING = 4, 3


def write_crosstab(table: pd.DataFrame, path: str | PathLike[str]) -> None:
    """Write what `FeatureHierarchy.compare` returned as an xlsx workbook.

    For example, ``write_crosstab(model.compare(["region", "age"]), "crosstab.xlsx")``. Its sheets
    have the shares, the counts, and every field of the table. If the table came with an audit or
    with quotes, each gets a sheet too.
    """
    if not str(path).lower().endswith(".xlsx"):
        raise InputError(f"{path}: the cross-tab's name must end in .xlsx.")
    if table.empty:
        raise InputError("There is no feature to write.")
    book = Workbook()
    book.remove(book.active)
    _crosstab(book.create_sheet("Shares"), table, "share", "0.0%")
    _crosstab(book.create_sheet("Counts"), table, "count", "#,##0")
    for name in ("audit", "quotes"):
        if listed := table.attrs.get(name):
            _listing(book.create_sheet(name.capitalize()), pd.DataFrame(listed), table["id"])
    if "Audit" in book:
        for line in ("", *_AUDIT_KEY):
            _append(book["Audit"], [line])
    _listing(book.create_sheet("Details"), table, table["id"])
    with replacing(path, "crosstab") as temporary:
        book.save(temporary)


def _crosstab(sheet: Any, table: pd.DataFrame, field: str, number_format: str) -> None:
    """A line for each feature. Each group has a column of figures, and a narrow one of marks."""
    overall = pd.DataFrame(table.attrs["overall"]).set_index("id")
    groups = table.drop_duplicates(["by", "group"])
    subject = table.attrs.get("subject", "rows")
    _append(sheet, [f"{field.capitalize()} of {subject} {table.attrs['title']}"], bold=True)
    sheet.append([])
    banners = groups["by"].mask(groups["by"].duplicated())
    _append(sheet, [None] * _LEADING + _paired(banners), bold=True)
    _append(sheet, ["id", "Feature", "Total", *_paired(groups["group"])], bold=True)
    for base, label in {"total": "Base (rows)", "effective": "Effective base"}.items():
        if base in table:
            _append(sheet, [None, label, overall[base].iloc[0], *_paired(groups[base])], "#,##0")
    for cell in sheet[sheet.max_row]:
        cell.border = Border(bottom=Side("thin"))
    sheet.freeze_panes = sheet.cell(sheet.max_row + 1, _LEADING + 1).coordinate

    for id, rows in table.groupby("id", sort=False):
        trends = rows[rows["trend"] != ""]["trend"].unique() if "trend" in rows else []
        remarks = [f"{_MARKS[way]} {way}" for way in trends]
        remarks += ["failed the audit"] * int(overall["failed"][id])
        name = " ".join([rows["name"].iloc[0], *(f"({remark})" for remark in remarks)])
        figures = _paired(rows[field], [_MARKS[flag] for flag in rows["difference"]])
        _append(sheet, [id, name, overall[field][id], *figures], number_format)
        line = sheet[sheet.max_row]
        line[1].alignment = Alignment(indent=int(overall["level"][id]) - 1)
        for cell, flag in zip(line[_LEADING:], rows["difference"].repeat(2), strict=True):
            if flag:
                cell.fill = PatternFill("solid", fgColor=_FILLS[flag])
    sheet.append([])
    for note in (*table.attrs["notes"], _KEY):
        _append(sheet, [note])

    sheet.column_dimensions["A"].width, sheet.column_dimensions["B"].width = 6, 44
    for column in range(_LEADING + 1, _LEADING + 2 * len(groups), 2):
        sheet.column_dimensions[get_column_letter(column)].width = 11
        sheet.column_dimensions[get_column_letter(column + 1)].width = 3
    for cell in sheet[_GROUP][_LEADING - 1 :]:
        cell.alignment = Alignment(horizontal="right", wrap_text=True)
    sheet.page_setup.orientation = "landscape"


def _paired(figures: Iterable[Any], marks: list[str | None] | None = None) -> list[Any]:
    listed = list(figures)
    return [x for pair in zip(listed, marks or [None] * len(listed), strict=True) for x in pair]


def _listing(sheet: Any, frame: pd.DataFrame, ids: pd.Series) -> None:
    _append(sheet, frame.columns, bold=True)
    for row in frame[frame["id"].isin(ids)].itertuples(index=False):
        _append(sheet, row)
    for column, label in enumerate(frame.columns, 1):
        width = {"name": 44, "group": 20, "by": 20, "quote": 100}.get(label, 11)
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.freeze_panes = "A2"


def _append(
    sheet: Any, values: Iterable[Any], number_format: str = "General", *, bold: bool = False
) -> None:
    """Add a line, in which text stays text and a missing value is an empty cell."""
    cells = []
    for value in values:
        cell = text_cell(sheet, value if isinstance(value, str) else "")
        if not (isinstance(value, str) and value):
            cell.value = None if pd.isna(value) or value == "" else value
            cell.number_format = number_format
        if bold:
            cell.font = Font(name="Calibri", size=11, bold=True)
        cells.append(cell)
    sheet.append(cells)
