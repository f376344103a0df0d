"""One HTML file in which to read and share a feature tree, with no network and no Python."""

from collections.abc import Sequence
from os import PathLike
from typing import Any

from conceptree.features.queries.fitted import Fitted
from conceptree.features.queries.source import read_source
from conceptree.io.writing import check_output
from conceptree.viz.page import write_page
from conceptree.viz.report.comparisons import MOST_GROUPS, comparisons
from conceptree.viz.report.data import page_data

#: In the order in which they run: what the views share, and then the views.
_SCRIPTS = (
    *("naming", "numbers", "search", "charts"),
    *("overview", "compare", "rows", "choosing", "plot", "like"),
)


def write_report(
    model: Fitted,
    path: str | PathLike[str],
    *,
    title: str = "Features",
    texts: bool = False,
    source: Any = None,
    by: str | Sequence[str] | None = None,
    day_first: bool | None = None,
    timezone: str | None = None,
) -> list[str]:
    """Write a page with the features' sizes and rows, comparisons, "like" and a plot.

    For example, ``write_report(model, "films.html", title="Films", texts=True)``. The file holds
    the rows' names and embedding, the features' words, and each row's groups and periods.

    Args:
        model: A fitted `FeatureHierarchy`.
        path: The file to write.
        title: The page's heading.
        texts: Put every row's description in the page too.
        source: The fitted table, as a path or a frame, or its texts, if the model cannot find it.
        by: The columns to compare by. None takes those of dates or few values, and [] takes none.
        day_first: Whether 01/02/2024 is in February, if the column does not show it.
        timezone: The zone to which times with an offset are converted, such as "Europe/Paris".

    Returns:
        The columns that the page compares by.
    """
    check_output(path, kind="report")
    descriptions = read_source(model, source).texts if texts else None
    members = model.members()
    compared = comparisons(model, members, by, day_first, timezone)
    data = {**page_data(model, members), "texts": descriptions, "comparisons": compared}
    values = {"title": title, "tree": model.tree_, "most_groups": MOST_GROUPS}
    write_page("report", _SCRIPTS, path, data, ("texts", "points"), **values)
    return list(dict.fromkeys(comparison["column"] for comparison in compared))
