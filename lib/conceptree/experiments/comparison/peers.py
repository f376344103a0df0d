"""Other ways to find features: the paper's, NMF, turftopic's S3 and BERTopic."""

import warnings
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.decomposition import NMF
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.preprocessing import normalize

from conceptree.datasets.catalogue import Catalogue
from conceptree.errors import require
from conceptree.experiments.alshaikh.domains import describe, embed, tasks
from conceptree.experiments.comparison.encoding import encode_openings, encoder, texts_of
from conceptree.experiments.comparison.measure import reference, score
from conceptree.features import paper
from conceptree.features.counting import count_words
from conceptree.features.embedders import LSA
from conceptree.features.tree import FeatureTree

NMF_TERMS = 5000
SHOWN = 12
Found = tuple[str, str, np.ndarray, list[str]]
"""A method, its setting, every entity's scores, and the names of its largest features."""


def run_peers(catalogue: Catalogue, seeds: Sequence[int]) -> dict[str, pd.DataFrame]:
    """Return the tables "data", "f1" and "names"."""
    labels = tasks(catalogue)
    space, placed, terms = embed(catalogue)
    f1, names = [reference(placed, labels, seeds)], []
    with warnings.catch_warnings():
        # The peers run at their own defaults, which include their limits on iterations.
        warnings.simplefilter("ignore")
        for method, setting, scores, largest in _methods(catalogue, space, placed, terms):
            f1.append(score(method, setting, scores, labels, seeds))
            names += [(method, setting, name) for name in largest[:SHOWN]]
    return {
        "data": describe(catalogue),
        "f1": pd.concat(f1),
        "names": pd.DataFrame(names, columns=["method", "setting", "name"]),
    }


def _methods(
    catalogue: Catalogue, space: paper.Space, placed: np.ndarray, terms: list[str]
) -> Iterator[Found]:
    roots = paper.grow(space, depth=2, preference=1, orthogonal=False)
    tree = FeatureTree.from_nodes(roots, terms, placed)
    largest = sorted(tree.roots, key=lambda root: -root.size)
    yield "Paper's Sub", "", placed @ tree.directions.T, [root.name for root in largest]

    # Entities with no word were not learned from, and are the rows that `space` lacks.
    counts = _all_counts(catalogue)
    commonest = np.argsort(-np.diff(space.counts.indptr), kind="stable")[:NMF_TERMS]
    tf_idf = TfidfTransformer(sublinear_tf=True).fit_transform(counts[:, commonest])
    for size in (100, 400):
        nmf = NMF(size, random_state=0)
        scores = nmf.fit_transform(tf_idf)
        weight = scores.sum(axis=0) * nmf.components_.sum(axis=1)
        best = commonest[np.argsort(-nmf.components_[np.argsort(-weight)])[:, :3]]
        yield "NMF", str(size), scores, [", ".join(terms[c] for c in row) for row in best]

    texts = texts_of(catalogue)
    encoded, whole = encode_openings(texts), normalize(LSA(200).fit_transform(counts))
    for size in (50, 100):
        yield "S3", str(size), *s3(texts, encoded, size)
        yield "S3 on LSA", str(size), s3(texts, whole, size, named=False)[0], []
    for size in (10, 5):
        yield "BERTopic", f"topics of {size}", *bertopic(texts, encoded, size)
    yield "BERTopic on LSA", "topics of 5", *bertopic(texts, whole, 5)


def _all_counts(catalogue: Catalogue) -> sparse.csr_array:
    return count_words(catalogue.fit_arguments["X"], catalogue.vocabulary, (), 0).counts


def s3(
    texts: list[str], vectors: np.ndarray, size: int, *, named: bool = True
) -> tuple[np.ndarray, list[str]]:
    """Run semantic signal separation. It names its axes by encoding words, if `named`."""

    class Words:
        def encode(self, words: Any, **_: Any) -> np.ndarray:
            return (
                encoder().encode(list(words)) if named else np.ones((len(words), vectors.shape[1]))
            )

    vectorizer = CountVectorizer(min_df=10, stop_words="english", max_features=NMF_TERMS)
    model = require("turftopic", "peers").SemanticSignalSeparation(
        size, encoder=Words(), vectorizer=vectorizer, random_state=0
    )
    scores = model.fit_transform(texts, embeddings=vectors)
    # The sign of an axis is arbitrary, so its name is taken from the end with the longer tail.
    poles = model.components_ * np.sign((scores**3).sum(axis=0))[:, None]
    return scores, [", ".join(model.get_vocab()[np.argsort(-pole)[:3]]) for pole in poles]


def bertopic(texts: list[str], vectors: np.ndarray, size: int) -> tuple[np.ndarray, list[str]]:
    """Run BERTopic with a minimum topic size. A score is the cosine with a topic's centre."""
    # Its own default reducer, with a seed.
    reducer = require("umap", "peers").UMAP(
        n_neighbors=15, n_components=5, min_dist=0.0, metric="cosine", random_state=0, n_jobs=1
    )
    model = require("bertopic", "peers").BERTopic(
        language=None,
        umap_model=reducer,
        min_topic_size=size,
        vectorizer_model=CountVectorizer(stop_words="english"),
    )
    topics = np.array(model.fit_transform(texts, embeddings=vectors)[0])
    found = range(topics.max() + 1)
    centres = normalize(np.array([vectors[topics == topic].mean(axis=0) for topic in found]))
    names = [", ".join(word for word, _ in model.get_topic(topic)[:3]) for topic in found]
    return normalize(vectors) @ centres.T, names
