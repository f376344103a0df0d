"""fastText models, whose subwords give a vector to any word: reading one, and training one."""

import hashlib
import mmap
import os
import struct
import tempfile
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from conceptree.errors import InputError, require
from conceptree.io.writing import check_output, replacing
from conceptree.isa.vectors.base import Floats, Vectors, WordVectors

MAGIC = struct.pack("<i", 793712314)
# fastText 0.9.3 initialises a tenth of its matrix for each thread, so fewer leave NaN behind.
_THREADS = 12


class FastText(WordVectors):
    """A `.bin` or `.ftz` model."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = Path(path)
        if not _is_whole(self._path):
            raise InputError(f"{path}: the file is cut short. Download or copy it again.")
        try:
            self.model = require("fasttext", "fasttext").load_model(str(path))
        except ValueError as error:
            raise InputError(f"{path}: fastText cannot read it ({error}).") from None
        self.name = str(self._path.resolve())
        self.dim = self.model.get_dimension()

    @cached_property
    def fingerprint(self) -> str:
        size = self._path.stat().st_size
        digest = hashlib.sha256(str(size).encode())
        with self._path.open("rb") as file:
            for start in range(0, size, max(size // 256, 4096)):
                file.seek(start)
                digest.update(file.read(4096))
        return digest.hexdigest()[:16]

    def entry(self, word: str) -> Floats | None:
        return self.guess(word) if self.model.get_word_id(word) >= 0 else None

    def guess(self, word: str) -> Floats | None:
        vector: Floats = self.model.get_word_vector(word)
        return vector if vector.any() else None


def _is_whole(path: Path) -> bool:
    """Walk the file's sections: fastText loads a cut file silently, or exhausts memory."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:

        def read(layout: str) -> tuple[Any, ...]:
            return struct.unpack(layout, data.read(struct.calcsize(layout)))

        def skip_quantiser() -> None:
            data.seek(4 * 256 * read("<4i")[0], os.SEEK_CUR)

        def skip_matrix(quantised: bool) -> None:
            if not quantised:
                rows, columns = read("<2q")
                data.seek(4 * rows * columns, os.SEEK_CUR)
                return
            with_norms, rows, _, code_size = read("<?2qi")
            data.seek(code_size, os.SEEK_CUR)
            skip_quantiser()
            if with_norms:
                data.seek(rows, os.SEEK_CUR)
                skip_quantiser()

        try:
            read("<14id")
            entries, _, _, _, pruned = read("<3i2q")
            for _ in range(entries):
                if (end := data.find(b"\0")) < 0:
                    return False
                data.seek(end + 10)  # past the terminator, a count and a type
            data.seek(8 * max(pruned, 0), os.SEEK_CUR)
            skip_matrix(quantised := read("?")[0])
            skip_matrix(read("?")[0] and quantised)
        except (struct.error, ValueError, OverflowError):
            return False
    return True


def train_fasttext(
    text: str | os.PathLike[str],
    output: str | os.PathLike[str],
    *,
    start: Vectors | None = None,
    **options: Any,
) -> FastText:
    """Train a fastText model on a UTF-8 text file, and save it as `output`.

    Args:
        text: Lower-case words between spaces, a sentence or a paragraph a line.
        output: The `.bin` file to write.
        start: Vectors that the text's words start from; they also set the dimension.
        options: Passed to `fasttext.train_unsupervised`, such as `dim`, `epoch` or `minCount`.
    """
    fasttext = require("fasttext", "fasttext")
    text, output = Path(text), Path(output)
    if not text.is_file():
        raise InputError(f"{text}: no such text file.")
    check_output(output, text, kind="fasttext")
    options = {"verbose": 0, **options, "thread": max(options.get("thread", 0), _THREADS)}
    with (
        replacing(output, "fasttext") as temporary,
        tempfile.TemporaryDirectory(dir=output.parent) as folder,
    ):
        if start is not None:
            _write_start(start, text, Path(folder, "start.vec"))
            options |= {"dim": start.dim, "pretrainedVectors": str(Path(folder, "start.vec"))}
        try:
            model = fasttext.train_unsupervised(str(text), **options)
        except (ValueError, RuntimeError) as error:
            raise InputError(f"{text}: fastText could not train on it. {error}") from None
        model.save_model(str(temporary))
    return FastText(output)


def _write_start(start: Vectors, text: Path, path: Path) -> None:
    """Write what `start` knows of the text's words in the one format that fastText takes."""
    with text.open(encoding="utf-8", errors="replace") as lines:
        words = sorted({word for line in lines for word in line.split()})
    vectors, known = start.embed(words)
    if not known.any():
        raise InputError(f"{text}: none of its words is in the vectors to start from.")
    with path.open("w", encoding="utf-8") as file:
        print(known.sum(), start.dim, file=file)
        for row in np.flatnonzero(known):
            print(words[row], *(f"{value:.5g}" for value in vectors[row].tolist()), file=file)
