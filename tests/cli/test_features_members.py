import io
import json
import shutil
from datetime import datetime
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

import tickets
from conceptree import FeatureHierarchy, load, read_entities
from conceptree.features.queries.user_table import EXCERPT, excerpt
from conceptree.io.archive import read_archive

ODD = ["=1+1", "@SUM(A1)", "007", "1.10", "a\x1bb _x0041_", "#N/A", "l’œuvre\nété", "12"]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tickets")
    tickets.table().assign(main=ODD * 150).to_csv(folder / "t.csv", index=False)
    FeatureHierarchy(n_components=12).fit(read_entities(folder / "t.csv")).save(folder / "m.ctree")
    return folder


@pytest.fixture
def run(saved, cli, tmp_path, monkeypatch):
    """Run a command on a model that has been moved together with its table."""
    shutil.copytree(saved, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return lambda command, *arguments: cli("features", command, "m.ctree", *arguments)


def listing(run, *arguments):
    code, out, err = run(*arguments, "--format", "json")
    assert code == 0, err
    return pd.DataFrame(json.loads(out))


LISTINGS = [("find", "1"), ("rank", "voucher"), ("like", "#8")]


@pytest.mark.parametrize("command", LISTINGS)
def test_a_listing_shows_its_rows_texts_or_says_why_not(run, command):
    rows = listing(run, *command)
    assert rows["text"].tolist() == tickets.table().message[rows["row"] - 1].tolist()

    Path("t.csv").unlink()
    assert "the table is gone" in run(*command)[2]
    tickets.table().assign(new="x").to_json("moved.jsonl", orient="records", lines=True)
    assert listing(run, *command, "--source", "moved.jsonl").iloc[:, :5].equals(rows.iloc[:, :5])

    for changed in (tickets.table()[::-1], tickets.table()[1:]):
        changed.to_csv("t.csv", index=False)
        assert "has changed since the fit" in run(*command)[2]
        assert listing(run, *command)[["row", "text"]].equals(rows[["row"]].assign(text=""))
        assert run(*command, "--source", "t.csv")[:2] == (1, "")


def test_a_model_file_holds_only_a_relative_path(run):
    Path("below").mkdir()
    load("m.ctree").save("below/m.ctree")
    assert read_archive("below/m.ctree")[1]["source"]["path"] == "../t.csv"
    assert load("below/m.ctree").find("1")["text"].all()


def test_the_trees_examples_are_members(run):
    model, lines = load("m.ctree"), run("tree", "--examples", 2, "--depth", 1)[1].splitlines()
    assert len(lines) == 3 * len(model.tree_.roots)
    for root, line in zip(model.tree_.roots, lines[1::3], strict=True):
        number, text = line.split(maxsplit=1)
        row = int(number[1:]) - 1
        assert model.domain(root.id)[row] and text == tickets.table().message[row]


def test_an_excerpt_shows_the_features_word():
    text = "Hello there. " * 30 + "My voucher\nfailed. " + "Thanks. " * 30
    assert "My voucher failed." in excerpt(text, ["coupon", "voucher"])
    assert len(excerpt(text, ["voucher"])) <= EXCERPT and excerpt(text).startswith("Hello")


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet"])
def test_tag_gives_the_table_back_as_it_was(run, suffix):
    for _ in range(2):  # The second time, over its own output.
        assert run("tag", "-o", f"out.{suffix}")[0] == 0
    back, tags = read_entities(f"out.{suffix}", text="message").table, load("m.ctree").tag()
    assert list(back) == [
        *("row", "name", *tickets.table(), "main_original"),
        *("main", "main_name", "features", "feature_names", "complaints", "praise"),
    ]
    assert back[list(tickets.table())].equals(tickets.table())
    assert back["features"].equals(tags["features"])
    quoted = ["'=1+1", "'@SUM(A1)", *ODD[2:]] if suffix == "csv" else ODD
    assert back["main_original"][:8].tolist() == quoted
    assert all(row.main in row.features.split("; ") for row in tags.itertuples())


def test_find_gives_rows_whole_and_those_with_no_feature(run):
    long = tickets.table()[:300].assign(message=lambda t: t.message + ". And so on" * 20)
    long.to_csv("long.csv", index=False)
    model = FeatureHierarchy(n_components=12).fit(read_entities("long.csv"))
    model.save("m.ctree")
    found = pd.read_csv(io.StringIO(run("find", "1", "--format", "csv")[1]))
    assert list(found)[:6] == ["row", "name", "score", "text", "passage", "tone"]
    own = long.iloc[found["row"] - 1].rename(columns={"message": "text"}).reset_index(drop=True)
    assert found[list(own)].equals(own)
    assert all(row.passage in row.text for row in found.itertuples())
    assert model.find("none")["row"].tolist() == model.tag().query("main == ''")["row"].tolist()


def test_tag_can_be_wide_and_keep_some_rows(run):
    model, west = load("m.ctree"), (tickets.table().region == "west").to_numpy()
    for file in ([], ["t.csv"]):
        table = listing(run, "tag", *file, "--wide", "--where", "region=west")
        columns = [f"{feature.id} {feature.name}" for feature in model.tree_]
        assert table[columns].to_numpy().tolist() == model.members()[west].astype(int).tolist()
        assert len(listing(run, "scores", *file, "--where", "region=west")) == west.sum()


def test_a_workbook_has_no_formula_and_real_dates(run):
    tickets.table()[:8].assign(odd=ODD).to_csv("new.csv", index=False)
    assert run("tag", "new.csv", "-o", "out.xlsx")[0] == 0
    sheet = {
        column[0].value: column[1:] for column in openpyxl.load_workbook("out.xlsx").active.columns
    }
    assert [cell.data_type for cell in sheet["odd"]] == [*"sssssss", "n"]
    assert sheet["date"][0].value == datetime.fromisoformat(tickets.table().date[0])
    assert [cell.value or "" for cell in sheet["main"]] == list(load("m.ctree").tag()["main"][:8])


def test_compare_gives_what_python_gives_and_draws(run):
    expected = load("m.ctree").compare("date", every="quarter", where={"team": "a"})
    options = ["--by", "date", "--every", "quarter", "--where", "team=a", "-o", "chart.svg"]
    found = listing(run, "compare", *options).to_dict("records")
    assert found == [pytest.approx(row) for row in expected.to_dict("records")]
    assert "2024-Q1" in Path("chart.svg").read_text("utf-8")
    parcel = tickets.root_of(load("m.ctree"), "parcel")
    flagged = listing(run, "compare", "--by", "region", "--flagged")
    assert parcel in set(flagged["id"]) and flagged.groupby("id")["difference"].any().all()
    assert "higher" in run("compare", "--by", "region")[1]
    assert set(listing(run, "compare", "--with", "t.csv")["group"]) == {"fitted", "t.csv"}


def test_a_crosstab_has_banners_bases_and_marks(run):
    assert run("compare", "--by", "region", "--by", "main", "--quotes", 2, "-o", "x.xlsx")[0] == 0
    model, book = load("m.ctree"), openpyxl.load_workbook("x.xlsx")
    table, lines = model.compare(["region", "main"]), list(book["Shares"].values)
    parcel = table[table["id"] == tickets.root_of(model, "parcel")]
    assert [cell for cell in lines[2] if cell] == ["region", "main"]
    assert list(lines[3][3::2][:3]) == parcel["group"][:3].tolist()
    assert list(lines[4][3::2]) == parcel["total"].tolist()
    line = next(line for line in lines if line[0] == parcel["id"].iloc[0])
    assert line[2] == pytest.approx(model.tree_[line[0]].size / model.answered_.sum())
    assert list(line[3::2]) == pytest.approx(parcel["share"].tolist())
    assert line[lines[3].index("north") + 1] == "▲"
    assert "=1+1" in lines[3]
    for id, _, row, quote in list(book["Quotes"].values)[1:]:
        assert model.domain(id)[row - 1] and quote in tickets.table().message[row - 1]
    assert book["Quotes"].max_row == 1 + 2 * len(model.tree_.roots)
    assert all(cell.data_type != "f" for sheet in book for row in sheet for cell in row)
    assert any(str(line[0]).startswith("The base is") for line in lines)


def test_a_trend_spans_old_and_new_rows_with_no_refit(run):
    later = tickets.table().assign(date=tickets.table().date.str.replace("2024", "2028"))[:500]
    later.rename(columns=str.upper).to_csv("later.csv", index=False)
    members, options = load("m.ctree").domain("1"), ["--by", "date", "--every", "year"]
    table = listing(run, "compare", *options, "--with", "later.csv")
    assert table[["group", "count"]][:2].to_numpy().tolist() == [
        ["2024", members.sum()],
        ["2028", members[:500].sum()],
    ]
    # An export of everything to date holds the old rows again.
    Path("all.csv").write_text(Path("t.csv").read_text("utf-8"), "utf-8")
    later.assign(main="").to_csv("all.csv", mode="a", header=False, index=False)
    assert listing(run, "compare", *options, "--with", "all.csv").equals(table)
    assert "have in common no column" in run("compare", "--by", "main", "--with", "later.csv")[2]


def test_edits_reach_the_file(run):
    expected = load("m.ctree").add("It’s mine", ["van", "pixel", "cable socket"])
    expected.merge("1", "2", name="Both").drop("3")
    assert run("add", "It’s mine", "--words", "van", "pixel", "cable socket")[0] == 0
    assert run("merge", "1", "2", "--name", "Both")[0] == run("drop", "3")[0] == 0
    assert run("tree")[1] == expected.tree_.format() + "\n"
    assert len(listing(run, "find", "it's mine")) == expected.tree_[-1].size


REFUSALS = {
    "tag -o t.csv": "would overwrite the input",
    "tag -o out.txt": ".csv, .xlsx or .parquet",
    "tag t.csv --source t.csv": "not both",
    "find vouchers_and_more": "use rank, or add a feature",
    "compare": "Say what to compare",
    "compare --by region --tone praise": "cannot tell praise from complaint",
    "compare --by region -o out.gif": ".png, .svg or .pdf",
    "add x --words ?!": "has no word in it",
    "merge 1": "two or more",
    "drop 1 99": "No feature has the id",
}


@pytest.mark.parametrize("command", REFUSALS)
def test_a_refusal_changes_no_file(run, tmp_path, command):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    code, out, err = run(*command.split())
    assert (code, out) == (1, "") and REFUSALS[command] in err.splitlines()[-1]
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
