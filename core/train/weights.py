"""Writes the files that core/learn/weights.cpp reads."""

import struct
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

Arrays = dict[str, NDArray[Any] | str]

_MAGIC = b"thence-weights-1"
_HEADER = "<43scI"
_TYPES = {"float32": b"f", "int8": b"b", "uint32": b"I"}


def write_weights(path: Path, arrays: Arrays) -> None:
    parts = [_MAGIC]
    for name, array in arrays.items():
        if isinstance(array, str):
            kind, data = b"s", array.encode()
        else:
            kind, data = _TYPES[array.dtype.name], array.tobytes()
        if len(name) > 43:
            raise ValueError(f"the name {name} is too long for a weights file")
        parts += [
            struct.pack(_HEADER, name.encode(), kind, len(data)),
            data,
            bytes(-len(data) % 4),
        ]
    path.write_bytes(b"".join(parts))


def read_weights(path: Path) -> Arrays:
    """The arrays come back flat, since the file does not store their shapes."""
    types = {kind: name for name, kind in _TYPES.items()}
    file, at = path.read_bytes(), len(_MAGIC)
    arrays: Arrays = {}
    while at < len(file):
        name, kind, size = struct.unpack_from(_HEADER, file, at)
        at += struct.calcsize(_HEADER)
        data = file[at : at + size]
        array = data.decode() if kind == b"s" else np.frombuffer(data, types[kind])
        arrays[name.rstrip(b"\0").decode()] = array
        at += size + -size % 4
    return arrays


def update_weights(path: Path, arrays: Arrays) -> None:
    write_weights(path, read_weights(path) | arrays)


def quantized(state: Mapping[str, Tensor], prefix: str = "") -> Arrays:
    """Matrices and tables go to int8, with one scale a row. The small rest stays as it is."""
    arrays: Arrays = {}
    for name, tensor in state.items():
        values = tensor.detach().numpy().astype(np.float32)
        if name.endswith((".weight", "table")):
            scale = np.abs(values).max(1) / 127
            rounded = np.rint(values / np.maximum(scale, 1e-20)[:, None])
            stem = prefix + name.removesuffix(".weight")
            arrays[f"{stem}.weight"] = rounded.astype(np.int8)
            arrays[f"{stem}.scale"] = scale.astype(np.float32)
        else:
            arrays[prefix + name] = values
    return arrays
