"""A corpus as one array of token numbers, so that all later steps are array operations."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from scipy import sparse

from conceptree.progress import track
from conceptree.text.clean import clean
from conceptree.text.words import pieces, tokens


class _Numbering(dict[bytes, bytes]):
    """From a piece of text to its tokens' numbers, packed so that a text is one join."""

    def __init__(self) -> None:
        self.numbers: defaultdict[str, int] = defaultdict(count(1).__next__, {".": 0})

    def __missing__(self, piece: bytes) -> bytes:
        found = [piece.decode()] if piece.isascii() else tokens(piece.decode())
        packed = self[piece] = array("i", map(self.numbers.__getitem__, found)).tobytes()
        return packed


@dataclass(frozen=True)
class Corpus:
    """Text `i` is `ids[starts[i]:starts[i + 1]]`, and token number `j` is `words[j]`.

    Token 0 is a full stop. It stands for every break and ends every text, so that no phrase joins
    two of them.
    """

    words: list[str]
    ids: np.ndarray
    starts: np.ndarray

    @classmethod
    def read(cls, texts: Sequence[str]) -> "Corpus":
        """Clean and split texts."""
        numbering, ids, starts = _Numbering(), array("i"), [0]
        for text in track(texts, "Reading texts"):
            ids.frombytes(b"".join(map(numbering.__getitem__, pieces(clean(text)))))
            ids.append(0)
            starts.append(len(ids))
        return cls(list(numbering.numbers), np.frombuffer(ids, dtype=np.int32), np.array(starts))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def take(self, rows: np.ndarray) -> "Corpus":
        """Return some of the texts, with the same token numbers."""
        lengths = np.diff(self.starts)[rows]
        starts = np.concatenate([[0], np.cumsum(lengths)])
        places = np.repeat(self.starts[rows] - starts[:-1], lengths) + np.arange(starts[-1])
        return Corpus(self.words, self.ids[places], starts)

    def tally(self, columns: np.ndarray, width: int) -> sparse.csr_array:
        """Count, for each text, the column that each of its tokens stands for (-1 for none)."""
        kept = columns >= 0
        sizes = np.add.reduceat(kept, self.starts[:-1], dtype=np.int64)
        index = np.int32 if len(columns) < 2**31 else np.int64
        pointers = np.concatenate([[0], np.cumsum(sizes)]).astype(index)
        ones = np.ones(pointers[-1], dtype=np.float32)
        counts = sparse.csr_array(
            (ones, columns[kept].astype(index, copy=False), pointers), shape=(len(self), width)
        )
        counts.sum_duplicates()
        return counts

    def counts(self) -> sparse.csr_array:
        """Return the texts-by-tokens counts."""
        return self.tally(self.ids, len(self.words))
