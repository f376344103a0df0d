"""The report in a browser. Its numbers are checked against the library's."""

import copy
import re

import numpy as np
import pytest

import dishes
import reported
import tickets
from browsing import (
    PHONE,
    back,
    focus_is_on,
    follow,
    out_of_sight,
    press,
    saved,
    settled,
    shown,
    tab_to,
)
from conceptree import FeatureHierarchy, write_report
from conceptree.features.queries.shares import deviations
from conceptree.features.source import Source, digest

pytestmark = [pytest.mark.browser, pytest.mark.filterwarnings("ignore::conceptree.InputWarning")]
TEXTS = reported.table().recipe.tolist()
IDS = {"id": str, "parent": str}


@pytest.fixture(scope="module")
def model():
    return reported.model()


@pytest.fixture(scope="module")
def report(model, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "dishes.html"
    write_report(model, path, title=dishes.SCRIPT, texts=True, source=TEXTS)
    return path


def rows(page, list="#results"):
    return page.eval_on_selector_all(f"{list} li", "all => all.map((li) => +li.dataset.row)")


def nearest(model, name, **asked):
    return model.like(name, **asked)["row"].tolist()


def numbers(texts):
    return [float(re.sub(r"[^-\d.]", "", text.replace("−", "-"))) for text in texts]


def z(model, id):
    scores = model.scores_[:, [feature.id for feature in model.tree_].index(id)]
    return (scores - scores.mean()) / scores.std()


def start_from(page, typed, key="Enter"):
    page.fill("#anchor", "")
    page.keyboard.type(typed)
    press(page, key)


def found(page, query):
    page.fill("#search", query)
    return sorted(shown(page, "#tree .found > .line .id"))


# The overview


def test_it_opens_on_the_sizes_largest_first(model, report, visit):
    page, members = visit(report), model.members()
    assert sorted(shown(page, "#tree .id")) == ["1", "2", "3"]
    page.click("#open-all")
    sizes = dict(
        zip(shown(page, "#tree .id"), numbers(shown(page, "#tree li[data-id] .size")), strict=True)
    )
    assert sizes == {f.id: len(model.find(f.id, source=TEXTS)) for f in model.tree_}
    assert (np.diff([size for id, size in sizes.items() if "." not in id]) <= 0).all()
    assert dict(saved(page, "#save-tree", dtype=IDS)[["id", "size"]].to_numpy()) == sizes
    assert numbers(shown(page, "#uncovered .size")) == [(~members.any(axis=1)).sum()]
    follow(page, "#uncovered a")
    assert saved(page, "#save-rows")["row"].tolist() == list(np.flatnonzero(~members.any(1)) + 1)


def test_an_edited_tree_keeps_its_sizes(model, tmp_path, visit):
    edited = copy.copy(model).add("Fish", ["salmon", "tuna"], under="2").merge("1.1", "3")
    write_report(edited, tmp_path / "edited.html")
    page = visit(tmp_path / "edited.html", "#rows")
    for feature in edited.tree_:
        page.select_option("#feature", feature.id)
        assert f"{feature.size} rows" in page.inner_text("#listed")
    page.select_option("#feature", "none")
    assert f"{edited.tree_.uncovered} rows" in page.inner_text("#listed")


def test_the_overview_leads_with_what_was_planted_the_strongest_first(model, report, visit):
    page = visit(report)
    cards = shown(page, "#clearest .chart")
    assert re.match(r"sugar served, by month\s+↗ Rising", cards[0])
    assert re.match(r"chilli, pepper kitchen\s+Higher in North", cards[1])
    rise, north = model.compare("served", every="month"), model.compare("kitchen")
    assert deviations(rise.query("id == '2'")).sum() > deviations(north.query("id == '1'")).sum()
    follow(page, "[data-view=compare]")
    assert shown(page, "#charts .chart")[0].startswith("2 sugar\n\n↗ Rising")


def test_filters_stack_and_every_number_follows_them(model, report, visit):
    page, table = visit(report), reported.table()
    page.select_option("[name=kitchen]", "North")
    page.select_option("[name=served]", "2024-Q1")
    where = ["kitchen=North", "served=2024-01..2024-03"]
    kept = (table.kitchen == "North") & table.served.str.contains("/0[123]/")
    assert page.inner_text("#base").startswith(f"Base: {kept.sum()} rows")
    sizes = {f.id: (model.domain(f.id) & kept).sum() for f in model.tree_.roots}
    assert shown(page, "#tree .id") == sorted(sizes, key=lambda id: -sizes[id])
    assert numbers(shown(page, "[data-id] .size")) == sorted(sizes.values(), reverse=True)
    quoted = model.examples(1, where=where, source=TEXTS).set_index("id")["row"]
    assert page.inner_text('[data-id="1"] q').strip() in TEXTS[quoted["1"] - 1]

    follow(page, '[data-id="1"] a')
    assert page.inner_text("#rows-size").startswith(f"{sizes['1']} rows")
    members = model.find("1", where=where, source=TEXTS)["row"].tolist()
    assert saved(page, "#save-rows")["row"].tolist() == members
    assert numbers(shown(page, "#below .count")) == [(model.domain("1.1") & kept).sum()]
    assert sum(numbers(shown(page, "#rows-charts .count"))) == sizes["1"]
    follow(page, "#steer")
    start_from(page, "Risk")
    assert rows(page) == nearest(model, "Risk", where=where)
    follow(page, "#base a")
    assert rows(page) == nearest(model, "Risk")


def test_complaints_can_be_shown_alone_and_the_audit_beside_all_rows(report, tmp_path, visit):
    assert "not audited" in visit(report).inner_text("#audited")
    model = reported.toned()
    write_report(model, tmp_path / "toned.html", texts=True, source=TEXTS)
    page = visit(tmp_path / "toned.html")
    assert page.inner_text("#fallback") == model.tree_.warning
    assert "audited on 200 random rows" in page.inner_text("#audited")
    assert shown(page, ".audit") == ["Corrected by the audit: 123 rows (95% interval 101 to 145)."]
    page.select_option("#tone", "complaint")
    complaints = model.find("1", tone="complaint", source=TEXTS)["row"].tolist()
    assert 0 < len(complaints) < model.tree_["1"].size and not shown(page, ".audit")
    quoted = model.compare("kitchen", tone="complaint", quotes=1, source=reported.table())
    assert page.inner_text('[data-id="1"] q') == quoted.attrs["quotes"][0]["quote"]
    follow(page, '[data-id="1"] a')
    assert saved(page, "#save-rows")["row"].tolist() == complaints
    follow(page, "#rows-charts h3 a:has-text('kitchen')")
    assert_same_figures(page, model.compare("kitchen", tone="complaint"))


def test_a_code_that_failed_the_audit_says_so_under_any_filter_and_is_no_finding(tmp_path, visit):
    model = reported.toned()
    write_report(model, path := tmp_path / "toned.html", source=reported.table())
    for view in ("#overview", "#overview?tone=complaint", "#rows?feature=1", "#compare"):
        assert "Failed the audit" in shown(visit(path, view), ".failed")[0]
    assert not shown(visit(path, "#rows?feature=2"), ".failed")
    assert not visit(path).locator('#clearest [data-id="1"]').count()
    write_report(reported.model(), path, source=reported.table())
    assert visit(path).locator('#clearest [data-id="1"]').count() == 1


def test_themes_that_are_only_offered_are_not_compared_with_the_codes(tmp_path, visit):
    rows = tickets.table()
    model = FeatureHierarchy(embedder="lsa", n_components=12)
    model.fit(rows.message, table=rows[["region"]], frame=["refund", "parcel"])
    assert len(model.tree_.roots) > 2
    write_report(model, path := tmp_path / "framed.html", by="region")
    assert_same_figures(visit(path, "#compare?by=region"), model.compare("region"))


def test_search_leads_to_rows_and_their_features_by_words_in_any_order(model, report, visit):
    page = visit(report)
    assert found(page, "END the") == []
    assert "1 row contains it." in page.inner_text("#found")
    follow(page, "#found a")
    assert rows(page, "#members") == [9]
    word = dishes.WORDS["meaty"][0]
    page, users = visit(report, f"#overview?q={word}"), np.array([word in text for text in TEXTS])
    assert f"{users.sum()} rows contain it" in page.inner_text("#found")
    among = (users & model.domain("3")).sum()
    assert f"features: {reported.TRICK} ({among} of them)" in page.inner_text("#found")


def test_search_takes_words_as_people_type_them(report, visit):
    page = visit(report)
    expected = {
        "pirates": ["1.1"],
        "story": ["2.1"],
        "OEUVRE": ["2"],
        "plan d'eau": ["1.1"],
        "pirate, ship": ["1.1"],
        "1.1 pirate, ship": ["1.1"],
        "1.1.1": ["1.1.1"],
        "war": ["2.1"],
        "forw": ["2"],
        "creme": ["2"],
        "unobtainium": [],
    }
    assert {query: found(page, query) for query in expected} == expected
    assert found(page, "priate") == []
    assert "name or words. Nearest: pirate. No row contains it." in page.inner_text("#found")
    follow(page, "#found a")
    assert shown(page, "#tree .id") == ["1", "1.1"]


def test_a_match_opens_and_stays_open_when_the_search_is_cleared(report, visit):
    page = visit(report)
    page.type("#search", "pirate")
    page.click('[data-id="1.1"] button')
    assert shown(page, "#tree .id") == ["1", "1.1", "1.1.1"]
    page.focus("#search")
    press(page, "End", *["Backspace"] * 6)
    assert sorted(shown(page, "#tree .id")) == ["1", "1.1", "1.1.1", "2", "3"]


# Rows


def test_a_feature_shows_all_its_words_and_members_with_scores(model, report, visit):
    page, members = visit(report), model.find("1", source=TEXTS)["row"]
    follow(page, '[data-id="1"] a')
    assert shown(page, "#words bdi") == list(model.tree_["1"].words)
    assert page.inner_text("#listed").startswith(f"25 of {len(members)} rows")
    assert shown(page, "#members .text")[0] == TEXTS[members[0] - 1]
    page.click("#further")
    assert sorted(listed := rows(page, "#members")) == sorted(members)
    scores = z(model, "1")[members - 1]
    assert numbers(shown(page, "#members .score")) == pytest.approx(scores, abs=0.051)
    assert not page.is_visible("#further")

    table = saved(page, "#save-rows")
    assert table["z"].tolist() == pytest.approx(scores, abs=0.001)
    assert table["text"].tolist() == [model.prepared(TEXTS[row - 1]) for row in listed]
    page.select_option("#order", "lowest")
    assert rows(page, "#members")[0] == members.iloc[-1]
    page.select_option("#order", "table")
    page.fill("#containing", "WASABI")
    assert rows(page, "#members") == [r for r in sorted(members) if "wasabi" in TEXTS[r - 1]][:25]


def test_a_sub_features_rows_are_in_the_order_of_rank(model, report, visit):
    page, ranked = visit(report, "#rows?feature=1.1"), model.rank("1.1", top=100)["row"].tolist()
    assert rows(page, "#members") == ranked[:25]
    page.select_option("#order", "rank")
    assert saved(page, "#save-rows")["row"][:100].tolist() == ranked


def test_any_rows_description_can_be_read_whole(model, report, visit):
    page = visit(report, "#rows?q=and+so+on")
    assert rows(page, "#members") == [9]
    assert "THE END" not in page.inner_text("#members")
    page.click("text=Read all")
    assert shown(page, "#members .text") == [" ".join(model.prepared(TEXTS[8]).split())]


def test_without_texts_or_columns_it_says_how_to_get_them(model, tmp_path, visit):
    write_report(model, tmp_path / "bare.html", by=[])
    page = visit(tmp_path / "bare.html")
    for view, option in [("rows", "texts"), ("compare", "by")]:
        follow(page, f"[data-view={view}]")
        assert shown(page, "code") == [f"--{option}"]


# Comparisons


def assert_same_figures(page, expected):
    table = saved(page, "#save-comparison", dtype=IDS).sort_values("id", kind="stable")
    assert table["group"].str.lstrip("'").tolist() == expected["group"].tolist()
    assert {"count", "share", "low", "high", "p", "difference"} <= set(table)
    for column in table.columns[3:]:
        cells, wanted = table[column], expected[column].tolist()
        if expected[column].dtype == float:
            cells = cells.replace("", np.nan).astype(float)
            wanted = pytest.approx(wanted, 1e-5, 1e-6, nan_ok=True)
        assert cells.tolist() == wanted


@pytest.mark.parametrize("weight", [None, "calories"])
def test_comparisons_are_those_of_the_library(model, report, tmp_path, visit, weight):
    if weight:
        write_report(model, report := tmp_path / "weighted.html", weight=weight)
    page = visit(report, "#compare")
    for by, every in [("kitchen", None), ("served", "quarter"), ("served", "month")]:
        page.select_option("#by", label=f"{by}, by {every}" if every else by)
        assert_same_figures(page, model.compare(by, every=every, weight=weight))
    page.select_option("#under", "1")
    deep = model.compare("served", every="month", weight=weight, depth=None)
    assert_same_figures(page, deep.query("id == '1.1'"))


def test_any_two_groups_can_be_compared(model, report, visit):
    page = visit(report, "#compare?by=kitchen&where.served=2024-Q1")
    two = model.compare("kitchen", where=[f"kitchen!={reported.TRICK}", "served<=2024-03"])
    page.select_option("#group", two["group"][0])
    assert shown(page, '#charts [data-id="1"] .bars bdi') == [two["group"][0], "All the rest"]
    page.select_option("#against", two["group"][1])
    assert_same_figures(page, two)


def test_a_bar_or_a_dot_leads_to_the_rows_that_it_counts(model, report, visit):
    page = visit(report, "#compare?by=kitchen")
    left = (reported.table().kitchen == "").sum()
    assert f"Left out: {left} rows with no value" in page.inner_text("#differing")
    members = model.find("1", where={"kitchen": "North"}, source=TEXTS)["row"]
    assert numbers(shown(page, '#charts [data-id="1"] .higher .count')) == [len(members)]
    follow(page, '#charts [data-id="1"] a.higher')
    assert sorted(saved(page, "#save-rows")["row"]) == sorted(members)

    page = visit(report, "#compare?by=served&every=month")
    follow(page, '#charts [data-id="2"] svg a:last-of-type')
    december = reported.table().served.str.endswith("/12/2024") & model.domain("2")
    assert sorted(saved(page, "#save-rows")["row"]) == list(np.flatnonzero(december) + 1)


def test_of_many_groups_the_highest_come_first(model, tmp_path, visit):
    wide = copy.copy(model)
    shelves = np.where(model.domain("3"), "meat", np.arange(len(TEXTS)) % 30)
    wide.table_ = model.table_.assign(shelf=[f"Shelf {shelf}" for shelf in shelves])
    write_report(wide, tmp_path / "wide.html", by="shelf")
    page = visit(tmp_path / "wide.html", "#rows?feature=3")
    assert shown(page, "#rows-charts .bars bdi")[::6] == ["Shelf meat"]
    page.click("#rows-charts >> text=All 31 groups")
    assert len(shown(settled(page), "#rows-charts details bdi")) == 31


# Like this one


def test_sliders_give_what_the_library_gives(model, report, visit):
    page = visit(report, "#like?sliders=1:0_3:0")
    start_from(page, "creme brulee")
    assert rows(page) == nearest(model, "Crème Brûlée")

    page.get_by_role("slider").nth(0).fill("1.5")
    page.get_by_role("slider").nth(1).fill("-1.5")
    expected = model.like("Crème Brûlée", more="1", less="3", amount=1.5)
    assert rows(page) == expected["row"].tolist() != nearest(model, "Crème Brûlée")
    changes = expected.filter(like="change in").to_numpy()
    assert numbers(shown(page, ".asked b")) == pytest.approx(changes.ravel(), abs=0.051)
    table = saved(page, "#save-results")
    for word in ("more", "less"):
        assert shown(page, f"#results .{word} b") == list(filter(None, expected[word]))
        assert table[word].tolist() == expected[word].tolist()
    page.click("#reset")
    assert rows(page) == nearest(model, "Crème Brûlée")


def test_it_says_when_no_row_has_what_is_asked(model, report, visit):
    page = visit(report, f"#like?row={z(model, '1').argmin() + 1}&sliders=1:-2")
    assert page.inner_text("#unmet").startswith("No row has 2 SD less of “chilli, pepper”")
    page.get_by_role("slider").fill("1")
    assert page.inner_text("#unmet") == ""


def test_leaving_the_box_gives_the_names_results_or_a_message(model, report, visit):
    page = visit(report, "#like?row=1")
    page.fill("#anchor", "")
    page.keyboard.type("Risk Legacy")
    assert rows(page) == nearest(model, "#1")
    press(page, "Tab")
    assert rows(page) == nearest(model, "Risk Legacy") != nearest(model, "Risk")

    start_from(page, "Risk Leg", "Tab")
    assert "No row is called “Risk Leg”. The results are still for" in page.inner_text("#standing")
    page.fill("#anchor", "risk")
    page.click("h1")
    assert (rows(page), page.inner_text("#standing")) == (nearest(model, "Risk"), "")


def test_a_shared_name_gives_a_choice_and_an_empty_box_nothing(model, report, visit):
    page = visit(report, "#like?row=1")
    start_from(page, "")
    assert "Type a name" in page.inner_text("#standing")
    start_from(page, "Dune")
    assert shown(page, "#standing a > bdi") == ["Dune (row 12)", "Dune (row 13)"]
    assert rows(page) == nearest(model, "#1")
    press(page, "Tab", "Tab", "Enter")
    assert rows(page) == nearest(model, "#13")
    start_from(page, "Dune (row 12)")
    assert rows(page) == nearest(model, "#12")


def test_apostrophes_suggestions_and_misspellings(model, report, visit):
    page = visit(report, "#like")
    start_from(page, "The King's Dilemma")
    assert rows(page) == nearest(model, "The King's Dilemma") == nearest(model, "#16")
    start_from(page, "Rsik Legacy")
    assert shown(page, "#standing a > bdi") == ["Risk Legacy"]
    start_from(page, "ccg", "ArrowDown")
    press(page, "Enter")
    assert rows(page) == nearest(model, "Dune CCG")
    page.fill("#anchor", "legac")
    page.click("[role=option]")
    assert rows(page) == nearest(model, "Risk Legacy")


# The plot


def dot(page, colour):
    """Where on the canvas the middle of the pixels of one of the page's colours is."""
    page.locator("canvas").scroll_into_view_if_needed()
    return page.eval_on_selector(
        "canvas",
        """(canvas, key) => {
          const wanted = getComputedStyle(document.querySelector(key), "::before").backgroundColor;
          const { width, height } = canvas;
          const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
          const found = [], rgb = wanted.match(/\\d+/g).map(Number);
          for (let i = 0; i < data.length; i += 4) {
            if (rgb.every((value, k) => data[i + k] === value)) found.push(i / 4);
          }
          const mean = (of) => found.reduce((sum, i) => sum + of(i), 0) / found.length;
          return { x: mean((i) => i % width), y: mean((i) => Math.floor(i / width)) };
        }""",
        f".key.{colour}",
    )


def picture(page):
    return page.evaluate("document.querySelector('canvas').toDataURL()")


def test_the_start_has_the_keys_colour_and_a_tap_only_names_a_dot(browser, model, report, visit):
    # This row is at the far end of a feature, where rows are also marked by their names.
    row = int(z(model, "1").argmax())
    page = visit(report, f"#like?row={row + 1}&x=1&y=2", width=PHONE)
    place = dot(page, "start")
    page.click("canvas", position=place)
    assert "This is the start" in page.inner_text("#pointed")
    said = numbers(re.findall(r"[+−]\d\.\d", page.inner_text("#pointed")))
    assert said == pytest.approx([z(model, "1")[row], z(model, "2")[row]], abs=0.051)

    start_from(page, "Risk")
    # Playwright sends no taps to Firefox.
    touch = page.click if browser.browser_type.name == "firefox" else page.tap
    touch("canvas", position=place)
    assert page.inner_text("#pointed b") == model.names_[row]
    page.reload()
    assert page.inner_text("#pointed b") == model.names_[row]
    assert rows(page) == nearest(model, "Risk")
    follow(page, "#pointed a")
    assert rows(page) == nearest(model, f"#{row + 1}")
    back(page)
    assert rows(page) == nearest(model, "Risk")


def test_a_line_ties_every_label_to_its_dot(report, visit):
    page = visit(report, "#like", width=PHONE)
    labels = page.evaluate(
        """() => {
          const pen = document.querySelector("canvas").getContext("2d"), calls = [];
          for (const name of ["arc", "fillRect", "fillText"]) {
            pen[name] = (...given) => calls.push([name, ...given]);
          }
          dispatchEvent(new Event("resize"));
          const of = (name) => calls.filter(([other]) => other === name);
          const lines = of("fillRect");
          return of("fillText").map(([, text, x, y]) => lines.some(([, left, top, , height]) =>
            Math.abs(left - x) <= pen.measureText(text).width / 2 && Math.abs(top + height - y) < 8
            && of("arc").some(([, dotX, dotY]) => Math.hypot(dotX - left, dotY - top) < 1)));
        }"""
    )
    assert len(labels) >= 3
    assert all(labels)


def test_the_plot_keeps_nothing_stale(model, report, visit):
    page = visit(report, "#like?row=1&x=1&y=2")
    before = picture(page)
    page.hover("canvas", position=dot(page, "start"))
    assert "across" in page.inner_text("#pointed")
    page.select_option("#x", "3")
    assert (page.inner_text("#pointed"), picture(page) == before) == ("", False)
    assert saved(page, "#save-plot").iloc[:, 2].tolist() == pytest.approx(z(model, "3"), abs=0.001)
    back(page)
    assert (page.input_value("#x"), picture(page) == before) == ("1", True)

    page.hover("canvas", position={"x": 120, "y": 330})
    assert "Start from it" in page.inner_text("#pointed")
    page.hover("h1")
    page.press("canvas", "Enter")
    assert rows(page) == nearest(model, "#1")


# The whole page


def test_every_view_survives_reload_back_and_being_sent_on(report, visit):
    def seen():
        fields = "all => all.filter((node) => node.offsetWidth).map((node) => node.value)"
        return page.inner_text("main"), page.eval_on_selector_all("input, select", fields)

    page, steps = visit(report), []
    for act in [
        lambda: page.fill("#search", "pirate"),
        lambda: follow(page, '[data-id="1.1"] a'),
        lambda: page.select_option("#order", "lowest"),
        lambda: follow(page, "#rows-charts h3 a"),
        lambda: page.select_option("#by", label="kitchen"),
        lambda: follow(page, "[data-view=like]"),
        lambda: (follow(page, "#results a"), page.get_by_role("slider").first.fill("-1")),
    ]:
        act()
        steps.append((page.evaluate("location.hash"), seen()))
    page.reload()
    for _, view in steps[:0:-1]:
        assert seen() == view
        back(page)
    assert seen() == steps[0][1]
    for address, view in steps:
        visit(report, address)
        assert seen() == view


def test_an_address_for_another_version_says_so(report, visit):
    page = visit(report)
    for address, lacking in {
        "#rows?feature=9": "no feature 9",
        "#rows?where.kitchen=West": "no group “West”",
        "#compare?by=chef": "does not compare by “chef”",
        "#like?row=401": "no row 401",
        "#like?sliders=9:1_1:x": "no feature 9",
    }.items():
        page.evaluate("address => location.hash = address", address)
        assert lacking in settled(page).inner_text("#notice")


def test_users_markup_stays_text_in_the_page_and_in_a_spreadsheet(report, tmp_path, visit):
    # Without the page's own policy, which would hide a fault in the escaping.
    path = tmp_path / "unguarded.html"
    path.write_text(re.sub("<meta http-equiv.*", "", report.read_text("utf-8")), "utf-8")
    page = visit(path)
    assert page.inner_text("h1") == dishes.SCRIPT
    for address in ["#overview?q=img", "#compare?by=kitchen", "#like?row=9&sliders=3:1", "#rows"]:
        page.evaluate("address => location.hash = address", address)
        assert reported.TRICK in settled(page).inner_text("main")
        assert page.evaluate("[window.ran, document.images.length]") == [None, 0]
    table = saved(page, "#save-rows")
    assert table["name"][6:9].tolist() == ["'=SUM(A1)", "Crème Brûlée", dishes.SCRIPT]
    assert "'=South" in set(table["kitchen"])


def test_a_saved_list_is_a_file_that_excel_reads_as_utf_8(browser, report, visit):
    if browser.browser_type.name == "firefox":
        pytest.skip("Playwright does not see Firefox's downloads")
    page = visit(report, "#rows?q=brulee")
    with page.expect_download() as download:
        page.click("#save-rows")
    assert download.value.suggested_filename.endswith("all-rows-brulee.csv")
    assert download.value.path().read_text("utf-8").startswith('\ufeff"row","name"')
    assert '8,"Crème Brûlée"' in download.value.path().read_text("utf-8")


def test_every_view_by_keyboard_on_a_phone(model, report, visit):
    page = visit(report, width=PHONE)

    def enter(selector, key="Tab"):
        tab_to(page, selector, key)
        press(page, "Enter")
        assert not out_of_sight(settled(page))

    enter('[data-id="1"] > .line button')
    enter('[data-id="1.1"] a')
    assert focus_is_on(page, "#rows-title")
    assert page.inner_text("#rows-title") == "1.1 pirate, ship"
    words, first = (page.locator(s).first.bounding_box()["y"] for s in ("#words", "#members li"))
    assert words < first
    enter("[data-view=compare]", "Shift+Tab")
    enter("#charts summary")
    enter("#charts details a.higher")
    assert "where served is 2024-1" in page.inner_text("#rows-size")
    enter("#base a", "Shift+Tab")
    enter("#members a")
    before = rows(page)
    for _ in range(2):
        tab_to(page, "[type=range]")
        press(page, *["ArrowRight"] * 6)
    assert shown(page, "output")[:2] == ["1.5 SD more"] * 2
    assert rows(page) != before
    assert len(shown(page, "#results li:first-child .asked")) == 2
    assert not out_of_sight(page)

    enter("#reset")
    tab_to(page, "canvas")
    press(page, "ArrowLeft")
    named = page.inner_text("#pointed b")
    assert page.input_value("#anchor") != named
    press(page, "Enter")
    assert rows(page) == nearest(model, named)


def test_twenty_thousand_rows_with_texts(tmp_path, visit):
    # So many numbers are rounded to a byte each, which may swap results that nearly tie.
    points, texts = np.random.default_rng(0).normal(size=(20_000, 256)), TEXTS * 50
    axes = dict.fromkeys("123", "axis")
    large = dishes.by_hand(points, None, axes, kitchen=reported.table().kitchen.tolist() * 50)
    large.source_ = Source(digest=digest(texts))
    write_report(large, tmp_path / "large.html", texts=True, source=texts, by="kitchen")
    page = visit(tmp_path / "large.html", "#like?row=20000&sliders=1:1")
    assert len(set(rows(page)) & set(nearest(large, "#20000", more="1"))) >= 9
    assert shown(page, "#start .text") == [TEXTS[-1]]
    follow(page, "[data-view=rows]")
    assert page.evaluate("document.querySelectorAll('*').length") < 2_000
    assert (tmp_path / "large.html").stat().st_size < 14_500_000
