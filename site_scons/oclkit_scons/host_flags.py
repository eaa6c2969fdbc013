"""Hands oclcc the flags of the host's compilers. It takes from them those that change macros, headers or layouts."""

import os
from typing import Any

import SCons.Util

from . import fortran, old_flags

CXX_SUFFIXES = (".cc", ".cpp", ".cxx", ".c++", ".C")
_CXX = ["CXXFLAGS", "CCFLAGS", "CPPFLAGS"]
_C = ["CFLAGS", "CCFLAGS", "CPPFLAGS"]
_FORTRAN = ["FORTRANCOMMONFLAGS", *(dialect + "FLAGS" for dialect in fortran.DIALECTS)]
# A change to one of these is no reason to build a kernel again.
_FOR_THE_HOST_ALONE = ("-W", "-O", "-g", "-std=")


def _is_cxx(source: Any) -> bool:
    return bool(source) and source[0].name.endswith(CXX_SUFFIXES)


def _values(env: Any, variables: list[str], kept: tuple[str, ...] = ()) -> list[Any]:
    """Unexpanded, so that SCons and the shell read them as they do for the host."""
    values = (env.get(name) or [] for name in variables)
    flags = SCons.Util.flatten([SCons.Util.CLVar(value) if isinstance(value, str) else value for value in values])
    return [
        flag
        for flag in flags
        if not old_flags.is_old(flag)
        and (str(flag).startswith(("-Wp,", *kept)) or not str(flag).startswith(_FOR_THE_HOST_ALONE))
    ]


def for_oclcc(target: Any, source: Any, env: Any, for_signature: bool) -> list[Any]:
    suffix = os.path.splitext(source[0].name)[1].lower() if source else ".c"
    if source and fortran.is_source(source[0]):
        own_dialect = suffix[1:].upper() + "FLAGS"
        own = [*sorted(_FORTRAN, key=lambda name: name == own_dialect), "CPPFLAGS"]
    elif _is_cxx(source):
        own = _CXX
    else:
        own = _C if suffix == ".c" else ["CPPFLAGS"]
    others = [name for name in [*_FORTRAN, "CFLAGS", "CXXFLAGS", "CCFLAGS"] if name not in own]
    standard = ("-std=",) if _is_cxx(source) else ()
    groups = {"--host-flags": _values(env, own, standard), "--other-host-flags": _values(env, others)}
    flags = [word for mark, group in groups.items() if group for word in (mark, *group)]
    return [*flags, "--end-host-flags"] if flags else []


def for_editors(target: Any, source: Any, env: Any, for_signature: bool) -> list[Any]:
    return _values(env, _CXX, ("-std=",)) if _is_cxx(source) else _values(env, _C)
