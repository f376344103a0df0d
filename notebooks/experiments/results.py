"""Results of runs: small tables in JSON, with a record of what produced them.

A notebook ends its computing with `results.settle(name, tables, tolerance=...)`. Under
`make reproduce` that writes the result. When nbval checks a listed run, it fails unless the tables
agree with the committed ones, and hands those back, so that the cells after it print the same on
any processor. A reader's own run gets its own tables back, and nothing is compared or written.
"""

import json
import os
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from conceptree.io.writing import replacing

Tables = dict[str, pd.DataFrame]
Tolerance = Mapping[str, float | Mapping[str, float]]
RECORD_VARIABLE = "CONCEPTREE_RECORD"
"""Holds the record of the run that is being reproduced, as JSON."""
CHECK_VARIABLE = "CONCEPTREE_CHECK"
"""Set while nbval checks a listed run."""


class ResultChangedError(AssertionError):
    """A rerun does not agree with the committed result."""


def project_root() -> Path:
    """Return the clone that holds the working folder, wherever in it a notebook runs."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        if (folder / "_toc.yml").is_file():
            return folder
    raise FileNotFoundError("Run the notebooks from inside a clone of conceptree.")


class Results:
    """A folder of results, each named by its path without `.json`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def path(self, name: str) -> Path:
        """Return the file of a result."""
        return self.folder / f"{name}.json"

    def names(self, pattern: str = "**/*") -> list[str]:
        """Return the results that match a glob pattern, in order."""
        found = self.folder.glob(f"{pattern}.json")
        return sorted(p.relative_to(self.folder).as_posix().removesuffix(".json") for p in found)

    def record(self, name: str) -> dict[str, Any]:
        """Return the parameters, revisions, digests and versions that a result was made with."""
        return json.loads(self.path(name).read_bytes())["record"]

    def read(self, name: str) -> Tables:
        """Return a result's tables."""
        tables = json.loads(self.path(name).read_bytes())["tables"]
        return {key: pd.DataFrame(t["rows"], columns=t["columns"]) for key, t in tables.items()}

    def write(self, name: str, tables: Tables, record: Mapping[str, Any]) -> None:
        """Save tables, without their index, one row a line and floats to six decimals."""
        parts = []
        for key, table in tables.items():
            split = json.loads(table.to_json(orient="split", index=False, double_precision=6))
            rows = ",\n".join(json.dumps(row, ensure_ascii=False) for row in split["data"])
            columns = json.dumps(split["columns"])
            parts.append(f'{json.dumps(key)}: {{"columns": {columns}, "rows": [\n{rows}]}}')
        body = ",\n".join(parts)
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        with replacing(self.path(name)) as temporary:
            text = f'{{"record": {json.dumps(record)},\n"tables": {{\n{body}}}}}\n'
            temporary.write_text(text, "utf-8")

    def is_reproducing(self, name: str) -> bool:
        """Whether the runner is reproducing this result. Only then may tracked files be written."""
        return json.loads(os.environ.get(RECORD_VARIABLE, "{}")).get("name") == name

    def settle(self, name: str, tables: Tables, *, tolerance: Tolerance) -> Tables:
        """Save a run's tables or check them, and return the ones to show.

        `tolerance` names the tables to compare, each with the largest absolute difference allowed
        in any number, or with one for each column to compare. Text must be equal. Leave out what
        differs between machines: timings, and trees word for word.
        """
        if self.is_reproducing(name):
            self.write(name, tables, json.loads(os.environ[RECORD_VARIABLE]))
            return self.read(name)
        with tempfile.TemporaryDirectory() as folder:
            rerun = Results(Path(folder))
            rerun.write("rerun", tables, {})
            fresh = rerun.read("rerun")
        if not os.environ.get(CHECK_VARIABLE):
            return fresh
        compare(fresh, committed := self.read(name), tolerance)
        return committed


def compare(fresh: Tables, committed: Tables, tolerance: Tolerance) -> None:
    """Raise `ResultChangedError` at the first difference beyond the tolerance."""
    for key, allowed in tolerance.items():
        new, old = fresh[key], committed[key]
        if list(new.columns) != list(old.columns) or len(new) != len(old):
            raise ResultChangedError(f'Table "{key}" has other columns or another number of rows.')
        limits = allowed if isinstance(allowed, Mapping) else dict.fromkeys(new.columns, allowed)
        for column, limit in limits.items():
            a, b = new[column], old[column]
            if a.dtype.kind in "fiu" and b.dtype.kind in "fiu":
                same = np.isclose(a, b, rtol=0, atol=limit, equal_nan=True)
            else:
                same = ((a == b) | (a.isna() & b.isna())).to_numpy()
            if not same.all():
                row = int(np.argmin(same))
                raise ResultChangedError(
                    f'Table "{key}", row {row}, column "{column}": the rerun gave {a[row]} and '
                    f"the committed result is {b[row]} (tolerance {limit})."
                )
