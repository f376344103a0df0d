"""Word vectors that go by a name, and are found or downloaded."""

import os
import shutil
import zipfile
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from conceptree.datasets.cache import cache_folder, fetch, is_damaged, not_saved, note_sizes
from conceptree.errors import DownloadError, InputError, require
from conceptree.io.writing import exit_on_termination

SPACY = "en_core_web_lg"
FASTTEXT = "facebook/fasttext-en-vectors"
_WHEEL = "spacy/en_core_web_lg-3.8.0-py3-none-any.whl"


def locate(name: str) -> str:
    """The path of `en_core_web_lg` or `facebook/fasttext-en-vectors`, downloaded if need be.

    Any other name, and any name that is an existing path, comes back as it is.
    """
    if Path(name).exists():
        return name
    if name == SPACY:
        return str(spacy_at_hand() or _unpack_spacy())
    if name == FASTTEXT:
        hub = require("huggingface_hub", "fasttext")
        try:
            return str(hub.hf_hub_download(FASTTEXT, "model.bin"))
        except Exception as error:  # The hub's errors have no common base but this.
            raise DownloadError(
                f"{name}: cannot get it from huggingface.co ({type(error).__name__}). "
                "Download its model.bin yourself and pass the path."
            ) from None
    return name


def spacy_at_hand() -> Path | None:
    """The folder in CONCEPTREE_VECTORS, an installed `en_core_web_lg`, or the cached one."""
    if folder := os.environ.get("CONCEPTREE_VECTORS"):
        if not Path(folder).expanduser().is_dir():
            raise InputError(f"CONCEPTREE_VECTORS is {folder}, and there is no such folder.")
        return Path(folder).expanduser()
    if (installed := find_spec(SPACY)) and installed.origin:
        return Path(installed.origin).parent
    cached = cache_folder() / "spacy" / SPACY
    return cached if cached.is_dir() and not is_damaged(cached) else None


def _unpack_spacy() -> Path:
    wheel = fetch(_WHEEL)
    target = wheel.with_name(SPACY)
    if is_damaged(target):
        shutil.rmtree(target, ignore_errors=True)
    try:
        with (
            exit_on_termination(),
            zipfile.ZipFile(wheel) as archive,
            TemporaryDirectory(dir=wheel.parent) as part,
        ):
            archive.extractall(part, [name for name in archive.namelist() if "/vocab/" in name])
            Path(part, SPACY).rename(target)
    except OSError as error:
        if not target.is_dir():  # Else another process has unpacked it meanwhile.
            raise not_saved(target, error) from None
    note_sizes(target)
    wheel.unlink(missing_ok=True)
    return target
