"""English WordNet 2020 (McCrae et al. 2020): its nouns and verbs."""

from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from conceptree.datasets.cache import derived, fetch, sources
from conceptree.progress import track

_FOLDER = "english-wordnet-2020/"
_PARSED = "wordnet-2020-1"


class Synset(NamedTuple):
    """One meaning. Its id ends in its part of speech, as in `00001740-n`."""

    lemmas: list[str]
    hypernyms: list[str]
    """Ids of the synsets of which it is a kind."""
    classes: list[str]
    """Ids of the synsets of which it is an instance, as Paris is of a capital."""


@dataclass(frozen=True)
class WordNet:
    """The noun and verb synsets by id, and the words that name them."""

    synsets: dict[str, Synset]
    entries: dict[str, dict[str, list[str]]]
    """For `n` and `v`, each lower-case word's synsets."""
    antonyms: list[list[str]]
    """Pairs of words, of any part of speech."""

    def senses(self, word: str, pos: str = "n") -> list[str]:
        """The ids of a word's synsets in any letter case: commonest first, and names last."""
        return self.entries[pos].get(word.lower(), [])

    def parents(self, synset: str) -> list[str]:
        """The synsets of which `synset` is a kind or an instance."""
        return self.synsets[synset].hypernyms + self.synsets[synset].classes

    def ancestors(self, synset: str) -> set[str]:
        """The ids of all the synsets above `synset`."""
        found: set[str] = set()
        waiting = self.parents(synset)
        while waiting:
            if (parent := waiting.pop()) not in found:
                found.add(parent)
                waiting += self.parents(parent)
        return found


@cache
def load() -> WordNet:
    """Return WordNet. The first call gets 45 MB and takes a minute; later ones read the cache."""
    parsed = derived(_PARSED, _parse)
    synsets = {key: Synset(*fields) for key, fields in parsed["synsets"].items()}
    return WordNet(synsets, parsed["entries"], parsed["antonyms"])


def files() -> list[str]:
    """The names of the pinned files that are read."""
    starts = tuple(_FOLDER + start for start in ("noun.", "verb.", "entries-"))
    return sorted(name for name in sources() if name.startswith(starts))


def _parse() -> dict[str, Any]:
    import yaml

    # Any other loader would read the words "null" and "no" as values.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    synsets, words = {}, {}
    for name in track(files(), "Reading WordNet"):
        for key, value in yaml.load(fetch(name).read_bytes(), loader).items():
            if "entries-" in name:
                words[key] = value
            else:
                above = value.get("hypernym", []), value.get("instance_hypernym", [])
                synsets[key] = (value["entries"], *above)
    entries: dict[str, dict[str, list[str]]] = {"n": {}, "v": {}}
    lemma_of, opposed = {}, []
    for word in sorted(words, key=lambda word: (word != word.lower(), word)):
        for pos, entry in words[word].items():
            for sense in entry["senses"]:
                lemma_of[sense["key"]] = word
                opposed += [(word, key) for key in sense.get("antonym", [])]
                if pos in entries and sense["synset"] in synsets:
                    entries[pos].setdefault(word.lower(), []).append(sense["synset"])
    antonyms = {tuple(sorted((word, lemma_of[key]))) for word, key in opposed if key in lemma_of}
    return {"synsets": synsets, "entries": entries, "antonyms": sorted(antonyms)}
