"""The report's file and command. test_report_page.py uses it in a browser."""

import copy
import re

import pandas as pd
import pytest

import reported
from conceptree import FeatureHierarchy, InputError, InputWarning, read_entities, write_report
from reported import data_of


def with_columns(**columns):
    model = copy.copy(reported.model())
    rows = len(model.names_)
    model.table_ = pd.DataFrame({k: (cells * rows)[:rows] for k, cells in columns.items()})
    return model


@pytest.fixture
def report(cli, tmp_path, monkeypatch):
    """Run the command on a saved model, and return its exit code and its notes."""
    monkeypatch.chdir(tmp_path)
    reported.table().to_csv("dishes.csv", index=False)
    model = copy.copy(reported.model())
    model.metadata_ = {"columns": {"name": "dish", "text": ["recipe"]}}
    model.save("m.ctree")
    return lambda *options: cli("features", "report", "m.ctree", "-o", "r.html", *options)[::2]


def test_only_a_harmless_header_makes_groups_unasked(tmp_path):
    private = ["relig", "Are you LGBTQ+?", "Visa Status", "TA", "N+1", "Gestor", "Team leader"]
    harmless = ["Region", "Product categories", "negativereason"]
    model = with_columns(**{header: ["Oku", "Zanik"] for header in private + harmless})
    assert write_report(model, tmp_path / "r.html") == harmless
    assert write_report(model, tmp_path / "r.html", by="TA") == ["TA"]


def test_a_later_files_names_are_not_held_unasked(tmp_path):
    table = reported.table()[["recipe"]]
    model = FeatureHierarchy(embedder="lsa", n_components=8).fit(read_entities(table[:300]))
    later = table[300:].assign(Name=[f"oku{row}" for row in range(len(table) - 300)])
    held = write_report(model, tmp_path / "r.html", other=later).held
    assert not {"each row's name", "each row's embedding"} & {*held}
    assert data_of(tmp_path / "r.html")["names"] is None


def test_the_file_holds_no_users_markup_and_no_address(tmp_path):
    path, texts = tmp_path / "r.html", reported.table().recipe
    write_report(reported.model(), path, title=reported.TRICK, texts=True, source=texts)
    html = path.read_text("utf-8")
    assert html.count("<script") == 6
    assert "<img" not in html
    assert not re.search(r"https?://", html)


def test_names_and_texts_are_held_only_if_asked_for(report, tmp_path):
    dish, recipe = reported.table().loc[20, ["dish", "recipe"]]
    code, notes = report()
    assert (code, "add --texts" in notes, "row's name" in notes) == (0, True, False)
    html = (tmp_path / "r.html").read_text("utf-8")
    assert recipe not in html and dish not in html and "data-points" not in html
    assert "- each row's name" in report("--names")[1]
    assert dish in data_of(tmp_path / "r.html")["names"]
    assert "- each row's text" in report("--texts", "--source", "dishes.csv")[1]
    assert data_of(tmp_path / "r.html")["texts"][20] == recipe


def test_where_leaves_nothing_of_the_other_rows(report, tmp_path):
    assert report("--texts", "--source", "dishes.csv", "--where", "kitchen=North")[0] == 0
    data, north = data_of(tmp_path / "r.html"), (reported.table().kitchen == "North").tolist()
    assert [*map(bool, data["texts"])] == [*map(bool, data["names"])] == north
    assert "South" not in (tmp_path / "r.html").read_text("utf-8")
    assert data["features"][0]["size"] == reported.model().domain("1")[north].sum()


def test_texts_are_shown_clean(tmp_path):
    texts = [f"&quot;{text}&quot;&#10;Yes" for text in reported.table().recipe[10:110]]
    model = FeatureHierarchy(n_components=10).fit(texts)
    write_report(model, tmp_path / "r.html", texts=True, source=texts)
    assert data_of(tmp_path / "r.html")["texts"][0] == f'"{reported.table().recipe[10]}"\nYes'


def test_another_tables_texts_are_refused(report, tmp_path):
    reported.table()[::-1].to_csv("dishes.csv", index=False)
    code, notes = report("--texts", "--source", "dishes.csv")
    assert (code, "has changed since the fit" in notes) == (1, True)
    assert not (tmp_path / "r.html").exists()


def test_the_command_says_which_columns_the_page_holds(report, tmp_path):
    assert "each row's group or period in served, kitchen\n" in report()[1]
    assert "period in kitchen\n" in report("--by", "Kitchen")[1]
    assert "group or period" not in report("--no-groups")[1]
    assert "North" not in (tmp_path / "r.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--by chef", 'no column "chef"'),
        ("--by kitchen --no-groups", "either --by or --no-groups"),
        ("--by served --month-first", "cannot have the month first"),
        ("--timezone Paris", "No time zone is called"),
    ],
)
def test_what_cannot_be_done_is_named(report, options, message):
    assert message in report(*options.split())[1]


def test_the_columns_that_are_taken_unasked(tmp_path):
    model = with_columns(
        stars=["5", "1", "3"],
        shop=["1001", "1002", "1003"],
        salary=[str(45_000 + 7 * i) for i in range(300)],
        town=[f"Town {i}" for i in range(30)],
        same=["a"],
        tweet_id=[str(570_300_000_000_000_000 + 977 * i) for i in range(400)],
        gold=["yes", "no", *[""] * 38],
        dob=["1961-03-04", "1987-11-30"],
        email=["ann@example.org", "bob@example.org"],
        month=["March 2024", "April 2024"],
    )
    assert write_report(model, tmp_path / "r.html") == ["stars", "shop", "month"]
    found = [(c["every"], c["groups"]) for c in data_of(tmp_path / "r.html")["comparisons"]]
    assert found == [
        (None, ["1", "3", "5"]),
        (None, ["1001", "1002", "1003"]),
        ("month", ["2024-03", "2024-04"]),
        ("quarter", ["2024-Q1", "2024-Q2"]),
    ]
    assert write_report(model, tmp_path / "r.html", by="town") == ["town"]
    waves = with_columns(wave=["Spring 2024", "Autumn 2024"])
    assert write_report(waves, tmp_path / "r.html") == ["wave"]


def test_ambiguous_dates_are_never_guessed(tmp_path):
    model, path = with_columns(sent=["01/02/2024", "01/03/2024"]), tmp_path / "r.html"
    with pytest.warns(InputWarning, match="leaves out a column.*--day-first"):
        assert write_report(model, path) == []
    with pytest.raises(InputError, match="--day-first"):
        write_report(model, path, by="sent")
    write_report(model, path, day_first=True)
    assert data_of(path)["comparisons"][0]["groups"] == ["2024-02-01", "2024-03-01"]


def test_a_page_that_no_browser_would_open_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("conceptree.viz.page.MOST_CHARACTERS", 1000)
    with pytest.raises(InputError, match="browsers open up to 1,000"):
        write_report(reported.model(), tmp_path / "r.html")
    assert not list(tmp_path.iterdir())
