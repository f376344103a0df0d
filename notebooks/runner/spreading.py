"""Do several runs at once through joblib, on this machine or on a Dask cluster."""

import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from joblib import Parallel, delayed, parallel_config

from conceptree.errors import require

from .runs import ROOT, Run, RunError, staleness


def spread(
    runs: list[Run], listed: Path, force: bool, jobs: int, scheduler: str | None
) -> list[Run]:
    """Do the runs that read no other's result, each in its own process. Return those left."""
    first = [run for run in runs if not run.reads and (force or staleness(run))]
    command = [sys.executable, str(ROOT / "notebooks" / "run.py"), "--runs", str(listed.resolve())]
    with ExitStack() as stack:
        if scheduler:
            stack.enter_context(require("distributed", "dask").Client(scheduler))
            stack.enter_context(parallel_config("dask"))
        done = Parallel(-1 if scheduler else jobs, prefer="threads", batch_size=1)(
            delayed(subprocess.run)([*command, "reproduce", run.name]) for run in first
        )
    if failed := [run.name for run, process in zip(first, done, strict=True) if process.returncode]:
        raise RunError(f"These runs failed: {', '.join(failed)}.")
    return [run for run in runs if run not in first]
