"""Memory on a device."""

from __future__ import annotations

import math
import operator
from collections.abc import Sequence
from importlib import import_module
from typing import Any, Literal, NoReturn

import numpy as np
from numpy.typing import DTypeLike

from . import _oclkit
from ._device import Device, pyopencl_handle, raw_device
from ._errors import Error
from ._types import Array, as_value, described, element_of, fits, is_array

Order = Literal["C", "F"]


class Buffer:
    """A copy of an array that stays on a device, with its `dtype`, `shape` and `order`."""

    def __init__(self, device: Device, array: Array) -> None:
        if not is_array(array):
            raise Error(f"a Buffer is made from a NumPy array, not {described(array)}; or use Buffer.zeros")
        order: Order = "F" if np.isfortran(array) else "C"
        array = np.asarray(array, order=order)
        raw = _oclkit.Memory(raw_device(device), element_of(array.dtype), array.size, array.ctypes.data)
        self._hold(device, raw, array.dtype, array.shape, order)

    def _hold(
        self, device: Device, raw: _oclkit.Memory, dtype: np.dtype[Any], shape: tuple[int, ...], order: Order
    ) -> Buffer:
        self.device, self._raw, self.dtype, self.shape, self.order = device, raw, dtype, shape, order
        self.size, self.ndim = math.prod(shape), len(shape)
        self._plain = dtype if self.ndim < 2 else False
        # The memory that it is a view of, and where it starts there.
        self._whole, self._first = raw, 0
        # PyOpenCL's object for it. A pool gives the memory to others once that has gone.
        self._owner: Any = None
        return self

    @classmethod
    def zeros(cls, device: Device, shape: int | Sequence[int], dtype: DTypeLike, order: Order = "C") -> Buffer:
        model: Array = np.empty(0, dtype)
        extents = (*map(operator.index, shape if isinstance(shape, Sequence) else [shape]), *model.shape[1:])
        if min(extents, default=0) < 0 or math.prod(extents) >> 63 or order not in ("C", "F"):
            raise Error(f"a Buffer cannot have the shape {extents} and the order {order!r}")
        raw = _oclkit.Memory(raw_device(device), element_of(model.dtype), math.prod(extents), 0)
        return cls.__new__(cls)._hold(device, raw, model.dtype, extents, order)

    @classmethod
    def from_pyopencl(cls, device: Device, memory: Any, dtype: DTypeLike = None) -> Buffer:
        """Shares an Array of PyOpenCL's, or a Buffer with elements of `dtype`, in the device's context."""
        array = memory if isinstance(memory, import_module("pyopencl.array").Array) else None
        if (array is None) == (dtype is None):
            raise Error("PyOpenCL's Buffer needs a dtype, and its Array has its own")
        if array is not None and not array.flags.forc:
            raise Error("PyOpenCL's Array must be contiguous")
        if array is not None and array.size == 0:
            return cls.zeros(device, array.shape, array.dtype)
        elements = np.dtype(dtype if array is None else array.dtype)
        owner = memory if array is None else array.base_data
        shared = import_module("pyopencl").Buffer.from_int_ptr(pyopencl_handle(owner, "MemoryObjectHolder"))
        if array is not None and (spare := shared.size % elements.itemsize):  # a pool rounds sizes up
            shared = shared.get_sub_region(0, shared.size - spare)
        raw = _oclkit.Memory.adopt(raw_device(device), element_of(elements), shared.int_ptr)
        order: Order = "C" if array is None or array.flags.c_contiguous else "F"
        whole = cls.__new__(cls)._hold(device, raw, elements, (raw.size(),), order)
        whole._owner = owner
        if array is None:
            return whole
        if array.offset % elements.itemsize:
            raise Error("PyOpenCL's Array must start at a whole element")
        array.finish()
        return whole._view(array.offset // elements.itemsize, array.shape)

    def _view(self, first: int, shape: tuple[int, ...]) -> Buffer:
        raw = self._raw.slice(first, math.prod(shape))
        view = Buffer.__new__(Buffer)._hold(self.device, raw, self.dtype, shape, self.order)
        view._whole, view._first, view._owner = self._whole, self._first + first, self._owner
        return view

    def to_pyopencl(self) -> Any:
        """The same memory as an Array on the device's queue. Its `base_data` is the Buffer."""
        data = self._owner
        if data is None and self.size:
            data = import_module("pyopencl").Buffer.from_int_ptr(self._whole.raw())
        queue, offset = self.device.to_pyopencl(), self._first * self.dtype.itemsize if self.size else 0
        return import_module("pyopencl.array").Array(
            queue, self.shape, self.dtype, self.order, data=data, offset=offset
        )

    @property
    def nbytes(self) -> int:
        return self.size * self.dtype.itemsize

    @property
    def strides(self) -> tuple[int, ...]:
        inner = [self.shape[:d] if self.order == "F" else self.shape[d + 1 :] for d in range(self.ndim)]
        return tuple(math.prod(extents) * self.dtype.itemsize for extents in inner)

    def _check(self, action: str, other: Array | Buffer, kind: type) -> None:
        if not isinstance(other, kind) or isinstance(other, np.ma.MaskedArray):
            raise Error(f"{action} takes a {kind.__name__}, not {described(other)}")
        if not fits(other.dtype, self.dtype) or other.shape != self.shape:
            raise Error(f"{action}: the buffer is {self.shape} of {self.dtype}, but got {other.shape} of {other.dtype}")

    def read(self, into: Array | None = None) -> Array:
        """Waits, and gives a new array, or fills one of the same type and shape."""
        if into is not None:
            self._check("read", into, np.ndarray)
            if not into.flags.writeable:
                raise Error("read: the array is read-only")
        is_alike = into is not None and (into.flags.c_contiguous if self.order == "C" else into.flags.f_contiguous)
        values = into if into is not None and is_alike else np.empty(self.shape, self.dtype, self.order)
        self.device.finish()
        self._raw.read(values.ctypes.data)
        if into is not None and not is_alike:
            into[...] = values
        return values if into is None else into

    def write(self, array: Array) -> None:
        """Takes an array of the same type and shape, and has finished with it when it returns."""
        self._check("write", array, np.ndarray)
        array = np.asarray(array, order=self.order)
        self.device.finish()
        self._raw.write(array.ctypes.data)

    def fill(self, value: object) -> None:
        try:
            given, number = as_value(value, self.dtype), _oclkit.Element(self.dtype.kind, self.dtype.itemsize)
            data = given if isinstance(given, bytes) else _oclkit.convert(given, number)
        except ValueError as problem:
            raise Error(f"fill: the buffer is of {self.dtype}, but {problem}") from None
        self._raw.fill(np.frombuffer(data, np.uint8).ctypes.data)

    def copy_from(self, source: Buffer) -> None:
        """From one of the same type, shape and order, on any device."""
        self._check("copy_from", source, Buffer)
        if source.order != self.order and self.ndim > 1:
            raise Error("copy_from: one buffer is in C's order, and the other in Fortran's")
        self._raw.copy_from(source._raw)

    def address(self) -> int:
        """Where it is for kernels, to store in a struct's pointer."""
        return self._raw.address()

    def __len__(self) -> int:
        return self.shape[0] if self.shape else 1

    def __getitem__(self, rows: slice) -> Buffer:
        """A view of consecutive elements, or of rows in C's order."""
        if (
            not isinstance(rows, slice)
            or rows.step not in (None, 1)
            or not self.shape
            or (self.order == "F" and self.ndim > 1)
        ):
            raise Error(
                "a Buffer takes only a slice of consecutive elements, or of rows in C's order; call read() for its values"
            )
        chosen, each = range(len(self))[rows], math.prod(self.shape[1:])
        return self._view(min(chosen.start, len(self)) * each, (len(chosen), *self.shape[1:]))

    def __setitem__(self, rows: slice, values: object) -> NoReturn:
        raise Error("a Buffer cannot be assigned to; call write or fill, on it or on a slice of it")

    def __reduce__(self) -> NoReturn:
        raise Error("a Buffer cannot be copied or pickled; call read, or copy_from on a new one")

    def __repr__(self) -> str:
        return f"<oclkit.Buffer {self.shape} of {self.dtype} on {self.device.name!r}>"


class Local:
    """A `__local` argument of an OpenCL C kernel: `count` elements for each work-group."""

    def __init__(self, count: int, dtype: DTypeLike) -> None:
        self.dtype = np.dtype(dtype)
        if not 0 <= count < 1 << 32:
            raise Error(f"local memory cannot have {count} elements")
        self._raw = _oclkit.Local(count * self.dtype.itemsize)
