"""Write a graph in ONNX's file format, which is Protocol Buffers with the numbers of onnx.proto.

The package `onnx` does this too, and the tests check against it. For these few fields it would add
over 20 MB to every installation.
"""

import struct
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

_TYPES = {"float32": 1, "uint8": 2, "int8": 3}
_ATTRIBUTES = {float: (2, 1), int: (3, 2), list: (8, 7)}
"""For a float, an integer and a list of integers: the field that holds it, and its type's code."""


def tensor(name: str, array: np.ndarray) -> bytes:
    """Return a constant."""
    data = array.astype(array.dtype.newbyteorder("<"), copy=False).tobytes()
    return _message({1: [*array.shape], 2: _TYPES[array.dtype.name], 8: name, 9: data})


def node(operator: str, inputs: list[str], result: str, domain: str = "", **settings: Any) -> bytes:
    """Return one use of an operator."""
    attributes = []
    for name, value in settings.items():
        field, kind = _ATTRIBUTES[type(value)]
        attributes.append(_message({1: name, field: value, 20: kind}))
    return _message({1: inputs, 2: result, 4: operator, 5: attributes, 7: domain})


def model(
    nodes: list[bytes], constants: list[bytes], ends: Sequence[str], versions: Mapping[str, int]
) -> bytes:
    """Return the file. The `ends` name its input and its output, which are floats on three axes."""
    floats = _message({1: _message({1: _TYPES["float32"], 2: _message({1: [b""] * 3})})})
    first, last = (_message({1: name, 2: floats}) for name in ends)
    graph = _message({1: nodes, 2: "graph", 5: constants, 11: first, 12: last})
    operators = [_message({1: domain, 2: version}) for domain, version in versions.items()]
    return _message({1: 8, 7: graph, 8: operators})


def _message(fields: Mapping[int, Any]) -> bytes:
    parts = []
    for number, values in fields.items():
        for value in values if isinstance(values, list) else [values]:
            if isinstance(value, int):
                parts += [_varint(number << 3), _varint(value % 2**64)]
            elif isinstance(value, float):
                parts += [_varint(number << 3 | 5), struct.pack("<f", value)]
            else:
                data = value.encode() if isinstance(value, str) else value
                parts += [_varint(number << 3 | 2), _varint(len(data)), data]
    return b"".join(parts)


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)
