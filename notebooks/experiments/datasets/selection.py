"""Check what a loader selects from an archive, of which a mirror may hold only a subset."""

import hashlib
from collections.abc import Iterable

from conceptree.errors import DownloadError
from conceptree.io.folders import cache_folder


def digest(parts: Iterable[str]) -> str:
    """Return a SHA-256 of a sequence of strings."""
    hasher = hashlib.sha256()
    for part in parts:
        hasher.update(part.encode("utf-8", "surrogateescape") + b"\0")
    return hasher.hexdigest()


def check_selection(name: str, parts: Iterable[str], expected: str) -> None:
    """Refuse an archive unless what a loader selected from it has the pinned digest."""
    if (found := digest(parts)) != expected:
        (cache_folder() / name).unlink(missing_ok=True)
        raise DownloadError(
            f"{name}: its contents are not the pinned ones (digest {found}), so it was dropped "
            "from the cache. Try again."
        )
