import numpy as np
import pytest
from scipy import stats

import tickets
from conceptree import InputError, InputWarning, plot_comparison
from conceptree.features.queries.comparison import FALSE_ALARMS, shares, turn
from conceptree.metrics.proportions import fisher, holm, wilson


def flags(table, column):
    flagged = table[table[column] != ""]
    return set(zip(flagged["id"], flagged["group"], flagged[column], strict=True))


def test_the_planted_difference_and_the_planted_rise_are_found():
    model = tickets.model()
    parcel, refund = tickets.root_of(model, "parcel"), tickets.root_of(model, "refund")
    regions, months = model.compare("Region"), model.compare("date", every="month")
    assert {f[:2] for f in flags(regions, "difference") if f[2] == "higher"} == {(parcel, "north")}
    assert {(id, way) for id, _, way in flags(months, "trend")} == {(refund, "rising")}
    assert months["group"][:12].tolist() == [f"2024-{month:02}" for month in range(1, 13)]
    assert f"{refund} {model.tree_[refund].name}: rising, from" in months.attrs["summary"]
    assert not flags(model.compare("team"), "difference")

    north = regions.set_index(["id", "group"]).loc[parcel, "north"]
    inside = model.domain(parcel)[tickets.table().region == "north"]
    assert north[["count", "total", "share"]].tolist() == [inside.sum(), len(inside), inside.mean()]


@pytest.mark.parametrize(("groups", "ordered"), [(2, False), (5, False), (6, True)])
def test_shuffled_groups_are_flagged_no_more_often_than_stated(groups, ordered):
    rng, members, trials = np.random.default_rng(0), tickets.model().members()[:, :6], 150
    alarms = 0
    for _ in range(trials):
        parts = np.array_split(rng.permutation(len(members)), groups)
        table = shares(members, dict(zip("abcdef", parts, strict=False)), ordered=ordered)
        alarms += any(table["difference"]) or any(table.get("trend", ""))
    assert alarms <= stats.binom.ppf(0.99, trials, FALSE_ALARMS)


@pytest.mark.parametrize(
    ("counts", "trend", "first"),
    [
        ([10, 10, 10, 10, 150, 10], "", None),
        ([10, 10, 10, 10, 10, 150], "", None),
        ([10, 10, 10, 10, 10, 10, 90, 90, 90, 10], "", None),
        ([5, 5, 5, 5, 120, 110, 100, 70, 60, 60], "", None),
        ([10, 10, 10, 90, 95, 85, 88], "rising", 3),
        ([10, 20, 30, 40, 50, 60], "rising", 3),
        ([60, 60, 60, 60, 60, 60, 60, 60, 10, 10], "falling", 8),
    ],
)
def test_a_trend_is_a_change_that_lasts(counts, trend, first):
    members = np.concatenate([np.arange(300) < count for count in counts])[:, None]
    periods = dict(enumerate(np.arange(len(members)).reshape(-1, 300)))
    table = shares(members, periods, ordered=True)
    assert table["trend"][0] == trend and any(table["difference"])
    assert not trend or turn(table["count"], table["total"]) == first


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
        ({}, "Give one thing"),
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


def test_the_statistics_agree_with_scipy_and_a_worked_case():
    for count, total in [(0, 9), (3, 40), (7, 7)]:
        expected = stats.binomtest(count, total).proportion_ci(method="wilson")
        assert wilson(count, total) == pytest.approx(expected, abs=1e-12)
    one_sided = stats.fisher_exact([[9, 21], [5, 65]], alternative="greater").pvalue
    assert fisher(9, 30, 14, 100) == pytest.approx(2 * one_sided)
    assert holm(np.array([0.01, 0.04, 0.03, 0.005])) == pytest.approx([0.03, 0.06, 0.06, 0.02])


def test_a_chart_leads_with_the_finding_and_draws_the_tables_shares():
    model = tickets.model()
    parcel, refund = tickets.root_of(model, "parcel"), tickets.root_of(model, "refund")
    regions, months = model.compare("region"), model.compare("date", every="month")
    [bars], [line] = (plot_comparison(table, top=1).axes for table in (regions, months))
    assert [bar.get_width() for bar in bars.patches] == list(regions.share[regions.id == parcel])
    assert line.lines[0].get_ydata().tolist() == list(months.share[months.id == refund])
    assert line.get_title("left").endswith("(rising)")
