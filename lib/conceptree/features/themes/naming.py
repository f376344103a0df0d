"""Name each theme by a phrase of its passages.

The candidates are the phrases that mark the members best, and the common words that are nearest to
them in meaning. The name is the one that does both best, and is least like a sibling's members.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from conceptree.features.embedders.ppmi import unit_vectors
from conceptree.features.reader import Reader
from conceptree.features.themes.candidates import Phrases
from conceptree.features.themes.evidence import Evidence
from conceptree.features.tree import Node, walk
from conceptree.text.languages import main_language
from conceptree.text.stems import stems

CANDIDATES, WORDS = 12, 20
COMMON_WORDS = 1500
"""So many words are weighed by their meaning alone: few rows about football say "sport"."""
MIN_MEMBERS, MIN_MARK, NEAR, FAR = 5, 0.15, 0.55, 0.33
"""A narrow cluster is dropped unless it has so many members, and a phrase that would be true of it:
one that marks it so well and is not far in meaning, or one that is near. Both are cosines."""
MARKING = {"narrow": 0.55, "broad": 0.8}
"""The weight of marking the members, beside nearness in meaning. It is more for a parent, whose
members a long, typical phrase would describe too narrowly."""
LEAST_MERIT = 0.6
"""A parent with no name of this merit is a catch-all, and its children take its place."""
GAIN = 0.07
"""A second phrase joins the name if it brings it so much nearer to the members, in cosine."""
LARGE = 0.45
"""A child is large if it has this share of its parent's members."""


class Candidates(NamedTuple):
    """Phrases that could name a theme, with their vectors, and how well each marks its members."""

    texts: list[str]
    meanings: np.ndarray
    marks: np.ndarray

    def merits(self, centre: np.ndarray, kind: str = "broad") -> np.ndarray:
        """How near each is in meaning to the members' `centre`, and how well it marks them."""
        return self.meanings @ centre + MARKING[kind] * np.sqrt(self.marks)


def name(roots: list[Node], evidence: Evidence, reader: Reader, device: str) -> list[Node]:
    """Give the nodes their names and words, and return the roots without those that have none."""
    nodes, terms, weights = list(walk(roots)), reader.lexicon.terms, evidence.weights
    has = np.array([evidence.vectors @ node.direction > node.threshold for node in nodes])
    place = {id(node): n for n, node in enumerate(nodes)}
    for node in reversed(nodes):
        has[place[id(node)]] |= has[[place[id(child)] for child in node.children]].any(axis=0)
    members = (has * weights).astype(np.float32)
    centres = unit_vectors(members @ evidence.vectors[:, : len(reader.embeddings[0].centre)])
    words, column = Phrases.of_terms(evidence.counts, terms), {t: n for n, t in enumerate(terms)}
    for node, marks in zip(nodes, _marks(words, members, weights), strict=True):
        node.words = np.array([column[words.texts[n]] for n in _best(marks, WORDS)], dtype=int)
    candidates = _candidates(evidence, reader, device, members, centres)
    taken = set[frozenset[str]]()

    def named(siblings: list[Node], above: frozenset[str]) -> list[Node]:
        places = sorted((place[id(node)] for node in siblings), key=lambda n: -members[n].sum())
        for n in places:
            its = candidates[n]
            if not nodes[n].children:
                nearness = its.meanings @ centres[n]
                is_far = (nearness < FAR) & reader.has_encoder
                is_true = ((its.marks >= MIN_MARK) & ~is_far) | (nearness > NEAR)
                if not is_true.any() or members[n].sum() < min(MIN_MEMBERS, len(weights) / 10):
                    continue
            elif reader.has_encoder and its.merits(centres[n]).max(initial=0) < LEAST_MERIT:
                continue
            rivals = centres[[other for other in places if other != n]]
            adds = [k for k, text in enumerate(its.texts) if not _stems(text) <= above]
            its = Candidates([its.texts[k] for k in adds], its.meanings[adds], its.marks[adds])
            below = [place[id(child)] for child in nodes[n].children]
            parts = centres[below][members[below].sum(axis=1) > LARGE * members[n].sum()]
            names = _by_meaning(its, centres[n], rivals, parts, "broad" if below else "narrow")
            names = names if reader.has_encoder else _by_marks(its)
            new = (one for one in names if _stems(one) not in taken)
            nodes[n].name = next(new, None)
            taken.add(_stems(nodes[n].name or ""))
        for node in siblings:
            own = _stems(node.name) if node.name and ", " not in node.name else frozenset()
            node.children = named(node.children, above | own)
        return [kept for node in siblings for kept in ([node] if node.name else node.children)]

    return named(roots, frozenset())


