"""Kernels in C, C++, Fortran or OpenCL C, called with NumPy's arrays on any OpenCL device."""

from pathlib import Path

# The compiled part is in the toolkit's lib, which holds this package, or which a wheel has put inside it.
_here = Path(__file__).resolve().parent
__path__.append(str(_here / "lib" if (_here / "lib").is_dir() else _here.parents[2]))

from ._buffer import Buffer, Local  # noqa: E402
from ._device import Device, Event  # noqa: E402
from ._errors import BuildError, Error, Fault  # noqa: E402
from ._kernel import Kernel  # noqa: E402
from ._module import Module, Source  # noqa: E402
from ._range import Range  # noqa: E402

__all__ = ["Buffer", "BuildError", "Device", "Error", "Event", "Fault", "Kernel", "Local", "Module", "Range", "Source"]
