"""Everything that `make test` checks."""

import subprocess
import sys

from .runs import ROOT, Run, RunError

NBVAL = ["--nbval", "--nbval-current-env", "--nbval-sanitize-with", "tests/nbval.cfg"]
LINT_IMPORTS = "from importlinter.cli import lint_imports_command as main; main()"


def test(runs: list[Run]) -> None:
    """Run the linters, then the tests and nbval in one session of pytest."""
    _python("-m", "ruff", "check", ".")
    _python("-m", "ruff", "format", "--check", ".")
    _python("-m", "mypy")
    _python("-c", LINT_IMPORTS)
    _python("-m", "pytest", "-q", *NBVAL, "tests", *_notebooks([r for r in runs if r.nbval]))


def nbval(runs: list[Run]) -> None:
    """Rerun executed notebooks and compare every output."""
    _python("-m", "pytest", "-q", "-p", "conftest", *NBVAL, *_notebooks(runs))


def _notebooks(runs: list[Run]) -> list[str]:
    return [str(run.target.relative_to(ROOT)) for run in runs]


def _python(*arguments: str) -> None:
    if subprocess.run([sys.executable, *arguments], cwd=ROOT).returncode:
        raise RunError(f"python {' '.join(arguments[:3])} failed.")
