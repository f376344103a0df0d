"""The download cache. Every file is pinned in `sources.tsv` by its address and checksum."""

import csv
import json
import logging
import os
import shutil
import tarfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import quote

from conceptree.errors import DownloadError, InputError
from conceptree.io.folders import cache_folder
from conceptree.io.writing import exit_on_termination, replacing
from conceptree.progress import track

#: A busy server is asked four more times, after the wait that it names or one that doubles.
_RETRY: dict[str, Any] = {
    **{"total": 4, "connect": 1, "backoff_factor": 1, "retry_after_max": 60},
    **{"status_forcelist": (429, 500, 502, 503, 504), "raise_on_status": False},
}


@dataclass(frozen=True)
class PinnedFile:
    """A line of `sources.tsv`.

    `whole` is false for an archive of which a mirror may hold a subset. `sha256` is then the
    subset's, and the loader checks what it selects from the archive.
    """

    file: str
    sha256: str
    whole: bool
    address: str
    licence: str


@cache
def sources() -> dict[str, PinnedFile]:
    """Return every pinned file, by its path in the cache and in a mirror."""
    lines = files(__package__).joinpath("sources.tsv").read_text("utf-8").splitlines()
    return {
        file: PinnedFile(file, sha256, whole == "yes", address, licence)
        for file, sha256, whole, address, licence in csv.reader(lines[1:], delimiter="\t")
    }


def fetch(name: str) -> Path:
    """Return the local path of a pinned file, from the cache, CONCEPTREE_MIRROR or upstream."""
    import pooch
    import requests

    source = sources()[name]
    target = cache_folder() / name
    address = _address(source)
    pooch.get_logger().setLevel(logging.WARNING)
    checksum = source.sha256 if source.whole else None
    download = partial(_download, is_tar=not source.whole)
    try:
        if not source.whole and is_damaged(target):
            target.unlink(missing_ok=True)
        target.parent.mkdir(parents=True, exist_ok=True)
        with exit_on_termination():
            pooch.retrieve(address, checksum, target.name, target.parent, downloader=download)
        if not source.whole:
            note_sizes(target)
    except (tarfile.TarError, EOFError, zlib.error):
        raise DownloadError(f"{name}: {address} did not give a whole archive. Try again.") from None
    except requests.RequestException as error:
        status = getattr(error.response, "status_code", None)
        reason = f"HTTP status {status}" if status else type(error).__name__
        raise DownloadError(
            f"{name}: cannot get it from {address} ({reason}). Download {source.address} to "
            f"{target}, or set CONCEPTREE_MIRROR to a folder or URL that holds it."
        ) from None
    except OSError as error:
        raise not_saved(target, error) from None
    except ValueError:
        raise DownloadError(
            f"{name}: the copy at {address} does not have the pinned checksum {source.sha256}."
        ) from None
    return target


def not_saved(target: Path, error: OSError) -> DownloadError:
    """The error for a download that the disk did not take."""
    return DownloadError(
        f"{target}: cannot be saved ({error.strerror or error}). "
        "Make room there, or set CONCEPTREE_CACHE to another folder."
    )


def note_sizes(path: Path) -> None:
    """Note how long a file is, or each file of a folder, where no checksum is pinned for it."""
    with suppress(OSError):  # Without its note, a file is only trusted as it is.
        Path(f"{path}.sizes").write_text(_sizes(path), "utf-8")


def is_damaged(path: Path) -> bool:
    """Whether anything has been cut short or lost since `note_sizes`."""
    note = Path(f"{path}.sizes")
    return note.is_file() and note.read_text("utf-8", "replace") not in ("", _sizes(path))


def _sizes(path: Path) -> str:
    found = sorted(one for one in (path, *path.rglob("*")) if one.is_file())
    return "".join(f"{one.name}\t{one.stat().st_size}\n" for one in found)


def derived(name: str, build: Callable[[], Any]) -> Any:
    """Return `build()`, which must be JSON, keeping it in the cache. Rename it when it changes."""
    path = cache_folder() / "derived" / f"{name}.json"
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError):
        text = json.dumps(build())
    with suppress(OSError, InputError):  # A cache that cannot be written only costs time.
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as temporary:
            temporary.write_text(text, "utf-8")
    return json.loads(text)


def _address(source: PinnedFile) -> str:
    mirror = os.environ.get("CONCEPTREE_MIRROR", "")
    if mirror.startswith(("http://", "https://")):
        return f"{mirror.rstrip('/')}/{quote(source.file)}"
    if mirror and not Path(mirror).expanduser().is_dir():
        raise InputError(f"CONCEPTREE_MIRROR is {mirror}, and there is no such folder.")
    local = Path(mirror).expanduser() / source.file
    return str(local) if mirror and local.is_file() else source.address


def _download(address: str, output: str, _: object, *, is_tar: bool) -> None:
    import requests
    from urllib3.util import Retry

    for _ in track([address], f"Getting {Path(address).name}"):
        if not address.startswith(("http://", "https://")):
            shutil.copyfile(address, output)
            continue
        with requests.Session() as session, Path(output).open("wb") as file:
            for adapter in session.adapters.values():
                adapter.max_retries = Retry(**_RETRY)  # type: ignore[attr-defined]
            reply = session.get(address, stream=True, timeout=30)
            reply.raise_for_status()
            file.writelines(reply.iter_content(2**16))
    if is_tar:
        with tarfile.open(output) as archive:
            archive.getmembers()
