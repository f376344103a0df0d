"""The page of `isa show`, in a browser."""

import re

import pandas as pd
import pytest

from browsing import PHONE, back, follow, out_of_sight, press, saved, settled, shown, tab_to
from conceptree import apply_decisions, read_taxonomy, write_taxonomy_page
from dishes import SCRIPT

pytestmark = pytest.mark.browser
COLUMNS = ["id", "label", "parent_id", "synonyms", "definition"]
CONCEPTS = [
    ("1", "Food", "", "", ""),
    ("2", "Fruit", "1", "", ""),
    ("3", "Tomato", "2", "love apple", "A red berry of the nightshades."),
    ("3", "Tomato", "4", "", ""),
    ("4", "Vegetables", "1", "", ""),
    ("5", "Hammer", "4", "", ""),
    ("6", "Tools", "", "", ""),
    ("7", "Hand tools", "6", "", ""),
    ("8", "Carpenter’s œil", "7", "", ""),
    ("9", "Forward", "7", "", ""),
    ("a&b=#c", SCRIPT, "7", SCRIPT + "!", SCRIPT),
    ("10", "=SUM(A1)", "lost", "", ""),
    ("11", "Hen", "12", "", ""),
    ("12", "Egg", "11", "", ""),
    *((f"s{i}", f"Screw {i}", "6", "", "") for i in range(40)),
]
DOUBTS = pd.DataFrame(
    [
        ("Hen", "Egg", "loop", "Hen -> Egg -> Hen", "11", "12", ""),
        ("=SUM(A1)", "", "missing", None, "10", "lost", ""),
        ("Hammer", "Vegetables", "unrelated", None, "5", "4", "7"),
        (SCRIPT, "Hand tools", "unrelated", SCRIPT, "a&b=#c", "7", None),
        ("Fruit", "Food", "", None, "2", "1", ""),
    ],
    columns="hyponym hypernym reason detail hyponym_id hypernym_id better_parent_id".split(),  # noqa: SIM905
)


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    path = tmp_path_factory.mktemp("taxonomy") / "shop.html"
    write_taxonomy_page(pd.DataFrame(CONCEPTS, columns=COLUMNS), path, doubts=DOUBTS, title=SCRIPT)
    return path


def labels(page):
    return shown(page, "#tree .line > a")


def focused(page):
    return page.evaluate("document.activeElement.innerText")


def test_doubts_are_counted_on_the_way_and_shown_in_place(shop, visit):
    page = visit(shop)
    assert labels(page) == ["Food", "Tools", "=SUM(A1)", "Hen"]
    assert shown(page, ".below") == ["1 doubt below"] * 2
    assert shown(page, "#tree .doubt p") == [
        "missing Its parent is missing: “lost”.",
        "loop It is in a loop, through “Egg”.\nHen -> Egg -> Hen",
    ]
    page.click("[aria-label='Concepts under Food']")
    page.click("[aria-label='Concepts under Vegetables']")
    assert labels(page)[:5] == ["Food", "Fruit", "Vegetables", "Tomato", "Hammer"]
    assert "also under Fruit" in page.inner_text("#tree")
    assert shown(page, "#tree .doubt p")[0] == (
        "unrelated It may not belong under “Vegetables”. Better parent: Tools › Hand tools."
    )
    follow(page, "#tree .doubt a")
    assert shown(page, "#tree [aria-current]") == ["Hand tools"]
    back(page)
    assert labels(page)[3:6] == ["Tomato", "Hammer", "Tools"]
    page.select_option("#levels", label="All")
    assert len(labels(page)) == len(CONCEPTS) + 1  # The loop's top is also under its parent.


def test_search_finds_labels_synonyms_ids_and_definitions(shop, visit):
    page = visit(shop)
    expected = {
        "TOMATOES": ["Tomato"],
        "tool": ["Tools", "Hand tools"],
        "carpenter's oeil": ["Carpenter’s œil"],
        "love apple": ["Tomato"],
        "berries": ["Tomato"],
        "s39": ["Screw 39"],
        "war": [],
        "forw": ["Forward"],
        "Food > Vegetables > Tomato": ["Tomato"],
        "... > Hand tools > Forward": ["Forward"],
        "Tomato -> Fruit -> Food": ["Tomato"],
        "Tools > Tomato": [],
        "hamemr": [],
    }
    for query, matches in expected.items():
        page.fill("#search", query)
        assert shown(page, "#matches li > a") == matches, query
    assert page.inner_text("#found") == "No concept matches. Nearest: Hammer."

    page.fill("#search", "tomato")
    follow(page, "#matches a")
    facts = ["Food › Fruit › Tomato", "3", "love apple", CONCEPTS[2][4], "Food › Vegetables"]
    assert shown(page, "dd") == facts
    page.reload()
    assert shown(page, "dd") == facts
    back(page)
    assert shown(page, "#matches li > a") == ["Tomato"]


