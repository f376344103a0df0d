"""Input vectors: fastText, word2vec, GloVe, spaCy or a sentence encoder."""

from conceptree.isa.vectors.base import TermVectors, Vectors, WordTable
from conceptree.isa.vectors.opening import open_vectors
from conceptree.isa.vectors.subwords import FastText, train_fasttext

__all__ = ["FastText", "TermVectors", "Vectors", "WordTable", "open_vectors", "train_fasttext"]