def _candidates(
    evidence: Evidence, reader: Reader, device: str, members: np.ndarray, centres: np.ndarray
) -> list[Candidates]:
    texts, lexicon, weights = evidence.texts, reader.lexicon, evidence.weights
    language = main_language(texts) if texts and reader.has_encoder else None
    if texts is None or reader.unit == "text":
        phrases = Phrases.of_terms(evidence.counts, lexicon.terms)
    elif language:
        phrases = Phrases.of_language(texts, language, lexicon)
        weights = weights * (phrases.uses.sum(axis=0) > 0)
    else:
        phrases = Phrases.of_texts(texts, evidence.counts, lexicon)
    lengths = np.array([len(_stems(text)) for text in phrases.texts])
    marks = _marks(phrases, members * (weights > 0), weights).clip(0)
    if not reader.has_encoder:
        marks *= _beyond_chance(phrases, members, weights)
    # A longer phrase is rarer, but says more.
    listed = [_best(its * np.sqrt(lengths), CANDIDATES) for its in marks]
    common = _best(phrases.uses.sum(axis=1) * (lengths == 1), COMMON_WORDS * reader.has_encoder)
    asked = np.unique(np.concatenate([common, *listed]))
    meanings = np.zeros((len(asked), centres.shape[1]))
    if reader.has_encoder:
        # By the encoder alone, as counts would make a text's rarest word seem its meaning.
        alone = replace(reader, embeddings=reader.embeddings[:1])
        meanings = alone.read([phrases.texts[n] for n in asked], device=device).embedding
    found = []
    for its, best, nearness in zip(marks, listed, centres @ meanings.T, strict=True):
        nearest = asked[
            _best(nearness * ((its[asked] > 0) | bool(language)), CANDIDATES * reader.has_encoder)
        ]
        chosen = np.union1d(best, nearest)
        texts = [phrases.texts[n] for n in chosen]
        found.append(Candidates(texts, meanings[np.searchsorted(asked, chosen)], its[chosen]))
    return found


def _by_meaning(
    candidates: Candidates, centre: np.ndarray, rivals: np.ndarray, parts: np.ndarray, kind: str
) -> Iterator[str]:
    """Yield the three best names: a phrase, and a second one if that covers much more.

    `parts` are the centres of the large children, which the name must also cover.
    """
    texts, meanings, marks = candidates
    nearness = meanings @ centre
    merit = candidates.merits(centre, kind) - 0.25 * (meanings @ rivals.T).max(axis=1, initial=0)
    order = np.argsort(-merit.round(6), kind="stable")
    for first in order[:3]:
        gains = unit_vectors(meanings + meanings[first]) @ centre - nearness[first]
        covers = ((meanings - meanings[first]) @ parts.T).max(axis=1, initial=0)
        adds = (gains > GAIN) & (marks >= marks[first] / 2)
        adds = order[(adds | (covers > 2 * GAIN) & (marks >= marks[first] / 4))[order]]
        yield _joined([texts[n] for n in (first, *adds)], 2)


def _by_marks(candidates: Candidates) -> Iterator[str]:
    """With no encoder, yield names of up to three phrases that mark the members about as well."""
    texts, _, marks = candidates
    order = _best(marks * [len(_stems(text)) ** 0.25 for text in texts], CANDIDATES)
    for place, first in enumerate(order[:3]):
        yield _joined([texts[n] for n in order[place:] if marks[n] >= 0.6 * marks[first]], 3)


def _joined(phrases: list[str], most: int) -> str:
    """Join the first few phrases that share no word."""
    kept: list[str] = []
    for phrase in phrases:
        said = {stem[:5] for stem in _stems(" ".join(kept))}  # "Clean" says "cleanliness".
        if len(kept) < most and said.isdisjoint(stem[:5] for stem in _stems(phrase)):
            kept.append(phrase)
    return ", ".join(kept)


def _marks(phrases: Phrases, members: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For each theme and phrase, how well using it agrees with being a member.

    This is Lin's concordance, which is Cohen's kappa where a use is 0 or 1.
    """
    sizes = members.sum(axis=1, keepdims=True)
    chance = sizes * (phrases.uses @ weights) / weights.sum()
    spread = phrases.uses.power(2) @ weights + sizes - 2 * chance
    return 2 * ((phrases.uses @ members.T).T - chance) / spread.clip(1e-9)


def _beyond_chance(phrases: Phrases, members: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """With no meaning to go by, trust a phrase as far as many members use it, and more than chance.

    This is 1 if half of them do. It is 0 unless Fisher's exact test gives less than 1 / n².
    """
    from scipy.stats import hypergeom

    uses, n = phrases.uses > 0, round(weights.sum())
    both, sizes = (uses @ members.T).T, members.sum(axis=1)
    trust = np.minimum(2 * both / sizes.clip(1)[:, None], 1)
    users = uses @ weights
    trust[(trust < 0.4) | (both * n <= 1.2 * np.outer(sizes, users))] = 0  # This spares most tests.
    themes, tested = np.nonzero(trust)
    counts = both[themes, tested].round() - 1, n, users[tested].round(), sizes[themes].round()
    trust[themes, tested] *= hypergeom.sf(*counts) < 1 / n**2
    return trust


def _best(values: np.ndarray, most: int) -> np.ndarray:
    order = np.argsort(-values.round(6), kind="stable")[:most]
    return order[values[order] > 0]


@cache
def _stems(phrase: str) -> frozenset[str]:
    words = phrase.replace(",", " ").lower().split()
    return frozenset(stem for word in words for stem in stems(word.removesuffix("s") or word))
