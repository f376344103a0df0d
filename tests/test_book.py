"""The rendered book, in a browser with no network."""

import pytest

from runner import book


@pytest.mark.browser
def test_the_book_builds_and_every_page_shows_offline(browser):
    book.build()
    page = browser.new_context(offline=True).new_page()
    failed, formulas, figures = [], 0, 0
    page.on("requestfailed", lambda request: failed.append(request.url))
    for path in sorted(book.HTML.glob("book/**/*.html")):
        if path.parent.name == "runs" or path.name == "functions.html":
            continue
        page.goto(path.as_uri())
        widths = "found => found.map(one => one.naturalWidth ?? one.getBoundingClientRect().width)"
        drawn = page.eval_on_selector_all("article .math > svg", widths)
        shown = page.eval_on_selector_all("article img", widths)
        assert all(drawn + shown), path.name
        assert len(drawn) == page.locator("article .math").count(), path.name
        formulas, figures = formulas + len(drawn), figures + len(shown)
    assert formulas > 20
    assert figures > 8
    assert not failed
