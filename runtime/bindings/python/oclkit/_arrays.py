"""NumPy's arrays in the places of buffers, for the length of a launch."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from . import _oclkit
from ._buffer import Buffer
from ._device import Device
from ._types import Array, element_of


class Loan(NamedTuple):
    start: int
    end: int
    position: int  # among the arguments
    array: Array
    is_written: bool

    @classmethod
    def of(cls, position: int, array: Array, is_written: bool) -> Loan:
        start, reaches = array.ctypes.data, [(n - 1) * step for n, step in zip(array.shape, array.strides, strict=True)]
        if array.flags.forc:
            return cls(start, start + array.nbytes, position, array, is_written)
        low = start + sum(reach for reach in reaches if reach < 0)
        return cls(low, low + sum(abs(reach) for reach in reaches) + array.itemsize, position, array, is_written)

    def is_shifted_on(self, other: Loan) -> bool:
        """Whether they share elements, which have other subscripts in each."""
        a, b = self.array, other.array
        return (a.ctypes.data, a.strides) != (b.ctypes.data, b.strides) and np.shares_memory(a, b)


def with_strides(memory: _oclkit.Memory, array: Array | Buffer, first: int) -> _oclkit.Memory:
    """For an assumed-shape argument. `first` is the position of its first element."""
    size = array.dtype.itemsize
    return memory.strided(first, [(n, step // size) for n, step in zip(array.shape, array.strides, strict=True)])


def overlapping(loans: list[Loan]) -> list[list[Loan]]:
    """Those that share memory must share a buffer, or one copy's writes would replace the other's."""
    groups: list[list[Loan]] = []
    end = 0
    for loan in sorted(loans, key=lambda loan: loan.start):
        if loan.start >= end:
            groups.append([])
        groups[-1].append(loan)
        end = max(end, loan.end)
    return [
        part
        for group in groups
        for part in ([group] if any(loan.is_written for loan in group) else [[loan] for loan in group])
    ]


class Span:
    """The device's memory for a group of arrays: their own if it shares the host's, and else a copy."""

    def __init__(self, device: Device, group: list[Loan]) -> None:
        self._group, self._is_copy = group, not device._shares_memory
        self._start, self._dtype = group[0].start, group[0].array.dtype
        count = (max(loan.end for loan in group) - self._start) // self._dtype.itemsize
        make = _oclkit.Memory if self._is_copy else _oclkit.Memory.borrow
        self._views = [make(device._raw, element_of(self._dtype), count, self._start)]

    def _part(self, loan: Loan) -> _oclkit.Memory:
        size = self._dtype.itemsize
        return self._views[0].slice((loan.start - self._start) // size, (loan.end - loan.start) // size)

    def view(self, loan: Loan, has_strides: bool) -> _oclkit.Memory:
        first = (loan.array.ctypes.data - self._start) // self._dtype.itemsize
        self._views.append(with_strides(self._views[0], loan.array, first) if has_strides else self._part(loan))
        return self._views[-1]

    def bring_back(self) -> None:
        """Only the elements of the arrays that were written, since other threads may be using those between."""
        for loan in (loan for loan in self._group if self._is_copy and loan.is_written and loan.array.size):
            if loan.array.flags.forc:
                self._part(loan).read(loan.start)
                continue
            copy, array = np.empty(loan.end - loan.start, np.uint8), loan.array
            self._part(loan).read(copy.ctypes.data)
            array[...] = np.ndarray(array.shape, array.dtype, copy.data, array.ctypes.data - loan.start, array.strides)

    def release(self) -> None:
        for view in self._views:
            view.release()
