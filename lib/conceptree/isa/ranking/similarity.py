"""How alike new terms and a taxonomy's concepts are, in several respects."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Self

import numpy as np
from scipy import sparse

from conceptree.isa import thresholds
from conceptree.isa.ranking.entries import Entry, words
from conceptree.isa.ranking.spaces import Bags, Meanings, Space, letter_grams
from conceptree.isa.scoring.lookup import Listing
from conceptree.isa.vectors.base import Floats, Ints, Vectors
from conceptree.linalg import unit
from conceptree.taxonomies.graph import LARGE_TAXONOMY, Taxonomy
from conceptree.text.terms import head

Spell = Callable[[Entry], list[str]]


class Similarity:
    """Cosines in one space. An entry may have several texts, of which the nearest counts.

    Args:
        space: Turns texts into rows.
        spell: Gives the texts of a new term.
        texts: Those of the taxonomy.
        senses: Rows of a position in `texts` and a concept. Each concept has at least one.
        weights: A factor for each sense.
    """

    def __init__(
        self, space: Space, spell: Spell, texts: Sequence[str], senses: Ints, weights: Floats
    ) -> None:
        self._space, self._spell, self._rows = space, spell, space(texts)
        order = np.argsort(senses[:, 1], kind="stable")
        self._texts, self._weights = senses[order, 0], weights[order, None].astype(np.float32)
        self._counts = np.bincount(senses[:, 1])

    @classmethod
    def of(cls, concepts: Sequence[Entry], space: Space, spell: Spell) -> Self:
        """Spell concepts as new terms are spelt."""
        index: dict[str, int] = {}
        senses = [
            (index.setdefault(text, len(index)), number)
            for number, concept in enumerate(concepts)
            for text in spell(concept)
        ]
        return cls(space, spell, list(index), np.array(senses), np.ones(len(senses)))

    def __call__(self, terms: Sequence[Entry]) -> Floats:
        """A row for each term and a column for each concept."""
        spelt = list(map(self._spell, terms))
        cosines = self._rows @ self._space([text for own in spelt for text in own]).T
        cosines = cosines.toarray() if sparse.issparse(cosines) else cosines
        cosines = _nearest(cosines[self._texts] * self._weights, self._counts)
        return _nearest(np.ascontiguousarray(cosines.T), np.array(list(map(len, spelt))))

    def between(self, left: Ints, right: Ints) -> Floats:
        """The cosines of pairs of concepts, by the first text of each."""
        first = self._texts[np.cumsum(self._counts) - self._counts]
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


class Kinds:
    """What a lexicon such as WordNet says that a name, or else its head word, is a kind of."""

    def __init__(self, lexicon: Taxonomy) -> None:
        self._lexicon, self.senses = lexicon, cache(self._senses)

    def _senses(self, name: str) -> list[int]:
        listing = Listing(self._lexicon, name, np.zeros(0))
        senses = listing.senses or listing.head.senses
        return sorted(senses, key=senses.__getitem__)[-thresholds.KIND_SENSES :]

    def above(self, names: Sequence[str]) -> list[int]:
        """The commonest senses of some names, and all above those."""
        senses = (sense for name in names for sense in self.senses(name))
        return [kind for sense in senses for kind in self._lexicon.above(sense)]


def by_terms(taxonomy: Taxonomy, vectors: Vectors) -> dict[str, Similarity]:
    """By meaning and spelling alone, which is quick enough for all of WordNet."""

    def embed(texts: Sequence[str]) -> Floats:
        is_large = len(texts) >= LARGE_TAXONOMY
        return vectors.embed_many(texts) if is_large else vectors.embed(texts).vectors

    def spell(term: Entry) -> list[str]:
        return [taxonomy.canonical(term.label)]

    # A concept that was hidden from training has no term, and gets a sense with no weight.
    nameless = np.flatnonzero(taxonomy.names.counts == 0)
    senses = np.vstack([taxonomy.senses, np.column_stack([0 * nameless, nameless])])
    weights = np.append(taxonomy.weights**thresholds.RARE_NEIGHBOUR, 0 * nameless)
    return {
        "names": Similarity(Meanings(embed), spell, taxonomy.terms, senses, weights),
        "spelling": Similarity(Bags(letter_grams), spell, taxonomy.terms, senses, weights),
    }


def by_entries(
    concepts: Sequence[Entry], vectors: Vectors, encoder: Vectors | None, kinds: Kinds | None
) -> dict[str, Similarity]:
    """By labels, synonyms and definitions."""
    of = partial(Similarity.of, concepts)
    plain = Meanings(lambda texts: vectors.embed(texts).vectors)
    heads = Meanings(lambda texts: vectors.embed(texts).vectors)
    uses = Counter(token for concept in concepts for token in set(_tokens(concept.text)))
    weighted = Meanings(partial(_weighted, vectors, uses, len(concepts)), whiten=True)
    found = {
        "names": of(plain, lambda entry: entry.names),
        "head words": of(heads, lambda entry: [head(name) for name in entry.names]),
        "text": of(weighted, lambda entry: [entry.text]),
        "words": of(Bags.of(words), lambda entry: [entry.text]),
        "spelling": of(Bags(letter_grams), lambda entry: [entry.title]),
    }
    if kinds is not None:
        bags = Bags.of(lambda text: kinds.above(text.split("\n")))
        found["kinds"] = of(bags, lambda entry: ["\n".join(entry.names)])
    if encoder is not None:
        encode = encoder.embed_many
        found["encoded names"] = of(Meanings(encode), lambda entry: entry.names)
        found["encoded text"] = of(Meanings(encode, whiten=True), lambda entry: [entry.text])
    return found


def _tokens(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text) or [text]


def _weighted(vectors: Vectors, uses: Counter[str], size: int, texts: Sequence[str]) -> Floats:
    """Sums of word vectors, in which rare words and first words count more."""
    index: dict[str, int] = {}
    rows, columns, places, counts = np.array(
        [
            (row, index.setdefault(token, len(index)), place, uses[token])
            for row, text in enumerate(texts)
            for place, token in enumerate(_tokens(text))
        ]
    ).T
    rarity = 1 + np.log((size + 1) / (counts + 1))
    weights = (rarity**2 / (1 + places / thresholds.HALVING_PLACE)).astype(np.float32)
    table = unit(vectors.embed(list(index)).vectors)
    return np.asarray(sparse.csr_array((weights, (rows, columns))) @ table)
