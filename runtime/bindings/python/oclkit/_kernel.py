"""Kernels as Python's callables."""

from __future__ import annotations

import itertools
import keyword
import os
import sys
from typing import Any

import numpy as np

from . import _oclkit
from ._arrays import Loan, Span, overlapping, with_strides
from ._buffer import Buffer, Local
from ._device import Device, Recording, raw_device
from ._errors import Error
from ._parameter import Parameter
from ._range import Indices, Range, raw_range
from ._types import as_value, described

_SMALL = 1 << 63
_MISALIGNED = -13  # CL_MISALIGNED_SUB_BUFFER_OFFSET


class Kernel:
    """Call it with a device, a range, and the kernel's arguments by position or by name.

    It does not wait, unless it has been given a NumPy array, which is up to date when it returns.
    """

    def __init__(self, raw: _oclkit.Kernel) -> None:
        self._raw, self.__name__ = raw, raw.name()
        everything = [Parameter(one, raw.is_fortran()) for one in raw.parameters()]
        self._parameters = [one for one in everything if one.role != "index"]
        self._plain = tuple(one.plain for one in self._parameters)
        self._index_count = len(everything) - len(self._parameters)
        self._last_range: tuple[object, _oclkit.Range] = (object(), raw_range(0, 0))
        # The type of each parameter's value or elements, by its name.
        self.dtypes = {one.name: one.dtype for one in self._parameters}
        self._describe(everything)

    def _describe(self, everything: list[Parameter]) -> None:
        names = [one.name + "_" * keyword.iskeyword(one.name) for one in self._parameters]
        self._keywords = {name: at for at, one in enumerate(self._parameters) for name in (one.name, names[at])}
        lines = [
            f"    {one.name}: {one.raw.spelling}"
            + f" ({one.role})" * (one.role in ("index", "reduction"))
            + " (read only)" * (one.role == "buffer" and not one.is_written)
            for one in everything
        ]
        heading = f"{self.__name__}({', '.join(['device', 'range', *names])})"
        self.__doc__ = "\n".join([heading, "", f"The kernel at {os.fsdecode(self._raw.location())}.", "", *lines])

    def __get__(self, owner: object, kind: type | None = None) -> Kernel:
        """With this, `help` takes a kernel for a function, and shows its own text."""
        return self

    def image(self, device: Device) -> str:
        """The name of the image that runs on a device."""
        return self._raw.image(raw_device(device))

    def __call__(self, device: Device | Recording, range: Indices | Range, /, *arguments: Any, **named: Any) -> None:
        event = None
        if isinstance(device, Recording):
            event = device.event._raw
            device = device.device
        elif type(device) is not Device:
            raw_device(device)
        if named or len(arguments) != len(self._parameters):
            arguments = self._in_order(arguments, named)
        last, space = self._last_range
        if last is not range and not (type(range) is int and type(last) is int and last == range):
            space = raw_range(range, self._raw.first_index())
            self._last_range = (range if type(range) is int or _is_constant(range) else object(), space)
        if sys.stdout is not sys.__stdout__:
            device._capture_output()
        if not self._raw.launch_plain(device._raw, event, space, arguments, self._plain, Buffer):
            self._launch_with_care(device, event, space, arguments)

    def _in_order(self, arguments: tuple[Any, ...], named: dict[str, Any]) -> tuple[Any, ...]:
        given = dict(enumerate(arguments))
        names = ", ".join(one.name for one in self._parameters)
        for name, value in named.items():
            if name not in self._keywords:
                raise Error(f"{self.__name__} has no argument '{name}'; it takes: {names}")
            if self._keywords[name] in given:
                raise Error(f"{self.__name__}: argument '{name}' is given twice")
            given[self._keywords[name]] = value
        if len(arguments) > len(self._parameters):
            raise Error(f"{self.__name__} takes {len(self._parameters)} arguments ({names}), but got {len(arguments)}")
        if missing := [f"'{one.name}'" for at, one in enumerate(self._parameters) if at not in given]:
            raise Error(f"{self.__name__} lacks the argument {', '.join(missing)}; it takes: device, range, {names}")
        return tuple(value for _, value in sorted(given.items(), key=lambda pair: pair[0]))

    def _refusal(self, position: int, problem: object) -> Error:
        parameter = self._parameters[position]
        return Error(
            f"{self.__name__}: argument {position + 1}, '{parameter.name}', is '{parameter.raw.spelling}', but {problem}"
        )

    def _check(self, arguments: tuple[Any, ...]) -> tuple[list[object], list[Loan]]:
        """What the runtime takes, with a gap for each array."""
        passed: list[object] = []
        loans = []
        position = 0
        try:
            for position, (parameter, value) in enumerate(zip(self._parameters, arguments, strict=True)):
                passed.append(_as_argument(parameter, value))
                if parameter.role != "value" and isinstance(value, np.ndarray):
                    loans.append(Loan.of(position, value, parameter.is_written))
            integers = [0] * self._index_count + [
                one if isinstance(one, int) and abs(one) < _SMALL else 0 for one in passed
            ]
            for position, (parameter, value) in enumerate(zip(self._parameters, arguments, strict=True)):  # noqa: B007
                if parameter.role != "value" and getattr(value, "ndim", 0) > 1:
                    parameter.check_shape(value, integers)
        except ValueError as problem:
            raise self._refusal(position, problem) from None
        return passed, loans

    def _check_overlaps(self, group: list[Loan]) -> None:
        for one, later in itertools.combinations(group, 2):
            other, own = self._parameters[one.position], self._parameters[later.position]
            if later.array.dtype != one.array.dtype or (later.start - one.start) % one.array.itemsize:
                problem = "with other elements"
            elif other.role == own.role == "reduction" and later.start < one.end:
                problem = "and each reduction needs its own"
            elif own.is_fortran and (one.is_written or later.is_written) and one.is_shifted_on(later):
                problem = "in part, which Fortran does not allow; pass a copy"
            else:
                continue
            raise self._refusal(later.position, f"got an array that overlaps '{other.name}' {problem}")

    def _launch_with_care(
        self, device: Device, event: _oclkit.Event | None, space: _oclkit.Range, arguments: tuple[Any, ...]
    ) -> None:
        passed, loans = self._check(arguments)
        spans = []
        for group in overlapping(loans):
            self._check_overlaps(group)
            spans.append(span := Span(device, group))
            for loan in group:
                passed[loan.position] = span.view(loan, self._parameters[loan.position].rank != 0)
        try:
            self._raw.launch(device._raw, event, space, tuple(passed))
        except Error as error:
            shifted = [loan for group in overlapping(loans) for loan in group if loan.start != group[0].start]
            if error.code != _MISALIGNED or not shifted:
                raise
            problem = "got an array that starts inside another, which this device cannot take; pass a copy"
            raise self._refusal(shifted[0].position, problem) from None
        if loans:
            device._finish((spans, arguments))
        for span in spans:
            span.bring_back()
            span.release()

    def __repr__(self) -> str:
        return f"<oclkit.Kernel {self.__name__}>"


