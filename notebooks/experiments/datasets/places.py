"""Place types: the paper's names, with stand-in text from Wikipedia and labels made anew."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from conceptree.datasets import wordnet
from conceptree.datasets.cache import derived, fetch
from conceptree.datasets.catalogue import Catalogue, label_table
from experiments.datasets.wikipedia import pages_a_to_c

MIN_SENTENCES, MAX_SENTENCES = 3, 300
# In place of OpenCYC's classes, which are no longer to be had.
_WORDNET_CLASSES = (
    "structure, location, region, building, geological formation, geographical area, area, group, "
    "facility, instrumentality, tract, room, way, point, organization, housing, district, "
    "mercantile establishment, body of water, natural elevation"
)


def load_places() -> Catalogue:
    """Return the place types that at least three Wikipedia pages from A to C mention."""
    listed = fetch("place-types/entity_names.txt").read_text("utf-8").splitlines()
    texts = derived("place-sentences-1", lambda: describe(listed, list(pages_a_to_c().values())))
    labels = {}
    for task, classes in (("Foursquare", _foursquare()), ("GeoNames", _geonames())):
        first: dict[str, list[str]] = {}
        for name, label in classes:
            first.setdefault(_letters(name), [label])
        labels[task] = label_table(first.get(_letters(name)) for name in texts)
    thesaurus, wanted = wordnet.load(), set(_WORDNET_CLASSES.split(", "))
    labels["WordNet for OpenCYC"] = label_table(
        wanted & {thesaurus.synsets[a].lemmas[0] for a in thesaurus.ancestors(senses[0])}
        if (senses := thesaurus.senses(name))
        else None
        for name in texts
    )
    status = "stand-in text and labels"
    return Catalogue("Place types", status, list(texts), list(texts.values()), labels=labels)


def describe(names: list[str], pages: list[str]) -> dict[str, str]:
    """Give each name the first sentence of each page that holds it, with the name taken out."""
    starting = defaultdict(list)
    for name in filter(None, dict.fromkeys(name.strip().lower() for name in names)):
        pattern = re.compile(rf"\b{re.escape(name)}\b", re.IGNORECASE)
        starting[re.split(r"\W", name)[0]].append((name, pattern))
    found: dict[str, list[str]] = defaultdict(list)
    for page in pages:
        seen = set()
        for sentence in re.split(r"(?<=[.!?\]])\s+|\n+", page):
            lowered = sentence.lower()
            for word in starting.keys() & re.findall(r"\w+", lowered):
                for name, pattern in starting[word]:
                    wanted = name not in seen and len(found[name]) < MAX_SENTENCES
                    if wanted and name in lowered and pattern.search(sentence):
                        found[name].append(pattern.sub(" ", sentence))
                        seen.add(name)
    return {n: "\n".join(found[n]) for n in sorted(found) if len(found[n]) >= MIN_SENTENCES}


def _letters(name: str) -> str:
    return re.sub(r"[^a-z]", "", name.lower())


def _foursquare() -> Iterator[tuple[str, str]]:
    def names(category: dict[str, Any]) -> Iterator[str]:
        yield from category["name"].split("/")
        for child in category.get("categories", ()):
            yield from names(child)

    for top in json.loads(fetch("place-types/foursquare.json").read_bytes()):
        yield from ((name, top["name"]) for name in names(top))


def _geonames() -> Iterator[tuple[str, str]]:
    for line in fetch("place-types/featureCodes_en.txt").read_text("utf-8").splitlines():
        code, name, *_ = line.split("\t")
        if "." in code:
            yield re.sub(r"\(.*?\)", "", name), code[0]
