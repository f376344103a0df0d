"""What is said of a term or a concept: its label, synonyms and definition."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from conceptree.io.formats import read_sheet
from conceptree.io.header import find_start
from conceptree.taxonomies.columns import find_roles, split_synonyms
from conceptree.taxonomies.graph import Taxonomy
from conceptree.taxonomies.pairs import as_terms, read_terms
from conceptree.text.terms import normalise, singular

_UNION = re.compile(r"\s*(?:[,;&/]|\band\b|\bor\b)\s*")
_DEFINITION_WORDS = 40
"""The words of a definition that an encoder reads. Its time grows with them, and kinds lead."""
_SENTENCE_END, _MOST_SENTENCES = re.compile(r"\n|(?<=[^\W\dA-Z]{2}[.;])\s+|(?<=\)[.;])\s+"), 16


@dataclass(frozen=True)
class Entry:
    """A label "X & Y" is a union, so it also goes by "X" and by "Y".

    >>> Entry("Flashlights & Headlamps", ("Torches",)).names
    ['flashlights & headlamps', 'flashlights', 'headlamps', 'torches']
    """

    label: str
    synonyms: tuple[str, ...] = ()
    definition: str = ""
    parent: str = ""
    """Its parent's label, which says what a label such as `Accessories` means."""

    @cached_property
    def names(self) -> list[str]:
        """Its label, the parts of that, and its synonyms."""
        names = [self.label, *_UNION.split(self.label.lower()), *self.synonyms]
        return list(dict.fromkeys(filter(None, map(normalise, names)))) or [self.label]

    @property
    def is_union(self) -> bool:
        """Whether its label joins several terms."""
        return bool(_UNION.search(self.label.lower()))

    @cached_property
    def title(self) -> str:
        """Its label and synonyms as one text."""
        return normalise(", ".join([self.label, *self.synonyms])) or self.label

    @cached_property
    def text(self) -> str:
        """Its title, with the start of its definition or else with its parent."""
        start = normalise(" ".join(self.definition.split()[:_DEFINITION_WORDS]))
        if start or not self.parent:
            return self.title + (start and f": {start}")
        return f"{normalise(self.parent)}: {self.title}"

    @property
    def passages(self) -> list[str]:
        """Its title, and each sentence or line of its definition. An item may match just one.

        >>> Entry("Tools", definition="Sold in the U.S. only. Examples:\\nsaws\\nfiles").passages
        ['tools', 'sold in the u.s. only.', 'examples:', 'saws', 'files']
        """
        sentences = (part.split() for part in _SENTENCE_END.split(self.definition))
        said = [normalise(" ".join(own[:_DEFINITION_WORDS])) for own in sentences if own]
        return [self.title, *said[:_MOST_SENTENCES]] if said else [self.text]

    @cached_property
    def whole(self) -> str:
        """Its title and all of its definition."""
        return normalise(f"{self.title} {self.definition}")

    @cached_property
    def words(self) -> set[str]:
        """Those of its title."""
        return set(words(self.title))


def words(text: str) -> list[str]:
    """The words of a normalised text, in the singular."""
    return [singular(word) for word in re.findall(r"[^\W_]+", text) if word != "and"]


def entries_of(taxonomy: Taxonomy, *, with_parents: bool = False) -> list[Entry]:
    """An entry for each concept."""
    entries = []
    for concept, label in enumerate(taxonomy.labels):
        above = taxonomy.parents[concept][:with_parents]
        synonyms = tuple(taxonomy.synonyms[concept]) if taxonomy.ids else ()
        definition = taxonomy.definitions[concept] if taxonomy.ids else ""
        parent = taxonomy.labels[above[0]] if above else ""
        entries.append(Entry(label, synonyms, definition, parent))
    return entries


def as_entries(terms: Any) -> list[Entry]:
    """Entries from one term, from several, or from a data frame."""
    if hasattr(terms, "columns"):
        return read_entries(terms)
    given: Sequence[Any] = [terms] if isinstance(terms, str) else list(terms)
    if all(isinstance(term, Entry) for term in given):
        return list(given)
    return list(map(Entry, as_terms(given)))


def read_entries(path: Any, encoding: str | None = None) -> list[Entry]:
    """Read terms, with any columns `synonyms` and `definition` beside them."""

    def familiar(cells: list[str]) -> int:
        roles = find_roles(cells, {})
        return "label" in roles and bool(roles.keys() & {"synonyms", "definition"})

    _, rows, has_keys = read_sheet(path, familiar, encoding)
    start = find_start(rows, familiar) if rows and not has_keys else 0
    if not rows or not familiar(rows[start].cells):
        return list(map(Entry, read_terms(path, encoding=encoding)))
    roles = find_roles(rows[start].cells, {})
    cells = (
        {r: "".join(row.cells[i : i + 1]) for r, i in roles.items()} for row in rows[start + 1 :]
    )
    found = [row for row in cells if row["label"]]
    return [
        Entry(label, tuple(split_synonyms(row.get("synonyms", ""))), row.get("definition", ""))
        for label, row in zip(as_terms(row["label"] for row in found), found, strict=True)
    ]
