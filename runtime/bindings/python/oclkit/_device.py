"""Devices, their events, and waits that Ctrl-C can end."""

from __future__ import annotations

import atexit
import sys
import weakref
from importlib import import_module
from typing import Any, NamedTuple

from . import _oclkit, _output
from ._errors import Error

# Those whose launches may still print.
_busy: weakref.WeakSet[Device] = weakref.WeakSet()
# Those on which a wait was interrupted, with the arrays that their kernels may still use.
_interrupted: dict[Device, list[object]] = {}
# To free them would be to wait again.
atexit.register(lambda: _oclkit.keep_for_ever(_interrupted))


def _idle(event: _oclkit.Event) -> None:
    if sys.stdout and not _output.is_captured:
        sys.stdout.flush()
    event.idle(_output.show)


class Event:
    """The progress of a launch: pass `device.record(event)` in place of the device. A new one counts as done."""

    def __init__(self) -> None:
        self._raw = _oclkit.Event()

    @classmethod
    def _of(cls, raw: _oclkit.Event) -> Event:
        event = cls()
        event._raw = raw
        return event

    @classmethod
    def from_pyopencl(cls, event: Any) -> Event:
        return cls._of(_oclkit.Event.adopt(pyopencl_handle(event, "Event")))

    def to_pyopencl(self) -> Any:
        if not self._raw.raw():
            raise Error("this Event refers to no command; pass device.record(event) to a launch")
        return import_module("pyopencl").Event.from_int_ptr(self._raw.raw())

    def wait(self) -> None:
        """Raises a Fault if its kernel, or one before it, has stopped early."""
        try:
            _idle(self._raw)
            self._raw.wait()
        finally:
            _output.show()

    def done(self) -> bool:
        return self._raw.done()

    def milliseconds(self) -> float:
        """Waits, and gives the time that it ran. The device must come from `Device.timed`."""
        self.wait()
        try:
            return self._raw.milliseconds()
        except Error as error:
            raise Error(str(error).replace("::", "."), error.code) from None


class Recording(NamedTuple):
    device: Device
    event: Event


class Device:
    """A device with an in-order queue: the best one, or that which a selector such as "gpu" names."""

    def __init__(self, selector: str = "") -> None:
        self._open(_oclkit.Device(_checked(selector)))

    def _open(self, raw: _oclkit.Device) -> Device:
        self._raw, self._shares_memory = raw, raw.shares_memory()
        self.name, self.platform_name, self.type = raw.name(), raw.platform_name(), raw.type()
        self.compute_units, self.memory_size = raw.compute_units(), raw.memory_size()
        return self

    @classmethod
    def timed(cls, selector: str = "") -> Device:
        """One whose events know how long they ran."""
        return cls.__new__(cls)._open(_oclkit.Device.timed(_checked(selector)))

    @classmethod
    def all(cls, selector: str = "") -> list[Device]:
        return [cls.__new__(cls)._open(raw) for raw in _oclkit.Device.all(_checked(selector))]

    @classmethod
    def from_pyopencl(cls, queue: Any) -> Device:
        """Shares an in-order CommandQueue."""
        return cls.__new__(cls)._open(_oclkit.Device.adopt(pyopencl_handle(queue, "CommandQueue")))

    def to_pyopencl(self) -> Any:
        """Its queue, as a CommandQueue."""
        return import_module("pyopencl").CommandQueue.from_int_ptr(self._raw.raw_queue())

    def finish(self) -> None:
        """Waits for all work. Raises a Fault if a kernel has stopped early."""
        self._finish(None)

    def _finish(self, in_use: object) -> None:
        try:
            _idle(self._raw.mark())
        except BaseException:
            _interrupted.setdefault(self, []).append(in_use)
            raise
        try:
            self._raw.finish()
        finally:
            _interrupted.pop(self, None)
            _busy.discard(self)
            _output.show() if _busy else _output.release()

    def _capture_output(self) -> None:
        _busy.add(self)
        if not _output.is_captured:
            _output.capture(True)

    def record(self, event: Event) -> Recording:
        """To pass in place of the device: that launch then sets `event`."""
        return Recording(self, event)

    def mark(self) -> Event:
        """An event for all work so far."""
        return Event._of(self._raw.mark())

    def after(self, event: Event) -> None:
        """Makes later work wait for `event`."""
        self._raw.after(event._raw)

    def __repr__(self) -> str:
        return f"<oclkit.Device {self.name!r}>"


def _checked(selector: str) -> str:
    if not isinstance(selector, str):
        raise Error(f'a selector is text such as "gpu" or "#0", not {selector!r}')
    return selector


def raw_device(device: Device) -> _oclkit.Device:
    if not isinstance(device, Device):
        raise Error(f"the first argument must be an oclkit.Device, not {type(device).__name__}")
    return device._raw


def pyopencl_handle(given: Any, kind: str) -> int:
    if not isinstance(given, getattr(import_module("pyopencl"), kind)):
        raise Error(f"expected a pyopencl.{kind}, but got {type(given).__name__}")
    return int(given.int_ptr)
