"""Columns that depend on a concept's place follow a move, and no others do."""

import json

import pandas as pd
import pytest

from conceptree import InputWarning, apply_decisions, read_taxonomy

DECISIONS = "term,parent,hyponym,better_parent\n,,Nuts,Fruit\nFigs,Fruit,,\n"


@pytest.mark.parametrize(
    ("same", "old", "new"),
    [
        (
            "Category ID,Category Name,Parent ID,Parent Name\n1,Food,,\n2,Fruit,1,Food\n",
            "3,Nuts,1,Food\n4,Pecans,3,Nuts\n",
            "3,Nuts,2,Fruit\n4,Pecans,3,Nuts\n5,Figs,2,Fruit\n",
        ),
        (
            "term_id,name,slug,parent,above\n1,Food,fo,0,\n2,Fruit,fr,1,fo\n",
            "3,Nuts,nu,1,fo\n",
            "3,Nuts,nu,2,fr\n4,Figs,,2,fr\n",
        ),
        (
            "id,name,parent_id,path,parent_path,level,parent_level\n"
            "1,Food,,Food,,1,\n2,Fruit,1,Food/Fruit,Food,2,1\n",
            "3,Nuts,1,Food/Nuts,Food,2,1\n4,Pecans,3,Food/Nuts/Pecans,Food/Nuts,3,2\n",
            "3,Nuts,2,Food/Fruit/Nuts,Food/Fruit,3,2\n"
            "4,Pecans,3,Food/Fruit/Nuts/Pecans,Food/Fruit/Nuts,4,3\n"
            "5,Figs,2,Food/Fruit/Figs,Food/Fruit,3,2\n",
        ),
        (
            "path,parent,level\nFood,,1\nFood > Fruit,Food,2\n",
            "Food > Nuts,Food,2\n",
            "Food > Fruit > Nuts,Food > Fruit,3\nFood > Fruit > Figs,Food > Fruit,3\n",
        ),
        (
            "Level,Title,Oberbegriff\n1,Food,\n2,Fruit,Food\n",
            "2,Nuts,Food\n",
            "3,Nuts,Fruit\n3,Figs,Fruit\n",
        ),
        (
            "id,name,parent,shown,is_branch,owner,since\n1,Food,,1,1,Al,1/2\n2,Fruit,1,1,0,Al,3/4\n",
            "3,Nuts,1,1,0,Al,5/6\n",
            "3,Nuts,2,1,0,Al,5/6\n4,Figs,2,,,,\n",
        ),
        (
            "id,name,parent,see,size\n1,Food,,,n/a\n2,Fruit,1,1,n/a\n",
            "3,Nuts,1,,n/a\n",
            "3,Nuts,2,,n/a\n4,Figs,2,,\n",
        ),
    ],
    ids=["name", "slug", "path and level", "paths", "levels", "alike by chance", "stray cells"],
)
def test_a_column_that_repeats_a_cell_of_the_parent_follows_it(applied, same, old, new):
    assert applied("a.csv", same + old, DECISIONS).read_text() == same + new


def test_a_path_in_another_language_follows_a_move(applied):
    same = "id,path_en,path_de,level\n1,Food,Essen,1\n2,Food > Fruit,Essen > Obst,2\n"
    with pytest.warns(InputWarning, match='"path_de" have no word for 1 label.s., such as "Figs"'):
        output = applied("a.csv", same + "3,Food > Nuts,Essen > Nüsse,2\n", DECISIONS)
    assert output.read_text("utf-8") == same + (
        "3,Food > Fruit > Nuts,Essen > Obst > Nüsse,3\n"
        "4,Food > Fruit > Figs,Essen > Obst > Figs,3\n"
    )


def test_a_key_of_nested_json_that_repeats_the_parents_name_follows_it(applied):
    below = [{"id": i, "name": n, "parent_name": "Food"} for i, n in [(2, "Fruit"), (3, "Nuts")]]
    text = json.dumps([{"id": 1, "name": "Food", "children": below}])
    [fruit] = json.loads(applied("a.json", text, DECISIONS).read_text())[0]["children"]
    assert [child["parent_name"] for child in fruit["children"]] == ["Fruit", "Fruit"]


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
@pytest.mark.parametrize("footer", [["Total", "", "", "3"], ["Last updated in May", "", "", ""]])
def test_a_footer_is_no_concept_and_stays_in_the_file(tmp_path, footer, ending):
    path, new = tmp_path / f"t.{ending}", tmp_path / f"new.{ending}"
    rows = [["1", "Food", "", "1"], ["2", "Fruit", "1", "2"], footer]
    table = pd.DataFrame(rows, columns=["id", "name", "parent_id", "level"])
    (table.to_csv if ending == "csv" else table.to_excel)(path, index=False)
    with pytest.warns(InputWarning, match="no label and no link on line 4"):
        assert list(read_taxonomy(path).labels) == ["Food", "Fruit"]
        apply_decisions(path, pd.DataFrame({"term": ["Pear"], "parent": ["Fruit"]}), new)
        assert list(read_taxonomy(new).labels) == ["Food", "Fruit", "Pear"]
    assert footer[0] in (pd.read_csv if ending == "csv" else pd.read_excel)(new)["id"].tolist()
