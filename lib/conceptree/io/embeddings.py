"""A user's own embeddings, from a NumPy file."""

import io
import math
from os import PathLike
from tokenize import TokenError
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from conceptree.errors import InputError
from conceptree.io.decode import InputFile


def read_embeddings(path: str | PathLike[str]) -> NDArray[Any]:
    """Read a `.npy` file of numbers with a row for each entity. Pickles are never opened."""
    data = InputFile(str(path)).data
    advice = "Write a matrix of numbers, a row for each entity, with numpy.save."
    try:
        array = read_array(io.BytesIO(data), len(data))
    except (ValueError, EOFError, SyntaxError, TokenError):
        raise InputError(f"{path}: not a whole .npy file of numbers. {advice}") from None
    if array.ndim != 2 or array.dtype.kind not in "fiub":
        raise InputError(f"{path}: holds {array.dtype} in the shape {array.shape}. {advice}")
    return array


def read_array(stream: IO[bytes], size: int) -> NDArray[Any]:
    """Read `size` bytes of `.npy`, making no room for more numbers than they can hold."""
    npy = np.lib.format
    is_first = npy.read_magic(stream) == (1, 0)
    shape, _, dtype = (npy.read_array_header_1_0 if is_first else npy.read_array_header_2_0)(stream)
    if math.prod(shape) * dtype.itemsize != size - stream.tell():
        raise ValueError
    stream.seek(0)
    return npy.read_array(stream, allow_pickle=False)
