"""The taxonomist's commands, from a file with known faults to a mended one."""

import io
import json

import numpy as np
import pandas as pd
import pytest

from conceptree import IsA, read_taxonomy

SHOP = {
    "Stock": "Clothing, Furniture, Fruit, Tools, Flashlights & Headlamps",
    "Clothing": "Shirts, Trousers, Coats, Sweaters, Skirts, Socks",
    "Furniture": "Chairs, Tables, Sofas, Beds, Bookcases, Desks",
    "Fruit": "Apples, Bananas, Pears, Cherries, Peaches, Mangoes",
    "Tools": "Hammers, Screwdrivers, Drills, Wrenches, Saws, Chisels",
    "Flashlights & Headlamps": "Flashlights, Headlamps",
}
LABELS = ["Stock", *(child for children in SHOP.values() for child in children.split(", "))]
ID = {label: str(number) for number, label in enumerate(LABELS, 1)}
ROWS = [(ID[c], c, ID[parent]) for parent, children in SHOP.items() for c in children.split(", ")]


@pytest.fixture
def shop(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(*more):
        rows = [("id", "name", "parent_id"), ("1", "Stock", ""), *ROWS, *more]
        (tmp_path / "shop.csv").write_text("".join(",".join(row) + "\n" for row in rows))
        return "shop.csv"

    return write


def listed(cli, *arguments):
    code, out, errors = cli("isa", *arguments, "--format", "json")
    assert code == 0, errors
    return json.loads(out)


FAULTY = [
    ("90", "Plums", ID["Tools"]),
    (ID["Pears"], "Pears", "1"),
    ("92", "Sofa", ID["Furniture"]),
    ("93", "Gloves", "404"),
    ("94", "Gifts", "94"),
]


def test_a_sound_tree_has_no_doubt_even_under_a_union(cli, shop):
    assert listed(cli, "check", shop(), "--fail-on", "any") == []


def test_certain_faults_come_first_and_then_the_misplaced(cli, shop):
    rows = listed(cli, "check", shop(*FAULTY))
    assert [(row["reason"], row["hyponym_id"], row["hypernym_id"]) for row in rows] == [
        ("loop", "94", "94"),
        ("missing", "93", "404"),
        ("duplicate", "92", ID["Furniture"]),
        ("unrelated", "90", ID["Tools"]),
    ]
    assert (rows[-1]["path"], rows[-1]["better_path"]) == ("Stock > Tools > Plums", "Stock > Fruit")
    assert [row["doubt"] for row in rows] == sorted((row["doubt"] for row in rows), reverse=True)


def test_a_needless_link_is_counted_and_listed_only_on_request(cli, shop):
    code, out, errors = cli("isa", "check", shop(FAULTY[1]), "--format", "json", "--fail-on", "any")
    assert (code, json.loads(out), "1 note(s) on style" in errors) == (0, [], True)
    assert cli("isa", "check", "shop.csv", "--fail-on", "implied")[0] == 3


def test_an_acronym_is_no_plural_of_another():
    links = [("SIR model", "model"), ("SIRS model", "model")]
    with pytest.warns(Warning):
        assert "duplicate" not in set(IsA.pretrained().check(links)["reason"])


@pytest.mark.parametrize(
    ("reasons", "status"), [([], 0), (["tiers"], 0), (["tiers", "loop"], 3), (["certain"], 3)]
)
def test_the_exit_status_is_0_unless_asked(cli, shop, reasons, status):
    flags = [word for reason in reasons for word in ("--fail-on", reason)]
    assert cli("isa", "check", shop(*FAULTY), *flags)[0] == status


def test_reviewed_rows_are_silenced_and_new_faults_are_not(cli, shop, tmp_path):
    reviewed = cli("isa", "check", shop(*FAULTY[:2]), "--format", "csv")[1]
    (tmp_path / "reviewed.csv").write_text(reviewed)
    assert listed(cli, "check", "shop.csv", "--accept", "reviewed.csv", "--fail-on", "any") == []
    rows = listed(cli, "check", shop(*FAULTY[:3]), "--accept", "reviewed.csv")
    assert [row["reason"] for row in rows] == ["duplicate"]
    by_label = pd.DataFrame({"hyponym": ["plums"], "hypernym": ["TOOLS"]})
    assert "unrelated" not in set(IsA.pretrained().check("shop.csv", accept=by_label)["reason"])


def test_the_rows_of_check_and_parents_go_back_into_the_file(cli, shop, tmp_path):
    found = pd.DataFrame(listed(cli, "check", shop(*FAULTY[:2]), "--all"))
    found[found["kind"].isin(["mistake", "style"])].to_csv("doubts.csv", index=False)
    changes = listed(cli, "apply", "shop.csv", "doubts.csv", "-o", "mended.csv")
    assert [row["change"] for row in changes] == ["moved", "unlinked"]
    assert listed(cli, "check", "mended.csv") == []
    (tmp_path / "terms.csv").write_text("term,count\nNectarines,3\n")
    placing = "parents", "--terms", "terms.csv", "--taxonomy", "mended.csv", "--top", "1"
    (tmp_path / "new.csv").write_text(cli("isa", *placing, "--format", "csv")[1])
    listed(cli, "apply", "mended.csv", "new.csv", "-o", "next.csv")
    assert {("Plums", "Fruit"), ("Nectarines", "Fruit")} <= set(read_taxonomy("next.csv"))


def test_a_definition_places_a_term_that_has_no_vector(cli, shop, tmp_path):
    (tmp_path / "terms.csv").write_text("term,definition\nZqx,a juicy peach or pear\nQzv,\n")
    rows = listed(cli, "parents", "--terms", "terms.csv", "--taxonomy", shop(), "--top", "2")
    assert "Fruit" in [row["parent"] for row in rows if row["term"] == "Zqx" and row["score"]]
    assert [row["parent"] for row in rows if row["term"] == "Qzv"] == [None]


def test_evaluate_counts_the_leaves_that_come_back(cli, shop, tmp_path):
    first, *surer = listed(cli, "evaluate", shop(), "--leaves", "4")
    assert (first["terms"], first["share"], first["first_right"]) == (4, 1, 1)
    assert first["low"] == pytest.approx(0.5101, abs=1e-4)  # Wilson's, for four of four.
    assert all(row["terms"] <= 4 for row in surer)
    # With each leaf under a random parent, there is nothing to get right.
    leaves = [label for label in LABELS if label not in SHOP]
    bins = np.random.default_rng(0).integers(6, size=len(leaves))
    shuffled = [(leaf, f"Bin {number}") for leaf, number in zip(leaves, bins, strict=True)]
    tables = [IsA.pretrained().evaluate(shuffled, seed=seed) for seed in range(4)]
    assert sum(table["first_right"][0] for table in tables) / 4 < 0.4
    (tmp_path / "few.csv").write_text("pear,fruit\nplum,fruit\n")
    code, _, errors = cli("isa", "evaluate", "few.csv")
    assert (code, "at least 10" in errors) == (1, True)


def test_build_adds_the_broader_concepts_and_lists_the_rest(cli, shop, tmp_path):
    terms = ["swan", "goose", "duck", "hammer", "chisel", "wrench", "sofa", "chair", "bed"]
    terms += ["qzxv", "=qzxv", "office chair"]
    (tmp_path / "terms.txt").write_text("\n".join(terms))
    code, out, _ = cli("isa", "build", "terms.txt", "-o", "built.csv", "--format", "csv")
    assert (code, pd.read_csv(io.StringIO(out))["term"].tolist()) == (0, ["qzxv", "'=qzxv"])
    tree = read_taxonomy("built.csv")
    above = {t: {tree.labels[c] for c in tree.above(n)} for n, t in enumerate(tree.labels)}
    assert set(terms) <= set(above)
    assert any("tool" in one for one in above["hammer"] & above["wrench"] - above["swan"])
    assert {"chair", "furniture"} <= above["office chair"]
    assert cli("isa", "build", "terms.txt", "-o", "built.csv")[0] == 0
    for taken in ("terms.txt", shop()):
        assert cli("isa", "build", "terms.txt", "-o", taken)[0] == 1


def test_build_refuses_terms_that_are_not_english(cli, shop, tmp_path):
    (tmp_path / "terms.txt").write_text("Schraubenzieher\nKühlschrank\nFahrrad\nWerkzeug", "utf-8")
    code, _, errors = cli("isa", "build", "terms.txt", "-o", "built.csv")
    assert (code, "only English" in errors) == (1, True)


def test_in_a_large_tree_only_the_suspects_are_placed_again(shop, monkeypatch):
    from conceptree.isa.tasks import misplaced

    monkeypatch.setattr(misplaced, "MOST_SUSPECTS", 12)
    table = IsA.pretrained().check(shop(FAULTY[0]))
    assert (table["hyponym"][0], table["reason"][0]) == ("Plums", "unrelated")
    assert (table["doubt"] > 0).sum() == 12


@pytest.mark.data
def test_the_real_faults_of_iabs_files_are_found():
    from experiments.sato.upkeep import load

    model = IsA.pretrained()
    with pytest.warns(Warning):
        content, products = (model.check(load(name)) for name in ("iab-content", "iab-products"))
    assert set(content.query("reason == 'tiers'")["hyponym"]) == {"Public Radio", "Horse Racing"}
    loops = set(products.query("reason == 'loop'")["hyponym"])
    assert loops == {"Aerospace and Defense", "Ad Safety Risk"}
