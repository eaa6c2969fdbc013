"""Finds the vendors' SDKs: where a variable says, or else where their installers put them."""

import glob
import os
import shutil
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Layout:
    variable: str
    usual_roots: tuple[str, ...]
    includes: tuple[str, ...]
    libraries: tuple[str, ...]


LAYOUTS = {
    "NVIDIA": Layout(
        "NVSDKCUDA_ROOT",
        ("/usr/local/cuda", "/usr/lib/cuda", "/usr/lib/nvidia-cuda-toolkit"),
        ("include", "OpenCL/common/inc", "OpenCL/common/inc/CL"),
        (),
    ),
    "AMD": Layout(
        "AMDAPPSDKROOT",
        ("/opt/rocm/opencl", "/opt/rocm", "/opt/AMDAPPSDK*", "/opt/AMDAPP"),
        ("include", "include/CL"),
        ("lib/x86_64",),
    ),
    "Intel": Layout(
        "INTELOCLSDKROOT",
        ("/opt/intel/opencl-sdk", "/opt/intel/system_studio_*/opencl/SDK", "/opt/intel/opencl"),
        ("include", "include/CL"),
        ("lib64",),
    ),
    "Altera": Layout("ALTERAOCLSDKROOT", (), ("host/include",), ("host/linux64/lib",)),
    "Xilinx": Layout("SDACCELROOT", (), ("runtime/include/1_2",), ("runtime/lib/x86_64",)),
}


@dataclass(frozen=True)
class Sdk:
    vendor: str
    root: Path

    @property
    def includes(self) -> list[Path]:
        return [self.root / name for name in LAYOUTS[self.vendor].includes]

    @property
    def libraries(self) -> list[Path]:
        paths = [self.root / name for name in LAYOUTS[self.vendor].libraries]
        board = os.environ.get("AOCL_BOARD_PACKAGE_ROOT")
        return [*paths, Path(board, "linux64/lib")] if board and self.vendor == "Altera" else paths

    def has_headers(self) -> bool:
        return any((directory / "CL").is_dir() for directory in self.includes)

    def has_libdevice(self) -> bool:
        return any((self.root / name).is_dir() for name in ("nvvm/libdevice", "libdevice"))


def _usual_roots(vendor: str) -> list[str]:
    roots = [root for pattern in LAYOUTS[vendor].usual_roots for root in sorted(glob.glob(pattern), reverse=True)]
    if vendor != "NVIDIA":
        return roots
    nvcc = shutil.which("nvcc")
    beside_nvcc = [str(Path(nvcc).resolve().parents[1])] if nvcc else []
    return [*filter(None, map(os.environ.get, ("CUDA_HOME", "CUDA_PATH"))), *beside_nvcc, *roots]


def find(vendor: str) -> Sdk | None:
    """A variable that is set is the only place to look, so the value `none` turns an SDK off."""
    given = os.environ.get(LAYOUTS[vendor].variable)
    if given:
        return Sdk(vendor, Path(given).absolute()) if os.path.isdir(given) else None
    candidates = (Sdk(vendor, Path(root).absolute()) for root in _usual_roots(vendor))
    return next((sdk for sdk in candidates if sdk.has_headers() or sdk.has_libdevice()), None)


def for_headers(device_vendors: list[str]) -> Sdk | None:
    """The SDK whose OpenCL headers to use: that of the best device's maker, or else the first. None: the system's."""
    order = [vendor for vendor in device_vendors if vendor in LAYOUTS] + list(LAYOUTS)
    return next((sdk for sdk in map(find, order) if sdk and sdk.has_headers()), None)


def cuda() -> Sdk | None:
    """The SDK with which oclcc can make the nvidia image."""
    sdk = find("NVIDIA")
    return sdk if sdk and sdk.has_libdevice() else None


def complaints() -> list[str]:
    values = {layout.variable: os.environ.get(layout.variable, "") for layout in LAYOUTS.values()}
    return [
        f"{name} is ignored: '{value}' is not a directory"
        for name, value in values.items()
        if value not in ("", "none") and not os.path.isdir(value)
    ]
