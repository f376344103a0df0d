"""The static vectors of a spaCy pipeline, read from its folder without spaCy."""

from functools import cached_property
from pathlib import Path

import numpy as np

from conceptree.errors import InputError
from conceptree.isa.vectors.base import Floats, WordVectors, digest_of_rows

_MULTIPLIER = 0xC6A4A7935BD1E995
_64_BITS = (1 << 64) - 1


def string_key(word: str) -> int:
    """spaCy's key for a string: MurmurHash64A with seed 1, which has no Python interface."""
    data = word.encode(errors="replace")
    key = 1 ^ (len(data) * _MULTIPLIER & _64_BITS)
    for start in range(0, len(data), 8):
        block = int.from_bytes(data[start : start + 8], "little")
        if start + 8 <= len(data):
            block = block * _MULTIPLIER & _64_BITS
            block = (block ^ block >> 47) * _MULTIPLIER & _64_BITS
        key = (key ^ block) * _MULTIPLIER & _64_BITS
    key = (key ^ key >> 47) * _MULTIPLIER & _64_BITS
    return key ^ key >> 47


def vocab_folder(folder: Path) -> Path | None:
    """The `vocab` folder of the pipeline at or just under `folder`."""
    for pattern in ("key2row", "vocab/key2row", "*/vocab/key2row", "*/*/vocab/key2row"):
        for found in sorted(folder.glob(pattern)):
            return found.parent
    return None


class Spacy(WordVectors):
    """The vectors in a spaCy pipeline's folder, mapped into memory."""

    def __init__(self, folder: Path) -> None:
        import msgpack

        if (vocab := vocab_folder(folder)) is None:
            raise InputError(f"{folder}: no spaCy vectors here (there is no vocab/key2row).")
        try:
            self.matrix = np.asarray(np.load(vocab / "vectors", mmap_mode="r"))
            self._rows = msgpack.unpackb((vocab / "key2row").read_bytes(), strict_map_key=False)
        except (OSError, ValueError, EOFError):
            raise InputError(f"{vocab}: the vectors are cut short. Install them again.") from None
        if not self.matrix.size or not self._rows:
            raise InputError(f"{folder}: this pipeline has no word vectors. Use en_core_web_lg.")
        self.name = str(folder.resolve())
        self.dim = self.matrix.shape[1]

    @cached_property
    def fingerprint(self) -> str:
        return digest_of_rows(self.matrix)

    def entry(self, word: str) -> Floats | None:
        row = self._rows.get(string_key(word))
        return None if row is None else self.matrix[row]
