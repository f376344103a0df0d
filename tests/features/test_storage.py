"""Files of every released format open. Never regenerate them: add one for each new format."""

import json
from pathlib import Path

import numpy as np
import pytest

from conceptree import load

FILES = Path(__file__).parent / "files"
EXPECTED = json.loads((FILES / "expected.json").read_text("utf-8"))
TAGS = json.loads((FILES / "edited" / "tags.json").read_text("utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_a_released_file_opens_whole(name):
    model, expected = load(FILES / name), EXPECTED[name]
    assert [[f.id, f.name, f.size] for f in model.tree_] == expected["tree"]
    assert [model.names_[3], model.table_["main"][3]] == expected["entity"]
    assert model.metadata_ == {"note": "kept"}
    np.testing.assert_allclose(model.scores_[3], expected["fitted"], atol=1e-3)
    np.testing.assert_allclose(model.transform([expected["text"]])[0], expected["new"], atol=1e-3)
    assert model.members().sum(axis=0).tolist() == [size for *_, size in expected["tree"]]


@pytest.mark.filterwarnings("ignore::conceptree.InputWarning")
@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.encoder] * ("encoder" in n)) for n in TAGS]
)
def test_a_released_file_gives_new_texts_their_old_tags(name, tmp_path):
    """These have phrases, acronyms, negations and edits. They are also saved again."""
    expected = TAGS[name]
    load(FILES / "edited" / name).save(tmp_path / name)
    for model in map(load, (FILES / "edited" / name, tmp_path / name)):
        assert [[f.id, f.name, f.size] for f in model.tree_] == expected["tree"]
        assert model.members().sum(axis=0).tolist() == [size for *_, size in expected["tree"]]
        tags = model.tag(expected["texts"])
        assert tags["main"].tolist() == expected["main"]
        assert tags["features"].tolist() == expected["features"]


@pytest.mark.encoder
def test_format_3_keeps_the_tone_the_audit_and_the_history():
    model = load(FILES / "edited" / "encoder-3.ctree")
    tags = model.tag(TAGS["encoder-3.ctree"]["texts"])
    assert tags["complaints"].tolist() == ["1", "5; 3", "", "", ""]
    assert model.audit()["estimate"].tolist() == [11, 38, 15, 23]
    assert "Outside" not in [feature.name for feature in model.undo().undo().tree_]
