"""Execute notebooks with papermill."""

import json
import os
import tempfile
import time
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

import nbformat
import papermill
from traitlets.config import Config

from experiments.results import RECORD_VARIABLE

from . import pages
from .runs import ROOT, Run, RunError, defaults, read_source, record, staleness

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
# The libraries whose version can move a number.
LIBRARIES = {
    *("numpy", "scipy", "scikit-learn", "numba", "torch", "simplemma", "stopwordsiso"),
    *("gensim", "fasttext", "sentence-transformers", "bertopic", "turftopic"),
}
# A last cell, which is taken off again: what the kernel and its children have used.
MEASURE = """
import json, resource, sys
from experiments.pages import hardware
used = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
seconds = round(sum(one.ru_utime + one.ru_stime for one in used))
peak = max(one.ru_maxrss for one in used) / (1e9 if sys.platform == "darwin" else 1e9 / 1024)
print(json.dumps({"seconds": seconds, "gigabytes": round(peak, 1), "hardware": hardware()}))
"""


def execute(source: Path, target: Path, parameters: dict[str, Any], *, folder: Path) -> None:
    """Run `source` in `folder` and write `target`, which a failure leaves as it was."""
    pages.write(_executed(source, parameters, folder, measure=False)[0], target)


def reproduce(runs: list[Run], *, force: bool) -> None:
    """Do the runs that are stale, or all of them. Of the others, only the prose is renewed."""
    versions = {one.name: one.version for one in distributions() if one.name in LIBRARIES}
    for run in runs:
        # A canary that could be renewed by name would let a method move with no new revision.
        if not staleness(run) and (run.is_canary or not force):
            pages.renew_prose(run)
            continue
        print(f"{run.name} ...", end=" ", flush=True)
        start, stamp = time.monotonic(), {"name": run.name, **record(run)}
        os.environ[RECORD_VARIABLE] = json.dumps(
            stamp | {"libraries": dict(sorted(versions.items()))}
        )
        try:
            notebook, cost = _executed(run.source, run.parameters, ROOT, measure=os.name != "nt")
        finally:
            del os.environ[RECORD_VARIABLE]
        notebook.metadata["conceptree"] = stamp | {"result": run.result.is_file(), "cost": cost}
        pages.write_page(notebook, run)
        print(f"{time.monotonic() - start:.0f} s", flush=True)


def _executed(
    source: Path, parameters: dict[str, Any], folder: Path, *, measure: bool
) -> tuple[Any, dict[str, Any] | None]:
    """Return the executed notebook and, if it is measured, its cost."""
    notebook = read_source(source)
    known = defaults(notebook)
    if unknown := sorted(set(parameters) - set(known)):
        raise RunError(
            f"{source.name} has no parameter {', '.join(unknown)}. "
            f"Its parameters are: {', '.join(known) or 'none'}."
        )
    notebook.metadata = nbformat.from_dict({"kernelspec": KERNEL})
    if measure:
        notebook.cells.append(nbformat.v4.new_code_cell(MEASURE))
    with tempfile.TemporaryDirectory() as scratch:
        converted = Path(scratch) / "source.ipynb"
        nbformat.write(notebook, converted)
        try:
            executed = papermill.execute_notebook(
                converted,
                None,
                parameters,
                cwd=folder,
                progress_bar=False,
                **_kernel(Path(scratch)),
            )
        except papermill.PapermillExecutionError as error:
            raise RunError(f"{source.name} failed.{error}") from None
    executed.metadata = nbformat.from_dict(
        {"kernelspec": KERNEL, "language_info": {"name": "python", "pygments_lexer": "ipython3"}}
    )
    if not measure:
        return executed, None
    # One print may arrive in several pieces.
    pieces = (o.text for o in executed.cells.pop().outputs if o.get("name") == "stdout")
    return executed, json.loads("".join(pieces))


def _kernel(scratch: Path) -> dict[str, Any]:
    """Keep the kernel's log quiet. Where it can, use sockets in a folder: runs race for ports."""
    sockets = {} if os.name == "nt" else {"transport": "ipc", "ip": str(scratch / "kernel")}
    return {
        "extra_arguments": ["--IPKernelApp.log_level=CRITICAL"],
        "config": Config({"KernelManager": sockets}),
    }
