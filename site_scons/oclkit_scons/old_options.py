"""The options of an old build: read from the command line and the module's attributes, checked, and published."""

import os
import re
import sys
from dataclasses import dataclass
from typing import Any

from . import machine, options, sdks, toolkit

DEFAULT_KOPTS = "-cl-fast-relaxed-math"
_DEVICES = ("CPU", "GPU", "ACC", "FPGA")
_PLATFORMS = ("NVIDIA", "AMD", "Intel", "MIC", "Altera", "Xilinx", "Apple")

# Option, macro, default, description. The first table's macros also go to the kernel compiler.
KERNEL_NUMBERS = [
    ("kernel", "KERNEL", "1", "Which kernel; also ends the program's name"),
    ("sel", "SELECT", "1", "A selector for the program's own use"),
    ("nth", "NTH", "1", "Threads per compute unit"),
    ("nunits", "NUNITS", "1", "Compute units"),
    ("w", "WIDTH", "1024", "Width of the problem"),
    ("wx", "WX", "128", "Width in x"),
    ("wy", "WY", "128", "Width in y"),
    ("wz", "WZ", "64", "Width in z"),
    ("order", "LOOP_ORDER", "1", "Order of loops"),
]
HOST_NUMBERS = [
    ("nruns", "NRUNS", "1", "Number of runs"),
    ("ngroups", "NGROUPS", "0", "Number of work-groups"),
    ("ref", "REF", "1", "0: device only, 1: device and reference, 2: reference only"),
    ("mode", "MRMODE", "1", "Host data is 0: copied, 1: copied to pinned memory, 2: used in place"),
]

# The first row that the probes match chooses plat and dev, on a machine with no NVIDIA GPU.
_BY_PROBE = [
    ("CPU", "AMD", "AMD", "CPU"),
    ("ACC", "Intel", "MIC", "ACC"),
    ("ACC", "Altera", "Altera", "FPGA"),
    ("ACC", "Xilinx", "Xilinx", "FPGA"),
    ("CPU", "Intel", "Intel", "CPU"),
    ("GPU", "AMD", "AMD", "GPU"),
    ("GPU", "Intel", "Intel", "GPU"),
    ("ACC", "AMD", "AMD", "ACC"),
]


class _Published(str):
    """An attribute's value that we wrote, as against one that the script set."""


_presets: dict[str, str] = {}


def initial_attributes() -> dict[str, str]:
    values = {"dev": "GPU", "plat": "NVIDIA", "sdk": "NVIDIA", "devidx": "-1", "platidx": "-1", "mcModel": "s"}
    values |= {"kernel": "1", "sel": "1", "multi": "0", "useF": "0", "useFC": "0", "useDyn": "0"}
    values |= {"kopts": DEFAULT_KOPTS, "kernel_opts": ""}
    return {name: _Published(text) for name, text in values.items()}


@dataclass
class Settings:
    dev: str
    plat: str
    sdk_vendor: str | None
    kopts: str
    kopts_chosen: bool
    kernel_macros: list[str]
    host_macros: list[str]
    program_suffix: str
    use_wrapper: bool
    use_f: bool
    use_fc: bool
    use_dyn: bool

    @property
    def kernel_opts(self) -> str:
        return " ".join([self.kopts, "-DEXT_DEFS", *self.kernel_macros])


def _text(name: str, description: str, default: str, attribute: str | None = None) -> str:
    return str(options.value(name, description, _presets.get(attribute or "", default)))


def _choice(name: str, description: str, choices: tuple[str, ...], attribute: str | None = None) -> str | None:
    """One of `choices`, or None if neither the script nor its user chose."""
    text = _text(name, f"{description}: {', '.join(choices)}", "detected", attribute or name)
    if not options.given(name) and (attribute or name) not in _presets:
        return None
    match = next((choice for choice in choices if choice.lower() == text.lower()), None)
    if match is None:
        raise options.reject(name, text, "one of " + ", ".join(choices))
    return match


def _number(name: str, description: str, default: str, attribute: str | None = None) -> str:
    text = _text(name, description, default, attribute)
    if not re.fullmatch(r"[-+(]*(0x[\da-f]+|\d+)[ul]*\)*([-+*/][-+(]*(0x[\da-f]+|\d+)[ul]*\)*)*", text, re.IGNORECASE):
        raise options.reject(name, text, "an integer")
    return text


def _is_on(value: object) -> bool:
    return str(value) not in ("0", "False", "None", "")


def _detect(dev: str | None) -> tuple[str, str]:
    """plat and dev by the probes. A type of device that was asked for is never replaced."""
    if sys.platform == "darwin":
        return "Apple", dev or "GPU"
    survey = machine.survey(toolkit.locate())
    probes = {kind: os.environ.get("OPENCL_" + kind) or survey.probe(kind) for kind in machine.KINDS}
    if probes["GPU"] == "NVIDIA":
        return "NVIDIA", dev or "GPU"
    for kind, maker, plat, found in _BY_PROBE:
        if probes[kind] == maker and dev in (None, found, kind):
            return plat, dev or found
    return "NVIDIA", dev or survey.kind_of_unnamed_device() or "GPU"


