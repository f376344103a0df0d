"""Build the model that ships inside the package."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import compress
from typing import cast

import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from conceptree.errors import require
from conceptree.isa import IsA
from conceptree.isa.scoring.beliefs import BeliefScorer
from conceptree.isa.vectors import Vectors
from conceptree.isa.vectors.base import Mask
from conceptree.isa.vectors.compact import Compact
from conceptree.linalg import unit
from conceptree.taxonomies.graph import Taxonomy
from conceptree.text.terms import singular
from experiments.datasets import wordnet_base
from experiments.sato import hidden, runs

COMMON, RARE, WORDS = 50_000, 300_000, 100_000


def vocabulary(vectors: Vectors) -> list[str]:
    """The commonest English words that have vectors, the others of WordNet's, then rare things.

    Frequencies are wordfreq's. A plural that is rarer than its singular is read as that instead.
    """
    wordfreq = require("wordfreq", "peers")
    frequency = wordfreq.get_frequency_dict("en")

    def usable(words: list[str]) -> list[str]:
        plain = [word for word in words if word.isalnum() and not word.isdigit()]
        known = vectors.embed(plain).known
        return [
            word
            for word, listed in zip(plain, known, strict=True)
            if listed and frequency.get(singular(word), 0) <= frequency.get(word, 0)
        ]

    wordnet = wordnet_base.read()
    common = usable(wordfreq.top_n_list("en", 2 * COMMON))[:COMMON]
    lemmas = sorted({word for term in wordnet.terms for word in re.split(r"[ -]", term)})
    rest = usable(sorted(lemmas, key=lambda word: -frequency.get(word, 0)))
    digits = [word for word in map(str, range(101)) if vectors.embed([word]).known[0]]
    chosen = dict.fromkeys([*common, *digits, *rest])
    rare = [word for word in usable(wordfreq.top_n_list("en", RARE)) if word not in chosen]
    return sorted([*chosen, *things(rare, vectors, wordnet, chosen)][:WORDS])


def things(
    words: list[str], vectors: Vectors, wordnet: Taxonomy, common: Iterable[str]
) -> list[str]:
    """The words whose vectors are more like those of WordNet's plain nouns than of other words.

    Most rare words are surnames, places or forms of verbs, about which nobody asks.
    """
    nouns = {wordnet.labels[concept] for concept in np.flatnonzero(hidden.nouns(wordnet))}
    examples = [word for word in common if word in nouns or word not in wordnet.index]
    directions = unit(vectors.embed(examples).vectors)
    classifier = LinearDiscriminantAnalysis(solver="lsqr", priors=[0.5, 0.5])
    classifier.fit(directions, [word in nouns for word in examples])
    return list(compress(words, classifier.predict(unit(vectors.embed(words).vectors))))


def compact(vectors: Vectors) -> Compact:
    """The packaged model's input vectors."""
    return Compact.of(vectors, vocabulary(vectors))


def unseen_nouns(wordnet: Taxonomy, seed: int = 0) -> Mask:
    """The terms that the packaged network never trains on, so that they can stand for new ones."""
    return hidden.draw(wordnet, hidden.nouns(wordnet), 1500, np.random.default_rng(100 + seed))


def build(vectors: Vectors, seed: int) -> IsA:
    """A model that lists all of WordNet, with a network that has not seen the `unseen_nouns`."""
    whole = wordnet_base.with_context(wordnet_base.read(), vectors)
    model = runs.fitted(whole.without(unseen_nouns(whole, seed)), vectors, random_state=seed)
    scorer = cast(BeliefScorer, model.model_.scorer)
    model.model_ = model.model_._replace(scorer=replace(scorer, taxonomy=whole))
    return model
