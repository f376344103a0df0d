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
from conceptree.text.words import tokens


@dataclass(frozen=True)
class Corpus:
    """Text `i` is `ids[starts[i]:starts[i + 1]]`, and token number `j` is `words[j]`.

    Every text ends in token 0, a full stop, so that no phrase joins two texts.
    """

    words: list[str]
    ids: np.ndarray
    starts: np.ndarray

    @classmethod
    def read(cls, texts: Sequence[str]) -> "Corpus":
        """Clean and split texts."""
        numbers: defaultdict[str, int] = defaultdict(count(1).__next__, {".": 0})
        ids, starts = array("i"), [0]
        for text in track(texts, "Reading texts"):
            ids.extend(map(numbers.__getitem__, tokens(clean(text))))
            ids.append(0)
            starts.append(len(ids))
        return cls(list(numbers), np.array(ids, dtype=np.int32), np.array(starts))

    def __len__(self) -> int:
        return len(self.starts) - 1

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
