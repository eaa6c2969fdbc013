"""The program of `build` and `buildF`."""

import os
from typing import Any

import SCons.Util

from . import device, fortran, fortran_api, host, modules, old_flags, quoting, wrapper
from .host_flags import CXX_SUFFIXES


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


def _host_object(env: Any, source: Any, spare_directory: Any) -> Any:
    """Programs may share a source and differ in flags, and step.c and step.f90 would both make step.o."""
    if not (source.name.endswith((".c", *CXX_SUFFIXES)) or fortran.is_source(source)):
        return source
    if not source.target_from_source("", env.subst("$OBJSUFFIX")).has_builder():
        return env.StaticObject([source])[0]
    return env.StaticObject([spare_directory.File(device.spare_name(source) + ".o")], [source])[0]


def _linker(env: Any, has_fortran: bool) -> dict[str, str]:
    """SCons would link a mix of C++ and Fortran with no Fortran library."""
    return {"LINK": "$FORTRAN"} if has_fortran and env["LINK"] == "$SMARTLINK" else {}


def _old_program(env: Any, name: str, sources: list[Any]) -> None:
    module = env.get("_OCLWRAPPEROBJECT")
    sources = sources if module is None or module in sources else [*sources, module]
    mixed = module is not None and any(source.name.endswith(CXX_SUFFIXES) for source in sources)
    env.Program(name + env["_OCLOLD"].program_suffix, sources, **_linker(env, mixed))


def _new_program(env: Any, name: str, sources: list[Any], kernels: list[Any]) -> Any:
    private = env.Dir(name + ".ocl")
    in_fortran = [source for source in sources if fortran.is_source(source)]
    if in_fortran and not env.get("FORTRANMODDIR"):
        # Two programs may compile one module with different macros.
        env["FORTRANMODDIR"] = private.Dir("host")
        fortran.search_modules_in(env, [env["FORTRANMODDIR"]], first=True)
    extra = []
    if any("oclwrapper" in fortran.used_modules(source) for source in in_fortran):
        extra.append(wrapper.fortran_module(env, env["OCLKIT"]))
    if any(kernels or "oclkit" in fortran.used_modules(source) for source in in_fortran):
        fortran_api.use_module_oclkit(env)
    if kernels:
        languages = ["c"] if any(source.name.endswith(".c") for source in sources) else []
        env["_OCLOWNSTUBS"] = [private]
        extra += modules.link(env, private, "kernels", kernels, languages + (["fortran"] if in_fortran else []))
    objects = [_host_object(env, source, private) for source in sources]
    fortran.order_submodules(env, {source: objects[sources.index(source)] for source in in_fortran})
    program = env.Program(name, list(dict.fromkeys(objects + extra)), **_linker(env, bool(in_fortran)))
    env.Clean(private, private)
    return program


def _use_offloading_compilers(env: Any, sources: list[Any]) -> None:
    programs = env["OCLKIT"].oclcc.parent
    names = ("oclkit-cc", "oclkit-c++", "oclkit-fc")
    cc, cxx, fc = ([env.File(quoting.literal_if_present(str(programs / name)))] for name in names)
    env.Replace(CC=cc, CXX=cxx, LINK=fc if any(map(fortran.is_source, sources)) else cxx)
    env.Append(CCFLAGS=["-fopenmp"], LINKFLAGS=["-fopenmp"])
    for dialect in fortran.DIALECTS:
        env[dialect] = fc + ["-fopenmp", "-fopenacc", "-stdpar"]


def declare(env: Any, name: str, sources: Any, kernels: Any, offload: bool, variables: dict[str, Any]) -> Any:
    name = quoting.unexpanded(quoting.argument_text(env, name))
    sources = quoting.file_nodes(env, sources)
    if kernels is None and not offload and "_OCLOLD" in env:
        # Without a copy, what the script changes later still reaches the program.
        _old_program(_with_variables(env, variables) if variables else env, name, sources)
        return None
    env = _with_variables(env, variables)
    if "_OCLOLD" in env:
        old_flags.remove(env)
        host.use_core_runtime(env, env["OCLKIT"])
    if offload:
        _use_offloading_compilers(env, sources)
    return _new_program(env, name, sources, quoting.file_nodes(env, kernels))
