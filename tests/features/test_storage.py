"""Files of every released format open. Never regenerate them: add one for each new format."""

import json
import zipfile
from pathlib import Path

import numpy as np
import pytest

from conceptree import InputError, load
from conceptree.io import archive

FILES = Path(__file__).parent / "files"
EXPECTED = json.loads((FILES / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_a_released_file_opens_whole(name):
    model, expected = load(FILES / name), EXPECTED[name]
    assert [[f.id, f.name, f.size] for f in model.tree_] == expected["tree"]
    assert [model.names_[3], model.table_["main"][3]] == expected["entity"]
    assert model.metadata_ == {"note": "kept"}
    np.testing.assert_allclose(model.scores_[3], expected["fitted"], atol=1e-3)
    np.testing.assert_allclose(model.transform([expected["text"]])[0], expected["new"], atol=1e-3)


def test_half_a_file_and_a_newer_one_are_refused(tmp_path):
    whole = (FILES / "refined-1.ctree").read_bytes()
    (tmp_path / "half.ctree").write_bytes(whole[: len(whole) // 2])
    with pytest.raises(InputError, match=r"half\.ctree.*cut short"):
        load(tmp_path / "half.ctree")
    with zipfile.ZipFile(tmp_path / "newer.ctree", "w") as newer:
        newer.writestr("model.json", json.dumps({"format": archive.FORMAT_VERSION + 1}))
    with pytest.raises(InputError, match="Upgrade conceptree"):
        load(tmp_path / "newer.ctree")


def test_an_array_of_objects_is_never_unpickled(tmp_path):
    (tmp_path / "m.ctree").write_bytes((FILES / "refined-1.ctree").read_bytes())
    with zipfile.ZipFile(tmp_path / "m.ctree", "a") as file, file.open("extra.npy", "w") as stream:
        np.save(stream, np.array([{}], dtype=object))
    with pytest.raises(InputError, match="damaged"):
        load(tmp_path / "m.ctree")


def test_an_interrupted_save_leaves_the_old_file(tmp_path, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    model, path = load(FILES / "paper-1.ctree"), tmp_path / "m.ctree"
    path.write_bytes(b"old")
    monkeypatch.setattr(np.lib.format, "write_array", interrupt)
    with pytest.raises(KeyboardInterrupt):
        model.save(path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]
