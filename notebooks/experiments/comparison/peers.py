"""Other ways to find features: the paper's, NMF, turftopic's S3 and BERTopic."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from types import SimpleNamespace

import numpy as np
import pandas as pd
from sklearn.decomposition import NMF
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.preprocessing import normalize

from conceptree.datasets.catalogue import Catalogue
from conceptree.errors import require
from conceptree.features import paper
from conceptree.features.counting import count_words
from conceptree.features.embedders import LSA
from conceptree.features.tree import FeatureTree
from conceptree.text.corpus import Corpus
from experiments.alshaikh.domains import describe, embed, tasks
from experiments.comparison.encoding import cached, encode_openings, texts_of
from experiments.comparison.measure import BEST_WORDS, Found, measure, reference
from experiments.comparison.word_use import WordUse

MAX_TERMS = 5000
Topics = tuple[np.ndarray, np.ndarray, list[list[str]]]
"""Scores, members, and each topic's best words."""


def run_peers(catalogue: Catalogue, seeds: Sequence[int], encoder: str) -> dict[str, pd.DataFrame]:
    """Return the table "data", and those of `measure` with the reference added to "f1"."""
    labels, texts = tasks(catalogue), texts_of(catalogue)
    space, placed, terms = embed(catalogue)
    with warnings.catch_warnings():
        # The peers run at their own defaults, which include their limits on iterations.
        warnings.simplefilter("ignore")
        methods = [
            _paper(space, placed, terms),
            nmf(catalogue),
            *_on_vectors(catalogue, texts, encoder),
        ]
    tables = measure(methods, labels, WordUse(texts), seeds)
    f1 = pd.concat([tables["f1"], reference(placed, labels, seeds)])
    return {"data": describe(catalogue), **tables, "f1": f1}


def _paper(space: paper.Space, placed: np.ndarray, terms: list[str]) -> Found:
    roots = paper.grow(space, depth=2, preference=1, orthogonal=False)
    tree = FeatureTree.from_nodes(roots, terms)
    scores, domains = placed @ tree.directions.T, dict[str, np.ndarray]()
    for feature, column in zip(tree, scores.T, strict=True):
        domains[feature.id] = (column > feature.threshold) & domains.get(feature.parent or "", True)
    return Found.of_tree("Paper's Sub", "", tree, scores, np.column_stack([*domains.values()]))


def nmf(catalogue: Catalogue) -> Found:
    """Factorise tf-idf of the commonest words, less the stop words, into 100 components."""
    lexicon, counts, *_ = count_words(catalogue.fit_arguments["X"], catalogue.vocabulary, (), 0)
    commonest = np.argsort(-np.bincount(counts.indices), kind="stable")[:MAX_TERMS]
    model = NMF(min(100, len(commonest)), random_state=0)
    scores = model.fit_transform(
        TfidfTransformer(sublinear_tf=True).fit_transform(counts[:, commonest])
    )
    words = _best_words(model.components_, np.array(lexicon.terms)[commonest])
    return flat("NMF", "100", scores, high_scorers(scores), words)


def _on_vectors(catalogue: Catalogue, texts: list[str], encoder: str) -> Iterator[Found]:
    lexicon, counts, *_ = count_words(catalogue.fit_arguments["X"], catalogue.vocabulary, (), 0)
    lsa = LSA(200).fit(counts)

    def by_lsa(words: list[str]) -> np.ndarray:
        return normalize(lsa.transform(lexicon.count(Corpus.read(words))))

    embedded: list[tuple] = [(" on LSA", normalize(lsa.transform(counts)), by_lsa)]
    if encoder:
        embedded.append(("", encode_openings(texts, encoder), cached(encoder).encode))
    for suffix, vectors, encode in embedded:
        for size in (50, 100):
            yield flat(f"S3{suffix}", str(size), *s3(texts, vectors, encode, size))
        for size, topics in zip((10, 5), bertopic(texts, vectors, (10, 5)), strict=True):
            yield flat(f"BERTopic{suffix}", f"topics of {size}", *topics)


def flat(method: str, setting: str, scores: np.ndarray, members: np.ndarray, words: list) -> Found:
    ids, names = [str(i + 1) for i in range(len(words))], [", ".join(w[:3]) for w in words]
    return Found(method, setting, scores, members, ids, names, words)


def _best_words(weights: np.ndarray, vocabulary: np.ndarray) -> list[list[str]]:
    return vocabulary[np.argsort(-weights)[:, :BEST_WORDS]].tolist()


def high_scorers(scores: np.ndarray) -> np.ndarray:
    """Give members to a method that has none: a third of the way from the median to the top."""
    median, top = np.percentile(scores, [50, 99.5], axis=0)
    return scores > median + (top - median) / 3


def s3(texts: list[str], vectors: np.ndarray, encode: Callable, size: int) -> Topics:
    """Run semantic signal separation, which names its axes by the words that `encode` places."""
    model = require("turftopic", "peers").SemanticSignalSeparation(
        size,
        encoder=SimpleNamespace(encode=lambda words, **_: encode(list(words))),
        vectorizer=CountVectorizer(min_df=10, stop_words="english", max_features=MAX_TERMS),
        random_state=0,
    )
    scores = model.fit_transform(texts, embeddings=vectors)
    # The sign of an axis is arbitrary, so the end with the longer tail is taken as its top.
    signs = np.sign((scores**3).sum(axis=0))
    words = _best_words(model.components_ * signs[:, None], model.get_vocab())
    return scores * signs, high_scorers(scores * signs), words


def bertopic(texts: list[str], vectors: np.ndarray, sizes: Sequence[int]) -> Iterator[Topics]:
    """Run BERTopic at each minimum topic size. A score is the cosine with a topic's centre."""
    # Its own default reducer, with a seed, and run once for all sizes.
    reduced = (
        require("umap", "peers")
        .UMAP(
            n_neighbors=15, n_components=5, min_dist=0.0, metric="cosine", random_state=0, n_jobs=1
        )
        .fit_transform(vectors)
    )
    for size in sizes:
        model = require("bertopic", "peers").BERTopic(
            language=None,
            umap_model=require("bertopic.dimensionality", "peers").BaseDimensionalityReduction(),
            min_topic_size=size,
            vectorizer_model=CountVectorizer(stop_words="english"),
        )
        topics = np.array(model.fit_transform(texts, embeddings=reduced)[0])
        members = topics[:, None] == np.arange(topics.max() + 1)
        words = [[word for word, _ in model.get_topic(topic)] for topic in range(topics.max() + 1)]
        yield normalize(vectors) @ normalize(members.T @ vectors).T, members, words
