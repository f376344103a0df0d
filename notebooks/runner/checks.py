"""Everything that `make test` checks."""

import os
import subprocess
import sys

from .runs import ROOT, Run, RunError

NBVAL = ["--nbval", "--nbval-current-env", "--nbval-sanitize-with", "tests/nbval.cfg"]
# A notebook's cells must stay in one worker. The notebooks are long, so they keep their place first.
WORKERS = ["-n", "auto", "--maxprocesses", "4", "--dist", "loadfile", "--no-loadscope-reorder"]
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
LINT_IMPORTS = "from importlinter.cli import lint_imports_command as main; main()"


def test(runs: list[Run]) -> None:
    """Run the linters, then the tests and nbval in one session of pytest, a worker a core."""
    _python("-m", "ruff", "check", ".")
    _python("-m", "ruff", "format", "--check", ".")
    _python("-m", "mypy")
    _python("-c", LINT_IMPORTS)
    notebooks = _notebooks([run for run in runs if run.nbval])
    _python("-m", "pytest", "-q", *WORKERS, *NBVAL, *notebooks, "tests", **ONE_THREAD)


def nbval(runs: list[Run]) -> None:
    """Rerun executed notebooks and compare every output."""
    _python("-m", "pytest", "-q", *NBVAL, *_notebooks(runs))


def _notebooks(runs: list[Run]) -> list[str]:
    return [str(run.target.relative_to(ROOT)) for run in runs]


def _python(*arguments: str, **variables: str) -> None:
    if subprocess.run(
        [sys.executable, *arguments], cwd=ROOT, env=os.environ | variables
    ).returncode:
        raise RunError(f"python {' '.join(arguments[:3])} failed.")