def _is_constant(given: object) -> bool:
    return all(map(_is_constant, given)) if isinstance(given, tuple) else isinstance(given, int | range)


def _as_argument(parameter: Parameter, value: Any) -> object:
    if parameter.role == "value":
        return as_value(0 if value is None and parameter.raw.type.kind == "p" else value, parameter.dtype)
    if parameter.role == "local":
        if not isinstance(value, Local) or not parameter.holds(value.dtype):
            raise ValueError(f"got {described(value)}, and not an oclkit.Local of {parameter.dtype}")
        return value._raw
    if value is None and parameter.role == "buffer":
        return None
    parameter.check_elements(value)
    if isinstance(value, Buffer):
        return with_strides(value._whole, value, value._first) if parameter.rank else value._raw
    parameter.check_array(value)
    return None


class Overloads:
    """Kernels of one name. A call chooses by the types of the arrays, and then by those of the values."""

    def __init__(self, name: str, kernels: list[Kernel]) -> None:
        self.__name__, self._kernels = name, kernels
        self.__doc__ = "\n\n".join(kernel.__doc__ or "" for kernel in kernels)

    def __get__(self, owner: object, kind: type | None = None) -> Overloads:
        return self

    def __call__(self, device: Device | Recording, range: Indices | Range, /, *arguments: Any, **named: Any) -> None:
        scores: dict[Kernel, int] = {}
        problems = []
        for kernel in self._kernels:
            try:
                ordered = kernel._in_order(arguments, named)
                kernel._check(ordered)
                scores[kernel] = sum(map(_likeness, kernel._parameters, ordered))
            except Error as problem:
                problems.append(str(problem))
        best = [kernel for kernel, score in scores.items() if score == max(scores.values())]
        if not best:
            raise Error("\n  ".join([f"no kernel '{self.__name__}' takes these arguments:", *problems]))
        if len(best) > 1:
            names = " or ".join(f'["{kernel.__name__}"]' for kernel in best)
            raise Error(f"several kernels '{self.__name__}' take these arguments; index the module with {names}")
        best[0](device, range, *arguments, **named)


def _likeness(parameter: Parameter, value: Any) -> int:
    have = value.dtype if hasattr(value, "dtype") else np.asarray(value).dtype
    kinds = [kind.replace("u", "i") for kind in (have.kind, parameter.dtype.kind)]
    return (have == parameter.dtype) + 2 * (kinds[0] == kinds[1])
