"""A reader's run of each short experiment, with a changed parameter and the listed run's name."""

import json
import re

import pytest

from experiments.results import Results
from planted import FIELDS, corpus
from runner import execution, runs
from runner.runs import ROOT


def tracked():
    """When each file that a run could spoil was last written."""
    files = [path for top in ("data", "lib", "notebooks") for path in (ROOT / top).rglob("*")]
    files += [run.target for run in runs.read_runs()]
    return {p: p.stat().st_mtime_ns for p in files if p.is_file() and "__pycache__" not in p.parts}


@pytest.fixture
def shown(tmp_path):
    def run(notebook, **parameters):
        before, target = tracked(), tmp_path / "out.ipynb"
        execution.execute(ROOT / "notebooks" / notebook, target, parameters, folder=ROOT)
        assert tracked() == before
        outputs = [
            o for c in json.loads(target.read_bytes())["cells"] for o in c.get("outputs", [])
        ]
        return "\n".join("".join(o.get("data", {}).get("text/plain", "")) for o in outputs)

    return run


@pytest.fixture
def folder(tmp_path):
    texts, fields, _ = corpus(312)
    (tmp_path / "labels").mkdir()
    (tmp_path / "names.txt").write_text("\n".join(f"e{i}" for i in range(len(texts))))
    (tmp_path / "texts.txt").write_text("\n".join(texts))
    labels = (f"e{i}\t{FIELDS[field]}" for i, field in enumerate(fields))
    (tmp_path / "labels" / "Planted.txt").write_text("\n".join(labels))
    return str(tmp_path)


def test_the_papers_evaluation_on_a_folder(shown, folder):
    text = shown("features/domain.py", name="features/buildings-mds", domain=folder, seeds=[1])
    assert re.search(r"\b312 +Planted", text)
    assert "Country" not in text


@pytest.mark.data
def test_the_worked_example_on_another_task_and_seed(shown):
    text = shown("features/buildings.py", task="Adm. loc.", depth=3, seeds=[7])
    assert re.search(r"Adm\. loc\. +3 +Sub +0\.\d\d", text)
    assert re.search(r"^ +7 +[01]\.\d+ +\d+ +0\.\d+ +0\.\d+$", text, re.M)


@pytest.mark.data
@pytest.mark.vectors
def test_training_with_another_seed(shown):
    pytest.importorskip("torch")
    text = shown("isa/train.py", vectors="spacy", seeds=[7], variants={"brief": {"steps": 8}})
    assert re.search(r"exclusive +brief +7 +0\.\d+", text)


@pytest.mark.data
def test_a_benchmark_with_another_sample(shown):
    committed = Results(ROOT / "data" / "results").read("speed/buildings")["times"]
    loop = re.search(r"^loop +([\d.]+)$", shown("beyond/speed_runs.py", sample=3), re.M)
    assert float(loop[1]) != pytest.approx(committed["loop"][0], abs=1e-3)


def test_the_default_method_on_a_folder(shown, folder):
    text = shown("beyond/refined.py", name="beyond/refined-bands", domain=folder)
    assert re.search(r"\b312 +Planted", text)
    assert re.search(r"encoder\n.* False$", text, re.M)
