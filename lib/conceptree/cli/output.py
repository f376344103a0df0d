"""What commands print: listings on stdout; notes and progress bars on stderr."""

import csv
import json
import math
import re
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from itertools import chain, islice
from typing import Annotated, Any

import typer

from conceptree.io.writing import printable
from conceptree.progress import listening
from conceptree.viz.spreadsheet import guard_formula

_PACE = 9
"""After so many seconds, the pace of a step is known."""


class Format(StrEnum):
    """The forms of a listing."""

    table = "table"
    csv = "csv"
    json = "json"


FormatOption = Annotated[Format, typer.Option("--format", help="How to print the listing.")]
EncodingOption = Annotated[
    str | None,
    typer.Option(
        "--encoding", metavar="NAME", help="The text files' encoding, such as cp1250, if misread."
    ),
]
SheetOption = Annotated[
    str | None, typer.Option("--sheet", metavar="NAME", help="The sheet of a workbook to read.")
]
SeparatorOption = Annotated[
    str | None,
    typer.Option(
        "--separator", metavar="CHAR", help='What separates the cells of a line: ";", tab or none.'
    ),
]


def note(message: str) -> None:
    """Tell the user something, on stderr."""
    print(printable(message), file=sys.stderr)


def print_listing(columns: Sequence[str], rows: Iterable[Sequence[Any]], format: Format) -> None:
    """Print rows as an aligned table, as CSV, or as a JSON list of objects."""
    plain = ([_plain(value) for value in row] for row in rows)
    if format is Format.json:
        records = (dict(zip(columns, row, strict=True)) for row in plain)
        print("[", end="")
        for place, record in enumerate(records):
            line = printable(json.dumps(record, ensure_ascii=False))
            print(",\n " if place else "", line, sep="", end="")
        print("]")
    elif format is Format.csv:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(map(_csv_cell, columns))
        writer.writerows(map(_csv_cell, row) for row in plain)
    else:
        _print_table(columns, plain)


def print_frame(frame: Any, format: Format) -> None:
    """Print a DataFrame's columns, without its index."""
    print_listing([str(c) for c in frame.columns], frame.itertuples(index=False, name=None), format)


class _Pace:
    """Times each step. One that begins again, as for each chunk of a file, is timed anew."""

    def __init__(self) -> None:
        self.starts: dict[str, tuple[float, int]] = {}
        self.latest: dict[str, int] = {}
        self.estimated: set[str] = set()

    def minutes_left(self, label: str, done: int, total: int) -> float:
        """The estimate, the first time that the step's pace is known, and otherwise 0."""
        if done < self.latest.get(label, math.inf) or not done:
            self.starts[label] = time.monotonic(), done
        self.latest[label], (then, before) = done, self.starts[label]
        if label in self.estimated or done == before or time.monotonic() - then <= _PACE:
            return 0
        self.estimated.add(label)
        return (time.monotonic() - then) * (total - done) / (done - before) / 60


@contextmanager
def progress_bars() -> Iterator[None]:
    """Show the library's progress on stderr: bars in a terminal, else a line for each step.

    A step that will take over a minute says so as soon as its pace is known.
    """
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    tasks: dict[str, Any] = {}
    pace = _Pace()
    bars = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    )

    def update(label: str, done: int, total: int | None) -> None:
        if label not in tasks:
            tasks[label] = bars.add_task(label, total=total)
            if not console.is_terminal:
                note(f"{label}...")
        bars.update(tasks[label], completed=done, total=total)
        if total and (minutes := pace.minutes_left(label, done, total)) > 1:
            estimate = f"{label} will take about {math.ceil(minutes):,} minutes more."
            console.print(estimate, markup=False, highlight=False, soft_wrap=True)

    with bars, listening(update):
        yield


def _plain(value: Any) -> Any:
    """Turn NumPy values into Python's, and a missing number into None."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, float):
        return float(f"{value:.7g}") if math.isfinite(value) else None
    return list(value) if isinstance(value, tuple) else value


def _text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)


def _csv_cell(value: Any) -> str:
    text = "\n".join(map(printable, re.split(r"\r\n?|\n", _text(value))))
    return guard_formula(text) if isinstance(value, str | list) else text


def _print_table(columns: Sequence[str], rows: Iterator[list[Any]]) -> None:
    """Align the columns by the first rows, so that a listing of any length can be printed."""
    from rich.cells import cell_len

    def shown(row: Sequence[Any]) -> list[str]:
        return [f"{v:.3f}" if isinstance(v, float) else printable(_text(v)) for v in row]

    top = list(islice(rows, 10_000))
    cells = [shown(row) for row in [columns, *top]]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    numeric = [any(type(row[i]) in (int, float) for row in top) for i in range(len(columns))]
    for row in chain(cells, map(shown, rows)):
        padded = []
        for cell, width, right in zip(row, widths, numeric, strict=True):
            gap = " " * (width - cell_len(cell))
            padded.append(gap + cell if right else cell + gap)
        print("  ".join(padded).rstrip())
