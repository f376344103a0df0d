"""The views in which a query is compared with a taxonomy: by meaning, by words and by spelling."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Self

import numpy as np
from scipy import sparse

from conceptree.isa.ranking.entries import Entry, words
from conceptree.isa.ranking.sources import Sources
from conceptree.isa.ranking.spaces import Bags, Meanings, Space, letter_grams
from conceptree.isa.scoring.lookup import COMMON_SENSE
from conceptree.isa.vectors.base import Floats, Ints, Vectors
from conceptree.linalg import unit
from conceptree.taxonomies.graph import LARGE_TAXONOMY, Taxonomy
from conceptree.text.terms import normalise

Spell = Callable[[Entry], list[str]]


class View:
    """Cosines in one space. An entry may have several texts, of which the nearest counts.

    Args:
        space: Turns texts into rows.
        spell: Gives the texts of a query.
        texts: Those of the taxonomy.
        senses: Rows of a position in `texts` and of an entry. Each entry has at least one.
    """

    def __init__(self, space: Space, spell: Spell, texts: Sequence[str], senses: Ints) -> None:
        self._space, self._spell = space, spell
        rows = space(texts)[senses[np.argsort(senses[:, 1], kind="stable"), 0]]
        self._rows, self._counts = rows, np.bincount(senses[:, 1])
        self._columns = rows.T.tocsr() if sparse.issparse(rows) else rows.T

    @classmethod
    def of(cls, entries: Sequence[Entry], space: Space, spell: Spell) -> Self:
        """Spell a taxonomy's entries as queries are spelt."""
        index: dict[str, int] = {}
        senses = [
            (index.setdefault(text, len(index)), number)
            for number, entry in enumerate(entries)
            for text in spell(entry)
        ]
        return cls(space, spell, list(index), np.array(senses))

    def cosines(self, queries: Sequence[Entry], step: int) -> Iterator[Floats]:
        """For each `step` queries: a row for each of them, and a column for each entry."""
        spelt = list(map(self._spell, queries))
        rows = self._space([text for own in spelt for text in own])
        counts, first = np.array(list(map(len, spelt))), 0
        for own in np.split(counts, range(step, len(counts), step)):
            found = rows[first : (first := first + own.sum())] @ self._columns
            found = _nearest(found.toarray() if sparse.issparse(found) else found, own)
            yield np.ascontiguousarray(_nearest(found.T, self._counts).T)

    def between(self, left: Ints, right: Ints) -> Floats:
        """The cosines of pairs of entries, by the first text of each."""
        first = np.cumsum(self._counts) - self._counts
        return np.asarray((self._rows[first[left]] * self._rows[first[right]]).sum(axis=1))


def _nearest(cosines: Floats, counts: Ints) -> Floats:
    """The maximum over each run of rows."""
    if len(counts) == len(cosines):
        return cosines
    starts, longer = np.cumsum(counts) - counts, np.arange(len(counts))
    best = cosines[starts]
    for place in range(1, counts.max()):
        longer = longer[counts[longer] > place]
        best[longer] = np.maximum(best[longer], cosines[starts[longer] + place])
    return best


def views_of(
    entries: Sequence[Entry], sources: Sources, *, is_bare: bool, for_items: bool
) -> dict[str, View]:
    """The views of a taxonomy, by name. The first is the one that knows most of meaning.

    For queries that are bare terms the encoder skips the definitions, which are slow to encode.
    An item is a description and no name, so it is not looked up as one.
    """
    of, found = partial(View.of, entries), {}
    if encode := sources.encode:
        found["encoded names"] = of(Meanings(encode), _typed_names)
        if for_items:
            found["encoded text"] = of(Meanings(encode, whiten=True), lambda entry: entry.passages)
        elif not is_bare:
            found["encoded text"] = of(Meanings(encode, whiten=True), lambda entry: [entry.text])
    if vectors := sources.words:
        uses = Counter(token for entry in entries for token in set(_tokens(entry.whole)))
        weighted = Meanings(partial(_weighted, vectors, uses, len(entries)), whiten=True)
        found["text"] = of(weighted, lambda entry: [entry.whole])
        if not for_items:
            plain = Meanings(lambda texts: vectors.embed(texts).vectors)
            found["names"] = of(plain, lambda entry: entry.names)
    # For items, spelling adds nothing to both of those, and it is the slowest view.
    if not (for_items and encode and vectors):
        found["spelling"] = of(Bags(letter_grams), lambda entry: [entry.title])
    found["words"] = of(Bags.of(words), lambda entry: [entry.whole])
    return found


def quick_views(taxonomy: Taxonomy, vectors: Vectors) -> dict[str, View]:
    """By word vectors and spelling alone, which is quick enough for all of WordNet."""

    def embed(texts: Sequence[str]) -> Floats:
        is_large = len(texts) >= LARGE_TAXONOMY
        return vectors.embed_many(texts) if is_large else vectors.embed(texts).vectors

    def spell(query: Entry) -> list[str]:
        return [taxonomy.canonical(query.label)]

    # A vector shows the common senses of its word. A concept with none of those gets no text.
    senses = taxonomy.senses[taxonomy.weights >= COMMON_SENSE]
    nameless = np.setdiff1d(np.arange(len(taxonomy.labels)), senses[:, 1])
    senses = np.vstack([senses, np.column_stack([np.full_like(nameless, -1), nameless])])
    terms = [*taxonomy.terms, ""]
    return {
        "names": View(Meanings(embed), spell, terms, senses),
        "spelling": View(Bags(letter_grams), spell, terms, senses),
    }


def _typed_names(entry: Entry) -> list[str]:
    return [normalise(name) for name in (entry.label, *entry.synonyms)]


def _tokens(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text) or [text]


def _weighted(vectors: Vectors, uses: Counter[str], size: int, texts: Sequence[str]) -> Floats:
    """Sums of word vectors, in which rare words count more."""
    index: dict[str, int] = {}
    rows, columns, counts = np.array(
        [
            (row, index.setdefault(token, len(index)), uses[token])
            for row, text in enumerate(texts)
            for token in _tokens(text)
        ]
    ).T
    weights = (1 + np.log((size + 1) / (counts + 1), dtype=np.float32)) ** 2
    table = unit(vectors.embed(list(index)).vectors)
    return np.asarray(sparse.csr_array((weights, (rows, columns))) @ table)
