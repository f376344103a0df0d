"""The paper's five domains, the bank's queries beside them, and the paper's two embeddings."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from conceptree.datasets.catalogue import Catalogue
from conceptree.errors import InputError, require
from conceptree.features.counting import count_words
from conceptree.features.embedding import Embedding
from conceptree.features.inputs import as_embeddings
from conceptree.features.paper import Space
from experiments.datasets.bands import load_bands
from experiments.datasets.banking import load_banking
from experiments.datasets.buildings import load_buildings
from experiments.datasets.companies import load_companies
from experiments.datasets.folder import load_folder
from experiments.datasets.movies import load_movies
from experiments.datasets.places import load_places
from experiments.metrics.f1 import common_classes

LOADERS = {
    "places": load_places,
    "movies": load_movies,
    "bands": load_bands,
    "organisations": load_companies,
    "buildings": load_buildings,
    "bank": load_banking,
}


def load_domain(domain: str) -> Catalogue:
    """Return a data set by its name, or the one in a folder."""
    if domain in LOADERS:
        return LOADERS[domain]()
    if not Path(domain).is_dir():
        raise InputError(f'"{domain}" is no folder, nor one of: {", ".join(LOADERS)}.')
    return load_folder(Path(domain))


def tasks(catalogue: Catalogue) -> dict[str, pd.DataFrame]:
    """Return the tasks, with only the classes that are large enough to be scored."""
    kept = {task: common_classes(labels) for task, labels in catalogue.labels.items()}
    if small := [task for task, labels in kept.items() if labels.empty]:
        raise InputError(f"No class of {', '.join(small)} has 7 members and 7 non-members.")
    return kept


def describe(catalogue: Catalogue) -> pd.DataFrame:
    """Return a row for each task, as in the paper's Table 1."""
    rows = [
        (catalogue.title, catalogue.status, len(catalogue.names), task, *labels.shape)
        for task, labels in tasks(catalogue).items()
    ]
    return pd.DataFrame(rows, columns=["domain", "data", "entities", "task", "labelled", "classes"])


def embed(
    catalogue: Catalogue, embedding: str = "mds", *, rescale: bool = True
) -> tuple[Space, np.ndarray, list[str]]:
    """Return the space to learn in, every entity's embedding, and the word of each column.

    These are the steps of `FeatureHierarchy(method="paper")` up to the tree. A catalogue's own
    embedding takes the place of MDS.
    """
    if embedding not in ("mds", "doc2vec"):
        raise InputError(f'The embedding is "mds" or "doc2vec", not "{embedding}".')
    given = catalogue.fit_arguments["X"]
    counted = count_words(given, catalogue.vocabulary, (), 0)
    vectors = doc2vec(counted.counts) if embedding == "doc2vec" else catalogue.embeddings
    _, placed, learned = Embedding.learn(
        "mds" if vectors is None else None,
        given,
        counted,
        None if vectors is None else as_embeddings(vectors, len(catalogue.names)),
        dimensions=min(100, len(counted.rows) // 4),
        rescale=rescale,
        device="cpu",
        random_state=0,
    )
    return Space(learned, sparse.csc_array(counted.learned)), placed, counted.lexicon.terms


def doc2vec(counts: sparse.csr_array, *, seed: int = 0) -> np.ndarray:
    """Return PV-DBOW vectors (Le and Mikolov 2014). That model sees no word order."""
    gensim = require("gensim.models.doc2vec", "book")
    rng = np.random.default_rng(seed)
    names = np.arange(counts.shape[1]).astype(str).astype(object)
    documents = []
    for row, (start, end) in enumerate(zip(counts.indptr, counts.indptr[1:], strict=False)):
        tokens = np.repeat(counts.indices[start:end], np.ceil(counts.data[start:end]).astype(int))
        documents.append(gensim.TaggedDocument(names[rng.permutation(tokens)].tolist(), [row]))
    # With more than one worker the result would depend on the threads' timing.
    model = gensim.Doc2Vec(documents, dm=0, vector_size=100, epochs=20, workers=1, seed=seed)
    return model.dv.vectors
