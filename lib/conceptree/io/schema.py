"""Checks of a model file's arrays, for the methods' `validation` modules.

Each takes the lengths that the array must have, where None allows any, and returns its shape.
Compiled code trusts these arrays, so a wrong index would read outside them.
"""

import sys
from collections.abc import Mapping
from typing import Annotated

import msgspec
import numpy as np

Arrays = Mapping[str, np.ndarray]
Shape = tuple[int, ...]
Finite = Annotated[float, msgspec.Meta(ge=-sys.float_info.max, le=sys.float_info.max)]
"""A number in the JSON that is neither NaN nor infinite."""


def expect(holds: object, part: str) -> None:
    """Refuse the file, naming the part at fault, unless something holds."""
    if not holds:
        raise ValueError(f"its part {part!r} does not fit the rest")


def floats(arrays: Arrays, name: str, *lengths: int | None) -> Shape:
    """Check an array of finite floats."""
    array = arrays[name]
    expect(array.dtype.kind == "f" and np.isfinite(array).all(), name)
    return _shape(name, array.shape, lengths)


def integers(arrays: Arrays, name: str, *lengths: int | None, within: range) -> Shape:
    """Check an array of integers, which all lie `within` a range."""
    array = arrays[name]
    shape = _shape(name, array.shape, lengths)
    expect(array.dtype.kind in "iu", name)
    expect(within.start <= array.min() and array.max() < within.stop, name)
    return shape


def sparse_matrix(arrays: Arrays, name: str, *lengths: int | None) -> Shape:
    """Check the four arrays that hold a sparse matrix of finite numbers."""
    from scipy import sparse

    parts = ("data", "indices", "indptr", "shape")
    data, indices, starts, shape = (arrays[f"{name}.{part}"] for part in parts)
    expect(indices.dtype.kind == starts.dtype.kind == "i" and starts[-1] == len(data), name)
    expect(data.dtype.kind in "fiu" and np.isfinite(data).all(), name)
    matrix = sparse.csr_array((data, indices, starts), shape=tuple(shape))
    matrix.check_format(full_check=True)
    return _shape(name, matrix.shape, lengths)


def _shape(name: str, shape: Shape, lengths: tuple[int | None, ...]) -> Shape:
    expect(len(shape) == len(lengths) and all(shape), name)
    expect(all(wanted in (None, found) for wanted, found in zip(lengths, shape, strict=True)), name)
    return shape
