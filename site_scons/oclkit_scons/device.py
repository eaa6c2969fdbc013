"""Compiles device sources: env.OclObject and env.OclLibrary, and the variables of their commands."""

import functools
from typing import Any

import SCons.Builder
import SCons.Scanner
import SCons.Scanner.C
import SCons.Util
from SCons.Action import Action
from SCons.Errors import StopError

from . import database, fortran, quoting
from .quoting import Word, words
from .toolkit import Toolkit

SUFFIXES = (".c", ".cl", *fortran.SUFFIXES)
OBJECT_SUFFIX = ".ocl.o"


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


def _values_of(options: tuple[str, ...], flags: list[str]) -> list[str]:
    """The values of options that are written as -Ix or as -I x."""
    pairs = zip(flags, [*flags[1:], ""], strict=False)
    return [flag[len(option) :] or after for flag, after in pairs for option in options if flag.startswith(option)]


def _include_path(env: Any, directory: Any, target: Any, source: Any, argument: Any = None) -> tuple[Any, ...]:
    named = _values_of(("-I", "-isystem"), user_flags(env, target, source))
    listed = SCons.Scanner.FindPathDirs("CPPPATH")(env, directory, target, source)
    return (*(env.fs.Dir(name, env.fs.Top) for name in named), *listed)


def _fortran_path(env: Any, directory: Any, target: Any, source: Any, argument: Any = None) -> tuple[Any, ...]:
    modules = tuple(fortran.device_module_directories.nearest_to(target[0]))
    return modules, _include_path(env, directory, target, source)


def _fortran_flags(target: Any, source: Any, env: Any, for_signature: bool) -> list[Word]:
    if for_signature or not fortran.is_source(source[0]):
        return []
    searched = fortran.device_module_directories.nearest_to(target[0])
    own = target[0].attributes.ocl_module_directory
    return words(["-J", own.path, *("-I" + directory.path for directory in searched)])


_C_SCANNER = SCons.Scanner.C.CScanner()
_C_SCANNER.path_function = _include_path
_FORTRAN_SCANNER = SCons.Scanner.ScannerBase(
    fortran.scan_device_source,
    path_function=_fortran_path,
    recursive=lambda nodes: [node for node in nodes if not node.name.endswith(".mod")],
)


@functools.cache
def _compiler_files(kit: Toolkit) -> list[str]:
    """oclcc, and the headers and libraries that it reads."""
    others = {"python", "OpenCLIntegration", "ocl_env.sh", "oclkit-run", "links.txt"}
    parts = [part for part in kit.private.glob("*") if part.name not in others]
    files = [path for part in parts for path in [part, *part.rglob("*")] if path.is_file()]
    return [str(path) for path in (kit.oclcc, kit.include / "oclkit/kernel.h", *sorted(files))]


def _scan_command(node: Any, env: Any, path: Any) -> list[Any]:
    """What a command reads besides its sources: the compiler, and the files that -include names."""
    found = [env.fs.File(name) for name in _compiler_files(env["OCLKIT"])]
    directories = (env.fs.Top, *path)
    for name in _values_of(("-include",), user_flags(env)):
        header = SCons.Node.FS.find_file(name, directories)
        if header is not None:
            found += [header, *header.get_implicit_deps(env, _C_SCANNER, lambda scanner: path)]
    return found


COMMAND_SCANNER = SCons.Scanner.ScannerBase(_scan_command, path_function=_include_path)
_COMPILE = Action("$OCLCCCOM", "$OCLCCCOMSTR")
_C_BUILDER, _FORTRAN_BUILDER = (
    SCons.Builder.Builder(action=_COMPILE, source_scanner=scanner, target_scanner=COMMAND_SCANNER)
    for scanner in (_C_SCANNER, _FORTRAN_SCANNER)
)


def _compile(env: Any, target: Any, source: Any) -> Any:
    env["OCLKIT"].require(env["OCLKIT"].oclcc)
    target.attributes.ocl_device = True
    if fortran.is_source(source):
        directory = env.Dir("$OCLMODDIR") if env.get("OCLMODDIR") else target.dir.Dir("ocl-modules")
        fortran.device_module_directories.add(directory)
        target.attributes.ocl_module_directory = directory
        modules = [directory.File(name + ".mod") for name in fortran.defined_modules(source)]
        _FORTRAN_BUILDER(env, [target, *modules], [source])
        if not env.get("OCLMODDIR"):
            env.Clean(directory, directory)
    else:
        _C_BUILDER(env, [target], [source])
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
        if not source.name.endswith(SUFFIXES):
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
        if not node.name.endswith(SUFFIXES):
            raise StopError(f"OclObject: {node} is not a device source (.c, .cl or Fortran)")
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
        OCLCCCOM="$OCLCC -c $SOURCE -o $TARGET $_OCLFORTRANFLAGS $_OCLFLAGS $_OCLDEFFLAGS $_CPPINCFLAGS",
    )
    env.Replace(
        _OCLOPTIONFLAGS=[],
        _OCLCLFLAGS=[],
        _OCLFLAGS=_flags,
        _OCLFORTRANFLAGS=_fortran_flags,
        _OCLDEFFLAGS=quoting.define_flags,
    )
    env.AddMethod(ocl_object, "OclObject")
    env.AddMethod(ocl_library, "OclLibrary")
