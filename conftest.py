"""Skips for what a machine lacks, and nbval's settings. Here they reach `book/` and `tests/`."""

import os
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest

from experiments.results import CHECK_VARIABLE
from runner.checks import SLOW
from runner.runs import is_revised, read_runs

LACKS = {
    "data": (not os.environ.get("CONCEPTREE_MIRROR"), "set CONCEPTREE_MIRROR to the data sets"),
    "vectors": (not os.environ.get("CONCEPTREE_VECTORS"), "set CONCEPTREE_VECTORS to spaCy's"),
    "encoder": (bool(os.environ.get("HF_HUB_OFFLINE")), "unset HF_HUB_OFFLINE, to download"),
    "fasttext": (not find_spec("fasttext"), "install the fasttext extra"),
    "browser": (not shutil.which("chromium"), "put chromium on the PATH"),
}
LISTED = {run.target: run for run in read_runs()}

# Notebooks and some tests run in other folders.
for variable in ("CONCEPTREE_MIRROR", "CONCEPTREE_VECTORS"):
    if os.environ.get(variable) and Path(os.environ[variable]).is_dir():
        os.environ[variable] = str(Path(os.environ[variable]).resolve())


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "slow: too long for `make quick`")


def _place(item: pytest.Item) -> int:
    return next((n for n, start in enumerate(SLOW) if item.nodeid.startswith(start)), len(SLOW))


@pytest.hookimpl(tryfirst=True)  # The markers must be there before `-m` selects by them.
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    # A long file that started last would leave the other workers waiting for it.
    items.sort(key=_place)
    for item in items:
        if item.path.suffix == ".ipynb":
            item.parent.skip_compare += ("application/papermill.record/image/png", "stderr")
        if run := LISTED.get(item.path):
            for need in [*run.needs, *(["data"] if run.data else [])]:
                item.add_marker(need)


def pytest_runtest_setup(item: pytest.Item) -> None:
    run = LISTED.get(item.path)
    # This hook runs before nbval starts the notebook's kernel, which inherits the variable.
    os.environ[CHECK_VARIABLE] = run.name if run else ""
    if run and is_revised(run):
        pytest.skip(f"{run.name} is stale: renew it with make reproduce")
    for marker, (lacking, remedy) in LACKS.items():
        if lacking and item.get_closest_marker(marker):
            if os.environ.get("CONCEPTREE_REQUIRE_ALL"):
                pytest.fail(f"CONCEPTREE_REQUIRE_ALL is set: {remedy}")
            pytest.skip(remedy)
