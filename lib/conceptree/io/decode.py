"""A user's file as bytes, and as text."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import filterfalse, islice
from pathlib import Path
from typing import IO, Any, Self

from conceptree.errors import InputError, warn
from conceptree.io import limits
from conceptree.progress import report

FORMATS = (
    "conceptree reads CSV, TSV, JSON, JSON Lines, xlsx, xls, ods, Parquet, SPSS, RIS, BibTeX "
    "and plain text."
)
READING = "Going through the file"
# What spreadsheets and editors save, around the world.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "iso8859-2", "koi8-r"),
    *(f"cp{page}" for page in (*range(1250, 1258), 874, 932, 949)),
    *("gb18030", "big5", "euc-jp"),
)
#: A few accents fit several code pages about equally well, and the Western one is the commonest.
_WESTERN_ODDS = 1.4
_BLOCK = 2**18


@dataclass
class InputFile:
    """A file, unpacked if it is gzipped. Each loop over it reads its lines anew.

    `content` is its bytes, if they are at hand. Only one that `is_streamed` may have any length.
    """

    name: str
    stated_encoding: str | None = None
    content: bytes | None = None
    is_streamed: bool = False

    @contextmanager
    def opened(self) -> Iterator[tuple[Any, IO[bytes], int]]:
        """The unpacked stream, the file's own stream, and the file's size."""
        path = Path(self.name).expanduser()
        try:
            if self.content is None and not path.is_file():
                self.content = path.read_bytes()  # A pipe can be read only once.
            with path.open("rb") if self.content is None else io.BytesIO(self.content) as raw:
                is_packed, size = raw.read(2) == b"\x1f\x8b", raw.seek(0, io.SEEK_END)
                raw.seek(0)
                yield (gzip.GzipFile(fileobj=raw) if is_packed else raw), raw, size
        except FileNotFoundError:
            raise InputError(f"{self.name}: no such file.") from None
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise InputError(f"{self.name}: the gzip file is damaged or cut short.") from None
        except OSError as error:
            raise InputError(f"{self.name}: cannot be read ({error.strerror}).") from None

    def blocks(self) -> Iterator[bytes]:
        """Its bytes, a few at a time."""
        with self.opened() as (stream, raw, size):
            while block := stream.read(_BLOCK):
                if not self.is_streamed:
                    limits.check_size(self.name, size, stream.tell())
                elif max(size, stream.tell()) > limits.SHORT_BYTES:
                    report(READING, raw.tell(), size)
                yield block

    @cached_property
    def head(self) -> bytes:
        """Its first bytes, which tell its format."""
        return next(self.blocks(), b"")

    @cached_property
    def data(self) -> bytes:
        """All its bytes."""
        return b"".join(replace(self, is_streamed=False).blocks())

    @cached_property
    def encoding(self) -> str:
        """The one that is stated, or else detected. The first letters beyond ASCII may be late."""
        if not self.stated_encoding:
            telling = islice(filterfalse(bytes.isascii, islice(self.blocks(), 1, None)), 4)
            return detect_encoding(b"".join([self.head, *telling]), self.name)
        try:
            bytes(4).decode(self.stated_encoding)
        except LookupError:
            problem = f'No encoding is called "{self.stated_encoding}"'
            raise InputError(f"{problem}. Try utf-8 or cp1252.") from None
        return self.stated_encoding

    @cached_property
    def text(self) -> str:
        """All its text. Lines end in a line feed."""
        return tidy("".join(self._decoded(replace(self, is_streamed=False).blocks())))

    def unfenced(self) -> Self:
        """The same file without the fence of a block of code, if it was copied from Markdown."""
        fenced = re.fullmatch(rb"(?s)(?:\xef\xbb\xbf)?```\w*(\r?\n.*\n)```\s*", self.head)
        return replace(self, content=fenced[1]) if fenced else self

    def __iter__(self) -> Iterator[str]:
        rest = ""
        for block in self._decoded(self.blocks()):
            text = rest + block
            end = 1 + max(text.rfind("\n"), text.rfind("\r", 0, -2))  # A last \r may start \r\n.
            limits.check_limit(self.name, "bytes in a line", len(rest := text[end:]))
            yield from tidy(text[:end]).split("\n")[:-1]
        yield from tidy(rest).split("\n")

    def _decoded(self, blocks: Iterator[bytes]) -> Iterator[str]:
        line = 1
        try:
            for text in codecs.iterdecode(blocks, self.encoding):
                line += text.count("\n")
                yield text
        except UnicodeError as error:
            line += getattr(error, "object", b"").count(b"\n", 0, getattr(error, "start", 0))
            raise InputError(
                f"{self.name}: line {line} is not {self.encoding}, or is cut short. "
                "Correct it, or name the file's encoding with --encoding."
            ) from None


def tidy(text: str) -> str:
    """Drop byte-order marks and the like, and end lines in a line feed."""
    text = text.replace("\ufeff", "").replace("\0", "").removesuffix("\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def is_utf8(data: bytes) -> bool:
    """Whether `data` has at least as many letters of UTF-8 beyond ASCII as it has stray bytes."""
    valid = "" if data.isascii() else data.decode("utf-8", "ignore")
    letters = len(valid) - len(valid.encode("ascii", "ignore"))
    return data.isascii() or letters >= len(data) - len(valid.encode())


def detect_encoding(data: bytes, source: str) -> str:
    """The codec that chardet finds for `data`. Only Unicode is certain, so any other is named."""
    if is_utf8(data) and b"\0" not in data[:1000]:
        return "utf-8-sig" if data.startswith(b"\xef\xbb\xbf") else "utf-8"
    import chardet

    # Long stretches of ASCII would outvote the few letters that tell code pages apart.
    sample = re.sub(rb"([\t-~]{12})[\t-~]+([\t-~]{12})", rb"\1\2", data)
    guesses = chardet.detect_all(sample, True, include_encodings=_ENCODINGS, compat_names=False)
    fits = {guess["encoding"]: guess["confidence"] for guess in guesses}
    found = max(fits, key=lambda name: fits[name] * (_WESTERN_ODDS if name == "cp1252" else 1))
    if found is None:
        raise InputError(f"{source}: this is not a text file. {FORMATS}")
    if not found.startswith("utf") and not data.isascii():
        words = re.findall(r"\w*[^\0-\x7f]\w*", sample[:5000].decode(found, "ignore"))
        shown = ", ".join(f'"{word[:20]}"' for word in list(dict.fromkeys(words))[:3])
        warn(
            f"{source}: the file does not state its encoding. It is read as {found}, which gives "
            f"{shown}. If those letters are wrong, name the right one with --encoding."
        )
    return found
