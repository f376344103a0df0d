"""A user's own embeddings, from a NumPy file."""

import io
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conceptree.errors import InputError
from conceptree.io.decode import read_bytes


def read_embeddings(path: str | PathLike[str]) -> NDArray[Any]:
    """Read a `.npy` file of numbers with a row for each entity. Pickles are never opened."""
    stream = io.BytesIO(read_bytes(path))
    advice = "Write a matrix of numbers, a row for each entity, with numpy.save."
    try:
        array = np.lib.format.read_array(stream, allow_pickle=False)
    except (ValueError, EOFError):
        raise InputError(f"{path}: not a whole .npy file of numbers. {advice}") from None
    if array.ndim != 2 or array.dtype.kind not in "fiub":
        raise InputError(f"{path}: holds {array.dtype} in the shape {array.shape}. {advice}")
    return array
