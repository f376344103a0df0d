import pytest

import tickets
from conceptree.io import decode, limits


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    """A file of a thousand rows is a long one."""
    monkeypatch.setattr(limits, "SHORT_BYTES", 4096)
    monkeypatch.setattr(decode, "_BLOCK", 4096)
    monkeypatch.setattr(limits, "CHUNK_ROWS", 310)


@pytest.fixture
def run(cli, tmp_path, monkeypatch):
    """Run a command in a folder with the tickets, t.csv, and their model, m.ctree."""
    monkeypatch.chdir(tmp_path)
    tickets.table().to_csv("t.csv", index=False)
    tickets.model().save("m.ctree")
    return lambda *arguments: cli("features", *arguments)
