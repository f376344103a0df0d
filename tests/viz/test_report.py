import copy
import re

import numpy as np
import pytest

import dishes
from conceptree.features.queries import like
from conceptree.viz.report import write_report

TRICK = "<img src=x onerror=window.ran=1>"


@pytest.fixture(scope="module")
def model():
    return copy.copy(dishes.model()).rename("2", TRICK)


@pytest.fixture(scope="module")
def report(model, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "dishes.html"
    write_report(model, path, title=dishes.SCRIPT)
    return path


@pytest.fixture
def visit(browser):
    """Open a report with no network. Any error, or request for another file, fails the test."""
    faults, contexts = [], []

    def visit(path, width=1200, **options):
        size = {"width": width, "height": 800}
        contexts.append(browser.new_context(offline=True, viewport=size, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: request.url == path.as_uri() or faults.append(request))
        page.goto(path.as_uri())
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults


def results(page):
    return page.eval_on_selector_all("#results button", "all => all.map(b => +b.dataset.row + 1)")


def visible_ids(page):
    return page.locator("#tree summary:visible .id").all_inner_texts()


def test_the_file_holds_no_texts_and_no_users_markup(report):
    html = report.read_text("utf-8")
    assert html.count("<script") == 2
    assert "<img" not in html
    assert not re.search(r"https?://", html)
    assert dishes.table()["recipe"][0] not in html


@pytest.mark.browser
def test_the_tree_starts_at_its_roots_and_is_searchable(model, report, visit):
    page, roots = visit(report), [root.id for root in model.tree_.roots]
    assert visible_ids(page) == roots

    word = model.tree_[-1].words[0]
    page.fill("#search", word.upper())
    bearers = [f.id for f in model.tree_ if any(word in text for text in (f.name, *f.words))]
    assert set(bearers) <= set(visible_ids(page))
    assert len(visible_ids(page)) < len(model.tree_)
    tops = page.locator(f'[data-id="{bearers[-1]}"] > .about .link').all_inner_texts()
    assert tops == model.rank(bearers[-1], top=8)["name"].tolist()

    page.fill("#search", "unobtainium")
    assert (visible_ids(page), page.inner_text("#found")) == ([], "No feature matches.")
    page.fill("#search", "")
    assert visible_ids(page) == roots


@pytest.mark.browser
@pytest.mark.filterwarnings("ignore::conceptree.InputWarning")
def test_sliders_give_what_python_gives(model, report, visit):
    page = visit(report)
    page.fill("#anchor", "creme brulee")
    nearest = results(page)
    assert nearest == model.like("Crème Brûlée")["row"].tolist()

    page.get_by_role("slider").nth(0).fill("1.5")
    page.get_by_role("slider").nth(2).fill("-1.5")
    expected = model.like("Crème Brûlée", more="1", less="3", amount=1.5)
    assert results(page) == expected["row"].tolist() != nearest
    shown = page.locator("#results td:nth-child(3)").all_inner_texts()
    changes = [float(text.replace("−", "-")) for text in shown]
    assert changes == pytest.approx(expected.iloc[:, 4].tolist(), abs=0.051)

    page.click("#reset")
    assert results(page) == nearest
    page.fill("#anchor", "Twin (row 6)")
    assert results(page) == model.like("#6")["row"].tolist()


@pytest.mark.browser
def test_a_script_tag_in_a_name_stays_text(model, report, visit):
    # Without the page's own policy, which would hide a fault in the escaping.
    page = visit(report, bypass_csp=True)
    page.fill("#anchor", dishes.SCRIPT)
    assert results(page) == model.like(dishes.SCRIPT)["row"].tolist()
    page.locator("#results button").first.click()
    page.get_by_role("slider").nth(1).fill("0.25")
    assert TRICK in page.inner_text("#results thead")
    page.click("#reset")
    assert dishes.SCRIPT in page.locator("#results button").all_inner_texts()
    assert page.inner_text("h1") == dishes.SCRIPT
    assert page.evaluate("[window.ran, document.images.length]") == [None, 0]


@pytest.mark.browser
def test_by_keyboard_on_a_narrow_screen(model, report, visit):
    page = visit(report, width=320)

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    def tab_to(selector):
        for _ in range(150):
            press("Tab")
            if page.evaluate("s => document.activeElement.matches(s)", selector):
                return
        pytest.fail(f"Tab never reaches {selector}")

    tab_to("summary")
    press("Enter", "Tab", "Tab", "Enter")
    assert page.input_value("#anchor") == model.rank("1")["name"][1]
    before = results(page)
    tab_to("[type=range]")
    press(*["ArrowLeft"] * 8)
    assert page.locator("output").first.inner_text() == "2 SD less"
    assert results(page) != before

    tab_to("#x")
    picture = page.evaluate("document.querySelector('canvas').toDataURL()")
    press("End")
    assert page.evaluate("document.querySelector('canvas').toDataURL()") != picture
    press("Home")
    tab_to("canvas")
    press("ArrowLeft", "Enter")
    assert page.inner_text("#pointed").startswith(page.input_value("#anchor") + ": ")
    assert page.input_value("#anchor") != model.rank("1")["name"][1]
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


@pytest.mark.browser
def test_twenty_thousand_entities(tmp_path, visit):
    # So many numbers are rounded to a byte each, which may swap results that nearly tie.
    model = dishes.by_hand(np.random.default_rng(0).normal(size=(20_000, 256)))
    write_report(model, tmp_path / "large.html")
    page = visit(tmp_path / "large.html")
    page.fill("#anchor", "19999")
    page.get_by_role("slider").first.fill("1")
    assert len(set(results(page)) & set(like(model, "19999", more="1")["row"])) >= 9
    assert page.evaluate("document.querySelectorAll('*').length") < 10_000
    assert (tmp_path / "large.html").stat().st_size < 10_000_000
