import json
import shutil
import subprocess
import sys

import nbformat
import pandas as pd
import pytest
import yaml

from conceptree.experiments.results import ResultChangedError, compare
from runner import execution, runs
from runner.checks import NBVAL

SOURCE = """# %% [markdown]
# # A run

# %% tags=["parameters"]
name = ""
size = 1

# %%
import pandas as pd
from conceptree.experiments.results import Results, project_root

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
    (tmp_path / "_toc.yml").touch()
    (tmp_path / "notebooks" / "one.py").write_text(SOURCE)
    listed = [
        {"name": n, "notebook": "one.py", "output": f"{n}.ipynb", "parameters": {"name": n}}
        for n in "ab"
    ]
    (tmp_path / "notebooks" / "runs.yml").write_text(yaml.safe_dump({"runs": listed}))
    return tmp_path


def python(clone, *arguments):
    return subprocess.run([sys.executable, *arguments], cwd=clone, capture_output=True, text=True)


def test_runs_resume_and_a_changed_result_fails_nbval(clone):
    assert python(clone, "notebooks/run.py", "reproduce", "--jobs", "2").returncode == 0
    (clone / "data/results/b.json").unlink()
    status = " ".join(python(clone, "notebooks/run.py", "status").stdout.split())
    assert status == "a up to date b stale: its result is missing"
    assert python(clone, "notebooks/run.py", "reproduce").stdout.split()[:-2] == ["b", "..."]

    result = clone / "data/results/a.json"
    result.write_text(result.read_text().replace("0.25", "0.27"))
    checked = python(clone, "-m", "pytest", *NBVAL, "book/a.ipynb", "book/b.ipynb")
    assert "1 failed, 5 passed" in checked.stdout
    assert "the committed result is 0.27" in checked.stdout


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
