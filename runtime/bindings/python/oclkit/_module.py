"""Linked device code."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from . import _oclkit
from ._arrays import with_strides
from ._buffer import Buffer
from ._device import Device, raw_device
from ._errors import Error
from ._kernel import Kernel, Overloads
from ._types import as_value, described, dtype_of, fits

Path = str | os.PathLike[str]


class Source(NamedTuple):
    """Text in place of a file. The name's extension tells the language."""

    name: str
    text: str


class Namespace:
    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_"):
            raise _NoMember(f"cannot assign to '{name}'; for an exported variable, call the module's set")
        super().__setattr__(name, value)


class Module(Namespace):
    """The output of `oclcc -shared`. Its kernels and namespaces are attributes, and `module["name"]` is any kernel."""

    def __init__(self, path: Path) -> None:
        self._load(_oclkit.Module(os.fsencode(path)))

    @classmethod
    def compile(cls, device: Device, sources: Iterable[Path | Source], flags: Iterable[str] = ()) -> Module:
        """Compiles and links for a device, or takes the result from the cache. `flags` are oclcc's."""
        if isinstance(sources, str | os.PathLike | Source) or isinstance(flags, str):
            raise Error("the sources and the flags must be lists")
        files = [
            (os.fsencode(one.name), one.text) if isinstance(one, Source) else (os.fsencode(one), None)
            for one in sources
        ]
        return cls.__new__(cls)._load(_oclkit.Module.compile(raw_device(device), files, [*map(os.fsencode, flags)]))

    def _load(self, raw: _oclkit.Module) -> Module:
        self._raw = raw
        self._kernels = {name: Kernel(raw.kernel(name)) for name in raw.kernel_names()}
        self._associated: dict[tuple[Device, str], object] = {}
        self._exports = raw.exports()
        self.__doc__ = (
            f"Kernels: {', '.join(self._kernels)}.\n\nExported variables: {', '.join(self._exports) or 'none'}."
        )
        families: dict[str, list[Kernel]] = {}
        for name, kernel in self._kernels.items():
            families.setdefault(re.split("[<(]", name)[0], []).append(kernel)
        for name, kernels in families.items():
            *spaces, last = name.split("::")
            members = vars(self)
            for space in spaces:
                members = vars(members.setdefault(space, Namespace()))
            members.setdefault(last, kernels[0] if len(kernels) == 1 else Overloads(name, kernels))
        return self

    def __getitem__(self, name: str) -> Kernel:
        return self._kernels[self._raw.kernel(name).name()]

    def __getattr__(self, name: str) -> Any:
        raise _NoMember(f"the module has no kernel '{name}'; it has: {', '.join(vars(self).get('_kernels', ()))}")

    def _is_fortran(self, export: str) -> bool:
        """Its file may be one that another includes."""
        is_alone = all(kernel._raw.is_fortran() for kernel in self._kernels.values())
        return is_alone or os.path.splitext(self._exports[export])[1].lower().startswith(b".f")

    def set(self, device: Device, name: str, value: object, lower: Sequence[int] | None = None) -> None:
        """Sets the device's copy of an exported variable, in order with the launches.

        A pointer takes a Buffer, an address or None. An allocatable or a pointer of Fortran takes
        a Buffer as its memory, with lower bounds that default to 1.
        """
        kind = self._raw.export_type(name)
        try:
            if kind.kind == "p" and not kind.has_descriptors:
                return self._set_pointer(device, name, value)
            if not kind.has_descriptors:
                dtype = dtype_of(kind)
                if dtype.ndim < 2 or not self._is_fortran(name):
                    return self._raw.set(raw_device(device), name, as_value(value, dtype))
                data = as_value(value, np.dtype((dtype.base, dtype.shape[::-1])))
                assert isinstance(data, bytes)
                transposed = np.frombuffer(data, dtype.base).reshape(dtype.shape[::-1]).T
                return self._raw.set(raw_device(device), name, transposed.tobytes())
            if kind.kind != "p" or not isinstance(value, Buffer) or not fits(value.dtype, dtype_of(kind.element[0])):
                raise ValueError("only a Buffer of its elements can give it data")
            if kind.name == "allocatable" and value.order != "F" and sum(n > 1 for n in value.shape) > 1:
                raise ValueError("got a Buffer that is not in Fortran's order")
        except ValueError as problem:
            raise Error(f"variable '{name}' is '{kind.name}', but {problem}") from None
        bounds = [1] * value.ndim if lower is None else lower
        self._raw.associate(raw_device(device), name, with_strides(value._whole, value, value._first), bounds)
        self._associated[device, name] = value

    def _set_pointer(self, device: Device, name: str, value: object) -> None:
        address = value.address() if isinstance(value, Buffer) else 0 if value is None else value
        if not isinstance(address, int | np.integer) or not 0 <= int(address) < 1 << 64:
            raise ValueError(f"got {described(value)}, and not a Buffer, an address or None")
        self._raw.set(raw_device(device), name, np.uintp(address).tobytes())
        self._associated[device, name] = value

    def get(self, device: Device, name: str) -> Any:
        """Waits, and gives the device's copy of an exported variable, as a NumPy scalar or array."""
        raw = raw_device(device)
        value = np.zeros(1, dtype_of(self._raw.export_type(name)))
        device.finish()
        self._raw.get(raw, name, value.ctypes.data, value.nbytes)
        return value[0].T if value.ndim > 2 and self._is_fortran(name) else value[0]


class _NoMember(Error, AttributeError):
    pass
