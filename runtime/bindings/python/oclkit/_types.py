"""The manifest's types as NumPy's, and which of NumPy's fit them."""

from __future__ import annotations

import operator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _oclkit
from ._errors import Error

Array = NDArray[Any]
_records: dict[tuple[bytes, int], np.dtype[Any]] = {}


def dtype_of(type: _oclkit.Type) -> np.dtype[Any]:
    """What NumPy cannot describe, such as a union, is plain bytes."""
    if type.kind in "biufc" and not (type.kind in "iu" and type.size > 8):
        return np.dtype(f"{type.kind}{type.size}")
    if type.kind == "p" and not type.element:
        return np.dtype(np.uintp)
    if type.kind in "aV" and type.element[0].size:
        element = dtype_of(type.element[0])
        return np.dtype((element.base, (type.size // element.itemsize, *element.shape)))
    if type.kind == "s" and (type.id, type.size) not in _records:
        members = [member for member in type.members if member.type.size and not member.bit_width]
        layout: Any = {
            "names": [member.name or f"_{position}" for position, member in enumerate(members)],
            "formats": [dtype_of(member.type) for member in members],
            "offsets": [member.offset // 8 for member in members],
            "itemsize": type.size,
        }
        is_plain = members and not any(member.bit_width for member in type.members)
        _records[type.id, type.size] = np.dtype(layout if is_plain else f"V{type.size}")
    return _records[type.id, type.size] if type.kind == "s" else np.dtype(f"V{type.size}")


def _flattened(dtype: np.dtype[Any]) -> tuple[np.dtype[Any], int]:
    base = dtype
    while base.subdtype:
        base = base.base
    base = np.dtype("i1") if base.kind in "iuS" and (base.kind == "S" or base.itemsize == 1) else base
    return base, dtype.itemsize // max(base.itemsize, 1)


def _fields(dtype: np.dtype[Any]) -> list[tuple[int, str, np.dtype[Any]]]:
    return sorted(
        (field[1], name.lower(), field[0])
        for name, field in (dtype.fields or {}).items()
        if name in (dtype.names or ())
    )


def fits(have: np.dtype[Any], want: np.dtype[Any]) -> bool:
    """Fields may have other names, but no name may stand for another field. All kinds of char are alike."""
    if have == want:
        return True
    if have.hasobject or have.itemsize != want.itemsize or (min(have.ndim, want.ndim) > 1 and have.shape != want.shape):
        return False
    (have, _), (want, count) = _flattened(have), _flattened(want)
    if have.names and not want.names and count > 1:  # as PyOpenCL writes vectors
        return all(field == want for _, _, field in _fields(have))
    if not have.names or not want.names:
        return have == want or (want.kind == "V" and not want.names and have.itemsize == want.itemsize)
    theirs, ours = _fields(have), _fields(want)
    offsets = {name: offset for offset, name, _ in ours}
    return len(theirs) == len(ours) and all(
        offset == wanted[0] and offsets.get(name, offset) == offset and fits(field, wanted[2])
        for (offset, name, field), wanted in zip(theirs, ours, strict=True)
    )


def element_of(dtype: np.dtype[Any]) -> _oclkit.Element:
    """For memory. That of np.uintp may hold pointers, so it is left to a kernel's signature, as a struct's is."""
    if dtype.hasobject or not dtype.isnative or dtype.itemsize == 0:
        raise Error(f"a device cannot hold elements of {dtype}")
    return _oclkit.Element("V" if dtype == np.uintp else dtype.kind, dtype.itemsize)


def described(value: object) -> str:
    if isinstance(value, np.ma.MaskedArray):
        return "a masked array, whose mask a device would not see"
    if isinstance(value, np.ndarray):
        return f"an array {value.shape} of {value.dtype}"
    return f"a scalar of {value.dtype}" if isinstance(value, np.generic) else type(value).__name__


def is_array(value: object) -> bool:
    return isinstance(value, np.ndarray) and not isinstance(value, np.ma.MaskedArray)


def as_value(value: Any, want: np.dtype[Any]) -> object:
    """A number, which the runtime converts, or the bytes of anything else. Raises ValueError if it is no `want`."""
    typed = np.asarray(value) if is_array(value) or isinstance(value, np.generic) else None
    if typed is not None and typed.nbytes == want.itemsize and typed.size:
        whole = typed.dtype if typed.size == 1 else np.dtype((typed.dtype, typed.size))
        if fits(whole, want) and want.kind not in "iu" and (want.ndim < 2 or typed.shape == want.shape):
            return typed.tobytes()
    if want.kind in "biufc" and (typed is None or (typed.ndim == 0 and typed.dtype.kind in "biufc")):
        number = value if typed is None else typed.item()
        if hasattr(number, "__index__") and not isinstance(number, bool | np.ndarray):
            number = operator.index(number)
        if isinstance(number, int) and abs(number) >> 127:
            raise ValueError("got an integer of more than 127 bits")
        if isinstance(number, int | float) and want == np.float16:
            if abs(number) > 65504 and np.isfinite(float(number)):
                raise ValueError(f"got {number}, which does not fit")
            return np.float16(number).tobytes()
        if isinstance(number, int | float | complex):
            return number
    if want.subdtype and want.base.kind in "biufc" and isinstance(value, list | tuple):
        numbers = np.asarray(value)
        if numbers.shape == want.shape and numbers.dtype.kind in {"f": "biuf", "c": "biufc"}.get(want.base.kind, "biu"):
            converted = numbers.astype(want.base)
            if want.base.kind in "fc" or (converted == numbers).all():
                return converted.tobytes()
    wanted = f"an array {want.shape} of {want.base}" if want.shape else f"a NumPy scalar of {want}"
    raise ValueError(f"got {described(value)}" + f", and not {wanted}" * (want.kind == "V"))