def test_the_list_of_doubts_leads_to_the_tree_and_saves(shop, visit):
    page = visit(shop, "#doubts")
    assert shown(page, "#doubted li > a") == DOUBTS["hyponym"][:4].tolist()
    table = saved(page, "#save-doubts", dtype=str)
    assert set(table.pop("decision")) == {""}
    assert table.to_dict("list") == DOUBTS[:4].fillna("").replace("=SUM(A1)", "'=SUM(A1)").to_dict(
        "list"
    )
    page.select_option("#reason", "unrelated")
    assert shown(page, "#doubted li > a") == ["Hammer", SCRIPT]
    follow(page, "#doubted a")
    assert focused(page) == "Hammer"
    assert "no concept 99" in visit(shop, "#tree?concept=99").inner_text("#notice")


def test_labels_stay_text(shop, tmp_path, visit):
    # Without the page's own policy, which would hide a fault in the escaping.
    path = tmp_path / "unguarded.html"
    path.write_text(re.sub("<meta http-equiv.*", "", shop.read_text("utf-8")), "utf-8")
    page = visit(path, "#doubts")
    follow(page, "#doubted li:last-child > a")
    assert shown(page, "#tree [aria-current]") == [SCRIPT] == shown(page, "h1")
    assert shown(page, "dd")[1:] == ["a&b=#c", SCRIPT + "!", SCRIPT]
    page.fill("#search", "onerror")
    assert shown(page, "#matches li > a") == [SCRIPT]
    assert page.evaluate("[window.ran, document.images.length]") == [None, 0]


def test_by_keyboard_on_a_phone(shop, visit):
    page = visit(shop, width=PHONE)
    tab_to(page, "#tree a")
    press(page, "ArrowRight", "ArrowDown", "ArrowRight", "ArrowRight", "Enter")
    assert shown(settled(page), "dd")[0] == "Food › Fruit › Tomato"
    assert (focused(page), out_of_sight(page)) == ("Tomato", [])
    press(page, "ArrowLeft", "ArrowLeft")
    assert (focused(page), labels(page)[:3]) == ("Fruit", ["Food", "Fruit", "Vegetables"])
    press(page, "Tab", "Enter", "Enter", "Space")
    assert labels(page)[3:5] == ["Tomato", "Hammer"]

    tab_to(page, "#search", "Shift+Tab")
    page.keyboard.type("screw 38")
    press(page, "Tab", "Enter")
    assert focused(settled(page)) == "Screw 38"
    assert 0 < page.locator("#tree [aria-current]").bounding_box()["y"] < 800
    page.press("[data-view=doubts]", "Enter")
    assert not out_of_sight(settled(page))
    tab_to(page, "#doubted li:last-child > a")
    press(page, "Enter")
    assert (focused(settled(page)), out_of_sight(page)) == (SCRIPT, [])


def test_fifty_thousand_concepts_draw_few_lines(tmp_path, visit):
    wide = [(f"part {i}", "stock") for i in range(49_000)]
    deep = [(f"step {i + 1}", f"step {i}") for i in range(998)]
    write_taxonomy_page(wide + deep, tmp_path / "large.html")
    page = visit(tmp_path / "large.html", width=PHONE)
    page.fill("#search", "part")
    assert page.inner_text("#found") == "100 of 49,000 concepts."
    page.fill("#search", "part 48999")
    follow(page, "#matches a")
    assert labels(page)[201:] == ["part 48999", "step 0"]
    page.click("text=Show more (48,799 left)")
    assert (focused(page), len(labels(page))) == ("part 200", 403)
    page.fill("#search", "step 998")
    follow(page, "#matches a")
    assert (focused(page), out_of_sight(page)) == ("step 998", [])
    follow(page, "[data-view=doubts]")
    assert "was not checked" in page.inner_text("main")