def _device() -> tuple[str, str, bool, str]:
    """dev, plat, whether plat was asked for, and the device's index."""
    dev = _choice("dev", "Type of device", _DEVICES)
    plat = _choice("plat", "Platform", _PLATFORMS)
    index = _number("devidx", "Index of the device; -1: automatic", "-1", "devidx")
    for kind in ("CPU", "GPU", "ACC"):
        text = _number(kind.lower(), f"Index among the {kind} devices; also sets dev={kind}", "-1")
        if text != "-1":
            dev, index = kind, text
    if plat is None:
        plat, dev = _detect(dev)
        return dev, plat, False, index
    return "ACC" if plat in ("MIC", "Altera") else dev or "GPU", plat, True, index


def _version_macros() -> list[str]:
    text = _text("V", "Version of OpenCL: 1.1, 1.2 or 2.x", "1.2")
    if text in ("1.1", "1.2"):
        return ["OCLV2"] if text == "1.2" else []
    if not re.fullmatch(r"2(\.[012])?|3(\.0)?", text):
        raise options.reject("V", text, "1.1, 1.2, 2.0, 2.1, 2.2 or 3.0")
    number = round(100 * float(text))
    return ["OCLV2", "OCLV22", f"CL_TARGET_OPENCL_VERSION={number}", f"CL_HPP_TARGET_OPENCL_VERSION={min(number, 210)}"]


def _switch_macros(plat: str) -> list[str]:
    macros = ["VERBOSE"] if _text("v", "Not 0: defines VERBOSE", "0") != "0" else []
    macros += ["DEVINFO", "PLATINFO"] if _text("info", "1: defines DEVINFO and PLATINFO", "0") == "1" else []
    macros += ["FPGA"] if plat == "Altera" else []
    macros += ["OSX"] if sys.platform == "darwin" else []
    extra = _text("D", "More macros for the host: D=A,B", "")
    names = [name for name in extra.split(",") if name]
    if not all(re.match(r"[A-Za-z_]\w*(=|$)", name) for name in names):
        raise options.reject("D", extra, "names of macros, with commas between them")
    return macros + _version_macros() + names


def resolve(env: Any, attributes: dict[str, Any]) -> Settings:
    """Reads every option. `attributes` are OclBuilder's: presets come from there, and the results go there."""
    for name in initial_attributes():
        if not isinstance(attributes[name], _Published):
            _presets[name] = str(attributes[name])

    dev, plat, plat_chosen, devidx = _device()
    platidx = _number("platidx", "Index of the platform; -1: automatic", "-1", "platidx")
    sdk = _choice("sdk", "Whose SDK to use", tuple(sdks.LAYOUTS))
    if sdk is None and plat_chosen and plat != "Apple":
        sdk = "Intel" if plat == "MIC" else plat
    numbers = {row[1]: _number(row[0], f"{row[3]} ({row[1]})", row[2]) for row in KERNEL_NUMBERS + HOST_NUMBERS}
    multi = _text("multi", "Not 0: defines OCL_MULTIPLE_DEVICES", "0")
    kopts = _presets.get("kopts", _text("kopts", "Options for building kernels", DEFAULT_KOPTS))
    kernel_macros = [f"{row[1]}={numbers[row[1]]}" for row in KERNEL_NUMBERS]
    kernel_macros += ["OCL_MULTIPLE_DEVICES=1"] if multi != "0" else []
    host_macros = [f"{row[1]}={numbers[row[1]]}" for row in HOST_NUMBERS]
    host_macros += [f"DEVIDX={devidx}", f"PLATIDX={platidx}", "DEV_" + dev, *_switch_macros(plat)]
    debug_macros = ["OCLDBG=1"] if options.debugging() and dev == "CPU" else []
    wanted = _text("oclwrapper", "Not 1: flags and paths only, with no wrapper library", "1") == "1"
    _text("lib", "Has no effect", "1")

    settings = Settings(
        dev=dev,
        plat=plat,
        sdk_vendor=sdk,
        kopts=kopts,
        kopts_chosen="kopts" in _presets or options.given("kopts"),
        kernel_macros=["-D" + macro for macro in debug_macros + kernel_macros],
        host_macros=["-D" + macro for macro in kernel_macros + host_macros],
        program_suffix=f"_{dev}_{plat}_{numbers['KERNEL']}",
        use_wrapper=wanted and all(_is_on(attributes.get(name, 1)) for name in ("useOclWrapper", "USE_OCL_WRAPPER")),
        use_f=_text("F", "1: Fortran mode, as useF=1", "0") == "1" or _is_on(env.get("useF")),
        use_fc=_is_on(env.get("useFC")),
        use_dyn=_is_on(_text("dyn", "1: OclWrapperF as a shared library", "0", "useDyn")) or _is_on(env.get("useDyn")),
    )
    results = {"dev": dev, "plat": plat, "sdk": sdk or "NVIDIA", "devidx": devidx, "platidx": platidx, "multi": multi}
    results |= {"kernel": numbers["KERNEL"], "sel": numbers["SELECT"], "kopts": kopts}
    results["kernel_opts"] = settings.kernel_opts
    results["mcModel"] = _text("mcm", "Memory model, for the script to read from mcModel: s, m or l", "s", "mcModel")
    switches = {"useF": settings.use_f, "useFC": settings.use_fc, "useDyn": settings.use_dyn}
    results |= {name: str(int(on)) for name, on in switches.items()}
    attributes.update({name: _Published(text) for name, text in results.items()})
    return settings
