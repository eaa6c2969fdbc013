"""The program of `build` and `buildF`."""

import os
from typing import Any

import SCons.Util

from . import device, fortran, host, modules, old_flags, quoting, wrapper

_HOST_SUFFIXES = (".c", ".cc", ".cpp", ".cxx", ".c++", ".C", *fortran.SUFFIXES)


def with_literal_paths(variables: dict[str, Any]) -> dict[str, Any]:
    """A `$` in the name of a directory that exists is no variable."""
    result = dict(variables)
    for name, value in variables.items():
        if name.endswith("PATH"):
            items = value.split(os.pathsep) if isinstance(value, str) else SCons.Util.flatten(value)
            result[name] = [quoting.literal_if_present(item) for item in items]
    return result


def _with_variables(env: Any, variables: dict[str, Any]) -> Any:
    """A copy of `env`. Lists grow, since replacing them would drop what the toolkit needs; all else is replaced."""
    env = env.Clone()
    for name, value in with_literal_paths(variables).items():
        if name.endswith("PATH") or name == "LIBS":
            env.Prepend(**{name: SCons.Util.flatten(value)})
        elif name.endswith("FLAGS"):
            env.Append(**{name: SCons.Util.CLVar(value)})
        elif name == "CPPDEFINES":
            env.Append(CPPDEFINES=value)
        else:
            env[name] = value
    return env


def _host_objects(env: Any, sources: list[Any], spare_directory: Any) -> list[Any]:
    """Programs may share a source and differ in flags, and step.c and step.f90 would both make step.o."""
    result = []
    for source in sources:
        usual = source.target_from_source("", env.subst("$OBJSUFFIX"))
        if not source.name.endswith(_HOST_SUFFIXES):
            result.append(source)
        elif not usual.has_builder():
            result.append(env.StaticObject([source])[0])
        elif fortran.is_source(source) and usual.sources == [source] and fortran.defined_modules(source):
            result.append(usual)  # Its .mod files can be declared only once.
        else:
            result.append(env.StaticObject([spare_directory.File(device.spare_name(source) + ".o")], [source])[0])
    return result


def _languages(sources: list[Any]) -> list[str]:
    return ["c", *(["fortran"] if any(map(fortran.is_source, sources)) else [])]


def declare(env: Any, name: str, sources: Any, kernels: Any, variables: dict[str, Any]) -> Any:
    env = _with_variables(env, variables)
    kit = env["OCLKIT"]
    sources = quoting.file_nodes(env, sources)
    name = quoting.unexpanded(name) if "$" in name and not env.subst(name) else name
    private = env.Dir(name + ".ocl")
    if kernels is not None and "_OCLOLD" in env:
        old_flags.remove(env)
        host.use_core_runtime(env, kit)
    is_old = "_OCLOLD" in env

    extra = []
    if is_old:
        name += env["_OCLOLD"].program_suffix
        extra = [env["_OCLWRAPPEROBJECT"]] if "_OCLWRAPPEROBJECT" in env else []
    elif any(fortran.is_source(source) and "oclwrapper" in fortran.used_modules(source) for source in sources):
        extra = [wrapper.fortran_module(env, kit)]
    if kernels is not None and (kernels := quoting.file_nodes(env, kernels)):
        env["_OCLOWNSTUBS"] = [private]
        extra += modules.link(env, private, "kernels", kernels, _languages(sources))
    if env["LINK"] == "$SMARTLINK" and (any(map(fortran.is_source, sources)) or (is_old and extra)):
        env["LINK"] = "$FORTRAN"

    objects = _host_objects(env, sources, private)
    program = env.Program(name, objects + [node for node in extra if node not in objects])
    env.Clean(program, private)
    return None if is_old else program
