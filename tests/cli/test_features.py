import csv
import io
import json
import shutil

import numpy as np
import pytest

import dishes
from conceptree import load
from conceptree.cli.app import main


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A folder with the dishes as a clean file, and the model that `fit` makes of it."""
    folder = tmp_path_factory.mktemp("dishes")
    dishes.table().to_csv(folder / "dishes.csv", index=False)
    with pytest.raises(SystemExit) as stop:
        main(["features", "fit", str(folder / "dishes.csv"), "-o", str(folder / "m.ctree")])
    assert not stop.value.code
    return folder


@pytest.fixture
def run(saved, cli, tmp_path, monkeypatch):
    """Run a features command in a copy of that folder."""
    shutil.copytree(saved, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: cli("features", *arguments)


@pytest.fixture
def listing(run):
    def listing(*arguments):
        code, out, err = run(*arguments, "--format", "json")
        assert code == 0, err
        return json.loads(out)

    return listing


@pytest.mark.parametrize(
    ("separator", "encoding", "end", "above"),
    [(";", "cp1252", "\r\n", "Our menu;;\r\n\r\n"), ("\t", "utf-16", "\r", "")],
)
def test_a_file_saved_another_way_gives_the_same_model(
    run, tmp_path, separator, encoding, end, above
):
    text = above + dishes.table().to_csv(index=False, sep=separator, lineterminator=end)
    (tmp_path / "dishes.csv").write_bytes(text.encode(encoding))
    code, out, err = run("fit", "dishes.csv", "-o", "other.ctree")
    assert code == 0
    assert '400 rows; names from "dish", text from "recipe"' in err
    assert out.startswith(f"1 {load('m.ctree').tree_['1'].name}")
    assert (tmp_path / "other.ctree").read_bytes() == (tmp_path / "m.ctree").read_bytes()


def test_tree(run, listing):
    tree = load("m.ctree").tree_
    assert [
        (f["id"], f["parent"], f["name"], f["words"], f["size"]) for f in listing("tree", "m.ctree")
    ] == [(f.id, f.parent, f.name, list(f.words), f.size) for f in tree]
    roots = [root.id for root in tree.roots]
    assert [f["id"] for f in listing("tree", "m.ctree", "--depth", 1)] == roots
    assert [
        line.split()[0] for line in run("tree", "m.ctree", "--depth", 1)[1].splitlines()
    ] == roots


def test_names_stay_as_typed_and_a_formula_stays_text(run, listing):
    assert [row["name"] for row in listing("scores", "m.ctree")] == dishes.table()["dish"].tolist()
    header, *rows = csv.reader(io.StringIO(run("scores", "m.ctree", "--format", "csv")[1]))
    assert header == ["name", *(feature.id for feature in load("m.ctree").tree_)]
    assert [row[0] for row in rows[:7]] == [*dishes.ODD_NAMES[:6], "'=SUM(A1)"]


def test_new_rows_are_read_as_at_fit(listing):
    new = dishes.table().iloc[[3, 20]].rename(columns=str.upper)
    new.assign(title=["x", "y"], notes=["a much longer text " * 50, "more"]).to_excel("new.xlsx")
    fitted = listing("scores", "m.ctree")
    for found, row in zip(listing("scores", "m.ctree", "new.xlsx"), (3, 20), strict=True):
        assert found == pytest.approx(fitted[row], abs=1e-3)


def test_empty_texts_are_counted_once_and_keep_their_place(run, listing):
    table = dishes.table()
    table.loc[[1, 50, 399], "recipe"] = ""
    table.to_csv("gaps.csv", index=False)
    for command in (["fit", "gaps.csv", "-o", "gaps.ctree"], ["scores", "gaps.ctree", "gaps.csv"]):
        [warning] = [line for line in run(*command)[2].splitlines() if "Warning" in line]
        assert "3 of 400 rows" in warning
    for file in ([], ["gaps.csv"]):
        assert [row["name"] for row in listing("scores", "gaps.ctree", *file)] == list(
            table["dish"]
        )
    assert len(listing("rank", "gaps.ctree", "1", "--top", 0)) == 400


def test_fit_passes_on_its_options(run):
    options = (
        "--method paper --embedder lsa --depth 1 --seed 7 --jobs 1 --ignore Sugar --ignore kale"
    )
    columns = "--name Main --text Recipe --text day"
    assert run("fit", "dishes.csv", "-o", "m.ctree", *options.split(), *columns.split())[0] == 0
    model = load("m.ctree")
    assert (model.method, model.embedder, model.random_state) == ("paper", "lsa", 7)
    assert len(model.tree_) == len(model.tree_.roots)
    assert model.names_ == dishes.table()["main"].tolist()
    assert {"sugar", "kale", "honey", "tue"} & set(model.vocabulary_) == {"honey", "tue"}


def test_own_embeddings(run, listing):
    np.save("own.npy", dishes.make_up().to_numpy(np.float16))
    assert run("fit", "dishes.csv", "-o", "own.ctree", "--embeddings", "own.npy")[0] == 0
    again = listing("scores", "own.ctree", "dishes.csv", "--embeddings", "own.npy")
    assert again == listing("scores", "own.ctree")
    assert "new texts need theirs" in run("scores", "own.ctree", "dishes.csv")[2]


def test_queries_give_what_python_gives(listing):
    model = load("m.ctree")
    where = {"day": ["Mon", "Tue"], "tags": "sweet"}
    filters = ["--where", "day=mon", "--where", "Day=tue", "--where", "tags=sweet"]
    steering = ["--more", "honey", "--less", "kale"]
    for command, expected in [
        (
            ["rank", "honey toffee", "--lowest", *filters],
            model.rank("honey toffee", where=where, lowest=True),
        ),
        (["like", "007", *steering], model.like("007", more="honey", less="kale")),
        (
            ["like", "#5", "--more", 1, "--amount", 2, *filters],
            model.like("#5", more="1", amount=2, where=where),
        ),
        (["profile", "creme brulee", "--top", 3], model.profile("Crème Brûlée", top=3)),
        (
            ["explain", "--label", "calories", "--seed", 3],
            model.explain("calories", random_state=3).to_frame(),
        ),
    ]:
        found = listing(command[0], "m.ctree", *command[1:])
        assert found == [pytest.approx(row) for row in expected.to_dict("records")]


def test_explain_prints_and_draws(run, tmp_path):
    code, out, _ = run("explain", "m.ctree", "--label", "main", "--top", 2, "-o", "why.png")
    assert (code, out.count("held-out F1: tree"), out.count("always yes")) == (0, 2, 2)
    assert (tmp_path / "why.png").read_bytes().startswith(b"\x89PNG")


def test_a_rename_reaches_the_tree_and_the_report(run, listing, tmp_path):
    assert run("rename", "m.ctree", "2", "[bold]Mine")[0] == 0
    assert "2 [bold]Mine" in run("tree", "m.ctree")[1]
    assert listing("rank", "m.ctree", "[bold]mine") == listing("rank", "m.ctree", "2")
    assert (tmp_path / "r.html").as_uri() in run("report", "m.ctree", "-o", "r.html")[2]
    assert ">[bold]Mine<" in (tmp_path / "r.html").read_text("utf-8")


REFUSALS = {
    "fit nothing.csv -o m.ctree": "nothing.csv: no such file",
    "fit dishes.csv -o m.ctree --text summary": 'no column "summary"',
    "fit dishes.csv -o m.ctree --method best": 'No method "best"',
    "fit dishes.csv -o dishes.csv": "would overwrite the input",
    "fit dishes.csv -o nowhere/m.ctree": "a folder that exists",
    "fit -o m.ctree --text recipe": "no file was given",
    "fit three.csv -o m.ctree": "minimum is 20",
    "fit dishes.csv -o m.ctree --embeddings short.npy": "399 rows of embeddings for 400",
    "fit dishes.csv -o m.ctree --embeddings nan.npy": "rows: 8",
    "fit dishes.csv -o m.ctree --embeddings objects.npy": "not a whole .npy file of numbers",
    "fit dishes.csv -o m.ctree --embeddings nan.npy --embedder lsa": "not both",
    "tree dishes.csv": "not a conceptree model file",
    "tree half.ctree": "half.ctree: not a conceptree model file, or one that is cut short",
    "scores m.ctree three.csv": 'no column "recipe"',
    "rank m.ctree 1 --where day": "COL=VALUE",
    "rank m.ctree hony": '"honey',
    "like m.ctree twin": '"Twin" (row 5), "Twin" (row 6)',
    "profile m.ctree nul": 'Nearest: "null"',
    "explain m.ctree --label price": "Its columns are: dish, main, tags, calories, day",
    "explain m.ctree --label main -o new.csv": ".png, .svg or .pdf",
    "rename m.ctree 999 x": "No feature has the id",
    "report m.ctree -o m.ctree": "would overwrite the input",
}


@pytest.mark.parametrize("command", REFUSALS)
def test_a_refusal_is_one_line_and_changes_no_file(run, tmp_path, command):
    (tmp_path / "three.csv").write_text("name,text\na,red fox\nb,old oak\nc,wet dog\n")
    (tmp_path / "half.ctree").write_bytes((tmp_path / "m.ctree").read_bytes()[:9000])
    vectors = dishes.make_up().to_numpy(copy=True)
    np.save("short.npy", vectors[1:])
    np.save("objects.npy", vectors.astype(object))
    vectors[7, 0] = np.nan
    np.save("nan.npy", vectors)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}

    code, out, err = run(*command.split())
    assert (code, out, err.count("Error: ")) == (1, "", 1)
    assert REFUSALS[command] in err.splitlines()[-1]
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
