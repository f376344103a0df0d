"""A corpus as one array of token numbers, so that all later steps are array operations."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from conceptree.progress import track
from conceptree.text.clean import clean
from conceptree.text.words import spaced, tokens

_BATCH_BYTES = 2**25


def _batches(texts: Sequence[str]) -> Iterator[list[bytes]]:
    """Clean and space texts, ending each with a full stop."""
    batch, size = [], 0
    for text in track(texts, "Reading texts"):
        batch.append((spaced(clean(text)) + b" .").lstrip())
        if (size := size + len(batch[-1])) >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _number(batch: list[bytes], numbers: Mapping[str, int]) -> tuple[np.ndarray, np.ndarray]:
    """Return the numbers of a batch's tokens, and how many tokens each text has.

    Arrow splits and matches the pieces, so that Python sees each distinct one only once.
    """
    split = pc.ascii_split_whitespace(pa.array(batch, pa.large_binary()).view(pa.large_string()))
    coded = split.flatten().dictionary_encode()
    found, sizes = array("i"), array("i")
    for piece in coded.dictionary.to_pylist():
        parts = (piece,) if piece.isascii() else tokens(piece)
        found.extend(map(numbers.__getitem__, parts))
        sizes.append(len(parts))
    # A row for each distinct piece, so that picking rows spells out the texts.
    pointers = np.concatenate([[0], np.cumsum(sizes)]).astype(np.int32)
    table = sparse.csr_array((np.ones(len(found), dtype=bool), np.asarray(found), pointers))
    spelt = table[coded.indices.to_numpy()]
    return spelt.indices, np.diff(spelt.indptr[split.offsets.to_numpy()])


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
        numbers: defaultdict[str, int] = defaultdict(count(1).__next__, {".": 0})
        ids, sizes = [np.empty(0, dtype=np.int32)], [np.zeros(1, dtype=int)]
        for batch in _batches(texts):
            found, lengths = _number(batch, numbers)
            ids.append(found)
            sizes.append(lengths)
        starts = np.cumsum(np.concatenate(sizes))
        return cls(list(numbers), np.concatenate(ids, dtype=np.int32), starts)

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
