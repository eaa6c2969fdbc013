"""What SCons needs to know about Fortran sources, for the host and for the device."""

import os
import re
from typing import Any

import SCons.Util
from SCons.Errors import StopError

from .quoting import Word, words
from .search import GeneratedDirectories

# The extensions, in any letter case. The build compiles these lists into oclcc and the runtime too.
FIXED_FORM = (".f", ".for", ".ftn", ".fpp", ".f77")
FREE_FORM = (".f90", ".f95", ".f03", ".f08", ".f18")
DIALECTS = ("FORTRAN", "F77", "F90", "F95", "F03", "F08")

# These are for host sources, which must build without flang. oclcc tells what a device source needs.
_STATEMENT = r"(?im)(?:^|;)[ \t]*"
_DEFINES = re.compile(_STATEMENT + r"module[ \t]+(\w+)[ \t\r]*(?=$|[!;])")
_USES = re.compile(_STATEMENT + r"use\b[ \t]*(?:,[ \t]*\w+[ \t]*)?(?:::)?(?:[ \t]*&[^\n]*\n[ \t]*&?)?[ \t]*(\w+)")
_SUBMODULES = re.compile(_STATEMENT + r"submodule[ \t]*\([ \t]*(\w+)[ \t]*(?::[ \t]*(\w+)[ \t]*)?\)[ \t]*(\w+)")

# flang's .mod files would replace the host compiler's, so they have directories of their own.
device_module_directories = GeneratedDirectories()


def is_source(node: Any) -> bool:
    return str(node.name).lower().endswith(FIXED_FORM + FREE_FORM)


def _names(pattern: re.Pattern[str], node: Any) -> list[Any]:
    try:
        text = (node if node.has_builder() else node.srcnode()).get_text_contents()
    except UnicodeDecodeError:
        raise StopError(f"{node} is not in the encoding that its byte order mark names; save it as UTF-8") from None
    return list(dict.fromkeys(pattern.findall(text)))


def defined_modules(node: Any) -> list[str]:
    return list(dict.fromkeys(name.lower() for name in _names(_DEFINES, node)))


def used_modules(node: Any) -> list[str]:
    own = defined_modules(node)
    return [name for name in map(str.lower, _names(_USES, node)) if name not in own]


def order_submodules(env: Any, objects: dict[Any, Any]) -> None:
    """SCons's scanner of the host's Fortran knows no submodules. `objects` has the object of each source."""
    makers = {name: source for source in objects for name in defined_modules(source)}
    headings = [(source, *map(str.lower, parts)) for source in objects for parts in _names(_SUBMODULES, source)]
    makers |= {f"{module}:{name}": source for source, module, _, name in headings}
    for source, module, parent, _ in headings:
        maker = makers.get(f"{module}:{parent}" if parent else module, source)
        if maker is not source:
            # An object need not change when a constant does.
            env.Depends(objects[source], [objects[maker], maker, *([makers[module]] if module in makers else [])])


def family(env: Any) -> str:
    """Whose flags the host's Fortran compiler takes: pgi, flang or gnu."""
    compiler = str(env.subst("$FORTRAN"))
    name = os.path.basename(compiler)
    if compiler and compiler == os.environ.get("GFORTRAN"):
        return "gnu"
    if name.startswith(("pgf", "nvfortran")) or (compiler and compiler == os.environ.get("PGFORTRAN")):
        return "pgi"
    return "flang" if name.startswith("flang") else "gnu"


def _directory_flag(env: Any, directory: Any) -> list[Word]:
    if directory is None or directory.abspath == env.Dir("#").abspath:
        return []
    return words(["-module" if family(env) == "pgi" else "-J", directory.path])


def module_flag(target: Any, source: Any, env: Any, for_signature: bool) -> list[Word]:
    """Has the compiler write .mod files where the build expects them."""
    directory = next((node.dir for node in target or [] if str(node.name).endswith(".mod")), None)
    return [] if for_signature else _directory_flag(env, directory)


def _host_module_flag(target: Any, source: Any, env: Any, for_signature: bool) -> list[Word]:
    home = getattr(target[0], "cwd", None) if target else None
    if for_signature or home is None:
        return []
    if env.get("FORTRANMODDIR"):
        named = env.subst_path(env["FORTRANMODDIR"], target, source)
        return _directory_flag(env, home.Rfindalldirs(tuple(named))[0])
    flags = (str(flag) for dialect in DIALECTS for flag in SCons.Util.CLVar(env.get(dialect + "FLAGS") or []))
    if home.srcnode() is home or any(flag.startswith(("-J", "-module")) for flag in flags):
        return []
    return module_flag(target, source, env, for_signature)


def search_modules_in(env: Any, directories: list[Any], first: bool = False) -> None:
    add = env.PrependUnique if first else env.AppendUnique
    add(**{dialect + "PATH": directories for dialect in DIALECTS})


def support_variants(env: Any) -> None:
    """In a variant directory, SCons tells the compiler of no directory for .mod files, or of two."""
    env["_FORTRANMODFLAG"] = _host_module_flag
    env["_OCLMODFLAG"] = module_flag
    search_modules_in(env, ["."])
