"""A user's file as bytes, and as text."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import filterfalse, islice
from os import PathLike
from pathlib import Path
from typing import IO, Any

from conceptree.errors import InputError, warn
from conceptree.io.limits import LIMITS, check_limit, most_unpacked
from conceptree.progress import report

FORMATS = (
    "conceptree reads CSV, TSV, JSON, JSON Lines, xlsx, xls, ods, Parquet, SPSS, RIS, BibTeX "
    "and plain text."
)
# What spreadsheets and editors save, around the world.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "iso8859-2", "koi8-r"),
    *(f"cp{page}" for page in (*range(1250, 1258), 874, 932, 949)),
    *("gb18030", "big5", "euc-jp"),
)
_ADVICE = ", or is cut short. Correct it, or name the file's encoding with --encoding."
_BLOCK = 2**18


@contextmanager
def opened(path: str | PathLike[str]) -> Iterator[tuple[Any, IO[bytes]]]:
    """A file's content, unpacked if it is gzipped, and the file itself."""
    try:
        with Path(path).open("rb") as raw:
            yield (gzip.GzipFile(fileobj=raw) if raw.peek(2)[:2] == b"\x1f\x8b" else raw), raw
    except FileNotFoundError:
        raise InputError(f"{path}: no such file.") from None
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError(f"{path}: the gzip file is damaged or cut short.") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}).") from None


def read_bytes(path: str | PathLike[str]) -> bytes:
    """Read a file, and unpack it if it is gzipped."""
    with opened(path) as (content, raw):
        check_limit(str(path), "bytes", size := Path(path).stat().st_size)
        if content is not raw and raw.seekable():  # Seeking keeps nothing in memory.
            most = most_unpacked(size)
            check_limit(str(path), "bytes unpacked", content.seek(most + 1), most)
            content.seek(0)
        return content.read()


def read_text(path: str | PathLike[str], encoding: str | None = None) -> str:
    """Read a text file, gzipped or not. Lines end in a line feed."""
    return decode(read_bytes(path), str(path), encoding)


def decode(data: bytes, source: str, encoding: str | None = None) -> str:
    """Decode the bytes of a text file. `source` names it in messages."""
    encoding = encoding or detect_encoding(data, source)
    try:
        return tidy(data.decode(encoding))
    except LookupError:
        raise InputError(f'No encoding is called "{encoding}". Try utf-8 or cp1252.') from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(f"{source}: line {line} is not {encoding}{_ADVICE}") from None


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
    sample = re.sub(rb"([\t-~]{40})[\t-~]+([\t-~]{40})", rb"\1\2", data)
    found = chardet.detect(sample, include_encodings=_ENCODINGS, compat_names=False)["encoding"]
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


class LongText:
    """The lines of a text file, which are read from it anew each time they are gone through."""

    def __init__(self, path: Path, encoding: str | None) -> None:
        with opened(path) as (content, _):
            self.path, self._head = path, content.read(_BLOCK)
            # The first letters beyond ASCII may come late.
            telling = filterfalse(bytes.isascii, iter(lambda: content.read(_BLOCK), b""))
            sample = b"".join([self._head, *islice(telling, 0 if encoding else 4)])
        self.encoding = encoding or detect_encoding(sample, str(path))
        decode(bytes(4), str(path), self.encoding)  # Refuses an unknown encoding.

    def start(self) -> str:
        """The text of the first block."""
        return tidy(self._head.decode(self.encoding, "replace"))

    def __iter__(self) -> Iterator[str]:
        size, done, most = self.path.stat().st_size, 0, LIMITS["bytes in a line"]
        with opened(self.path) as (content, raw):
            text = io.TextIOWrapper(content, self.encoding, newline="")
            try:
                while block := text.read(_BLOCK):
                    check_limit(
                        str(self.path), "bytes in a line", len(end := text.readline(most + 1))
                    )
                    report("Going through the file", raw.tell(), size)
                    yield from (lines := tidy(block + end).removesuffix("\n").split("\n"))
                    done += len(lines)
            except UnicodeError:
                problem = f"{self.path}: after line {done:,} it is not {self.encoding}"
                raise InputError(problem + _ADVICE) from None
