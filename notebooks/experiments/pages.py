"""How notebooks put results on a page of the book."""

import os
import platform
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

import pandas as pd
from IPython.display import display
from IPython.utils.capture import capture_output

_BOLD = re.compile(r"\*\*([^*<]+)\*\*")


def glue(**values: Any) -> None:
    """Offer values to the prose, where {glue:text}`name:.2f` prints one."""
    import myst_nb

    for name, value in values.items():
        # Rounded, because nbval compares every digit and the last ones depend on the processor.
        plain = value.item() if hasattr(value, "item") else value
        myst_nb.glue(name, round(plain, 6) if isinstance(plain, float) else plain, display=False)


def show(table: pd.DataFrame, *, index: bool = False, decimals: int = 2) -> None:
    """Display a whole table, with its text escaped, in a form that nbval can compare."""
    options = {"index": index, "na_rep": "–", "float_format": f"{{:.{decimals}f}}".format}
    with pd.option_context("display.max_colwidth", None):
        forms = {
            "text/html": _BOLD.sub(r"<strong>\1</strong>", table.to_html(border=0, **options)),
            "text/plain": table.to_string(**options),
        }
    display(forms, raw=True)


def bold_where(text: pd.Series, marked: pd.Series) -> pd.Series:
    """Mark cells for `show` to set in bold."""
    return text.mask(marked, "**" + text + "**")


def caption(label: str, text: str, data: pd.DataFrame, runs: Sequence[str] | str) -> None:
    """Caption the table or figure above, with its `data` as CSV and links to the runs behind it.

    `runs` are names of runs in the appendix, or the one page that is the run.
    """
    if isinstance(runs, str):
        origin = f"[The run]({runs})."
    else:
        pages = {run.partition("/")[2]: run.replace("/", "/runs/") for run in runs}
        origin = f"Runs: {', '.join(f'[{k}](/book/{v}.ipynb)' for k, v in pages.items())}."
    address = "data:text/csv;charset=utf-8," + quote(data.to_csv(index=False, float_format="%.4g"))
    name = label.lower().replace(" ", "-")
    download = f'<a download="{name}.csv" href="{address}">Download as CSV</a>'
    display({"text/markdown": f"**{label}.** {text} {origin} {download}."}, raw=True)


@contextmanager
def quietly() -> Iterator[None]:
    """Keep other libraries' progress bars, logs and warnings off the page."""
    with capture_output(), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield


def hardware() -> str:
    """Describe this machine, for results that hold timings."""
    processor = platform.processor() or platform.machine()
    if (info := Path("/proc/cpuinfo")).is_file():
        models = [line for line in info.read_text().splitlines() if line.startswith("model name")]
        processor = models[0].partition(":")[2].strip() if models else processor
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}"
