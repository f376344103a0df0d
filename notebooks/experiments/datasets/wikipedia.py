"""English Wikipedia of July 2019: the pages from A to C, and the pages on musicians."""

import re
import tarfile
from functools import cache

from conceptree.datasets.cache import fetch
from experiments.datasets.selection import check_selection

ARCHIVE = "wikipedia/wikipedia-subset.tar.xz"
_DIGEST = "a3b5cccac0769eaaadcd78d3f0383030dc91504454c2ff3451a99aada57279a6"
_MUSIC = re.compile(
    r"musical groups|music groups|musicians|singers|rappers|\bbands\b|musical duos"
    r"|musical trios|musical quartets|girl groups",
    re.IGNORECASE,
)


def pages_a_to_c() -> dict[str, str]:
    """Return the text of each page whose title starts with A, B or C, without its categories."""
    return {title: body(page) for title, page in _pages().items() if title[0] in "ABC"}


def music_pages() -> dict[str, str]:
    """Return the whole of each page that has a category of musicians."""
    return {title: page for title, page in _pages().items() if _is_music(page)}


def body(page: str) -> str:
    """Return a page up to its first category."""
    return page.partition("Category:")[0]


def categories(page: str) -> list[str]:
    """Return a page's categories, several of which share a line."""
    return [part.partition("\n")[0].strip() for part in page.split("Category:")[1:]]


def _is_music(page: str) -> bool:
    return any(_MUSIC.search(category) for category in categories(page))


@cache
def _pages() -> dict[str, str]:
    pages = {}
    with tarfile.open(fetch(ARCHIVE)) as archive:
        for member in archive:
            match = re.fullmatch(r"(?:[^/]+/)?Page/([^/]+)\.md", member.name)
            if match and member.isfile() and (stream := archive.extractfile(member)):
                page = stream.read().decode("utf-8", "replace")
                if match[1][0] in "ABC" or _is_music(page):
                    pages[match[1]] = page
    ordered = sorted(pages.items())
    check_selection(ARCHIVE, (part for item in ordered for part in item), _DIGEST)
    return {title.replace("_", " "): page for title, page in ordered}
