"""NumPy's arrays in the places of buffers, for the length of a launch."""

from __future__ import annotations

from typing import NamedTuple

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
        return cls(low, low + sum(map(abs, reaches)) + array.itemsize, position, array, is_written)


def with_strides(memory: _oclkit.Memory, array: Array | Buffer, first: int) -> _oclkit.Memory:
    """For an assumed-shape argument. `first` is the offset of its first element, in bytes."""
    size = array.dtype.itemsize
    return memory.strided(
        first // size, [(n, step // size) for n, step in zip(array.shape, array.strides, strict=True)]
    )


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


def lend(device: Device, group: list[Loan]) -> _oclkit.Memory:
    """The memory of all of them. It is up to date on the host once it has been released."""
    first = group[0]
    count = (max(loan.end for loan in group) - first.start) // first.array.itemsize
    in_place = device._shares_memory or any(loan.is_written for loan in group)
    make = _oclkit.Memory.borrow if in_place else _oclkit.Memory
    return make(device._raw, element_of(first.array.dtype), count, first.start)
