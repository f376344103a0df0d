"""Find out what kind of vectors a path or a name stands for."""

import os
import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from conceptree.errors import InputError
from conceptree.isa.vectors.base import TermVectors, Vectors, WordTable
from conceptree.isa.vectors.spacy import Spacy
from conceptree.isa.vectors.subwords import MAGIC, FastText
from conceptree.isa.vectors.tables import read_table
from conceptree.text.encoder import Encoder
from conceptree.text.terms import normalise

VectorSource = Vectors | Mapping[str, Any] | str | os.PathLike[str]
NO_ENCODER = "packaged"
"""As the `vectors` of work on a taxonomy, this means the model's own and no sentence encoder."""
_HUB = "hf:"
_HUB_NAME = re.compile(r"sentence-transformers/[\w.-]+")


class SentenceVectors(Vectors):
    """A sentence encoder, which reads each term whole."""

    def __init__(self, name: str, *, device: str = "cpu", cache: Path | None = None) -> None:
        self._encoder = Encoder(name, device=device, cache=cache)
        self.name = str(Path(name).resolve()) if Path(name).is_dir() else _HUB + name
        self.dim = self._encoder.encode(["term"]).shape[1]

    @property
    def fingerprint(self) -> str:
        return self._encoder.fingerprint

    def match(self, fingerprints: Collection[str]) -> bool:
        return self._encoder.match(fingerprints)

    def embed(self, terms: Sequence[str], *, head_weight: float = 0.0) -> TermVectors:
        vectors = self._encoder.encode(terms).reshape(len(terms), self.dim)
        return TermVectors(vectors, np.ones(len(terms), dtype=bool))


def open_vectors(
    source: VectorSource, *, cache: Path | None = None, device: str = "cpu"
) -> Vectors:
    """Open input vectors of any kind.

    Args:
        source: A fastText, word2vec or GloVe file; the folder of a spaCy pipeline or of a sentence
            encoder; `sentence-transformers/NAME` or `hf:OWNER/NAME` for an encoder on
            huggingface.co; or a dictionary from words to vectors.
        cache: A folder in which a sentence encoder may keep its vectors.
        device: Where a sentence encoder runs.
    """
    if isinstance(source, Vectors):
        return source
    if isinstance(source, Mapping):
        return WordTable([normalise(word) for word in source], list(source.values()))
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"vectors: expected a path or a dictionary, not {type(source).__name__}.")
    name, path = os.fspath(source), Path(source).expanduser()
    if path.is_file():
        with path.open("rb") as file:
            is_fasttext = file.read(len(MAGIC)) == MAGIC
        return FastText(path) if is_fasttext else read_table(path)
    if (path / "modules.json").is_file():
        return SentenceVectors(str(path), cache=cache, device=device)
    if name and path.is_dir():
        return Spacy(path)
    # Only these forms go to the network, so that a mistyped path never becomes a download.
    if name.startswith(_HUB) or _HUB_NAME.fullmatch(name):
        return SentenceVectors(name.removeprefix(_HUB), cache=cache, device=device)
    raise InputError(f"{name}: no such file or folder of vectors. Give their path with --vectors.")
