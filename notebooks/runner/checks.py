"""Everything that `make test` and `make quick` check."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from .runs import ROOT, Run, RunError

NBVAL = ["--nbval", "--nbval-current-env", "--nbval-sanitize-with", "tests/nbval.cfg"]
# A notebook's cells must stay in one worker. conftest.py puts the long files first.
WORKERS = ["-n", "auto", "--maxprocesses", "4", "--dist", "loadfile", "--no-loadscope-reorder"]
# `make quick` leaves these out, and any test that is marked `slow`. The longest come first.
SLOW = (
    "tests/test_book.py",
    "tests/test_examples.py",
    "tests/notebooks/",
    "book/",
    "tests/cli/",
    "tests/features/streaming/test_commands.py",
    "tests/experiments/",
    "tests/test_canaries.py",
    "tests/features/test_cluster.py",
    "tests/test_installed.py",
)
QUICK = "not (slow or browser or data or vectors or encoder or fasttext)"
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
LINT_IMPORTS = "from importlinter.cli import lint_imports_command as main; main()"


def test(runs: list[Run]) -> None:
    """Run the linters, and the tests and nbval in one session of pytest, a worker a core."""
    _ruff()
    _python("-c", LINT_IMPORTS)
    # A test fits each canary, so its notebook is not run as well.
    notebooks = _notebooks([run for run in runs if run.nbval and not run.is_canary])
    # mypy uses one core, so it runs beside the tests and not before them.
    with ThreadPoolExecutor() as beside:
        types = beside.submit(_python, "-m", "mypy")
        _python("-m", "pytest", "-q", *WORKERS, *NBVAL, *notebooks, "tests", **ONE_THREAD)
    types.result()


def quick() -> None:
    """Run ruff, and the tests that are fast and need no book, browser or download."""
    _ruff()
    chosen = ["-m", QUICK, *(f"--ignore={path}" for path in SLOW)]
    _python("-m", "pytest", "-q", *WORKERS, *chosen, HF_HUB_OFFLINE="1", **ONE_THREAD)


def nbval(runs: list[Run]) -> None:
    """Rerun executed notebooks and compare every output."""
    _python("-m", "pytest", "-q", *NBVAL, *_notebooks(runs))


def _ruff() -> None:
    _python("-m", "ruff", "check", ".")
    _python("-m", "ruff", "format", "--check", ".")


def _notebooks(runs: list[Run]) -> list[str]:
    return [str(run.target.relative_to(ROOT)) for run in runs]


def _python(*arguments: str, **variables: str) -> None:
    if subprocess.run(
        [sys.executable, *arguments], cwd=ROOT, env=os.environ | variables
    ).returncode:
        raise RunError(f"python {' '.join(arguments[:3])} failed.")
