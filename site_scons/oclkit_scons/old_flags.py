"""The macros and compiler flags of an old build."""

import platform
import shlex
from collections.abc import Iterable
from typing import Any

import SCons.Util

from . import fortran, options, quoting
from .old_options import Settings

_M64 = ["-m64"] if platform.machine() == "x86_64" else []
_FORTRAN_FLAGS = {
    "gnu": [
        *("-cpp", *_M64, "-ffree-form", "-ffree-line-length-0", "-fconvert=big-endian"),
        *("-Wno-aliasing", "-Wno-unused", "-Wno-unused-dummy-argument"),
    ],
    "flang": ["-cpp", "-ffree-form", "-fconvert=big-endian"],
    "pgi": ["-cpp", *_M64, "-fast", "-Mfree", "-Mipa=fast"],
}


class _Old(str):
    """An item of a list of flags, paths or libraries that only an old build has."""


def old(items: Iterable[str]) -> list[str]:
    return [_Old(item) for item in items]


def is_old(item: Any) -> bool:
    return isinstance(item, _Old)


def _without(env: Any, name: str, unwanted: Any) -> None:
    value = env.get(name)
    if SCons.Util.is_List(value) and any(isinstance(item, _Old) for item in value):
        env[name] = type(value)([item for item in value if not (isinstance(item, _Old) and unwanted(item))])


def remove(env: Any) -> None:
    """Takes out all that only an old build has, also from the variables that the script copied it to."""
    for name in list(env.keys()):
        _without(env, name, lambda item: True)
    del env["_OCLOLD"]


def raise_standard(env: Any) -> None:
    """Stubs need C++17. A standard that the script set is its own affair."""
    flags = env.get("CXXFLAGS")
    if SCons.Util.is_List(flags):
        env["CXXFLAGS"] = type(flags)(
            [_Old("-std=c++17") if isinstance(flag, _Old) and flag == "-std=c++11" else flag for flag in flags]
        )


def _add_flags(env: Any, name: str, general: list[str], macros: list[str]) -> None:
    # General flags go first, so that the script's own prevail; but a level from the command line prevails over those.
    late = [flag for flag in general if flag.startswith("-O") and options.given("O")]
    env.Prepend(**{name: old(flag for flag in general if flag not in late)})
    env.Append(**{name: old(late + macros)})


def add(env: Any, settings: Settings) -> None:
    if "_OCLOLD" in env:
        remove(env)
    env["_OCLOLD"] = settings
    env["_OCLFORTRAN"] = settings.use_f
    env["KERNEL_OPTS"] = [quoting.flag(macro) for macro in settings.kernel_macros]
    env["MACROS"] = [quoting.flag(macro) for macro in settings.host_macros]
    macros = [*env["MACROS"], quoting.flag("-DKERNEL_OPTS=" + quoting.c_string(settings.kernel_opts))]
    general = options.compiler_flags()
    standard = [] if "-std=" in env.subst("$CXXFLAGS $CCFLAGS") else ["-std=c++11"]
    _add_flags(env, "CFLAGS", general, macros)
    _add_flags(env, "CXXFLAGS", standard + general, macros + (["-DOCLDBG=1"] if options.debugging() else []))
    if settings.use_f:
        family = fortran.family(env)
        shared = [flag for flag in general if family == "gnu" or flag == "-g" or (family, flag[:2]) == ("flang", "-O")]
        for name in ("F95FLAGS", "FORTRANFLAGS"):
            _add_flags(env, name, shared + _FORTRAN_FLAGS[family], macros)
        if family == "gnu":
            env.AppendUnique(_OCLLIBFLAGS=["-lgfortran"])

    # Kernels that are compiled ahead of time get what they would get at run time. But the default of kopts is
    # about OpenCL C, and would silently change the results of C.
    debug = ["-g"] if options.debugging() else []
    env["_OCLOPTIONFLAGS"] = [*debug, "-DEXT_DEFS", *settings.kernel_macros]
    env["_OCLCLFLAGS"] = []
    env["_OCLOPTIONFLAGS" if settings.kopts_chosen else "_OCLCLFLAGS"] += _split(settings.kopts)


def _split(kopts: str) -> list[str]:
    try:
        return shlex.split(kopts)
    except ValueError:  # A lone quote, as in a path, which drivers take as it is.
        return kopts.split()
