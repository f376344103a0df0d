"""A row that a later export repeats counts once."""

import pandas as pd
import pytest

import tickets
from conceptree import FeatureHierarchy, InputWarning, read_entities
from conceptree.features.queries.repeats import find_repeats
from conceptree.features.queries.user_table import chosen


def test_a_ticket_whose_status_has_changed_counts_once_with_its_new_status():
    table = tickets.table()[:300].assign(message=lambda t: t.message + " about " + t.ticket)
    model = FeatureHierarchy(embedder="lsa", n_components=12)
    model.fit(read_entities(table[:200].assign(status="open"), text="message"))
    later = table.assign(status=["solved"] * 150 + ["open"] * 150)
    with pytest.warns(InputWarning, match="200 rows repeat"):
        found = model.compare("status", other=later)
    assert dict(zip(found["group"], found["total"], strict=True)) == {"solved": 150, "open": 150}


def test_stock_answers_of_other_people_are_no_repeats():
    texts = ["Good", "Fine", "Slow"] * 10 + ["Too dear"]
    earlier, later = (pd.DataFrame({"id": range(n, n + 31)}, texts, dtype=str) for n in (0, 100))
    assert set(find_repeats(earlier, later)) == {-1}
    assert find_repeats(earlier, earlier).tolist() == list(range(31))


def test_a_new_row_with_an_old_answer_is_no_repeat():
    earlier = pd.DataFrame(index=["Good", "Slow", "Good"])
    later = pd.DataFrame(index=["Good", "Slow", "Good", "Good", "Dear"])
    assert find_repeats(earlier, later).tolist() == [0, 1, 2, -1, -1]


def test_exports_that_overlap_a_little_share_those_rows():
    table = tickets.table().set_index("message")
    found = find_repeats(table[:400], table[380:800].assign(team="moved"))
    assert found.tolist() == [*range(380, 400), *[-1] * 400]


def test_the_same_answer_from_the_same_person_on_another_day_is_no_repeat():
    table = tickets.table().set_index("message")
    assert set(find_repeats(table, table.assign(date="2025-06-01"))) == {-1}


def test_a_later_file_is_not_compared_with_chosen_rows_in_silence():
    rows = chosen(read_entities(tickets.table()[:400], text="message"), ["region=north"])
    model = FeatureHierarchy(embedder="lsa", n_components=12).fit(rows)
    with pytest.warns(InputWarning, match="only the rows where region=north"):
        model.compare(other=tickets.table()[400:600])
