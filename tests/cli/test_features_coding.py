import io
from pathlib import Path

import pandas as pd
import pytest

import tickets
from conceptree import InputError, load, read_entities

FIT = ("features", "fit", "t.csv", "--text", "message", "--embedder", "lsa", "-o", "m.ctree")


@pytest.fixture(autouse=True)
def _table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tickets.table()[:300].to_csv("t.csv", index=False)
    (tmp_path / "frame.txt").write_text("\n".join(tickets.THEMES))


def test_from_a_frame_to_an_audit_and_the_next_wave(cli):
    assert cli(*FIT, "--frame", "frame.txt")[0] == cli(*FIT, "--frame", "frame.txt")[0] == 0
    assert "not audited" in cli("features", "tree", "m.ctree")[2]
    cli("features", "review", "m.ctree", "--rows", "9", "-o", "s.xlsx")
    sheet = pd.read_excel("s.xlsx", engine="openpyxl").assign(codes="Login; screen")[:2]
    sheet.to_excel("s.xlsx", index=False)
    assert "--force" in cli("features", "review", "m.ctree", "-o", "s.xlsx")[2]
    assert "holds 2 rows" in cli("features", "learn", "m.ctree", "s.xlsx")[2]
    members = load("m.ctree").members()[sheet["row"] - 1, :5]
    assert members.tolist() == [[False, False, True, False, True]] * 2

    cli("features", "review", "m.ctree", "--random", "--rows", "50", "-o", "r.csv")
    listing = cli("features", "audit", "m.ctree", "r.csv", "--format", "csv")[1]
    table = pd.read_csv(io.StringIO(listing))
    assert " ".join(table) == "id name count estimate low high precision recall checked with_code"
    assert table["estimate"].equals(table["count"])
    assert "audited on 50 random rows" in cli("features", "tree", "m.ctree")[2]

    tickets.table()[300:400].to_csv("later.csv", index=False)
    assert cli("features", "wave", "m.ctree", "later.csv", "-o", "later.ctree")[0] == 0
    assert len(load("later.ctree").tag()) == 100


def test_a_new_fit_does_not_wipe_edits(cli):
    cli(*FIT)
    assert cli("features", "add", "m.ctree", "Mine", "--rows", "3", "5")[0] == 0
    code, _, errors = cli(*FIT)
    assert (
        code and 'such as adding "Mine"' in errors and load("m.ctree").domain(last())[[2, 4]].all()
    )
    assert 'Took back adding "Mine"' in cli("features", "undo", "m.ctree")[2]
    assert cli(*FIT)[0] == cli("features", "rename", "m.ctree", "1", "One")[0] == 0
    assert cli(*FIT, "--force")[0] == 0 and load("m.ctree").tree_["1"].name != "One"


def test_a_fit_does_not_wipe_the_edits_that_a_wave_carries(cli):
    cli(*FIT)
    cli("features", "rename", "m.ctree", "1", "Mine")
    Path("m.ctree").rename("old.ctree")
    wave = ("features", "wave", "old.ctree", FIT[2], "-o", "m.ctree")
    assert cli(*wave)[0] == cli(*wave)[0] == 0
    assert cli(*FIT)[0] == 1 and load("m.ctree").tree_["1"].name == "Mine"


def test_python_does_not_save_over_edits_that_its_model_lacks(cli):
    cli(*FIT)
    stale = load("m.ctree")
    cli("features", "rename", "m.ctree", "1", "Mine")
    for model in (stale, load("m.ctree").fit(read_entities("t.csv"))):
        with pytest.raises(InputError, match="changes that yours lacks, such as renaming"):
            model.save("m.ctree")
    current = load("m.ctree")
    current.rename("2", "Other").save("m.ctree")
    current.undo().undo().save("m.ctree")
    assert load("m.ctree").tree_["1"].name == stale.tree_["1"].name


@pytest.mark.parametrize("command", ["frame", "report"])
def test_force_does_not_overwrite_the_models_table(cli, command):
    cli(*FIT)
    assert "the input" in cli("features", command, "m.ctree", "-o", "t.csv", "--force")[2]


def test_the_na_of_r_is_not_taken_for_a_code(cli):
    tickets.table()[:300].assign(code=["Login", "NA"] * 150).to_csv("t.csv", index=False)
    assert "how R writes an empty cell" in cli(*FIT, "--codes", "code")[2]


def test_where_chooses_the_rows_of_a_fit_and_of_a_tree(cli):
    rows = tickets.table()[:300].query("region != 'north'")
    assert cli(*FIT, "--where", "region!=north")[0] == 0
    assert load("m.ctree").tag()["message"].tolist() == rows["message"].tolist()
    listing = cli("features", "tree", "m.ctree", "--where", "team=a", "--format", "csv")[1]
    sizes = load("m.ctree").members()[rows["team"] == "a"].sum(axis=0)
    assert pd.read_csv(io.StringIO(listing))["size"].tolist() == sizes.tolist()


def last():
    return load("m.ctree").tree_[-1].id
