"""The lists of words in `wordlists.toml`."""

import tomllib
from pathlib import Path

LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def word_list(name: str) -> frozenset[str]:
    """Return one of the lists that are not by language."""
    return frozenset(LISTS[name].split())


EMPTY_WORDS = word_list("empty")
_FILLERS = word_list("fillers") | EMPTY_WORDS


def is_filler(term: str) -> bool:
    """Whether `term` is an English word that says nothing of a thing. A phrase never is."""
    return term in _FILLERS
