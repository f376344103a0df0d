"""Classifying items and mapping taxonomies, on a made-up shop."""

import json

import numpy as np
import pandas as pd
import pytest

from conceptree import InputError, InputWarning, classify_chunks, read_taxonomy, write_mapping
from conceptree.text import encoder

SHOP = {
    "Stock": "Clothing, Furniture, Fruit, Tools",
    "Clothing": "Shirts, Trousers, Coats, Socks",
    "Furniture": "Chairs, Tables, Sofas, Beds",
    "Fruit": "Apples, Bananas, Pears, Cherries",
    "Tools": "Hammers, Screwdrivers, Drills, Saws",
}
LINKS = [(child, parent) for parent, children in SHOP.items() for child in children.split(", ")]
ITEMS = {
    "cordless drill with two batteries": "Drills",
    "three-seat leather sofa": "Sofas",
    "warm winter coat, size M": "Coats",
}
SUPPLIER = [
    ("claw hammers", "tool"),
    ("saw", "tool"),
    ("couches", "furniture"),
    ("rocking chairs", "furniture"),
    ("apricots", "fruits"),
]


@pytest.fixture
def shop(tmp_path, monkeypatch):
    """The shop as a file whose ids start with a zero."""
    monkeypatch.chdir(tmp_path)
    ids = {label: f"0{n}" for n, label in enumerate(["Stock", *dict(LINKS)], 10)}
    rows = [("id", "name", "parent_id"), ("010", "Stock", "")]
    rows += [(ids[child], child, ids[parent]) for child, parent in LINKS]
    (tmp_path / "shop.csv").write_text("\n".join(map(",".join, rows)))
    return ids


def test_an_item_goes_under_its_leaf_with_probabilities_in_order(pretrained):
    table = pretrained.classify(LINKS, ITEMS, top=20)
    first = table[table["rank"] == 1]
    assert dict(zip(first["text"], first["concept"], strict=True)) == ITEMS
    assert set(table["concept"]).isdisjoint(SHOP)
    for _, own in table.groupby("row"):
        assert own["probability"].is_monotonic_decreasing and own["probability"].sum() <= 1


def test_sure_is_the_deepest_concept_that_holds_four_fifths(pretrained):
    table = pretrained.classify(LINKS, ["apples, pears and cherries", *ITEMS, "democracy"], top=20)
    for _, own in table.groupby("row"):
        paths = own["path"].str.split(" > ")
        held = [
            c for c in paths.iloc[0] if own["probability"][[c in p for p in paths]].sum() >= 0.8
        ]
        assert set(own["sure"]) == {["", *held][-1]}
    assert table["sure"].iloc[0] == "Fruit"
    assert table["sure"].iloc[-1] in ("", "Stock")


def test_a_row_with_no_words_keeps_its_place_and_own_columns_stay(pretrained):
    items = pd.DataFrame({"item": ["pears", "", "-", "socks"], "path": [*"abcd"]})
    with pytest.warns(InputWarning, match="2 of 4 rows"):
        table = pretrained.classify(LINKS, items, text="item")
    assert table["concept"].tolist() == ["Pears", "", "", "Socks"]
    assert (table["row"].tolist(), table["path (input)"].tolist()) == ([1, 2, 3, 4], [*"abcd"])


def test_markup_and_addresses_do_not_count(pretrained):
    items = ["leather sofa", "<b>leather</b>&nbsp;sofa https://example.com/hammers"]
    plain, marked = pretrained.classify(LINKS, items)["probability"]
    assert plain == marked


@pytest.mark.encoder
def test_an_item_may_match_one_line_of_a_long_definition(pretrained):
    filler = "This class holds the goods that the committee has so resolved to list here. " * 4
    lines = {"A1": "garden hoses", "A2": "violin strings", "A3": "printer ink"}
    rows = [(id, id, "A", f"{filler}Examples:\nboxes\n{line}") for id, line in lines.items()]
    table = pd.DataFrame(
        [("A", "A", "", ""), *rows], columns=["id", "name", "parent_id", "definition"]
    )
    filed = pretrained.classify(table, ["toner cartridge", "cello bow"])
    assert filed["concept"].tolist() == ["A3", "A2"]


def test_examples_teach_what_no_label_says(pretrained):
    """This shop files what is red under Socks, and what is musical under an inner concept."""
    red, music = ["red paint", "red wine", "red rose"], ["violin", "guitar", "cello", "flute"]
    examples = pd.DataFrame({"text": red + music, "Concept Id": ["Socks"] * 3 + ["Tools"] * 4})
    table = pretrained.classify(LINKS, ["red ink", "viola", "Red Wine"], examples=examples)
    assert table["concept"].tolist() == ["Socks", "Tools", "Socks"]
    assert table["probability"].iloc[-1] == 1


def test_a_corrected_result_serves_as_examples(cli, shop):
    pd.DataFrame({"item": list(ITEMS)}).to_csv("items.csv", index=False)
    command = "isa", "classify", "shop.csv", "items.csv", "--text", "item"
    assert cli(*command, "--top", 2, "-o", "out.csv")[0] == 0
    # As a spreadsheet saves it: without leading zeros. One id is corrected, one rank deleted.
    result = pd.read_csv("out.csv")
    result.loc[0, "concept_id"], second = int(shop["Beds"]), result["concept"][3]
    result.drop(index=2).to_csv("out.csv", index=False)
    code, out, errors = cli(*command, "--examples", "out.csv", "--format", "json")
    assert [row["concept"] for row in json.loads(out)] == ["Beds", second, "Coats"], errors
    code, _, errors = cli(*command, "-o", "out.csv")
    assert (code, "--force" in errors) == (1, True)


