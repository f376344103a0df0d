"""One HTML file in which to read and share a feature tree, with no network and no Python."""

from collections.abc import Sequence
from os import PathLike
from typing import Any

import numpy as np

from conceptree.features.queries.conditions import Where, describe
from conceptree.features.queries.fitted import Fitted
from conceptree.features.queries.pool import Pool
from conceptree.features.queries.shares import MIN_BASE
from conceptree.io.writing import check_output
from conceptree.viz.page import write_page
from conceptree.viz.report.data import counted_data, encode, readable_data
from conceptree.viz.report.filters import MOST_GROUPS, comparisons

#: In the order in which they run: what the views share, and then the views.
_SCRIPTS = (
    *("naming", "numbers", "statistics", "filters", "quotes", "search", "charts"),
    *("overview", "compare", "rows", "choosing", "plot", "like"),
)


class Contents(list[str]):
    """The columns that a report compares by. `held` lists, in words, all that its file holds."""

    held: list[str]


def write_report(
    model: Fitted,
    path: str | PathLike[str],
    *,
    title: str = "Features",
    texts: bool = False,
    names: bool = False,
    source: Any = None,
    by: str | Sequence[str] | None = None,
    where: Where | None = None,
    weight: str | None = None,
    min_base: int = MIN_BASE,
    other: Any = None,
    embeddings: Any = None,
    day_first: bool | None = None,
    timezone: str | None = None,
) -> Contents:
    """Write a page with the features' sizes and rows, filters and comparisons.

    For example, ``write_report(model, "films.html", title="Films", texts=True)``. The file holds
    the features' words, and each row's features, scores, groups and periods. The rows' names and
    texts go in only if they are asked for.

    Args:
        model: A fitted `FeatureHierarchy`.
        path: The file to write.
        title: The page's heading.
        texts: Put every row's text and name in the page, for quotes and for reading.
        names: Put every row's name in the page. So it is too if names were asked for at the fit.
        source: The fitted table, as a path or a frame, or its texts, if the model cannot find it.
        by: The columns to compare by. None takes dates, and columns of few values under a harmless
            header such as "region". [] takes none.
        where: As for `FeatureHierarchy.rank`. The page holds nothing of the other rows.
        weight, min_base, other, embeddings, day_first, timezone: As for `FeatureHierarchy.compare`.

    Returns:
        The columns that the page compares by, as a list. Its `held` says what the file holds.
    """
    check_output(path, kind="report")
    pool = Pool(model, other, embeddings, source)
    kept = pool.meeting(where, day_first) & pool.unrepeated()
    base, weights = pool.base(kept, weight)
    compared = comparisons(pool, by, kept, day_first, timezone)
    data = counted_data(pool, kept, base)
    read = model.metadata_.get("columns", {})
    are_given = not (
        read.get("name") or all(n.removeprefix("row ").isdigit() for n in model.names_)
    )
    names = names or texts or are_given or read.get("name_asked", False)
    data |= readable_data(pool, kept, names=names, texts=texts)
    audit_note, audit = pool.audit()
    # An audit tells of all the fitted rows, so its counts fit no page that has other rows.
    corrected = audit.iloc[: 0 if where or pool.later else None].dropna(subset="estimate")
    data["audit"] = corrected.set_index("id")[["estimate", "low", "high"]].to_dict("index")
    data |= {"failed": pool.failed, "comparisons": compared, "min_base": min_base}
    data |= {"weight": weight, "weights": None if weights is None else encode(weights, "<f8")}
    write_page(
        "report",
        _SCRIPTS,
        path,
        data,
        ("texts", "passages", "scores", "points"),
        title=title,
        tree=model.tree_,
        warning=model.tree_.warning,
        selection=describe(where) if where else "",
        audit_note=audit_note,
        base=int(base.sum()),
        uncovered=int(np.count_nonzero(base & pool.uncoded)),
        most_groups=MOST_GROUPS,
    )
    columns = Contents(dict.fromkeys(comparison["column"] for comparison in compared))
    items = {
        "features and scores": True,
        f"group or period in {', '.join(columns)}": columns,
        f"weight in {weight}": weight,
        **{"name": data["names"], "text": texts, "embedding": data["points"]},
    }
    columns.held = ["the features' names and words"]
    columns.held += [f"each row's {item}" for item, is_held in items.items() if is_held]
    return columns
