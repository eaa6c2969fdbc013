"""`name=value` words of the command line, and their lines in `scons -h`."""

from typing import Any

from SCons.Errors import StopError
from SCons.Script import ARGUMENTS, Help

_described: set[str] = set()


def value(name: str, description: str, default: Any) -> Any:
    if not _described:
        Help("Options, given as name=value:\n")
    if name not in _described:
        _described.add(name)
        Help(f"  {name + ':':<12}{description} (default: {default if default != '' else 'none'})\n")
    return ARGUMENTS.get(name, default)


def given(name: str) -> bool:
    return name in ARGUMENTS


def reject(name: str, text: str, expected: str) -> StopError:
    return StopError(f"{name}={text}: expected {expected}; see scons -h")


def level() -> str:
    text = str(value("O", "Optimisation level", "2"))
    if text not in ("0", "1", "2", "3", "s", "g", "z", "fast"):
        raise reject("O", text, "0, 1, 2, 3, s, g, z or fast")
    return "-O" + text


def debugging() -> bool:
    return bool(value("dbg", "Not 0: compile with -g", "0") != "0")


def compiler_flags() -> list[str]:
    """The flags that every host compiler gets."""
    warnings = ["-Wall"] if value("warn", "0: leave out -Wall", "1") != "0" else []
    return [*warnings, level(), *(["-g"] if debugging() else [])]
