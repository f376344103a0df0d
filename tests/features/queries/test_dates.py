import warnings
from datetime import datetime, timedelta

import numpy as np
import pytest

from conceptree import InputError, InputWarning
from conceptree.features.queries.dates import holds_dates, read_dates
from conceptree.features.queries.groups import by_period


def days(*cells, **options):
    return [span and span[0].strftime("%Y-%m-%d") for span in read_dates(cells, "", **options)]


@pytest.mark.parametrize(
    "form",
    [
        *("%Y-%m-%d", "%Y/%m/%d %H:%M", "%Y-%m-%dT%H:%M:%S.%fZ", "%Y%m%d", "%Y.%m.%d"),
        *("%d/%m/%Y", "%m/%d/%Y %I:%M %p", "%d.%m.%y", "%d-%m-%Y %H:%M:%S", "%d. %m. %Y"),
        *("%d %b %Y", "%B %d, %Y", "%d-%b-%y", "%a, %d %b %Y %H:%M:%S +0200", "%Y年%m月%d日"),
    ],
)
def test_any_day_is_read_back_in_any_form(form):
    minutes = np.random.default_rng(0).integers(0, 2_000_000, 40).tolist()
    moments = [datetime(2021, 1, 1) + timedelta(minutes=m) for m in minutes]
    assert days(*(m.strftime(form) for m in moments)) == [str(m.date()) for m in moments]


def test_a_spreadsheets_days_and_seconds_since_1970():
    cells = "45382", "1711886400", "1711886400000", ""
    assert days(*cells, header="createdAt") == [*["2024-03-31"] * 3, None]


@pytest.mark.parametrize("header", ["ticket", "postcode", "update", "date_id"])
@pytest.mark.parametrize("cells", [("43001", "43002"), ("2035", "2010"), ("1711886400", "120324")])
def test_a_bare_number_is_no_date_unless_the_header_says_so(header, cells):
    assert not holds_dates(cells, header)
    with pytest.raises(InputError, match="only under a header such as"):
        days(*cells, header=header)


@pytest.mark.parametrize(
    "cell",
    [
        *("5 mars 2024", "5-mars-24", "mar., 5 de marzo de 2024 3:04 p. m.", "5 марта 2024 г."),
        *("5. März 2024, 14:30 Uhr", "5 de março de 2024", "5 Mart 2024 Salı", "5 Maret 2024"),
        *("2024년 3월 5일 오후 3:04", "5 मार्च 2024", "٥ مارس ٢٠٢٤", "5 במרץ 2024", "5 มีนาคม 2567"),
        *("5 tháng 3, 2024", "2024. március 5.", "5. maaliskuuta 2024", "dinsdag 5 maart 2024"),
    ],
)
def test_months_are_named_in_any_language(cell):
    assert days(cell) == ["2024-03-05"]


def test_a_columns_language_is_told_from_all_its_months():
    names = "janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc."
    found = days(*(f"1 {name} 2024" for name in names.split()))
    assert found == [f"2024-{month:02}-01" for month in range(1, 13)]
    assert days("2 listopada 2024", "2 grudnia 2024")[0] == "2024-11-02"  # Polish
    assert days("2. listopada 2024.", "2. prosinca 2024.")[0] == "2024-10-02"  # Croatian
    with pytest.raises(InputError, match="different month in different languages"):
        days("2 listopada 2024")


def test_dates_in_the_other_order_are_located_and_can_be_left_out():
    cells = "13/04/2024", "01/07/2024", "7/29/2024", "7/1/2024", "7/30/2024"
    with pytest.raises(InputError, match=r"but 2 of the dates \(rows 3, 5.*--day-first"):
        days(*cells)
    with pytest.warns(InputWarning, match=r"3 of the dates \(rows 3, 4, 5.*left out"):
        assert days(*cells, day_first=True) == ["2024-04-13", "2024-07-01", None, None, None]


def test_the_order_of_day_and_month_is_never_guessed():
    with pytest.raises(InputError, match=r'"03/04/2024" may have .* --day-first'):
        days("03/04/2024", "05/05/2024")
    assert days("03/04/2024", day_first=True) == ["2024-04-03"]
    assert days("03/04/2024", day_first=False) == ["2024-03-04"]
    with pytest.raises(InputError, match="cannot have the month first"):
        days("13/04/2024", day_first=False)


def test_dates_that_may_follow_another_rule_are_not_read_in_silence():
    with pytest.warns(InputWarning, match='as in "3/5/2024".* written unlike the others'):
        read_dates(["16/01/2024", "02/02/2024", "3/5/2024"], "")
    with warnings.catch_warnings(action="error"):
        assert days("11/25/2024", "11/5/2024") == ["2024-11-25", "2024-11-05"]
    with pytest.raises(InputError, match="may have the year first"):
        read_dates([f"24-11-{day:02}" for day in range(1, 29)], "")


def test_time_zones():
    cells = "2024-03-31T23:30:00-05:00", "Mon Apr 01 2024 00:30:00 GMT+0200 (CEST)"
    assert [days(cell) for cell in cells] == [["2024-03-31"], ["2024-04-01"]]
    with pytest.warns(InputWarning, match="taken in UTC"):
        assert days(*cells) == ["2024-04-01", "2024-03-31"]
    assert days(*cells, timezone="America/Los_Angeles") == ["2024-03-31"] * 2
    with pytest.raises(InputError, match="No time zone is called"):
        days(*cells, timezone="Paris")


def test_a_stray_cell_is_named_and_a_month_is_in_no_week():
    cells = ["March 2024", "n/a", "2024-04-02"]
    with pytest.warns(InputWarning, match='no date in row 2, as in "n/a"'):
        spans = read_dates(cells, "")
    assert list(by_period(cells, spans, "month", "")) == ["2024-03", "2024-04"]
    with pytest.raises(InputError, match="does not say which week"):
        by_period(cells, spans, "week", "")
