"""Write a file whole or not at all, and never over one that the user would miss.

A CSV file or a picture has no room for a mark of ours, so the checksum of each file that is written
is noted in the cache folder. A file may be replaced as long as it still has that checksum.
"""

import hashlib
import os
import re
import secrets
import shutil
import signal
import tempfile
import threading
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from os import PathLike
from pathlib import Path

from conceptree.errors import InputError
from conceptree.io.folders import cache_folder

_FORCED = ContextVar("forced", default=False)
_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def printable(text: str) -> str:
    """Return `text` on one line, with nothing that a terminal would obey or XML refuse."""
    return re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", text)


@contextmanager
def overwriting() -> Iterator[None]:
    """Let whatever is saved in this block replace any file, as `--force` does for a command.

    For example, ``with overwriting(): write_tags(tags, "tagged.xlsx")``.
    """
    token = _FORCED.set(True)
    try:
        yield
    finally:
        _FORCED.reset(token)


def is_forced() -> bool:
    """Whether the user gave `--force`, or is within `overwriting`."""
    return _FORCED.get()


def check_output(
    path: str | PathLike[str], *inputs: str | PathLike[str] | None, kind: str | None = None
) -> None:
    """Refuse an output that cannot be written, is one of `inputs`, or holds the user's work.

    `kind` is any word for what will be written, such as "report". An existing file is replaced
    only if it was written as that kind and has not changed. Caches have no kind, and no such check.
    """
    target = Path(os.path.realpath(path))
    try:
        if not target.parent.is_dir() or (target.exists() and not target.is_file()):
            raise InputError(f"{path}: cannot be written. Name a file in a folder that exists.")
        if target.exists():
            if any(i and Path(i).exists() and target.samefile(i) for i in inputs):
                raise InputError(f"{path}: this would overwrite the input. Choose another name.")
            if kind and not is_forced() and (reason := _reason_to_keep(target, kind)):
                raise InputError(
                    f"{path}: this file exists, and {reason}. "
                    "Choose another name, or give --force to overwrite it."
                )
            target.open("rb+").close()
        tempfile.TemporaryFile(dir=target.parent).close()
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror}).") from None


@contextmanager
def replacing(path: str | PathLike[str], kind: str | None = None) -> Iterator[Path]:
    """Yield a temporary path that takes the place of `path` only if the block succeeds."""
    check_output(path, kind=kind)
    target = Path(path).resolve()
    temporary = target.with_name(f".conceptree-{secrets.token_hex(4)}.part")
    with exit_on_termination():
        try:
            yield temporary
            with temporary.open("rb+") as written:
                os.fsync(written.fileno())
            if target.exists():
                check_output(path, kind=kind)  # The user may have saved it in the meantime.
                shutil.copymode(target, temporary)
            temporary.replace(target)
        except OSError as error:
            if not error.errno or error.filename not in (None, temporary, str(temporary)):
                raise
            raise InputError(f"{path}: cannot be written ({os.strerror(error.errno)}).") from None
        finally:
            temporary.unlink(missing_ok=True)
    if kind and not _is_model(target, kind):
        with suppress(OSError):  # Without its note, a file is only kept too well.
            _note(target).parent.mkdir(parents=True, exist_ok=True)
            _note(target).write_text(f"{_checksum(target)} {kind}")


@contextmanager
def locked(path: str | PathLike[str]) -> Iterator[None]:
    """Wait for other edits in the file's folder. Windows and some network drives have no lock."""
    with ExitStack() as stack:
        with suppress(ImportError, OSError):
            import fcntl

            folder = os.open(Path(path).resolve().parent, os.O_RDONLY)
            stack.callback(os.close, folder)
            fcntl.flock(folder, fcntl.LOCK_EX)
        yield


@contextmanager
def exit_on_termination() -> Iterator[None]:
    """Turn SIGTERM and SIGHUP into SystemExit, so that `finally` clauses run."""

    def leave(number: int, _: object) -> None:
        raise SystemExit(128 + number)

    with ExitStack() as stack:
        for number in _ENDINGS if threading.current_thread() is threading.main_thread() else ():
            if signal.getsignal(number) == signal.SIG_DFL:
                stack.callback(signal.signal, number, signal.signal(number, leave))
        yield


def _reason_to_keep(path: Path, kind: str) -> str | None:
    if not path.stat().st_size or _is_model(path, kind):
        return None
    if not _note(path).is_file():
        return "conceptree has no record of writing it"
    checksum, _, written_as = _note(path).read_text().partition(" ")
    if checksum != _checksum(path):
        return "it has changed since conceptree wrote it"
    return None if written_as == kind else "it holds another kind of result"


def _is_model(path: Path, kind: str) -> bool:
    """A model says what it is, so it can be edited wherever it is copied to."""
    with path.open("rb") as file:
        start = file.read(4096)
    if start[30:40] != b"model.json":  # The name of a zip's first member.
        return False
    with suppress(zlib.error):
        return f'"kind": "{kind}"'.encode() in zlib.decompressobj(-15).decompress(start[40:], 200)
    return False


def _note(path: Path) -> Path:
    return cache_folder() / "written" / hashlib.sha256(os.fsencode(path)).hexdigest()


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
