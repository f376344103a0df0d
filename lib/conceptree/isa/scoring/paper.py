"""From terms to the scores of pairs. This is the paper's scorer; the others extend it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from conceptree.isa.scoring import equations
from conceptree.isa.scoring.constants import HEAD_WEIGHT
from conceptree.isa.scoring.network import Network
from conceptree.isa.vectors.base import Floats, Ints, Mask, TermVectors, Vectors
from conceptree.text.terms import canonical, is_headed_by, normalise

_CHUNK = 20_000


class Scores(NamedTuple):
    """Three answers for each pair. Higher means that the left term is a kind of the right."""

    detection: Floats
    direction: Floats
    """Positive if the left term is the more specific, whether or not the two are related."""
    grade: Floats


class Reason(NamedTuple):
    """Whether an answer is `listed` or `inferred`, and the path behind it if there is one."""

    basis: str
    why: str | None


class Inputs(NamedTuple):
    """Terms as they were typed and as a scorer spells them, and their input vectors."""

    typed: Sequence[str]
    terms: list[str]
    embedded: TermVectors
    source: Vectors


def read_words(terms: Sequence[str], vectors: Vectors) -> Inputs:
    """Embed terms as the paper does: a phrase is the mean of its words."""
    spelt = [normalise(term) for term in terms]
    return Inputs(terms, spelt, vectors.embed(spelt), vectors)


def read_phrases(
    terms: Sequence[str], vectors: Vectors, spell: Callable[[str], str] = canonical
) -> Inputs:
    """Embed terms in the singular, or as typed if the vectors know only that: `earbuds`."""
    spelt = [spell(term) for term in terms]
    embedded = vectors.embed(spelt, head_weight=HEAD_WEIGHT)
    unknown = np.flatnonzero(~embedded.known).tolist()
    if changed := [row for row in unknown if spelt[row] != normalise(terms[row])]:
        typed = vectors.embed([normalise(terms[row]) for row in changed], head_weight=HEAD_WEIGHT)
        rows = np.array(changed)[typed.known]
        embedded.vectors[rows], embedded.known[rows] = typed.vectors[typed.known], True
    return Inputs(terms, spelt, embedded, vectors)


def head_signs(inputs: Inputs, pairs: Ints) -> Ints:
    """1 for (sea bird, bird); -1 for its reverse, and for a modifier: (bird cage, bird)."""

    def sign(left: str, right: str) -> int:
        if is_headed_by(left, right):
            return 1
        return -(is_headed_by(right, left) or (left != right and f" {right} " in f" {left} "))

    return np.array([sign(inputs.terms[a], inputs.terms[b]) for a, b in pairs.tolist()], dtype=int)


@dataclass(frozen=True)
class Scorer:
    """Equations 4, 7 and 8 on the outputs of the paper's network."""

    angles: Network

    def read(self, terms: Sequence[str], vectors: Vectors) -> Inputs:
        """Spell terms as this scorer does, and embed them."""
        return read_words(terms, vectors)

    def score(self, inputs: Inputs, pairs: Ints) -> Scores:
        """Score pairs of positions in `inputs`. NaN stands where nothing is known."""
        chunks = np.split(pairs, range(_CHUNK, len(pairs), _CHUNK))
        return Scores(*np.hstack([self.compare(inputs, chunk) for chunk in chunks]))

    def compare(self, inputs: Inputs, pairs: Ints) -> Scores:
        """`score`, for as many pairs as fit in memory."""
        left, right = outputs(self.angles, inputs, pairs)
        return Scores(
            equations.hyper_score(left, right),
            equations.hierarchical_difference(left, right),
            equations.grade_score(left, right),
        )

    def explain(self, inputs: Inputs, pairs: Ints, accepted: Mask) -> list[Reason]:
        """The reason for accepting or rejecting each pair."""
        return [Reason("inferred", None)] * len(pairs)


def outputs(network: Network, inputs: Inputs, pairs: Ints) -> tuple[Floats, Floats]:
    """A network's outputs for the left terms and for the right ones; NaN for no vector."""
    used, places = np.unique(pairs.ravel(), return_inverse=True)
    vectors = inputs.embedded.vectors[used]
    # In float64 a pair scores the same alone and in any batch.
    encoded = network(vectors.astype(np.float64))
    encoded[~vectors.any(axis=1)] = np.nan
    return encoded[places[::2]], encoded[places[1::2]]
