"""Name each theme by a phrase of its passages.

The candidates are the phrases that mark the members best, and the common words that are nearest to
them in meaning. The name is the one that does both best, and is least like a sibling's members.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from conceptree.features.embedders.ppmi import unit_vectors
from conceptree.features.reader import Reader
from conceptree.features.themes.evidence import Evidence
from conceptree.features.themes.phrases import Phrases
from conceptree.features.tree import Node, walk
from conceptree.text.stems import stems

CANDIDATES, WORDS = 12, 20
COMMON_WORDS = 1500
"""So many words are weighed by their meaning alone: few rows about football say "sport"."""
MIN_MARK, MIN_MEMBERS = 0.15, 5
"""A narrow cluster with no phrase that marks it so well, or with fewer members, is dropped."""
GAIN = 0.07
"""A second phrase joins the name if it brings it so much nearer to the members, in cosine."""


class Candidates(NamedTuple):
    """Phrases that could name a theme, with their vectors, and how well each marks its members."""

    texts: list[str]
    meanings: np.ndarray
    marks: np.ndarray


def name(roots: list[Node], evidence: Evidence, reader: Reader, device: str) -> list[Node]:
    """Give the nodes their names and words, and return the roots without those that have none."""
    nodes, terms, weights = list(walk(roots)), reader.lexicon.terms, evidence.weights
    has = np.array([evidence.vectors @ node.direction > node.threshold for node in nodes])
    members = (has * weights).astype(np.float32)
    centres = unit_vectors(members @ evidence.vectors)
    words, column = Phrases.of_terms(evidence.counts, terms), {t: n for n, t in enumerate(terms)}
    for node, marks in zip(nodes, _marks(words, members, weights), strict=True):
        node.words = np.array([column[words.texts[n]] for n in _best(marks, WORDS)], dtype=int)
    candidates = _candidates(evidence, reader, device, members, centres)
    place, taken = {id(node): n for n, node in enumerate(nodes)}, set[frozenset[str]]()

    def named(siblings: list[Node], above: frozenset[str]) -> list[Node]:
        places = sorted((place[id(node)] for node in siblings), key=lambda n: -members[n].sum())
        for n in places:
            is_marked = nodes[n].children or candidates[n].marks.max(initial=0) >= MIN_MARK
            if is_marked and members[n].sum() >= min(MIN_MEMBERS, len(weights) / 10):
                rivals = centres[[other for other in places if other != n]]
                nodes[n].name = _choose(candidates[n], centres[n], rivals, above, taken)
        for node in siblings:
            own = _stems(node.name) if node.name and ", " not in node.name else frozenset()
            node.children = named(node.children, above | own)
        return [kept for node in siblings for kept in ([node] if node.name else node.children)]

    return named(roots, frozenset())


def _candidates(
    evidence: Evidence, reader: Reader, device: str, members: np.ndarray, centres: np.ndarray
) -> list[Candidates]:
    phrases = Phrases.of_terms(evidence.counts, reader.lexicon.terms)
    if evidence.texts is not None and reader.unit != "text":
        phrases = Phrases.of_texts(evidence.texts, evidence.counts, reader.lexicon)
    lengths = np.array([len(_stems(text)) for text in phrases.texts])
    marks = _marks(phrases, members, evidence.weights)
    # A longer phrase is rarer, but says more.
    listed = [_best(its * np.sqrt(lengths), CANDIDATES) for its in marks]
    common = _best(phrases.uses.sum(axis=1) * (lengths == 1), COMMON_WORDS * reader.has_encoder)
    asked = np.unique(np.concatenate([common, *listed]))
    if reader.has_encoder:
        meanings = reader.read([phrases.texts[n] for n in asked], device=device).embedding
    else:
        meanings = unit_vectors(phrases.uses[asked] @ evidence.vectors)
    found = []
    for its, best, nearness in zip(marks, listed, centres @ meanings.T, strict=True):
        nearest = asked[_best(nearness * (its[asked] > 0), CANDIDATES * reader.has_encoder)]
        chosen = np.union1d(best, nearest)
        texts = [phrases.texts[n] for n in chosen]
        found.append(Candidates(texts, meanings[np.searchsorted(asked, chosen)], its[chosen]))
    return found


def _choose(
    candidates: Candidates,
    centre: np.ndarray,
    rivals: np.ndarray,
    above: frozenset[str],
    taken: set[frozenset[str]],
) -> str | None:
    """Take the best phrase that adds to the names `above`, and a second if that covers more."""
    texts, meanings, marks = candidates
    nearness = meanings @ centre
    merit = nearness - 0.25 * (meanings @ rivals.T).max(axis=1, initial=0) + 0.4 * np.sqrt(marks)
    order = [n for n in np.argsort(-merit.round(6), kind="stable") if not _stems(texts[n]) <= above]
    for first in order[:3]:
        gains = unit_vectors(meanings + meanings[first]) @ centre - nearness[first]
        adds = (gains > GAIN) & (marks >= marks[first] / 2)
        more = [
            texts[n] for n in order[:6] if adds[n] and not _stems(texts[n]) & _stems(texts[first])
        ]
        if _stems(name := ", ".join([texts[first], *more[:1]])) not in taken:
            taken.add(_stems(name))
            return name
    return None


def _marks(phrases: Phrases, members: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For each theme and phrase, Cohen's kappa between being a member and using the phrase."""
    users, sizes = phrases.uses @ weights, members.sum(axis=1, keepdims=True)
    chance = users * sizes / weights.sum()
    return 2 * ((phrases.uses @ members.T).T - chance) / (users + sizes - 2 * chance).clip(1e-9)


def _best(values: np.ndarray, most: int) -> np.ndarray:
    order = np.argsort(-values.round(6), kind="stable")[:most]
    return order[values[order] > 0]


@cache
def _stems(phrase: str) -> frozenset[str]:
    words = phrase.replace(",", " ").lower().split()
    return frozenset(stem for word in words for stem in stems(word.removesuffix("s") or word))
