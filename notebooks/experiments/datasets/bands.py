"""Wikipedia's pages on musicians, standing in for the paper's bands. Labels come from rules."""

import re

from conceptree.datasets.catalogue import Catalogue, label_table
from experiments.datasets.wikipedia import body, categories, music_pages

_GENRES = {
    "rock": "rock",
    "classical": "classical|opera|operatic",
    "pop": "pop",
    "hip hop": "hip hop|rappers",
    "blues": "(?<!rhythm and )blues",
    "electronic": "electronic",
    "indie": "indie|alternative",
    "jazz": "jazz",
    "metal": "metal",
    "folk": "folk",
    "soul": "soul|r&b|rhythm and blues",
    "country": "country",
    "punk": "punk",
}
_COUNTRIES = {
    "United States": "american",
    "United Kingdom": "british|english(?!-)|scottish|welsh",
    "Australia": "australian",
    "Italy": "italian(?!-)",
    "Germany": "german(?!-)",
    "Canada": "canadian",
}
_CITIES = {
    "New York City": "from (new york city|manhattan|brooklyn|queens|the bronx|staten island)$",
    "Los Angeles": "from los angeles$",
    "London": "from london$",
    "Chicago": "from chicago$",
}
_TASKS = {"Genres": _GENRES, "Country of origin": _COUNTRIES, "Loc. of formation": _CITIES}


def load_bands() -> Catalogue:
    """Return the music pages, cut before their categories, from which the labels are made."""
    pages = music_pages()
    labels = {
        task: label_table(matching(rules, categories(page)) or None for page in pages.values())
        for task, rules in _TASKS.items()
    }
    return Catalogue("Bands", "stand-in", list(pages), [*map(body, pages.values())], labels=labels)


def matching(rules: dict[str, str], found: list[str]) -> list[str]:
    """Return the classes whose pattern matches whole words of any category."""
    return [
        name
        for name, pattern in rules.items()
        if any(re.search(rf"\b(?:{pattern})\b", category, re.IGNORECASE) for category in found)
    ]
