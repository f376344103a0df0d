import numpy as np
import pandas as pd
import pytest

import reported
import tickets
from conceptree import (
    FeatureHierarchy,
    InputError,
    InputWarning,
    demo_entities,
    plot_comparison,
    write_crosstab,
)
from conceptree.features.queries.groups import value_groups


def with_columns(**columns):
    model = tickets.model()
    model.table_ = model.table_.assign(**columns)
    return model


def flags(table, column):
    flagged = table[table[column] != ""]
    return set(zip(flagged["id"], flagged["group"], flagged[column], strict=True))


def test_the_planted_difference_and_the_planted_rise_are_found():
    model = tickets.model()
    parcel, refund = tickets.root_of(model, "parcel"), tickets.root_of(model, "refund")
    regions, months = model.compare("Region"), model.compare("date", every="month")
    assert {f[:2] for f in flags(regions, "difference") if f[2] == "higher"} == {(parcel, "north")}
    # Tickets of fillers alone do grow rarer as refunds rise, so only the themes' trends are known.
    themes = {tickets.root_of(model, theme) for theme in tickets.THEMES}
    trends = {(id, way) for id, _, way in flags(months, "trend") if id in themes}
    assert trends == {(refund, "rising")}
    assert months["group"][:12].tolist() == [f"2024-{month:02}" for month in range(1, 13)]
    assert f"{refund} {model.tree_[refund].name}: rising, from" in months.attrs["summary"]
    assert not flags(model.compare("team"), "difference")

    north = regions.set_index(["id", "group"]).loc[parcel, "north"]
    inside = model.domain(parcel)[tickets.table().region == "north"]
    assert north[["count", "total", "share"]].tolist() == [inside.sum(), len(inside), inside.mean()]


def test_two_groups_that_are_no_periods_have_no_trend():
    has = tickets.model().domain("1")
    table = with_columns(side=np.where(has, "left", "right")).compare("side")
    assert "100.0% of rows in left, 0.0% elsewhere" in table.attrs["summary"]
    assert "rising" not in table.attrs["summary"] and "falling" not in table.attrs["summary"]


def test_a_later_file_may_write_its_weights_with_commas():
    model, later = with_columns(w="1.5"), tickets.table()[:200]
    model.metadata_ = {"columns": {"text": ["message"]}}
    point, comma = (
        model.compare(other=later.assign(w=weights * 100), weight="w")
        for weights in (["0.5", "2.25"], ["0,5", "2,25"])
    )
    assert point.equals(comma) and point["effective"][1] == pytest.approx(275**2 / 531.25)


def test_a_second_table_is_filtered_as_the_first_is():
    model, rows = tickets.model(), tickets.table()
    later = rows[rows.date > "2024-09"]
    model.metadata_ = {"columns": {"text": ["message"]}}
    table = model.compare(other=later, where={"region": "west"})
    totals = [(part.region == "west").sum() for part in (rows, later)]
    assert table[["group", "total"]][:2].to_numpy().T.tolist() == [["fitted", "other"], totals]
    refund = tickets.root_of(model, "refund")
    assert (refund, "other", "higher") in flags(model.compare(other=later), "difference")


