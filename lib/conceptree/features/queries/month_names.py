"""Dates whose months are named in another language, put into English by dateparser."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

#: A year, or a day and a short year: what a cell must have to be worth looking up.
_MAY_BE_DATE = re.compile(r"(?<![\w.-])\d{4}(?!\d)|(?<!\w)\d\d?\W+[^\W\d]+\W+\d\d(\d\d)?\b")
#: Spanish "mar." is both Tuesday and March.
_WEEKDAY = re.compile(r"^[^\d\s]+,? (?=\d\d?\W+[^\W\d]{2})")
_THAI_ERA = 543


def translators(cells: Sequence[str]) -> list[Callable[[str], str]]:
    """For each language that knows the words of the most cells, what puts a date into English."""
    from dateparser.conf import settings

    trial = [_plain(cell) for cell in cells if len(cell) < 80 and _MAY_BE_DATE.search(cell)]
    known = {
        locale: sum(locale.is_applicable(cell, settings=settings) for cell in trial)
        for locale in (_locales() if trial else ())
    }

    def translator(locale: Any) -> Callable[[str], str]:
        def translate(cell: str) -> str:
            if not locale.is_applicable(_plain(cell), settings=settings):
                return cell
            english = locale.translate(_plain(cell), settings=settings)
            english = re.sub(
                r"\b([ap]m) (\d[\d:]+)", r"\2 \1", re.sub(r"year|\.(?!\d)", " ", english)
            )
            if locale.shortname == "th":
                return re.sub(r"\b25\d\d\b", lambda year: str(int(year[0]) - _THAI_ERA), english)
            return english

        return translate

    most = max(known.values(), default=0)
    return [translator(locale) for locale, count in known.items() if count == most > 0]


def _plain(cell: str) -> str:
    return re.sub(r"\b([ap])\.\s?m\.", r"\1m", _WEEKDAY.sub("", cell))


@cache
def _locales() -> list[Any]:
    """The languages that have a list of stop words, and some others with many writers."""
    import stopwordsiso
    from dateparser.data import language_order
    from dateparser.languages.loader import default_loader

    wanted = {*stopwordsiso.langs(), "nb", "sr", "is", "ka", "ta", "te", "kn", "ml", "pa", "ne"}
    return [default_loader.get_locale(code) for code in language_order if code in wanted]
