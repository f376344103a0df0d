"""No column that tells of a person is chosen unasked, as names or as groups."""

import pandas as pd
import pytest

from conceptree import read_entities
from conceptree.io.columns import column_kind

N = range(200)
FAMILIES = [f"{a}{b}" for a in ("Ok", "Ad", "Tor", "Zan", "Ib") for b in ("afor", "eye", "ik", "u")]
PEOPLE = [f"{given} {family}" for given in ("Maria", "Chidi", "Tom", "Xan") for family in FAMILIES]
COLUMNS = {
    "personal": {
        "field a": [f"user{i % 5}@example.org" for i in N],
        "field b": [f"+44 20 7946 {i % 4:04}" for i in N],
        "field c": [f"(555) 010-{i:04}" for i in N],
        "field d": [PEOPLE[i % 80] for i in N],
        "field e": [f"{1940 + i % 60}-03-{1 + i % 28:02}" for i in N],
        "field f": [f"{i % 7 + 1} Mill Road" for i in N],
        "field g": [f"{FAMILIES[i % 6]}, J." for i in N],
        "姓名": ["王小明", "李华强"] * 100,
        "dateOfBirth": ["2020-01-01", "2021-01-01"] * 100,
        "Annual salary (EUR)": ["30000", "40000"] * 100,
        "field h": ["Mr E Oku", "Fr. Özu"] * 100,
        "field i": [f"{1 + i % 28}.03.{1996 + i % 8}" for i in N],
        "Geb.-Datum": ["01.01.2020", "01.01.2021"] * 100,
        "Who is your line manager?": ["xq", "zz"] * 100,
        "Custom field (Approvers)": ["xq", "zz"] * 100,
        "Sachbearbeiter/in": ["xq", "zz"] * 100,
        "Religion": ["xq", "zz"] * 100,
        "Assignee": ["xq", "zz"] * 100,
        "Postcode": ["AB1 2CD", "EF3 4GH"] * 100,
    },
    "unknown": {label: ["Oku", "Zanik"] * 100 for label in ("Q3", "q12_1", "V7", "column 4")},
    "id": {
        "tweet_id": ["5.7E+17", "5.6E+17"] * 100,
        "ticket": [str(43000 + i) for i in N],
        "one": [f"0770090001{i % 5}" for i in N],
        "two": [f"090-1234-567{i % 5}" for i in N],
        "three": [f"4111 1111 1111 111{i % 5}" for i in N],
    },
    "text": {
        "agent note": ["called back", "left a voicemail"] * 100,
        "Comment": [f"01/Jan/24 9:{i % 60:02} AM;5b10a;Looking at it" for i in N],
        "other": ["", "no"] * 99 + ["I was in hospital for my heart all of May", "no"],
    },
    "empty": {"gold": ["a", "b"] * 3 + [""] * 194},
    "date": {
        "created": [f"{1 + i % 28}/03/2024" for i in N],
        "sent": [f"{1 + i % 28} Jan 2025" for i in N],
    },
    "number": {"price": [f"${i}.50" for i in N]},
    "category": {
        "region": ["North", "South East"] * 100,
        "stars": ["1", "2", "3", "4", "5"] * 40,
        "genre": ["drama, war", "war", "comedy, drama", "comedy"] * 50,
        "again": ["Yes, definitely", "Neither likely nor unlikely"] * 100,
        "season": ["2023-2024", "2024-2025"] * 100,
        "budget": ["$25,000-$49,999", "$50,000-$99,999"] * 100,
        "How were our staff?": ["good", "bad"] * 100,
        "Tier 1": ["food", "tools"] * 100,
        "customer type": ["new", "returning"] * 100,
    },
}
TEXTS = [f"The parcel came {i} days late, and was wet" for i in N]


@pytest.mark.parametrize("kind", COLUMNS)
def test_columns_are_known_by_their_headers_or_their_cells(kind):
    found = {label: column_kind(label, cells) for label, cells in COLUMNS[kind].items()}
    assert found == dict.fromkeys(found, kind)


@pytest.mark.parametrize(
    "columns",
    [
        {"email": [f"user{i}@example.org" for i in N]},
        {"name": [PEOPLE[i % 80] for i in N]},
        {"name": [f"Xan {FAMILIES[i % 20]}" for i in N]},
        {"Title": ["Great app!", "Slow"] * 100},
        {"Name (optional)": [f"c{i}" for i in N]},
        {"Nombre completo": [f"c{i}" for i in N]},
        {"Beekeeper name": [f"c{i}" for i in N]},
        {"Customer name": [f"c{i}" for i in N]},
        {"title": [f"About order {i}" for i in N], "phone": [f"0{i}" for i in N]},
        {"subject": [f"About order {i}" for i in N]},
        {"title": [f"Order {i}" for i in N[1:]] + ["Write to me at xan@example.org"]},
        {"title": [f"I was ill and order {i} never came" for i in N]},
        {"name": [f"07700{900_000 + i}" for i in N]},
        {"id": [f"T{i}" for i in N]},
    ],
    ids=lambda columns: next(iter(columns)),
)
def test_rows_are_not_named_after_people_or_free_text(columns):
    table, label = pd.DataFrame(columns | {"text": TEXTS}), next(iter(columns))
    assert read_entities(table).names[:2] == ["row 1", "row 2"]
    assert read_entities(table, name=label).names == columns[label]


@pytest.mark.parametrize("label", ["title", "name", "Product name", "film"])
def test_things_keep_their_names(label):
    table = pd.DataFrame({label: [f"Item {i}" for i in N], "author": "Tom Oku", "text": TEXTS})
    assert read_entities(table).name_column == label


def test_a_signed_reviews_title_names_no_row():
    table = pd.DataFrame({"Title": [f"Thanks Oku {i}" for i in N], "Review": TEXTS})
    assert read_entities(table).name_column == "Title"
    assert read_entities(table.assign(Author="xq")).name_column is None
