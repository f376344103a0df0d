"""The list of runs, and whether each one's committed output is up to date."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import jupytext
import yaml

from conceptree.datasets.cache import sources

ROOT = Path(__file__).resolve().parents[2]
RUNS = ROOT / "notebooks" / "runs.yml"
PACKAGE = ROOT / "lib" / "conceptree"


class RunError(Exception):
    """A run cannot be done as it is listed."""


@dataclass(frozen=True)
class Run:
    """One execution of a notebook. `runs.yml` explains the fields."""

    name: str
    notebook: str
    output: str
    parameters: dict[str, Any] = field(default_factory=dict)
    uses: list[str | list[str]] = field(default_factory=list)
    data: list[str] = field(default_factory=list)
    reads: list[str] = field(default_factory=list)
    needs: list[str] = field(default_factory=list)
    nbval: bool = True

    @property
    def source(self) -> Path:
        return ROOT / "notebooks" / self.notebook

    @property
    def target(self) -> Path:
        return ROOT / "book" / self.output


def read_runs(path: Path = RUNS) -> list[Run]:
    """Return the runs in order."""
    try:
        return [Run(**entry) for entry in yaml.safe_load(path.read_text("utf-8"))["runs"]]
    except TypeError as error:
        raise RunError(f"{path}: {error}") from None


def select(runs: list[Run], patterns: list[str]) -> list[Run]:
    """Return the runs whose names match any of the patterns."""
    for pattern in patterns:
        if not any(fnmatchcase(run.name, pattern) for run in runs):
            raise RunError(f'No run is named "{pattern}". `make status` lists them.')
    return [run for run in runs if any(fnmatchcase(run.name, p) for p in patterns)]


def read_source(path: Path) -> Any:
    """Return a jupytext source as a notebook."""
    if not path.is_file():
        raise RunError(f"{path}: no such notebook.")
    return jupytext.read(path)


def record(run: Run) -> dict[str, Any]:
    """Return what a run's numbers depend on: parameters, and digests of data, code and inputs."""
    pinned = [s.sha256 for name, s in sources().items() if name.startswith(tuple(run.data))]
    cells = [cell.source for cell in read_source(run.source).cells if cell.cell_type == "code"]
    uses = [one for entry in run.uses for one in ([entry] if isinstance(entry, str) else entry)]
    return {
        "parameters": run.parameters,
        "data": _hash(pinned),
        "code": _hash(_contents(PACKAGE, uses)),
        "notebook": _hash(cells),
        "inputs": _hash(_contents(ROOT / "data", run.reads)),
    }


def staleness(run: Run) -> str:
    """Say why a run must be done again; empty if it need not be."""
    if not run.target.is_file():
        return "stale: never run"
    metadata = json.loads(run.target.read_bytes())["metadata"].get("conceptree", {})
    if metadata.get("result") and not (ROOT / "data" / "results" / f"{run.name}.json").is_file():
        return "stale: its result is missing"
    changed = [key for key, now in record(run).items() if metadata.get(key) != now]
    return f"stale: {', '.join(changed)} changed" if changed else ""


def _contents(folder: Path, patterns: list[str]) -> Iterable[str]:
    for pattern in patterns:
        matches = sorted(folder.glob(pattern))
        if not matches:
            raise RunError(f'Nothing in {folder.relative_to(ROOT)} matches "{pattern}".')
        for match in matches:
            for path in sorted(match.rglob("*")) if match.is_dir() else [match]:
                if path.is_file() and "__pycache__" not in path.parts:
                    yield hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def _hash(parts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:16]
