"""The default method against NMF and BERTopic."""

from collections.abc import Mapping

import pandas as pd
from sklearn.decomposition import NMF
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize

from conceptree.features.estimator import FeatureHierarchy
from experiments.comparison.peers import bertopic
from experiments.speed.timing import timed


def against_the_peers(texts: list[str], repeats: Mapping[str, int]) -> pd.DataFrame:
    """Time each method `repeats[method]` times, in turns. The peers get our counts or vectors."""
    # Compile our loops first: an installation does that only once.
    FeatureHierarchy().fit(texts[:500])
    rows = []
    for turn in range(max(repeats.values())):
        model, seconds = timed(FeatureHierarchy().fit, texts)
        rows.append(("conceptree", "the texts", len(model.tree_), seconds))
        if turn < repeats["NMF"]:
            tf_idf = TfidfTransformer(sublinear_tf=True).fit_transform(model.counts_)
            nmf, seconds = timed(NMF(100, random_state=0).fit, tf_idf)
            rows.append(("NMF", "tf-idf of our counts", nmf.n_components_, seconds))
        if turn < repeats["BERTopic"]:
            vectors = normalize(model.embedding_)
            if not turn:
                # UMAP compiles its loops in every process, and differently for over 4,096 rows.
                openings = [" ".join(text.split()[:20]) for text in texts[:4200]]
                next(bertopic(openings, vectors[:4200], [10]))
            (*_, topics), seconds = timed(next, bertopic(texts, vectors, [10]))
            rows.append(("BERTopic", "the texts and our vectors", len(topics), seconds))
    return pd.DataFrame(rows, columns=["method", "starts from", "features", "seconds"])
