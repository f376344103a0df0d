"""A corpus as one array of token numbers, so that all later steps are array operations."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, compress, count

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from conceptree.progress import track
from conceptree.text.clean import clean
from conceptree.text.words import READINGS

_BATCH_BYTES = 2**25


def _batches(texts: Sequence[str], spaced: Callable[[str], bytes]) -> Iterator[list[bytes]]:
    """Clean and space texts, ending each with a full stop."""
    batch, size = [], 0
    steps = track(range(0, len(texts), 500), "Reading texts")
    for text in (text for start in steps for text in texts[start : start + 500]):
        batch.append((spaced(clean(text)) + b" .").lstrip())
        if (size := size + len(batch[-1])) >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _numbering() -> defaultdict[str, int]:
    return defaultdict(count(1).__next__, {".": 0})


@dataclass(frozen=True)
class Corpus:
    """Text `i` is `ids[starts[i]:starts[i + 1]]`, and token number `j` is `words[j]`.

    Token 0 is a full stop. It ends every text, so that no phrase joins two of them.
    """

    words: list[str]
    ids: np.ndarray
    starts: np.ndarray

    @classmethod
    def read(cls, texts: Sequence[str], reading: str = "plain") -> "Corpus":
        """Clean and split texts. Arrow matches the pieces, so that Python sees each only once."""
        numbers, (spaced, tokens) = _numbering(), READINGS[reading]
        ids, sizes = [np.empty(0, dtype=np.int32)], [np.zeros(1, dtype=int)]
        for batch in _batches(texts, spaced):
            strings = pa.array(batch, pa.large_binary()).view(pa.large_string())
            split = pc.ascii_split_whitespace(strings)
            coded = split.flatten().dictionary_encode()
            found, pointers = array("i"), array("i", [0])
            for piece in coded.dictionary.to_pylist():
                if piece.isalnum():
                    found.append(numbers[piece])
                else:
                    found.extend(map(numbers.__getitem__, tokens(piece)))
                pointers.append(len(found))
            # A row for each distinct piece, so that picking rows spells out the texts.
            shape = len(pointers) - 1, len(numbers)
            table = sparse.csr_array((np.ones(len(found), dtype=bool), found, pointers), shape)
            spelt = table[coded.indices.to_numpy()]
            ids.append(spelt.indices)
            sizes.append(np.diff(spelt.indptr[split.offsets.to_numpy()]))
        starts = np.cumsum(np.concatenate(sizes))
        return cls(list(numbers), np.concatenate(ids, dtype=np.int32), starts)

    def __len__(self) -> int:
        return len(self.starts) - 1

    def respell(self, words: Iterable[str]) -> "Corpus":
        """Return the corpus with other `words` in place of its own. Equal ones become one token."""
        numbers = _numbering()
        ids = np.fromiter(map(numbers.__getitem__, words), dtype=np.int32)[self.ids]
        return Corpus(list(numbers), ids, self.starts)

    def split(self, parts: Mapping[int, Sequence[str]]) -> "Corpus":
        """Return the corpus with the one or more words `parts[j]` wherever it has token `j`."""
        words, rest = list(self.words), {}
        for number, (first, *others) in parts.items():
            words[number], rest[number] = first, range(len(words), len(words) + len(others))
            words += others
        places = np.flatnonzero(np.isin(np.arange(len(words)), list(parts))[self.ids])
        added = [rest[number] for number in self.ids[places].tolist()]
        places = np.repeat(places, np.array([*map(len, added)], dtype=int))
        ids = np.insert(self.ids, places + 1, list(chain.from_iterable(added)))
        return Corpus(words, ids, self.starts + np.searchsorted(places, self.starts))

    def sentences(self) -> np.ndarray:
        """Return where each sentence starts, and where the last one ends."""
        return np.concatenate([[0], np.flatnonzero(self.ids == 0) + 1])

    def find(self, phrases: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the places at which a row of token numbers starts, and which row it is."""
        marks = np.random.default_rng(0).integers(2**64, size=phrases.shape[1], dtype=np.uint64)
        fits = np.ones(max(0, len(self.ids) - phrases.shape[1] + 1), dtype=bool)
        for offset, tokens in enumerate(phrases.T):
            fits &= np.isin(np.arange(len(self.words)), tokens)[self.ids[offset:][: len(fits)]]
        places = np.flatnonzero(fits)
        found = self.ids[places[:, None] + np.arange(phrases.shape[1])]
        keys = phrases.astype(np.uint64) @ marks
        order = np.argsort(keys)
        rows = order[np.searchsorted(keys[order], found.astype(np.uint64) @ marks) % len(keys)]
        same = (phrases[rows] == found).all(axis=1)
        return places[same], rows[same]

    def take(self, rows: np.ndarray) -> "Corpus":
        """Return some of the texts, with the same token numbers."""
        if np.array_equal(rows, np.arange(len(self))):
            return self
        lengths = np.diff(self.starts)[rows]
        starts = np.concatenate([[0], np.cumsum(lengths)])
        places = np.repeat(self.starts[rows] - starts[:-1], lengths) + np.arange(starts[-1])
        return Corpus(self.words, self.ids[places], starts)

    def trimmed(self) -> "Corpus":
        """Return the corpus without the words that no text uses."""
        used = np.bincount(self.ids, minlength=len(self.words)) > 0
        numbers = np.cumsum(used, dtype=np.int32) - 1
        return Corpus(list(compress(self.words, used)), numbers[self.ids], self.starts)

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
