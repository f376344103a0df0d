"""Every `bash` and `python` block of the README and the manual, with only the sample files."""

import re
import runpy
import shlex
import subprocess
import sys

import pytest

from runner.runs import ROOT

BLOCK = re.compile(r"^```(bash|python)\n(.*?)^```$", re.M | re.S)
PAGES = [
    page
    for page in [ROOT / "README.md", ROOT / "book/index.md", *sorted(ROOT.glob("book/manual/*.md"))]
    if BLOCK.search(page.read_text("utf-8"))
]


def write_samples():
    runpy.run_path(ROOT / "book/manual/sample_files.py", run_name="__main__")


@pytest.mark.filterwarnings("ignore::conceptree.InputWarning")
@pytest.mark.parametrize(
    "page",
    [*PAGES, pytest.param(ROOT / "book/beyond/method.md", marks=pytest.mark.encoder)],
    ids=lambda page: page.name,
)
def test_examples_run_as_written(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_samples()
    names = {}
    for language, block in BLOCK.findall(page.read_text("utf-8")):
        for word, module in {"train": "torch", "train_fasttext": "fasttext"}.items():
            if word in block:
                pytest.importorskip(module)
        if "__main__" in block:
            pytest.importorskip("distributed")
            (tmp_path / "example.py").write_text(block)
            subprocess.run([sys.executable, "example.py"], check=True)
        elif language == "python":
            exec(block, names)
        else:
            for program, *arguments in map(shlex.split, block.splitlines()):
                code, _, errors = cli(*arguments)
                assert (program, code) == ("conceptree", 0), errors


def test_the_samples_replace_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "films.csv").write_text("mine")
    write_samples()
    assert (tmp_path / "films.csv").read_text() == "mine"
    assert (tmp_path / "shop.csv").read_text().startswith("child,parent\nseating,product\n")
