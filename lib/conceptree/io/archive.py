"""Model files: a zip of `model.json` and `.npy` arrays, written whole or not at all."""

import json
import os
import secrets
import shutil
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from conceptree.errors import InputError

FORMAT_VERSION = 1
KINDS = {"features": "a feature tree", "isa": "an is-a model"}
_HEADER = "model.json"


@contextmanager
def replacing(path: str | PathLike[str]) -> Iterator[Path]:
    """Yield a temporary path that takes the place of `path` only if the block succeeds."""
    target = Path(path).resolve()
    if target.is_dir():
        raise InputError(f"{path}: this is a folder. Name a file to write.")
    if not target.parent.is_dir():
        raise InputError(f"{path}: its folder does not exist. Create it, or choose another.")
    if target.exists() and not target.is_file():
        raise InputError(f"{path}: this is not an ordinary file. Name a file to write.")
    temporary = target.with_name(f".{target.name}.{secrets.token_hex(4)}.part")
    try:
        yield temporary
        with temporary.open("rb+") as written:
            os.fsync(written.fileno())
        if target.exists():
            shutil.copymode(target, temporary)
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


def write_archive(
    path: str | PathLike[str], kind: str, meta: Mapping[str, Any], arrays: Mapping[str, np.ndarray]
) -> None:
    """Save a model. The same model always gives the same bytes."""
    header = {"format": FORMAT_VERSION, "kind": kind, "meta": meta}
    with replacing(path) as temporary, zipfile.ZipFile(temporary, "w") as archive:
        archive.writestr(_member(_HEADER), json.dumps(header))
        for name, array in arrays.items():
            # Floats barely compress, and trying is most of the time that a save would take.
            member = _member(f"{name}.npy", compress=array.dtype.kind != "f")
            with archive.open(member, "w", force_zip64=True) as stream:
                np.lib.format.write_array(stream, array, allow_pickle=False)


def read_archive(
    path: str | PathLike[str], *, kind: str | None = None
) -> tuple[str, dict[str, Any], dict[str, np.ndarray]]:
    """Return a model file's kind, metadata and arrays; with `kind`, refuse any other."""
    if not Path(path).is_file():
        raise InputError(f"{path}: no such model file.")
    try:
        with zipfile.ZipFile(path) as archive:
            header = json.loads(archive.read(_HEADER))
            _check(path, header, kind)
            arrays = {}
            for name in archive.namelist():
                if name.endswith(".npy"):
                    with archive.open(name) as stream:
                        arrays[name[:-4]] = np.lib.format.read_array(stream, allow_pickle=False)
            return header["kind"], header["meta"], arrays
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError):
        raise InputError(
            f"{path}: not a conceptree model file, or one that is cut short or damaged."
        ) from None


def _check(path: str | PathLike[str], header: dict[str, Any], kind: str | None) -> None:
    if header["format"] > FORMAT_VERSION:
        raise InputError(
            f"{path}: saved in format {header['format']}, and this conceptree reads formats up to "
            f"{FORMAT_VERSION}. Upgrade conceptree."
        )
    found = KINDS[header["kind"]]
    if kind is not None and header["kind"] != kind:
        raise InputError(f"{path}: this is {found}, and {KINDS[kind]} is needed here.")


def _member(name: str, *, compress: bool = True) -> zipfile.ZipInfo:
    member = zipfile.ZipInfo(name)
    member.compress_type = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
    return member
