"""The rendered book, in a browser with no network."""

import pytest
import yaml

from browsing import PHONE, shown
from runner import book
from runner.runs import ROOT

# How far each inline formula's baseline, which is 0 in its drawing, lies from that of its line.
BASELINES = """found => found.map(formula => {
    const mark = document.createElement("span");
    mark.style.display = "inline-block";
    formula.parentNode.after(mark);
    return formula.getScreenCTM().f - mark.getBoundingClientRect().bottom;
})"""
# The widest that any visible table or card reaches, less the window's width.
OVERHANG = """found => Math.max(
    0, ...found.map(one => one.getBoundingClientRect().right - document.documentElement.clientWidth)
)"""

# The tutorials run with the real encoder, as they do for a reader.
pytestmark = [pytest.mark.browser, pytest.mark.encoder]


@pytest.fixture(scope="module")
def pages():
    """The chapters of a book that has just been built."""
    book.build()
    sources = (path for path in ROOT.glob("book/**/*.*") if path.suffix in (".md", ".ipynb"))
    built = (book.HTML / path.relative_to(ROOT).with_suffix(".html") for path in sources)
    return sorted(path for path in built if path.parent.name != "runs" and path.is_file())


@pytest.fixture(scope="module")
def phone(browser, pages):
    return browser.new_context(offline=True, viewport={"width": PHONE, "height": 700}).new_page()


def test_every_page_shows_offline(browser, pages):
    page = browser.new_context(offline=True, viewport={"width": 1366, "height": 768}).new_page()
    failed, clipped, undescribed, formulas, figures = [], [], [], 0, 0
    page.on("requestfailed", lambda request: failed.append(request.url))
    page.on("pageerror", lambda error: failed.append(error.message))
    for path in pages:
        page.goto(path.as_uri())
        widths = "found => found.map(one => one.naturalWidth ?? one.getBoundingClientRect().width)"
        drawn = page.eval_on_selector_all("article .math > svg", widths)
        loaded = page.eval_on_selector_all("article img", widths)
        assert all(drawn + loaded), path.name
        assert len(drawn) == page.locator("article .math").count(), path.name
        offsets = page.eval_on_selector_all("article span.math > svg", BASELINES)
        assert offsets == pytest.approx([0] * len(offsets), abs=1), path.name
        clipped += [(path.name, text[:40]) for text in shown(page, "article .cards")]
        described = page.eval_on_selector_all("article img", "found => found.map(one => one.alt)")
        undescribed += [path.name for alt in described if len(alt.split()) < 5]
        formulas, figures = formulas + len(drawn), figures + len(loaded)
    assert formulas > 20
    assert figures > 8
    assert (failed, clipped, undescribed) == ([], [], [])


@pytest.mark.parametrize("name", ["features/table2", "features/scorecard", "isa/scorecard"])
def test_on_a_phone_no_part_of_a_table_is_off_screen(phone, name):
    phone.goto((book.HTML / f"book/{name}.html").as_uri())
    assert phone.eval_on_selector_all("article :is(table, .cards dd)", OVERHANG) == 0
    assert phone.locator("article .cards dl").count() == phone.locator("article tbody tr").count()


def test_on_a_phone_each_value_keeps_its_labels(phone):
    phone.goto((book.HTML / "book/features/table2.html").as_uri())
    last = phone.locator("article .cards dl").last
    card = dict(zip(shown(last, "dt"), shown(last, "dd"), strict=True))
    assert card["data set"].startswith("Buildings")
    assert (card["task"], card["depth"]) == ("Adm. loc.", "3")
    assert card["Sub"].endswith("(0.45)")  # The paper's figure.

    phone.goto((book.HTML / "book/features/scorecard.html").as_uri())
    assert shown(phone.locator("article .cards dl").first, "dt")[:2] == ["claim", "verdict"]


def test_a_figure_opens_at_its_full_size(phone):
    phone.goto((book.HTML / "book/features/figure2.html").as_uri())
    phone.click("article img")
    phone.wait_for_url("**/_images/*.png")
    assert phone.evaluate("document.images[0].naturalWidth") > 2 * PHONE


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("csv", {"manual/own-data"}),
        ("Excel", {"manual/own-data"}),
        ("SPSS", {"manual/own-data"}),
        ("audit", {"manual/coding"}),
        ("read_entities", {"manual/api"}),
        ("install", {"manual/install"}),
        ("Table 2", {"features/table2", "isa/table2"}),
        ("figure 3", {"features/figure3"}),
    ],
)
def test_the_search_lists_the_wanted_page_first(phone, query, first):
    phone.goto(f"{(book.HTML / 'search.html').as_uri()}?q={query}")
    links = phone.locator("ul.search > li > a")
    found = [links.nth(place).get_attribute("href") for place in range(len(first))]
    assert {link.partition(".html")[0].removeprefix("book/") for link in found} == first


def test_the_search_keywords_name_pages_that_exist(pages):
    keywords = yaml.safe_load((ROOT / "_config.yml").read_bytes())["sphinx"]["config"]
    assert {book.HTML / f"{page}.html" for page in keywords["search_keywords"]} <= set(pages)
