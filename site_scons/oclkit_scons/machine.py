"""Which OpenCL devices this machine has. oclinfo asks the drivers, so that a broken one cannot take SCons down."""

import functools
import json
import os
import re
import subprocess
from dataclasses import dataclass, field
from typing import Any

from .toolkit import Toolkit

KINDS = ("GPU", "CPU", "ACC")
_PATIENCE_SECONDS = 30

_MAKERS = {
    "NVIDIA": "nvidia",
    "AMD": r"amd\b|advanced micro devices",
    "Altera": r"altera|intel.*fpga",
    "Xilinx": "xilinx",
    "Intel": "intel",
}
# The words that each probe may print, the preferred one first.
_PROBE_WORDS = {"GPU": ("NVIDIA", "AMD", "Intel"), "CPU": ("Intel", "AMD"), "ACC": ("Intel", "Altera", "Xilinx", "AMD")}


def _maker(text: str) -> str | None:
    return next((name for name, pattern in _MAKERS.items() if re.search(pattern, text, re.IGNORECASE)), None)


@dataclass(frozen=True)
class Device:
    name: str
    kind: str
    maker: str | None
    cuda_architecture: str | None


@dataclass(frozen=True)
class Platform:
    label: str
    devices: list[Device]


@dataclass(frozen=True)
class Survey:
    platforms: list[Platform] = field(default_factory=list)
    failure: str | None = None
    has_driver_problem: bool = False

    def devices(self, kind: str | None = None) -> list[Device]:
        every = [device for platform in self.platforms for device in platform.devices]
        return [device for device in every if kind in (None, device.kind)]

    def probe(self, kind: str) -> str:
        """The value of OPENCL_GPU, OPENCL_CPU or OPENCL_ACC."""
        makers = {device.maker for device in self.devices(kind)}
        return next((word for word in _PROBE_WORDS[kind] if word in makers), "NONE")

    def kind_of_unnamed_device(self) -> str | None:
        """The type of the best device for whose maker the probes have no word."""
        return next((kind for kind in KINDS if self.devices(kind) and self.probe(kind) == "NONE"), None)

    def makers(self) -> list[str]:
        return [device.maker for kind in ("GPU", "ACC", "CPU") for device in self.devices(kind) if device.maker]

    def cuda_architectures(self) -> list[str]:
        return sorted({device.cuda_architecture for device in self.devices() if device.cuda_architecture})

    def summary(self) -> str:
        if self.failure:
            return f"could not list the devices ({self.failure}); building for any"
        if not self.devices():
            return "no OpenCL device here (oclinfo says why); building for any"
        names = [f"{device.kind} {device.name}" for kind in KINDS for device in self.devices(kind)]
        counted = (name if names.count(name) == 1 else f"{names.count(name)} x {name}" for name in dict.fromkeys(names))
        return "found " + ", ".join(counted) + ("; a driver has a problem: run oclinfo" * self.has_driver_problem)


def _device(entry: dict[str, Any], platform: str) -> Device:
    kind = entry["type"].upper()
    maker = _maker(f"{entry['vendor']} {entry['name']}") or _maker(platform)
    return Device(entry["name"], kind if kind in KINDS else "ACC", maker, entry.get("cuda_arch"))


def _platform(entry: dict[str, Any]) -> Platform:
    label = f"{entry['name']} {entry['vendor']}"
    return Platform(label, [_device(device, label) for device in entry["devices"] if "unsuitable" not in device])


@functools.cache
def survey(kit: Toolkit) -> Survey:
    """Never fails: a cluster's login node builds programs for devices that it lacks."""
    try:
        result = subprocess.run(
            [kit.oclinfo, "--json"],
            # These are about running a program, and a build is for every device.
            env={name: text for name, text in os.environ.items() if name not in ("OCLKIT_DEVICE", "OCLKIT_IMAGE")},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_PATIENCE_SECONDS,
            check=False,
        )
        report = json.loads(result.stdout.decode(errors="replace"))
    except OSError as error:
        return Survey(failure=f"{kit.oclinfo}: {error.strerror}")
    except subprocess.TimeoutExpired:
        return Survey(failure=f"oclinfo did not finish in {_PATIENCE_SECONDS} s")
    except ValueError:
        return Survey(failure=f"oclinfo ended with status {result.returncode}; run it to see why")
    problem = bool(report["advice"]) or any("problem" in driver for driver in report["drivers"])
    return Survey([_platform(entry) for entry in report["platforms"]], has_driver_problem=problem)


def find_indices(found: Survey, plat: str, dev: str) -> list[int]:
    """[platidx, devidx, status]. As DEVIDX does, devidx counts the platform's devices of that type."""
    maker = "Intel" if plat == "MIC" else plat
    kind = "ACC" if dev.upper() == "FPGA" else dev.upper()[:3]
    matches = [
        (index, platform)
        for index, platform in enumerate(found.platforms)
        if plat.lower() in platform.label.lower() or _maker(platform.label) == maker
    ]
    for index, platform in matches:
        if any(device.kind == kind for device in platform.devices):
            return [index, 0, 0]
    return [matches[0][0], -1, 2] if matches else [-1, -1, 1]