@pytest.mark.parametrize(
    ("examples", "message"),
    [
        ({"text": ["pear"], "code": ["Pears"]}, 'no column "concept_id"'),
        ({"text": ["pear", "fig"], "concept_id": ["Pears", "Figs"]}, 'row 2 has .* "Figs"'),
        ({"text": ["pear"], "concept_id": [""]}, "no row has both|no column"),
    ],
)
def test_bad_examples_are_refused(pretrained, examples, message):
    with pytest.raises(InputError, match=message):
        pretrained.classify(LINKS, ITEMS, examples=pd.DataFrame(examples))


def test_a_long_file_comes_in_parts_with_running_row_numbers(pretrained, tmp_path):
    texts = np.resize(list(ITEMS), 10_002)
    pd.DataFrame({"item": texts}).to_parquet(tmp_path / "items.parquet")
    parts = list(classify_chunks(pretrained, LINKS, tmp_path / "items.parquet", text="item"))
    table = pd.concat(parts)
    assert len(parts) == 2 and table["row"].tolist() == list(range(1, 10_003))
    assert table["concept"].tolist() == [ITEMS[text] for text in texts]


def test_is_a_tells_an_exact_match_from_a_broader_one(pretrained):
    table = pretrained.map(SUPPLIER, LINKS).set_index("subject_label")
    assert table[["predicate_id", "object_label"]].agg(" ".join, axis=1).to_dict() == {
        "claw hammers": "skos:broadMatch Hammers",
        "tool": "skos:exactMatch Tools",
        "saw": "skos:exactMatch Saws",
        "couches": "skos:exactMatch Sofas",
        "furniture": "skos:exactMatch Furniture",
        "rocking chairs": "skos:broadMatch Chairs",
        "apricots": "skos:broadMatch Fruit",
        "fruits": "skos:exactMatch Fruit",
    }


def test_the_parent_decides_between_two_concepts_of_one_label(pretrained):
    paths = [
        f"{top} > {leaf}" for top in ("Cameras", "Bicycles") for leaf in ("Accessories", "Bags")
    ]
    source, target = (read_taxonomy(pd.DataFrame({"path": p})) for p in (paths, paths[::-1]))
    table = pretrained.map(source, target)
    assert table["subject_path"].tolist() == table["object_path"].tolist()
    assert set(table["predicate_id"]) == {"skos:exactMatch"}


def test_no_match_is_narrower_than_its_concept(pretrained):
    table = pretrained.map([("Sofas & Beds", "home"), ("pears", "pome")], LINKS, top=3)
    offered = table.groupby("subject_label")["object_label"].agg(list)
    assert offered["Sofas & Beds"][0] == "Furniture"
    assert {"Sofas", "Beds"}.isdisjoint(offered["Sofas & Beds"]) and "Pears" not in offered["pome"]


def test_no_concept_is_the_equal_of_two(pretrained):
    table = pretrained.map([("couch", "sofas"), ("sofa bed", "sofas"), ("sofa", "seats")], LINKS)
    exact = table.loc[table["predicate_id"] == "skos:exactMatch", "object_id"]
    assert "Sofas" in set(exact) and exact.is_unique


def test_the_sssom_package_reads_and_validates_the_file(pretrained, tmp_path):
    parsers = pytest.importorskip("sssom.parsers", reason="install sssom")
    from sssom.constants import SchemaValidationType as Check
    from sssom.validators import validate

    table = pretrained.map([*SUPPLIER, ("qzxv", "vxzq")], LINKS)
    table.loc[:2, "subject_id"] = ["http://example.com/a#1", "ECO:0000001", 'a "b": c/é']
    write_mapping(table, tmp_path / "shop.sssom.tsv")
    read = parsers.parse_sssom_table(tmp_path / "shop.sssom.tsv")
    validate(read, [Check.JsonSchema, Check.PrefixMapCompleteness, Check.StrictCurieFormat])
    assert len(read.df) == len(table) and "sssom:NoTermFound" in set(read.df["object_id"])
    assert "http://example.com/a#1" in set(read.df["subject_id"].map(read.converter.expand))


def test_with_no_network_it_runs_and_says_so(pretrained, monkeypatch):
    def offline(name):
        raise OSError("no network")

    monkeypatch.delenv("CONCEPTREE_TAXONOMY_VECTORS", raising=False)
    monkeypatch.setattr(encoder, "_download", offline)
    with pytest.warns(InputWarning, match="could not be downloaded"):
        assert pretrained.classify(LINKS, ITEMS)["concept"].tolist() == list(ITEMS.values())


@pytest.mark.encoder
def test_german_terms_and_items_find_their_places(pretrained):
    trades = {
        "Bauberufe": "Maurer, Dachdecker, Zimmerer, Gerüstbauer, Straßenbauer",
        "Gesundheitsberufe": "Ärztin, Apotheker, Hebamme, Zahnarzt, Physiotherapeutin",
        "Lebensmittelberufe": "Bäcker, Metzger, Koch, Brauer, Konditor",
    }
    links = [(trade, group) for group, own in trades.items() for trade in own.split(", ")]
    placed = pretrained.parents(["Krankenschwester"], taxonomy=links, top=1).iloc[0]
    assert (placed["parent"], placed["note"]) == ("Gesundheitsberufe", "")
    filed = pretrained.classify(links, ["behandelt kranke Zähne und zieht Weisheitszähne"])
    assert filed["concept"].tolist() == ["Zahnarzt"]
