"""One set of a sentence encoder's vectors for every method that needs them."""

import numpy as np

from conceptree.datasets.catalogue import Catalogue
from conceptree.io.folders import cache_folder
from conceptree.text.clean import clean
from conceptree.text.encoder import Encoder

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
OPENING = 180
"""About as many words as the encoder reads before it cuts a text off."""


def texts_of(catalogue: Catalogue) -> list[str]:
    """Return the cleaned texts or, where there are only counts, each one's words by frequency."""
    if catalogue.counts is None:
        return [clean(text) for text in catalogue.texts or []]
    words, counts = np.array(catalogue.vocabulary, dtype=object), catalogue.counts
    rows = zip(
        *(np.split(part, counts.indptr[1:-1]) for part in (counts.indices, counts.data)),
        strict=True,
    )
    return [" ".join(words[columns[np.argsort(-n, kind="stable")]]) for columns, n in rows]


def cached(encoder: str) -> Encoder:
    """Return an encoder that keeps its vectors."""
    return Encoder(encoder, cache=cache_folder() / "encoders")


def encode_openings(texts: list[str], encoder: str = ENCODER) -> np.ndarray:
    """Encode the start of each text, as BERTopic and turftopic do when left to themselves."""
    return cached(encoder).encode([" ".join(text.split()[:OPENING]) for text in texts])
