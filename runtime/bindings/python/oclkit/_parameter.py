"""What one parameter of a kernel accepts. The runtime checks the rest, such as sizes and whether a number fits."""

from __future__ import annotations

from typing import Any

import numpy as np

from . import _oclkit
from ._buffer import Buffer
from ._types import Array, described, dtype_of, fits, is_array


class Parameter:
    def __init__(self, raw: _oclkit.Parameter, is_fortran: bool) -> None:
        self.raw, self.name, self.role, self.rank = raw, raw.name, raw.role, raw.rank
        self.dtype, self.is_fortran = dtype_of(raw.type), is_fortran
        self.is_written = not raw.read_only
        # What may be passed with no further check.
        self.plain: object = None
        if self.role == "value" and self.dtype.kind in "biufc" and self.dtype != np.float16:
            self.plain = float
        elif self.role in ("buffer", "reduction") and not self.rank:
            self.plain = self.dtype

    def holds(self, have: np.dtype[Any]) -> bool:
        """Numbers can stand for vectors."""
        return fits(have, self.dtype) or fits(have, self.dtype.base) or self.raw.type.kind == "v"

    def check_elements(self, value: Any) -> None:
        if not isinstance(value, Buffer) and not is_array(value):
            raise ValueError(f"got {described(value)}, and not a Buffer or a NumPy array")
        if self.raw.type.has_descriptors:
            raise ValueError("only a Fortran host can make objects with allocatable components")
        if not self.holds(value.dtype):
            raise ValueError(
                f"got elements of {value.dtype}, not of {self.dtype}"
                + "; the kernel's `dtypes` has that type" * bool(self.dtype.names)
            )

    def check_array(self, array: Array) -> None:
        if self.is_written and not array.flags.writeable:
            raise ValueError("got a read-only array, which the kernel could change")
        if not array.flags.aligned or (self.rank and any(step % array.itemsize for step in array.strides)):
            raise ValueError("got an array that is not aligned to its elements")
        if not self.rank and not array.flags.forc:
            raise ValueError("got an array that is not contiguous; pass a copy, and copy any results back")
        if self.is_written and any(n > 1 and step == 0 for n, step in zip(array.shape, array.strides, strict=True)):
            raise ValueError("got an array whose elements share memory, which the kernel could change")

    def check_shape(self, value: Array | Buffer, integers: list[int]) -> None:
        """For one of several dimensions. An assumed-shape argument takes any strides."""
        if self.rank:
            return
        order, word = ("F", "Fortran") if self.is_fortran else ("C", "C")
        is_in_order = (
            value.order == order or sum(n > 1 for n in value.shape) < 2
            if isinstance(value, Buffer)
            else value.flags.f_contiguous
            if self.is_fortran
            else value.flags.c_contiguous
        )
        if not is_in_order:
            raise ValueError(
                f"got an array that is not in {word}'s order; make it with order='{order}', or pass its .T"
            )
        declared = self.raw.extents(integers)
        if declared and declared[0] == 0:  # as in `float v[][3]`
            declared[0] = value.shape[-1 if self.is_fortran else 0]
        declared = declared[:: -1 if self.is_fortran else 1]
        if self.dtype.subdtype and not value.dtype.names and value.ndim > len(declared):
            declared += self.dtype.shape
        if self.raw.extent_count > 1 and None not in declared and tuple(declared) != value.shape:
            raise ValueError(f"got the shape {value.shape}, and not {tuple(declared)}")
