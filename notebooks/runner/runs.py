"""The list of runs, and whether each one's committed output is up to date."""

import ast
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
REVISIONS = ROOT / "notebooks" / "revisions.yml"


class RunError(Exception):
    """A run cannot be done as it is listed."""


@dataclass(frozen=True)
class Run:
    """One execution of a notebook. `runs.yml` explains the fields."""

    name: str
    notebook: str
    output: str
    parameters: dict[str, Any] = field(default_factory=dict)
    methods: list[str] = field(default_factory=list)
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

    @property
    def result(self) -> Path:
        return ROOT / "data" / "results" / f"{self.name}.json"

    @property
    def is_canary(self) -> bool:
        return self.name.startswith("canary/")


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


def defaults(notebook: Any) -> dict[str, Any]:
    """Return the values that a notebook's parameters cell sets."""
    values: dict[str, Any] = {}
    for cell in notebook.cells:
        if "parameters" in cell.metadata.get("tags", []):
            exec(cell.source, {}, values)
    return values


def revisions(run: Run) -> dict[str, int]:
    """Return the revision of each method that a run depends on."""
    current = yaml.safe_load(REVISIONS.read_text("utf-8"))
    if unknown := sorted(set(run.methods) - set(current)):
        raise RunError(f"{run.name}: {REVISIONS.name} has no method {', '.join(unknown)}.")
    return {method: current[method] for method in run.methods}


def record(run: Run) -> dict[str, Any]:
    """Return all that can make a run stale."""
    pinned = [s.sha256 for name, s in sources().items() if name.startswith(tuple(run.data))]
    cells = [cell.source for cell in read_source(run.source).cells if cell.cell_type == "code"]
    return {
        "parameters": run.parameters,
        "revisions": revisions(run),
        "data": _hash(pinned),
        "notebook": _hash(map(_computation, cells)),
        "inputs": _hash(_contents(run.reads)),
    }


def committed_record(run: Run) -> dict[str, Any]:
    """Return the record that the executed notebook was made with."""
    return json.loads(run.target.read_bytes())["metadata"].get("conceptree", {})


def is_revised(run: Run) -> bool:
    """Whether a revision has been raised since the run, so that its numbers are due to move."""
    return committed_record(run).get("revisions") != revisions(run)


def staleness(run: Run) -> str:
    """Say why a run must be done again; empty if it need not be."""
    if not run.target.is_file():
        return "stale: never run"
    committed = committed_record(run)
    if committed.get("result") and not run.result.is_file():
        return "stale: its result is missing"
    changed = [key for key, now in record(run).items() if committed.get(key) != now]
    return f"stale: {', '.join(changed)} changed" if changed else ""


def _computation(cell: str) -> str:
    """Return a cell without comments, layout or imports, so that moving code makes no run stale."""
    statements = ast.parse(cell).body
    return "\n".join(
        ast.unparse(one) for one in statements if not isinstance(one, ast.Import | ast.ImportFrom)
    )


def _contents(patterns: list[str]) -> Iterable[str]:
    for pattern in patterns:
        matches = sorted((ROOT / "data").glob(pattern))
        if not matches:
            raise RunError(f'Nothing in data matches "{pattern}".')
        for match in matches:
            for path in sorted(match.rglob("*")) if match.is_dir() else [match]:
                if path.is_file():
                    yield hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def _hash(parts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:16]
