"""Model files: a zip of `model.json` and `.npy` arrays."""

import json
import zipfile
import zlib
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from conceptree.errors import InputError
from conceptree.io.embeddings import read_array
from conceptree.io.limits import check_size
from conceptree.io.writing import replacing

FORMAT_VERSION = 3
_HEADER = "model.json"
_KINDS = {"features": "a feature tree", "isa": "an is-a model"}


def write_archive(
    path: str | PathLike[str], kind: str, meta: Mapping[str, Any], arrays: Mapping[str, np.ndarray]
) -> None:
    """Save a model. The same model always gives the same bytes."""
    header = {"format": FORMAT_VERSION, "kind": kind, "checksum": _checksum(meta, arrays)}
    with replacing(path, kind) as temporary, zipfile.ZipFile(temporary, "w") as archive:
        text = json.dumps(header | {"meta": meta})
        archive.writestr(zipfile.ZipInfo(_HEADER), text, zipfile.ZIP_DEFLATED)
        for name, array in arrays.items():
            member = zipfile.ZipInfo(f"{name}.npy")
            # Floats barely compress, and trying is most of the time that a save would take.
            member.compress_type = zipfile.ZIP_DEFLATED * (array.dtype.kind != "f")
            with archive.open(member, "w", force_zip64=True) as stream:
                np.lib.format.write_array(stream, array, allow_pickle=False)


def read_archive(
    path: str | PathLike[str], *, kind: str | None = None
) -> tuple[str, dict[str, Any], dict[str, np.ndarray]]:
    """Return a model file's kind, metadata and arrays; with `kind`, refuse any other.

    The metadata's `format` is the version that the file was saved in.
    """
    if not Path(path).is_file():
        raise InputError(f"{path}: no such model file.")
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            check_size(str(path), Path(path).stat().st_size, sum(m.file_size for m in members))
            header = json.loads(archive.open(_HEADER).read(archive.getinfo(_HEADER).file_size))
            if header["format"] > FORMAT_VERSION:
                raise InputError(
                    f"{path}: saved in format {header['format']}, and this conceptree reads "
                    f"formats up to {FORMAT_VERSION}. Upgrade conceptree."
                )
            found = header["kind"]
            if found not in ([kind] if kind else _KINDS):
                names = _KINDS[found], _KINDS[kind or ""]
                raise InputError(f"{path}: this is {names[0]}, and {names[1]} is needed here.")
            stored = (member for member in members if member.filename.endswith(".npy"))
            arrays = {m.filename[:-4]: read_array(archive.open(m), m.file_size) for m in stored}
        if "checksum" in header and header["checksum"] != _checksum(header["meta"], arrays):
            raise ValueError
        return found, header["meta"] | {"format": header["format"]}, arrays
    except (InputError, MemoryError, PermissionError):
        raise
    except Exception:  # The zip, JSON and NumPy parsers have no common error.
        raise InputError(
            f"{path}: not a conceptree model file, or one that is cut short or damaged."
        ) from None


def _checksum(meta: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> int:
    """A CRC of all that decides a model's answers, which the device does not."""
    layout = sorted((name, array.dtype.str, array.shape) for name, array in arrays.items())
    parameters = {"parameters": {**meta["parameters"], "device": None}}
    checksum = zlib.crc32(json.dumps([{**meta, **parameters}, layout]).encode())
    for name in sorted(arrays):
        checksum = zlib.crc32(np.ascontiguousarray(arrays[name]).data, checksum)
    return checksum
