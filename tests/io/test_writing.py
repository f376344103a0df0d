"""Nothing of the user's is lost."""

import errno
import os
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from conceptree import InputError, load, train_fasttext
from conceptree.io.writing import check_output, overwriting, replacing

TESTS = Path(__file__).parents[1]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(TESTS / "features/files/refined-1.ctree", "tree.ctree")
    shutil.copy(TESTS / "isa/files/paper-1.ctree", "isa.ctree")
    Path("texts").mkdir()
    for name in ("data.csv", "texts/a.txt", "notes.html", "photo.png"):
        Path(name).write_text("child,parent\nswan,bird\n")
    Path("link").symlink_to("data.csv")
    return tmp_path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "features fit -o data.csv",
        "features fit -o link",
        "features fit -o isa.ctree",
        "features fit data.csv -o data.csv",
        "features fit data.csv -o link",
        "features fit texts -o texts/a.txt",
        "features fit data.csv -o texts",
        "features fit data.csv -o nowhere/m.ctree",
        "features fit data.csv -o data.csv/m.ctree",
        "features report tree.ctree -o tree.ctree",
        "features report tree.ctree -o notes.html",
        "features explain tree.ctree --label main -o photo.png",
        "features tag tree.ctree -o data.csv",
        "isa train -o data.csv",
        "isa train data.csv -o tree.ctree",
        "isa train data.csv -o nowhere/m.ctree",
    ],
)
def test_a_bad_output_is_refused_by_name_before_any_work(cli, folder, command):
    before = contents(folder)
    code, out, err = cli(*command.split())
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert err.startswith(f"Error: {command.split()[-1]}: ")
    assert contents(folder) == before


def test_python_replaces_only_its_own_kind(folder):
    tree, isa, before = load("tree.ctree"), load("isa.ctree"), contents(folder)
    for save, path in [(tree.save, "data.csv"), (tree.save, "isa.ctree"), (isa.save, "tree.ctree")]:
        with pytest.raises(InputError, match="no record of writing it"):
            save(path)
    assert contents(folder) == before
    Path("tree.ctree").write_bytes(before[folder / "tree.ctree"][:500])
    tree.save("tree.ctree")
    assert load("tree.ctree").names_ == tree.names_


@pytest.mark.fasttext
@pytest.mark.parametrize("output", ["data.csv", "texts/a.txt"])
def test_fasttext_replaces_no_text(folder, output):
    with pytest.raises(InputError, match="overwrite"):
        train_fasttext("texts/a.txt", output)


def test_a_hard_link_to_the_input_is_the_input(folder):
    os.link("tree.ctree", "same.ctree")
    with pytest.raises(InputError, match="overwrite the input"):
        check_output("same.ctree", "tree.ctree", kind="features")


def test_a_file_keeps_its_mode_and_links_to_it(folder):
    Path("data.csv").chmod(0o600)
    with replacing("link") as temporary:
        temporary.write_text("new")
    assert Path("link").is_symlink()
    assert (Path("data.csv").read_text(), Path("data.csv").stat().st_mode & 0o777) == ("new", 0o600)


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP])
def test_termination_during_a_save_leaves_the_old_file_and_nothing_else(folder, ending):
    script = f"""
import signal
from conceptree.io.writing import replacing
signal.signal({ending}, signal.SIG_DFL)
with replacing("tree.ctree") as temporary:
    temporary.write_text("half")
    signal.raise_signal({ending})
"""
    before = contents(folder)
    assert subprocess.run([sys.executable, "-c", script]).returncode == 128 + ending
    assert contents(folder) == before


def test_two_edits_at_once_both_hold(folder):
    from conceptree.cli.features_edits import edited_model

    def rename_second():
        with edited_model(Path("tree.ctree")) as model:
            model.rename("2", "second")

    other = threading.Thread(target=rename_second)
    with edited_model(Path("tree.ctree")) as model:
        other.start()
        other.join(0.3)  # Without a lock it would have finished, and be overwritten now.
        model.rename("1", "first")
    other.join()
    assert [root.name for root in load("tree.ctree").tree_.roots[:2]] == ["first", "second"]


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx", "t.parquet", "t.png"])
def test_an_output_is_replaced_until_the_user_changes_it(cli, folder, name):
    command = ["features", "tree" if name == "t.png" else "tag", "tree.ctree", "-o", name]
    command += [] if name == "t.png" else ["data.csv", "--text", "child"]
    assert [cli(*command)[0] for _ in range(2)] == [0, 0]
    Path(name).write_bytes(edited := Path(name).read_bytes() + b"mine")
    code, _, err = cli(*command)
    assert (code, Path(name).read_bytes()) == (1, edited)
    assert "has changed since conceptree wrote it" in err
    assert cli(*command, "--force")[0] == 0
    assert not Path(name).read_bytes().endswith(b"mine")
    Path(name).write_bytes(edited)
    assert cli(*command)[0] == 1  # --force holds for one command.


def test_a_table_that_resembles_ours_is_kept(cli, folder):
    Path("customers.csv").write_text("id,domain_name\n1,example.org\n")
    assert "--force" in cli("features", "tag", "tree.ctree", "-o", "customers.csv")[2]
    assert Path("customers.csv").read_text() == "id,domain_name\n1,example.org\n"


def test_force_never_overwrites_an_input(folder):
    with overwriting(), pytest.raises(InputError, match="overwrite the input"):
        check_output("data.csv", "link", kind="tags")


def test_a_file_that_the_user_saves_during_the_work_is_kept(folder):
    with pytest.raises(InputError, match="exists"), replacing("new.csv", "tags") as temporary:
        temporary.write_text("ours")
        Path("new.csv").write_text("theirs")
    assert Path("new.csv").read_text() == "theirs"


def test_a_full_disk_names_the_file_and_leaves_nothing(folder):
    before = contents(folder)
    message = r"t.csv: cannot be written \(No space left"
    with pytest.raises(InputError, match=message), replacing("t.csv", "tags") as temporary:
        temporary.write_text("half")
        raise OSError(errno.ENOSPC, "Error writing bytes")
    assert contents(folder) == before
