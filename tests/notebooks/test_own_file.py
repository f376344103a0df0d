import subprocess
import sys

import nbformat

import dishes
from conceptree import load
from runner.runs import ROOT


def test_one_papermill_command_runs_it_on_a_readers_file(tmp_path):
    dishes.table().to_csv(tmp_path / "my dishes.csv", sep=";", index=False)
    notebook = ROOT / "book" / "manual" / "own-file.ipynb"
    options = ["-r", "file", "my dishes.csv", "-r", "entity", "007", "-r", "more", "honey"]
    command = [sys.executable, "-m", "papermill", notebook, "out.ipynb", *options]
    subprocess.run(command, cwd=tmp_path, check=True)

    cells = nbformat.read(tmp_path / "out.ipynb", as_version=4).cells
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    printed = "".join(output.get("text", "") for output in outputs)
    assert "Profile of 007" in printed
    assert '"main" as classes, on 400 rows' in printed
    assert any("image/png" in output.get("data", {}) for output in outputs)
    model = load(tmp_path / "my dishes.ctree")
    assert model.names_ == dishes.table()["dish"].tolist()
    assert set(dishes.table()) <= set(model.tag())  # It finds its table again.
    assert "<h1>my dishes</h1>" in (tmp_path / "my dishes-report.html").read_text("utf-8")