@pytest.mark.parametrize(
    ("every", "labels"),
    [
        ("day", ["2023-12-31", "2024-01-01", "2024-12-30"]),
        ("week", ["2023-W52", "2024-W01", "2025-W01"]),
        ("quarter", ["2023-Q4", "2024-Q1", "2024-Q4"]),
        ("year", ["2023", "2024"]),
    ],
)
def test_periods(every, labels):
    model = tickets.model()
    model.table_ = model.table_.assign(date=["30 Dec 2024", "", "1/1/24", "31/12/2023"] * 300)
    with pytest.warns(InputWarning, match="300 of 1,200 rows are in no group"):
        assert model.compare("date", every=every)["group"].unique().tolist() == labels


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "Say what to compare"),
        ({"by": "ticket"}, "limit is 200 groups. Choose another"),
        ({"by": "date"}, "--every month"),
        ({"by": "date", "every": "year"}, "no second year"),
        ({"by": "date", "every": "decade"}, "Choose from: day"),
        ({"by": "region", "every": "month"}, "is not a date"),
        ({"by": "region", "where": {"region": "west"}}, "fewer than two groups"),
        ({"by": "town"}, "Its columns are: ticket, region"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(InputError, match=message):
        tickets.model().compare(**options)


def test_several_columns_give_the_table_of_each():
    model = tickets.model()
    both = model.compare(["region", "date"], every="quarter")
    for by, alone in [("region", {}), ("date", {"every": "quarter"})]:
        expected = model.compare(by, **alone)
        assert both[both["by"] == by][list(expected)].reset_index(drop=True).equals(expected)
    assert {len(ax.patches) for ax in plot_comparison(both, top=2).axes} == {0, 3}


def test_a_small_group_has_a_count_but_no_share():
    model = with_columns(size=["big"] * 600 + ["large"] * 599 + ["one"])
    table = model.compare("size")
    one = table[table["group"] == "one"]
    assert (one["total"] == 1).all() and one[["share", "low", "high", "p"]].isna().all(axis=None)
    assert "base under 30 get no share and no test: there is 1" in table.attrs["notes"][1]
    assert model.compare("size", min_base=1)["share"].notna().all()


def test_non_answers_are_left_out_of_the_base():
    texts = tickets.table().message[:200].tolist()
    silent = ["No comment", "no comments", "N/A", "Not provided", "Nothing to add", "-", "None", ""]
    waves = pd.DataFrame({"wave": ["a"] * 200 + ["b"] * 200 + ["a"] * 160})
    with pytest.warns(InputWarning):
        model = FeatureHierarchy(n_components=12).fit(2 * texts + 20 * silent, table=waves)
    table = model.compare("wave")
    assert (table["total"] == 200).all() and not flags(table, "difference")
    assert "400 rows with an answer. Left out: 160" in table.attrs["notes"][0]


@pytest.mark.filterwarnings("ignore:.*in no group")
def test_it_says_whether_the_counts_are_audited(tmp_path):
    assert "not audited" in " ".join(reported.model().compare("kitchen").attrs["notes"])
    table = reported.toned().compare("kitchen")
    assert "audited on 200 random rows" in " ".join(table.attrs["notes"])
    write_crosstab(table, tmp_path / "x.xlsx")
    audit = pd.read_excel(tmp_path / "x.xlsx", "Audit", engine="openpyxl", nrows=1)
    assert audit[["estimate", "low", "high"]].to_numpy().tolist() == [[123, 101, 145]]
    assert audit["count"][0] < 101 and "failed the audit: 1." in " ".join(table.attrs["notes"])
    names = pd.read_excel(tmp_path / "x.xlsx", engine="openpyxl").iloc[:, 1].dropna()
    assert names.str.contains("failed the audit").sum() == 1


def test_themes_that_are_only_offered_beside_a_frame_are_not_compared():
    rows = tickets.table()
    model = FeatureHierarchy(embedder="lsa", n_components=12)
    model.fit(rows.message, table=rows[["region"]], frame=["refund", "parcel"])
    table = model.compare("region")
    assert set(table["id"]) == {"1", "2"} and "left out" in " ".join(table.attrs["notes"])
    assert set(model.move("3").compare("region")["id"]) == {"1", "2", "3"}


@pytest.mark.encoder
def test_a_row_that_praises_and_complains_counts_once_for_each():
    texts = [
        "The staff were kind and friendly but the parking was a nightmare.",
        "The staff were rude to us. Parking was easy and free.",
        "The staff were lovely.",
    ]
    others = pd.Series(demo_entities().texts[:60])
    wards = pd.DataFrame({"ward": ["a", "b", "b", *["c"] * 60]})
    model = FeatureHierarchy().fit([*texts, *others], table=wards, frame=["Staff", "Parking"])
    if offered := [f.id for f in model.tree_.roots if f.source == "found"]:
        model.drop(*offered)
    tags = model.tag(texts)[["complaints", "praise"]]
    assert tags.to_numpy().tolist() == [["2", "1"], ["1", "2"], ["", "1"]]
    found = model.find("Parking", tone="complaint", where="ward!=c", source=[*texts, *others])
    assert found[["passage", "tone"]].to_numpy().tolist() == [
        ["but the parking was a nightmare.", "complaint"]
    ]
    table = model.compare("ward", tone="complaint", where="ward!=c")
    assert table[["count", "total"]].to_numpy().tolist() == [[1, 2], [0, 1], [0, 2], [1, 1]]


def test_weights_undo_a_lopsided_sample():
    refund = tickets.root_of(tickets.model(), "refund")
    has, north = tickets.model().domain(refund), (tickets.table().region == "north").to_numpy()
    model = with_columns(w=np.where(has, "0,5", "2"))
    table = model.compare("region", weight="w").set_index(["id", "group"])
    k, others = (has & north).sum(), (~has & north).sum()
    found = table.loc[refund, "north"]
    assert found[["count", "total"]].tolist() == [k, k + others]
    assert found["share"] == pytest.approx(k / 2 / (k / 2 + 2 * others))
    assert found["effective"] == pytest.approx((k / 2 + 2 * others) ** 2 / (k / 4 + 4 * others))
    with pytest.raises(InputError, match="no weight of 0 or more in rows 2, 3"):
        with_columns(w=["1", "", "-1", *["1"] * 1197]).compare("region", weight="w")


@pytest.mark.parametrize(
    ("cells", "totals"),
    [
        (["Yes, definitely", "Yes, probably", "No, never"], None),
        (["Yes", "Yes, to some extent", "No"], None),
        (["1", "2", "3", "1.0", "NA"], {"1": 2, "2": 1, "3": 1}),
        (["Yes", "Yes, Definitely", "No", "No, I would not"], None),
        (["yes, definitely", "yes, probably", "no, never"], None),
        (["Salem, Oregon", "Portland, Oregon", "Austin, Texas"], None),
        (["Under $25,000", "$25,000 to $50,000", "Over $50,000"], None),
        (
            ["Chat (Slack, Teams)", "Email", "Chat (Slack, Teams), Email"],
            {"Chat (Slack, Teams)": 2, "Email": 2},
        ),
        (["Oil, Gas", "Oil, Gas; Wind", "Wind"], {"Oil, Gas": 2, "Wind": 2}),
        (["Email, Yes, by phone", "Email", "Post"], {"Email": 2, "Yes, by phone": 1, "Post": 1}),
        (["drama, war", "drama", "comedy"], {"drama": 2, "war": 1, "comedy": 1}),
        (["['a, b', 'c']", "['c']", "['d']"], {"a, b": 1, "c": 2, "d": 1}),
    ],
)
@pytest.mark.filterwarnings("ignore:.*list several values")
def test_a_comma_in_an_option_does_not_split_it(cells, totals):
    found = {label: len(rows) for label, rows in value_groups("", cells).items()}
    assert found == (totals or dict.fromkeys(cells, 1))


def test_a_chart_leads_with_the_finding_and_draws_the_tables_shares():
    model = tickets.model()
    parcel, refund = tickets.root_of(model, "parcel"), tickets.root_of(model, "refund")
    regions, months = model.compare("region"), model.compare("date", every="month")
    [bars], [line] = (plot_comparison(table, top=1).axes for table in (regions, months))
    assert [bar.get_width() for bar in bars.patches] == list(regions.share[regions.id == parcel])
    assert line.lines[0].get_ydata().tolist() == list(months.share[months.id == refund])
    assert line.get_title("left").endswith("(rising)")


def test_a_sentence_that_many_rows_share_is_quoted_once():
    guests = demo_entities()
    model = FeatureHierarchy(embedder="weighted-lsa").fit(guests)
    listed = pd.DataFrame(model.compare("hotel", quotes=3, source=guests.table).attrs["quotes"])
    assert listed.groupby("id").size().max() == 3
    assert not listed.duplicated(["id", "quote"]).any()
