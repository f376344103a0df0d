"""A Sphinx extension that makes the search lead to the page that a reader wants.

Sphinx only knows whether a page has a word. `search_keywords` in `_config.yml` names the page that
comes first for a word. The runs of the appendix repeat the chapters' words, and are left out.
"""

from typing import Any

from sphinx import addnodes


def _prepare(app: Any, doctree: Any) -> None:
    page = app.env.docname
    if "/runs/" in page:
        app.env.metadata[page]["no-search"] = ""
    if words := app.config.search_keywords.get(page):
        entries = [("single", word.strip(), "", "main", None) for word in words.split(",")]
        doctree.append(addnodes.index(entries=entries))


def setup(app: Any) -> dict[str, bool]:
    app.add_config_value("search_keywords", {}, "env")
    app.connect("doctree-read", _prepare)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
