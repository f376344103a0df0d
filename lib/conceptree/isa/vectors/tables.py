"""Read `.vec`, word2vec and GloVe files, gzipped or not, told apart by content.

gensim reads these too, but must be told the format, and fails on the words with spaces
in GloVe's largest file. The tests compare this reader with gensim's writer.
"""

import codecs
import gzip
import io
import itertools
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from conceptree.errors import InputError
from conceptree.isa.vectors.base import Floats, WordTable

Entries = Iterator[tuple[bytes, Floats]]
_LONGEST_LINE = 1 << 18


class _Malformed(Exception):
    """What is wrong with the file, in words that follow its name."""


_CUT_SHORT = "the file is cut short. Download or copy it again."
_NOT_VECTORS = "not word vectors in the fastText, word2vec or GloVe format."


def read_table(path: Path) -> WordTable:
    """Read a whole file of word vectors, or refuse it."""
    try:
        with path.open("rb") as raw:
            zipped = raw.peek(2)[:2] == b"\x1f\x8b"
            stream: Any = io.BufferedReader(gzip.GzipFile(fileobj=raw)) if zipped else raw
            words, rows = zip(*_entries(stream, None if zipped else path), strict=True)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise InputError(f"{path}: {_CUT_SHORT}") from None
    except _Malformed as fault:
        raise InputError(f"{path}: {fault}") from None
    names = [word.decode(errors="replace") for word in words]
    return WordTable(names, np.stack(rows), str(path.resolve()))


def _entries(stream: io.BufferedReader, plain: Path | None) -> Entries:
    """The entries of a stream; `plain` is its file, where that is not compressed."""
    first = stream.readline(_LONGEST_LINE).removeprefix(codecs.BOM_UTF8)
    if b"\r" in first.rstrip() and b"\n" not in first:
        raise _Malformed("its lines end in a bare carriage return. Save it with line feeds.")
    fields = first.split()
    count = None
    if len(fields) == 2 and all(field.isdigit() for field in fields):
        count, dim = map(int, fields)
        binary = not _is_text(stream.peek(_LONGEST_LINE), dim)
    else:
        dim, binary = len(list(itertools.takewhile(_is_number, reversed(fields[1:])))), False
    if dim < 2 or count == 0:
        raise _Malformed(_NOT_VECTORS)
    if plain is not None:
        _check_end(plain, count or 0, dim, binary)
    if binary:
        entries = _binary(stream, dim)
    elif count is None:
        entries = _text(itertools.chain([first], stream), dim, start=1)
    else:
        entries = _text(stream, dim, start=2)
    read = 0
    for entry in entries:
        read += 1
        yield entry
    if count is not None and read < count:
        raise _Malformed(f"the header promises {count} words and there are {read}: {_CUT_SHORT}")


def _check_end(path: Path, count: int, dim: int, binary: bool) -> None:
    """Notice most cut files before spending minutes on reading them."""
    size = path.stat().st_size
    if size < count * dim * (4 if binary else 2):
        raise _Malformed(_CUT_SHORT)
    if not binary:
        with path.open("rb") as file:
            file.seek(max(0, size - _LONGEST_LINE))
            last = file.read().rstrip().rpartition(b"\n")[2]
        if len(last.split()) <= dim or not _is_number(last.split()[-1]):
            raise _Malformed(_CUT_SHORT)


def _is_number(field: bytes) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return True


def _is_text(start: bytes, dim: int) -> bool:
    numbers = start.partition(b" ")[2][: 4 * dim].partition(b"\n")[0]
    return len(numbers) >= min(dim, 8) and not numbers.translate(None, b"0123456789+-.eEnaif \t\r")


def _text(lines: Iterable[bytes], dim: int, start: int) -> Entries:
    for number, line in enumerate(lines, start):
        # Splitting bytes keeps U+00A0 inside a word, and doing it from the right keeps spaces.
        if not (fields := line.rsplit(None, dim)):
            continue
        try:
            if len(fields) <= dim:
                raise ValueError
            yield fields[0], np.array(fields[1:], dtype=np.float32)
        except ValueError:
            raise _Malformed(f"line {number} is not a word and {dim} numbers.") from None


def _binary(stream: io.BufferedReader, dim: int) -> Entries:
    while word := b"".join(itertools.takewhile(b" ".__ne__, iter(lambda: stream.read(1), b""))):
        numbers = stream.read(4 * dim)
        if len(numbers) == 4 * dim:
            yield word.lstrip(b"\n"), np.frombuffer(numbers, dtype="<f4")
        elif word.strip():
            raise _Malformed(_CUT_SHORT)
