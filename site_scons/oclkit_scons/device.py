"""Compiles device sources: env.OclObject and env.OclLibrary, and the variables of their commands."""

from typing import Any

import SCons.Builder
import SCons.Node
import SCons.Util
from SCons.Action import Action
from SCons.Errors import StopError

from . import database, dependencies, fortran, host_flags, quoting
from .quoting import Word, words
from .toolkit import Toolkit

OBJECT_SUFFIX = ".ocl.o"


def _is_source(node: Any) -> bool:
    return node.name.endswith((".c", ".cl", *host_flags.CXX_SUFFIXES)) or fortran.is_source(node)


def is_device_target(node: Any) -> bool:
    return bool(getattr(node.attributes, "ocl_device", False))


def user_flags(env: Any, target: Any = None, source: Any = None) -> list[str]:
    """The flags that come from the command line's options, and then OCLFLAGS."""
    by_option = list(env["_OCLOPTIONFLAGS"])
    if source and str(source[0].name).endswith(".cl"):
        by_option += env["_OCLCLFLAGS"]
    return by_option + quoting.arguments(env, "OCLFLAGS", target, source)


def _flags(target: Any, source: Any, env: Any, for_signature: bool) -> list[Word]:
    return words(user_flags(env, target, source))


def _fortran_flags(target: Any, source: Any, env: Any, for_signature: bool) -> list[Word]:
    if for_signature or not fortran.is_source(source[0]):
        return []
    searched = fortran.device_module_directories.nearest_to(target[0])
    own = target[0].attributes.ocl_module_directory
    return words(["-J", own.path, *("-I" + directory.path for directory in searched)])


_BUILDER = SCons.Builder.Builder(action=Action("$OCLCCCOM", "$OCLCCCOMSTR"), **dependencies.OBJECT_SCANNERS)


def _compile(env: Any, target: Any, source: Any) -> Any:
    env["OCLKIT"].require(env["OCLKIT"].oclcc)
    target.attributes.ocl_device = True
    if fortran.is_source(source):
        directory = env.Dir("$OCLMODDIR") if env.get("OCLMODDIR") else target.dir.Dir("ocl-modules")
        fortran.device_module_directories.add(directory)
        target.attributes.ocl_module_directory = directory
        if not env.get("OCLMODDIR"):
            env.Clean(directory, directory)
    _BUILDER(env, [target], [source])
    dependencies.watch(env, "$OCLCCCOM", [target], [source], fortran.is_source(source))
    database.add_device_object(env, target, source)
    return target


def _command(env: Any, target: Any, source: Any) -> str:
    return str(env.subst("$OCLCCCOM", target=[target], source=[source]))


def objects(env: Any, sources: Any, spare_directory: Any = None) -> list[Any]:
    """A device object for each device source; objects and archives pass through.

    Where the usual object is already declared with other flags, the new one goes into `spare_directory`.
    """
    result = []
    for source in quoting.file_nodes(env, sources):
        if not _is_source(source):
            result.append(source)
            continue
        target = source.dir.File(source.name + OBJECT_SUFFIX)
        if target.has_builder() and _command(target.get_build_env(), target, source) == _command(env, target, source):
            result.append(target)
            continue
        if target.has_builder() and spare_directory is not None:
            target = spare_directory.File(spare_name(target))
        result.append(_compile(env, target, source))
    return result


def spare_name(node: Any) -> str:
    """A file name that no other node of the build maps to."""
    return str(node.path).replace("%", "%25").replace("/", "%2F")


def ocl_object(env: Any, target: Any = None, source: Any = None, **overrides: Any) -> Any:
    env = env.Override(overrides)
    if source is None:
        target, source = None, target
    sources = quoting.file_nodes(env, source)
    for node in sources:
        if not _is_source(node):
            raise StopError(f"OclObject: {node} is not a device source (.c, .cl, C++ or Fortran)")
    if target is None:
        return SCons.Node.NodeList(objects(env, sources))
    names = [name + OBJECT_SUFFIX if _lacks_suffix(name) else name for name in SCons.Util.flatten(target)]
    if len(names) != len(sources):
        raise StopError(f"OclObject: {len(sources)} sources need as many targets, not {len(names)}")
    pairs = zip(quoting.file_nodes(env, names), sources, strict=True)
    return SCons.Node.NodeList([_compile(env, *pair) for pair in pairs])


def _lacks_suffix(name: Any) -> bool:
    return isinstance(name, str) and not name.endswith(".o")


def ocl_library(env: Any, target: Any, source: Any, **overrides: Any) -> Any:
    return env.StaticLibrary(target, objects(env.Override(overrides), source), **overrides)


def generate(env: Any, kit: Toolkit) -> None:
    env.SetDefault(
        OCLCC=env.fs.File(str(kit.oclcc)),
        OCLFLAGS=SCons.Util.CLVar(""),
        OCLCCCOM="$OCLCC -c $SOURCE -o $TARGET $_OCLFORTRANFLAGS $_OCLFLAGS $_OCLHOSTFLAGS $_OCLDEFFLAGS $_CPPINCFLAGS",
    )
    env.Replace(
        _OCLOPTIONFLAGS=[],
        _OCLCLFLAGS=[],
        _OCLFLAGS=_flags,
        _OCLHOSTFLAGS=host_flags.for_oclcc,
        _OCLFORTRANFLAGS=_fortran_flags,
        _OCLDEFFLAGS=quoting.define_flags,
    )
    env.AddMethod(ocl_object, "OclObject")
    env.AddMethod(ocl_library, "OclLibrary")