def test_the_command_puts_checks_doubts_in_the_page(cli, tmp_path, visit):
    table, page = tmp_path / "shop.csv", tmp_path / "shop.html"
    pd.DataFrame(CONCEPTS[:14], columns=COLUMNS).to_csv(table, index=False)
    listed = cli("isa", "check", table, "--format", "csv")[1]
    assert cli("isa", "show", table, "-o", page)[0] == 0
    (tmp_path / "doubts.csv").write_text(listed, "utf-8")
    expected = pd.read_csv(tmp_path / "doubts.csv", keep_default_na=False)
    assert "loop" in set(expected["reason"])
    found = saved(visit(page, "#doubts"), "#save-doubts")
    pd.testing.assert_frame_equal(found.drop(columns="decision"), expected)


def test_whole_words_come_first_and_doubted_concepts_are_marked(tmp_path, visit):
    names = ["Tofu", "Tie Clips", "Neckties", "Tiesto Records", "Pianos", "Apple Pie", "Bow Ties"]
    doubts = pd.DataFrame(
        [["Bow Ties", "Shop", "Shop", "unrelated"]],
        columns=["hyponym_id", "hypernym_id", "hypernym", "reason"],
    )
    write_taxonomy_page([(name, "Shop") for name in names], tmp_path / "a.html", doubts=doubts)
    page = visit(tmp_path / "a.html", "#tree?q=ties")
    assert shown(page, "#matches li > a") == ["Bow Ties", "Tie Clips", "Tiesto Records"]
    assert shown(page, "#matches li:has(.reason) > a") == ["Bow Ties"]
    page.fill("#search", "pies")
    assert shown(page, "#matches li > a") == ["Apple Pie"]


def test_decisions_are_saved_applied_and_carried_to_the_next_page(tmp_path, visit):
    source, decisions, path = (tmp_path / name for name in ("a.csv", "decisions.csv", "a.html"))
    pd.DataFrame(CONCEPTS[:14], columns=COLUMNS).to_csv(source, index=False)
    doubts = DOUBTS.assign(kind=["fault", "fault", "mistake", "weak", ""])
    write_taxonomy_page(source, path, doubts=doubts, title="Decided")
    page = visit(path, "#doubts")
    assert shown(page, "#doubted li > a") == ["Hen", "=SUM(A1)", "Hammer"]
    for choice in ("1) [value=change]", "1) [value=keep]", "2) [value=keep]", "2) [value=keep]"):
        page.click(f"#doubted li:nth-child({choice}")
    follow(page, "#doubted li:nth-child(3) > a")
    page.click("#tree >> text=Move it")
    page.reload()
    follow(page, "[data-view=doubts]")
    assert page.inner_text("#decided") == "1 to change, 1 to keep, 1 still open."
    assert "conceptree isa apply" in page.inner_text("main")
    (table := saved(page, "#save-doubts", dtype=str)).to_csv(decisions, index=False)
    assert table["decision"].tolist() == ["keep", "", "change"]

    with pytest.warns(UserWarning, match="no decision"):
        apply_decisions(source, decisions, tmp_path / "new.csv")
    changed = set(read_taxonomy(source)) ^ set(read_taxonomy(tmp_path / "new.csv"))
    assert changed == {("Hammer", "Vegetables"), ("Hammer", "Hand tools")}

    write_taxonomy_page(source, path, doubts=doubts, accept=decisions, title="Another browser")
    page = visit(path, "#doubts")
    assert shown(page, "#doubted li > a") == ["=SUM(A1)", "Hammer"]
    assert saved(page, "#save-doubts")["decision"].tolist() == ["keep", "", ""]


@pytest.mark.parametrize("way_back", [back, lambda page: follow(page, "[data-view=doubts]")])
def test_the_place_in_a_long_list_is_kept(tmp_path, visit, way_back):
    links = [(f"part {i}", "stock") for i in range(1, 60)]
    doubts = pd.DataFrame(links, columns=["hyponym_id", "hypernym_id"])
    doubts = doubts.assign(hypernym="stock", reason="unrelated")
    write_taxonomy_page(links, tmp_path / "a.html", doubts=doubts)
    page = visit(tmp_path / "a.html", "#doubts")
    follow(page, entry := "#doubted li:nth-child(26) > a")
    way_back(page)
    assert focused(settled(page)) == "part 26"
    assert 0 < page.locator(entry).bounding_box()["y"] < page.viewport_size["height"]
