"""From terms to the scores of pairs. This is the paper's scorer; the default one extends it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from conceptree.isa import scores
from conceptree.isa.network import Network
from conceptree.isa.taxonomy import Pair
from conceptree.isa.vectors.base import Embedded, Floats, Ints, Mask, Vectors
from conceptree.text.terms import is_headed_by, normalise


class Scores(NamedTuple):
    """Three answers for each pair. Higher means that the left term is a kind of the right."""

    detection: Floats
    direction: Floats
    """Positive if the left term is the more specific, whether or not the two are related."""
    grade: Floats


class Inputs(NamedTuple):
    """Terms as a scorer spells them, and their input vectors."""

    terms: list[str]
    embedded: Embedded

    def headed(self, pairs: Ints) -> Ints:
        """1 for a pair like (sea bird, bird), -1 for its reverse, and 0 for any other."""
        named = ((self.terms[left], self.terms[right]) for left, right in pairs.tolist())
        return np.array([is_headed_by(a, b) - is_headed_by(b, a) for a, b in named], dtype=int)


@dataclass(frozen=True)
class Scorer:
    """Equations 4, 7 and 8 on the outputs of the paper's network."""

    angles: Network
    counts_heads: ClassVar[bool] = False

    @staticmethod
    def read(terms: Sequence[str], vectors: Vectors) -> Inputs:
        """Normalise terms and look them up."""
        spelt = [normalise(term) for term in terms]
        return Inputs(spelt, vectors.embed(spelt))

    def encode(self, vectors: Floats) -> Floats:
        """Each term's hierarchy embedding."""
        return self.angles(vectors)

    def compare(self, left: Floats, right: Floats, headed: Ints) -> Scores:
        """Score pairs of encoded terms, given `Inputs.headed` for each."""
        return Scores(
            scores.hyper_score(left, right),
            scores.hierarchical_difference(left, right),
            scores.grade_score(left, right),
        )

    def score(self, inputs: Inputs, pairs: Ints) -> Scores:
        """Score pairs of positions in `inputs`. A term with no vector gives NaN."""
        result = np.empty((3, len(pairs)))
        for start in range(0, len(pairs), 20_000):
            chunk = pairs[start : start + 20_000]
            used, places = np.unique(chunk.ravel(), return_inverse=True)
            vectors = inputs.embedded.vectors[used]
            # In float64 a pair scores the same alone and in any batch.
            encoded = self.encode(vectors.astype(np.float64))
            encoded[~vectors.any(axis=1)] = np.nan
            left, right = encoded[places[::2]], encoded[places[1::2]]
            headed = inputs.headed(chunk) if self.counts_heads else np.zeros(len(chunk), dtype=int)
            result[:, start : start + len(chunk)] = self.compare(left, right, headed)
        return Scores(*result)

    def score_terms(self, pairs: Sequence[Pair], vectors: Vectors) -> tuple[Scores, Mask]:
        """Score pairs of terms, and say for each whether all its words are known."""
        index: dict[str, int] = {}
        numbers = [index.setdefault(term, len(index)) for pair in pairs for term in pair]
        numbered = np.array(numbers, dtype=int).reshape(-1, 2)
        inputs = self.read(list(index), vectors)
        return self.score(inputs, numbered), np.asarray(inputs.embedded.known[numbered].all(axis=1))
