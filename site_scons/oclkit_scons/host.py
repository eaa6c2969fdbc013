"""Sets an environment up for host code: compilers, search paths, the SDK and the runtime."""

import os
import shlex
import sys
from pathlib import Path
from typing import Any

import SCons.Builder
import SCons.Util
from SCons.Script import GetOption

from . import database, device, fortran, machine, modules, options, quoting, sdks
from .quoting import unexpanded
from .toolkit import Toolkit

_STOCK_COMPILERS = {"", "gcc", "cc", "g++", "c++", "gfortran", "g77", "f77", "f90", "f95", "f03", "f08"}
_FLAG_LISTS = ["CFLAGS", "CXXFLAGS", "CCFLAGS", "LINKFLAGS", *(dialect + "FLAGS" for dialect in fortran.DIALECTS)]
_said: set[str] = set()


def process_environment() -> dict[str, str]:
    return dict(os.environ)


def is_prepared(env: Any) -> bool:
    return "OCLKIT" in env


def say(line: str) -> None:
    if line not in _said and not GetOption("silent"):
        _said.add(line)
        print("OclKit:", line, flush=True)


def _choose_compiler(env: Any, variables: list[str], shell_variables: list[str]) -> None:
    """The shell's choice replaces SCons's default, but not a compiler that the script named."""
    command = next(filter(None, map(os.environ.get, shell_variables)), None)
    if command is None:
        return
    parts = [command] if os.path.isfile(command) else shlex.split(command)
    for name in variables:
        if str(env.get(name, "")) in _STOCK_COMPILERS:
            env[name] = command if parts == [shlex.quote(command)] else [quoting.flag(part) for part in parts]


def _redirect_toolkit_objects(env: Any, kit: Toolkit) -> None:
    """Old scripts list the toolkit's own sources. It may be read-only, and projects must not share those objects."""

    def emitter(target: list[Any], source: list[Any], env: Any) -> tuple[list[Any], list[Any]]:
        ours = kit.integration / source[0].name
        if target[0].dir is source[0].dir and ours.exists() and ours.resolve() == Path(source[0].abspath).resolve():
            target = [env.Dir("oclwrapper.ocl").File(target[0].name), *target[1:]]
        return target, source

    for name in ("StaticObject", "SharedObject"):
        emitters = env["BUILDERS"][name].emitter if name in env["BUILDERS"] else {}
        for suffix in (".cc", ".f95"):
            if suffix in emitters:
                emitters[suffix] = SCons.Builder.ListEmitter([emitter, emitters[suffix]])


def _report(survey: machine.Survey, sdk: sdks.Sdk | None, cuda: sdks.Sdk | None) -> None:
    say(survey.summary())
    headers = f"{sdk.vendor} SDK in {sdk.root}" if sdk else "the system's OpenCL headers"
    image = f"CUDA in {cuda.root}" if cuda else "no CUDA, so no nvidia image"
    say("; ".join([headers, image, *sdks.complaints()]))


def _target_flags(survey: machine.Survey, cuda: sdks.Sdk | None) -> list[str]:
    if cuda is None:
        return ["--cuda-path=none"]
    architectures = survey.cuda_architectures()
    return [f"--cuda-path={cuda.root}", *(["--cuda-arch=" + ",".join(architectures)] if architectures else [])]


def prepare(env: Any, kit: Toolkit, sdk_vendor: str | None = None) -> None:
    """What old and new builds share. `sdk_vendor` names the SDK to use; None leaves that to detection."""
    if is_prepared(env):
        return
    survey = machine.survey(kit)
    sdk = sdks.find(sdk_vendor) if sdk_vendor else sdks.for_headers(survey.makers())
    cuda = sdks.cuda()
    _report(survey, sdk, cuda)

    env["OCLKIT"] = kit
    env["_OCLFORTRAN"] = str(env.get("useF", 0)) not in ("0", "False")
    for name in _FLAG_LISTS:
        env[name] = SCons.Util.CLVar(env.get(name) or [])
    env.AppendENVPath("PATH", os.environ.get("PATH", ""), delete_existing=False)
    _choose_compiler(env, ["CXX"], ["CXX_COMPILER", "CXX"])
    _choose_compiler(env, list(fortran.DIALECTS), ["FC", "FORTRAN_COMPILER"])
    quoting.protect_paths(env)
    fortran.support_variants(env)
    fortran.search_modules_in(env, [unexpanded(kit.include)])
    _redirect_toolkit_objects(env, kit)

    includes = [kit.integration, *kit.include_path, *(sdk.includes if sdk else [])]
    env.Append(CPPPATH=[unexpanded(path) for path in includes])
    env.Append(LIBPATH=[unexpanded(path) for path in (sdk.libraries if sdk else [])])
    # These follow LIBS, which scripts replace. A C or Fortran driver adds neither the runtime's C++ library nor libm.
    env["_OCLLIBFLAGS"] = ["-lstdc++", "-lm"]
    env["_LIBFLAGS"] += " $_OCLLIBFLAGS $_OCLHOSTLINKFLAGS"

    device.generate(env, kit)
    modules.generate(env, _target_flags(survey, cuda))
    database.generate(env)


def opencl_library(env: Any) -> list[str]:
    """What to put into LIBS for OpenCL itself."""
    if sys.platform != "darwin":
        return ["OpenCL"]
    env.AppendUnique(FRAMEWORKS=["OpenCL"])
    return []


def use_core_runtime(env: Any, kit: Toolkit) -> None:
    """A new build: C++17, and the static runtime, so that the program needs none of our files."""
    flags = options.compiler_flags()
    standard = [] if "-std=" in env.subst("$CXXFLAGS $CCFLAGS") else ["-std=c++17"]
    # The script's own flags come later, and so prevail.
    env.Prepend(CFLAGS=flags, CXXFLAGS=standard + flags)
    # A directory of modules may be searched before its first file is made.
    quiet = ["-Wno-missing-include-dirs"] if fortran.family(env) == "gnu" else []
    for dialect in fortran.DIALECTS:
        env.Prepend(**{dialect + "FLAGS": [flag for flag in flags if flag != "-Wall"] + quiet})
    _choose_compiler(env, ["CC"], ["C_COMPILER", "CC"])
    env["_OCLOPTIONFLAGS"] = [flag for flag in flags if flag not in ("-Wall", "-O2")]
    env["_OCLCLFLAGS"] = []
    env.Append(LIBS=[env.fs.File(str(kit.runtime)), *opencl_library(env)])
    modules.use_stubs(env)
