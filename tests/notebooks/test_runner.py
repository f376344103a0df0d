import json
import shutil
import subprocess
import sys

import nbformat
import pandas as pd
import pytest
import yaml

from experiments.results import ResultChangedError, Results, compare
from runner import execution, runs
from runner.checks import NBVAL

SOURCE = """# %% [markdown]
# # A run

# %% tags=["parameters"]
name = ""
size = 1

# %%
import pandas as pd
from experiments.results import Results, project_root

table = pd.DataFrame({"f1": [size / 4]})
results = Results(project_root() / "data" / "results")
tables = results.settle(name, {"t": table}, tolerance={"t": 0.01})
"""


@pytest.fixture
def clone(tmp_path):
    """The runner in a project of its own, which has two runs."""
    (tmp_path / "notebooks").mkdir()
    shutil.copy(runs.ROOT / "notebooks" / "run.py", tmp_path / "notebooks")
    shutil.copytree(runs.ROOT / "notebooks" / "runner", tmp_path / "notebooks" / "runner")
    shutil.copytree(
        runs.ROOT / "tests", tmp_path / "tests", ignore=lambda _, f: set(f) - {"nbval.cfg"}
    )
    shutil.copy(runs.ROOT / "conftest.py", tmp_path)
    (tmp_path / "pytest.ini").write_text("[pytest]\npythonpath = notebooks\n")
    (tmp_path / "_toc.yml").touch()
    (tmp_path / "notebooks" / "revisions.yml").write_text("a: 1\nb: 1\n")
    (tmp_path / "notebooks" / "one.py").write_text(SOURCE)
    listed = [
        {"name": n, "notebook": "one.py", "output": f"{n}.ipynb", "parameters": {"name": n}}
        | {"methods": [n]}
        for n in "ab"
    ]
    (tmp_path / "notebooks" / "runs.yml").write_text(yaml.safe_dump({"runs": listed}))
    return tmp_path


def python(clone, *arguments):
    return subprocess.run([sys.executable, *arguments], cwd=clone, capture_output=True, text=True)


def test_runs_resume_go_stale_with_their_method_and_fail_nbval_when_changed(clone, monkeypatch):
    monkeypatch.setattr(runs, "ROOT", clone)
    monkeypatch.setattr(runs, "REVISIONS", clone / "notebooks/revisions.yml")

    def status():
        return [runs.staleness(run) for run in runs.read_runs(clone / "notebooks/runs.yml")]

    assert python(clone, "notebooks/run.py", "reproduce", "--jobs", "2").returncode == 0
    (clone / "data/results/b.json").unlink()
    assert status() == ["", "stale: its result is missing"]
    assert python(clone, "notebooks/run.py", "reproduce").stdout.split()[:-2] == ["b", "..."]

    source = clone / "notebooks/one.py"
    source.write_text(SOURCE.replace("size / 4", "size / 5"))
    assert status() == ["stale: notebook changed"] * 2
    source.write_text(SOURCE.replace("size / 4]})", "size/4]})  # a quarter"))
    assert status() == ["", ""]
    source.write_text(SOURCE.replace("from experiments.results", "from elsewhere.results"))
    assert status() == ["", ""]
    source.write_text(SOURCE)
    runs.REVISIONS.write_text("a: 1\nb: 2\n")
    assert status() == ["", "stale: revisions changed"]

    for result in clone.glob("data/results/*.json"):
        result.write_text(result.read_text().replace("0.25", "0.27"))
    checked = python(clone, "-m", "pytest", *NBVAL, "book/a.ipynb", "book/b.ipynb")
    assert "1 failed, 2 passed, 3 skipped" in checked.stdout
    assert "the committed result is 0.27" in checked.stdout


@pytest.mark.parametrize("name", ["listed", "my own"])
def test_a_readers_run_shows_its_own_numbers_and_writes_nothing(name, tmp_path):
    results = Results(tmp_path)
    results.write("listed", {"t": pd.DataFrame({"f1": [0.25]})}, {})
    mine = results.settle(name, {"t": pd.DataFrame({"f1": [0.5, 0.75]})}, tolerance={"t": 0.01})
    assert mine["t"]["f1"].tolist() == [0.5, 0.75]
    assert results.names() == ["listed"]
    assert results.read("listed")["t"]["f1"].tolist() == [0.25]


@pytest.mark.parametrize(("required", "outcome"), [("", "skipped"), ("1", "errors")])
def test_a_notebook_without_its_data_is_not_started(required, outcome, monkeypatch):
    monkeypatch.delenv("CONCEPTREE_MIRROR", raising=False)
    monkeypatch.setenv("CONCEPTREE_REQUIRE_ALL", required)
    notebook = "book/features/buildings.ipynb"
    checked = python(runs.ROOT, "-m", "pytest", "-q", "--setup-only", *NBVAL, notebook)
    assert outcome in checked.stdout.splitlines()[-1]
    assert "set CONCEPTREE_MIRROR" in checked.stdout


def test_runs_spread_over_a_dask_cluster(clone):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, dashboard_address=None
    ) as cluster:
        address = cluster.scheduler_address
        done = python(clone, "notebooks/run.py", "reproduce", "--scheduler", address)
        assert cluster.scheduler.n_tasks >= 2, done.stderr
    assert sorted(path.name for path in clone.glob("data/results/*")) == ["a.json", "b.json"]


def test_an_unknown_parameter_is_an_error(clone):
    with pytest.raises(runs.RunError, match=r"no parameter sise\. Its parameters are: name, size"):
        execution.execute(
            clone / "notebooks/one.py", clone / "out.ipynb", {"sise": 2}, folder=clone
        )


@pytest.mark.parametrize("changed", [{"f1": [0.52]}, {"task": ["b"]}, {"extra": [1]}])
def test_a_result_is_compared_within_its_tolerance(changed):
    table = pd.DataFrame({"task": ["a"], "f1": [0.5]})
    compare({"t": table.assign(f1=0.505)}, {"t": table}, {"t": 0.01})
    with pytest.raises(ResultChangedError):
        compare({"t": table.assign(**changed)}, {"t": table}, {"t": 0.01})


@pytest.mark.parametrize("run", runs.read_runs(), ids=lambda run: run.name)
def test_every_listed_run_is_committed_without_errors_or_local_paths(run):
    runs.record(run)
    notebook = nbformat.read(run.target, as_version=4)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not [output for output in outputs if output.get("name") == "stderr" or "ename" in output]
    assert "site-packages" not in json.dumps(notebook)
