"""Time whole commands and fits, each in a new process with one thread."""

import json
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

import conceptree
from experiments.results import project_root

LIB = Path(conceptree.__file__).parents[1]
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
QUERIES = {"tree": [], "rank": ["1"], "like": ["#7"], "profile": ["#7"], "find": ["1"]}
# The first fit loads the libraries.
_FIT = """
import json, sys, time
from conceptree import FeatureHierarchy
texts = json.load(sys.stdin)
FeatureHierarchy(embedder="weighted-lsa").fit(texts[:: max(len(texts) // 300, 1)])
start = time.process_time()
FeatureHierarchy(embedder="weighted-lsa").fit(texts)
print(time.process_time() - start)
"""


def measure(folder: Path, *arguments: str, lib: Path = LIB) -> dict[str, float]:
    """Run `conceptree features` with an empty cache. Time and memory are sums over processes."""
    command = [sys.executable, "-m", "conceptree", "features", *arguments]
    before, start, peak = os.times(), time.perf_counter(), 0
    with tempfile.TemporaryFile() as log, tempfile.TemporaryDirectory() as cache:
        variables = environment(lib) | {"CONCEPTREE_CACHE": cache}
        process = psutil.Popen(command, cwd=folder, env=variables, stdout=log, stderr=log)
        while True:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            with suppress(psutil.TimeoutExpired):
                code = process.wait(min(0.05 + (time.perf_counter() - start) / 100, 0.5))
                break
        if code:
            log.seek(0)
            raise RuntimeError(log.read().decode()[-2000:])
    processor = sum(os.times()[2:4]) - sum(before[2:4])
    return {"processor": processor, "clock": time.perf_counter() - start, "gigabytes": peak / 1e9}


def queries(texts: Sequence[str], baseline: str, repeats: int) -> pd.DataFrame:
    """Time each query, in turns with `rank` of the code at the git revision `baseline`."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        pd.DataFrame({"text": texts}).to_csv(folder / "rows.csv", index=False)
        cases = {"baseline": (checked_out(baseline, folder), ["rank", "old.ctree", "1"])}
        cases |= {query: (LIB, [query, "new.ctree", *rest]) for query, rest in QUERIES.items()}
        for lib, (_, model, *_) in (cases["baseline"], cases["rank"]):
            measure(folder, "fit", "rows.csv", "-o", model, lib=lib)
            measure(folder, "rank", model, "1", lib=lib)  # Python compiles what it imports.
        return pd.DataFrame(
            {"query": query} | measure(folder, *arguments, lib=lib)
            for _ in range(repeats)
            for query, (lib, arguments) in cases.items()
        )


def fits(corpora: Mapping[str, Sequence[str]], baseline: str, repeats: int) -> pd.DataFrame:
    """Processor seconds of a fit on word counts, in turns with the git revision `baseline`."""

    def seconds(texts: Sequence[str], lib: Path) -> float:
        command, given = [sys.executable, "-W", "ignore", "-c", _FIT], json.dumps(texts).encode()
        return float(subprocess.check_output(command, input=given, env=environment(lib)))

    with tempfile.TemporaryDirectory() as name:
        libs = {"baseline": checked_out(baseline, Path(name)), "default": LIB}
        return pd.DataFrame(
            {"data set": corpus, "rows": len(texts)}
            | {side: seconds(texts, lib) for side, lib in libs.items()}
            for corpus, texts in corpora.items()
            for _ in range(repeats)
        )


def long_tables(
    texts: Sequence[str],
    sizes: Sequence[int],
    commands: Mapping[str, str],
    repeats: int,
    embedder: str = "",
) -> pd.DataFrame:
    """Time commands on `long.csv`, of each size, beside `model.ctree`, a model of `texts`."""
    times = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        pd.DataFrame({"text": texts}).to_csv(folder / "rows.csv", index=False)
        options = ["--embedder", embedder] if embedder else []
        measure(folder, "fit", "rows.csv", "-o", "model.ctree", *options)
        features = len(conceptree.load(folder / "model.ctree").tree_)
        for size in sizes:
            _write_long_table(texts, size, folder / "long.csv")
            for label, command in [*commands.items()] * repeats:
                facts = {"command": label, "rows": size, "features": features}
                times.append(facts | measure(folder, *command.split(), "--force"))
    return pd.DataFrame(times)


def _write_long_table(texts: Sequence[str], size: int, path: Path) -> None:
    """Draw texts again and again. Each gets a word of its own, so that no two rows are equal."""
    rng, pool = np.random.default_rng(0), pd.Series(texts)
    with path.open("w", encoding="utf-8", newline="") as file:
        for start in range(0, size, 100_000):
            ids = "T" + pd.Series(range(start, min(start + 100_000, size))).astype(str)
            drawn = pool.sample(len(ids), replace=True, random_state=rng, ignore_index=True)
            table = pd.DataFrame({"id": ids, "text": drawn + " " + ids})
            table.to_csv(file, index=False, header=not start)


def checked_out(revision: str, folder: Path) -> Path:
    """Write `lib/` as it was at a git revision into `folder`, and return its path."""
    archive = subprocess.check_output(["git", "archive", revision, "lib"], cwd=project_root())
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder / "lib"


def environment(lib: Path) -> dict[str, str]:
    """Return the variables of a process that has one thread, and imports conceptree from `lib`."""
    variables = os.environ | _ONE_THREAD | {"PYTHONPATH": str(lib)}
    variables.pop("PYTHONDONTWRITEBYTECODE", None)  # Else each run would compile its imports.
    return variables
