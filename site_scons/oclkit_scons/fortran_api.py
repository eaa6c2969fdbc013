"""Compiles the Fortran that the toolkit brings or generates: module oclkit, and a module's stubs."""

import os
import re
import shutil
from pathlib import Path
from typing import Any

import SCons.Builder
import SCons.Scanner.Fortran
from SCons.Action import Action

from . import fortran, quoting
from .quoting import Word, words

_COMPILE = SCons.Builder.Builder(
    action=Action("$OCLSTUBCOM", "$OCLSTUBCOMSTR"), source_scanner=SCons.Scanner.Fortran.FortranScan("F90PATH")
)
_ARCHIVE = SCons.Builder.Builder(action=Action("$AR rcs $TARGET $SOURCES", "$ARCOMSTR"))


def _kind_flags(env: Any) -> list[str]:
    """The user's flags that change what `integer :: stat` means. The others are not meant for our source."""
    given = [
        flag for name in ("FORTRANCOMMONFLAGS", "FORTRANFLAGS", "F90FLAGS") for flag in quoting.arguments(env, name)
    ]
    return sorted({"-fdefault-integer-8", "-i8"}.intersection(given))


def _kind_words(target: Any, source: Any, env: Any, for_signature: bool) -> list[Word]:
    return words(_kind_flags(env))


def _prebuilt_serves(env: Any) -> bool:
    compiler, ours = shutil.which(env.subst("$F90")), shutil.which("gfortran")
    is_ours = compiler is not None and ours is not None and os.path.samefile(compiler, ours)
    return is_ours and not _kind_flags(env) and (env["OCLKIT"].include / "oclkit.mod").exists()


def use_module_oclkit(env: Any) -> None:
    """The toolkit has it ready for gfortran. For any other compiler it is built once in each project."""
    if _prebuilt_serves(env):
        return
    compiler = re.sub(r"[^\w.]+", "-", " ".join([env.subst("$F90"), *_kind_flags(env)])).strip("-")
    directory = env.Dir("#oclkit.ocl").Dir(compiler)
    archive = directory.File("liboclkit.a")
    if not archive.has_builder():
        source = env.fs.File(str(env["OCLKIT"].require(env["OCLKIT"].include / "oclkit/oclkit.f90")))
        compiled = _COMPILE(
            env, [directory.File(name) for name in ("oclkit.o", "oclkit.mod", "oclkit_v1.mod")], [source]
        )
        _ARCHIVE(env, [archive], compiled[:1])
        env.Clean(directory.dir, directory.dir)
    fortran.search_modules_in(env, [directory], first=True)
    env.PrependUnique(LIBS=[archive])


def compile_stubs(env: Any, source: Any, name: str) -> Any:
    compiled = _COMPILE(env, [source.dir.File(source.name + ".o"), source.dir.File(f"{name.lower()}.mod")], [source])
    # The module of the stubs' derived types is named after the contents. gfortran reads it only for the stubs.
    env.Clean(compiled, [str(path) for path in Path(source.dir.abspath).glob("ocl_types_*.mod")])
    return compiled[0]


def generate(env: Any) -> None:
    # These procedures only forward their arguments, so optimising them would gain nothing for its seconds.
    env.SetDefault(OCLSTUBCOM="$F90 -o $TARGET -c -O0 -fPIC -w $_OCLKINDFLAGS $_F90INCFLAGS $_OCLMODFLAG $SOURCE")
    env["_OCLKINDFLAGS"] = _kind_words
