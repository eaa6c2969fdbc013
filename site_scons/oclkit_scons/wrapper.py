"""The libraries of an old build: the prebuilt runtime, with the project's own settings in place of the defaults."""

import os
import shutil
from pathlib import Path
from typing import Any

import SCons.Builder
from SCons.Action import Action
from SCons.Errors import StopError
from SCons.Script import COMMAND_LINE_TARGETS

from . import fortran, host
from .old_flags import old
from .old_options import Settings
from .quoting import Word, unexpanded, words
from .toolkit import Toolkit

_SOURCES = ("OclWrapper.cc", "DeviceInfo.cc", "PlatformInfo.cc", "Timing.cc")


def _copy(target: list[Any], source: list[Any], env: Any) -> None:
    shutil.copyfile(source[0].abspath, target[0].abspath)


def _module_flags(target: Any, source: Any, env: Any, for_signature: bool) -> list[Word]:
    """The script's flags, but for a standard and a module directory, which are for its own files."""
    kept: list[str] = []
    flags = (str(flag) for line in env.subst_list("$FORTRANCOMMONFLAGS $F95FLAGS") for flag in line)
    for flag in flags:
        if flag in ("-J", "-module"):
            next(flags, None)
        elif not flag.startswith(("-std=", "-J")):
            kept.append(flag)
    return words(kept)


_COMPILE_MODULE = "$F95 -c $_OCLMODULEFLAGS -cpp -fPIC $_OCLMODFLAG $SOURCE -o "
_ARCHIVE = SCons.Builder.Builder(action=[Action(_copy, None), Action("$AR rs $TARGET ${SOURCES[1]}", "$ARCOMSTR")])
_SHARED = SCons.Builder.Builder(
    action=Action(
        "$CXX -shared -o $TARGET $LINKFLAGS -Wl,--whole-archive $SOURCE -Wl,--no-whole-archive $_LIBDIRFLAGS -lOpenCL",
        "$SHLINKCOMSTR",
    )
)
_MODULE = SCons.Builder.Builder(action=Action(_COMPILE_MODULE + "$TARGET", "$F95COMSTR"))
# With the settings inside oclWrapper.o, they hold even where a Makefile finds the toolkit's own library first.
_MODULE_WITH_SETTINGS = SCons.Builder.Builder(
    action=[Action(_COMPILE_MODULE + "${TARGETS[2]}", "$F95COMSTR"), "ld -r -o $TARGET ${TARGETS[2]} ${SOURCES[1]}"]
)


def _file(env: Any, kit: Toolkit, path: Path) -> Any:
    return env.fs.File(str(kit.require(path)))


def _product(builder: Any, env: Any, targets: list[Any], sources: list[Any]) -> Any:
    """Declares a product, unless another environment has done so in this directory."""
    if not targets[0].has_builder():
        builder(env, targets, sources)
    return targets[0]


def _settings_object(env: Any, kit: Toolkit, settings: Settings) -> Any:
    node = env.Dir("oclwrapper.ocl").File("oclwrapper_settings.o")
    wanted = (settings.host_macros, settings.kernel_opts)
    if not node.has_builder():
        node.attributes.ocl_settings = wanted
        source = _file(env, kit, kit.integration / "oclwrapper_settings.cc")
        env.StaticObject([node], [source], CCFLAGS=["$CCFLAGS", "-fPIC", "-fno-lto"])
        env.Clean(node.dir, node.dir)
    elif node.attributes.ocl_settings != wanted:
        raise StopError(
            f"initOcl was called twice in {node.dir.dir.abspath} with different settings, but a directory has one"
            " libOclWrapper.a; call it from an SConscript in a directory of its own"
        )
    return node


def fortran_module(env: Any, kit: Toolkit, settings_object: Any = None) -> Any:
    """oclWrapper.o, and oclwrapper.mod beside it."""
    targets = [env.File("oclWrapper.o"), env.File("oclwrapper.mod")]
    source = _file(env, kit, kit.integration / "oclWrapper.f95")
    fortran.search_modules_in(env, [unexpanded(env.Dir(".").abspath)], first=True)
    env["_OCLMODULEFLAGS"] = _module_flags
    targets[0].attributes.shared = True
    if settings_object is None:
        return _product(_MODULE, env, targets, [source])
    unjoined = settings_object.dir.File("module.o")
    return _product(_MODULE_WITH_SETTINGS, env, [*targets, unjoined], [source, settings_object])


def _install_directory(kit: Toolkit) -> Path:
    directory = Path(kit.opencl_dir(), "OpenCLIntegration/lib").absolute()
    if os.access(directory if directory.exists() else directory.parent, os.W_OK):
        return directory
    spare = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share", "oclkit/lib")
    host.say(f"{directory} is read-only, so the libraries go to {spare}")
    return spare


def _install(env: Any, kit: Toolkit, alias: str, products: list[Any]) -> None:
    if alias not in COMMAND_LINE_TARGETS:
        return
    directory = env.fs.Dir(str(_install_directory(kit)))
    for product in products:
        destination = directory.File(product.name)
        if not destination.has_builder():
            # Another project may have installed its own there since this one last did.
            env.AlwaysBuild(env.NoClean(env.NoCache(env.InstallAs([destination], [product]))))
        env.Alias(alias, destination)


def _declare_products(env: Any, kit: Toolkit, settings: Settings) -> None:
    settings_object = _settings_object(env, kit, settings)
    parts = [_file(env, kit, kit.runtime), settings_object]
    libraries = [_product(_ARCHIVE, env, [env.File("libOclWrapper.a")], parts)]
    if (settings.use_f or settings.use_fc) and settings.use_dyn:
        libraries.append(_product(_SHARED, env, [env.File("libOclWrapperF.so")], libraries[:1]))
        env.Append(_OCLLIBFLAGS=words(["-Xlinker", "-rpath", "-Xlinker", "$ORIGIN:" + env.Dir(".").abspath]))
    elif settings.use_f or settings.use_fc:
        libraries.append(_product(_ARCHIVE, env, [env.File("libOclWrapperF.a")], parts))
    else:  # a script that links it all the same must not get the toolkit's, with the default settings
        libraries.append(_product(_ARCHIVE, env, [settings_object.dir.File("libOclWrapperF.a")], parts))
        env.Append(LIBPATH=old([unexpanded(settings_object.dir.abspath)]))
    module = []
    if settings.use_f:
        env["_OCLWRAPPEROBJECT"] = fortran_module(env, kit, settings_object)
        module = [env["_OCLWRAPPEROBJECT"], env.File("oclwrapper.mod")]
    _install(env, kit, "install", libraries)
    _install(env, kit, "installf", libraries + module)


def add(env: Any, kit: Toolkit, settings: Settings) -> None:
    """Declares the project's libraries, and has the environment's programs link them."""
    env["OCLSOURCES"] = [unexpanded(kit.integration / name) for name in _SOURCES]
    # In an SConscript elsewhere, "." is another directory, and the toolkit's defaults would be found first.
    env.Append(LIBPATH=old([".", unexpanded(env.Dir(".").abspath)]))
    libraries = host.opencl_library(env)
    if settings.use_wrapper:
        _declare_products(env, kit, settings)
        libraries = [*(["OclWrapperF"] if settings.use_f or settings.use_fc else []), "OclWrapper", *libraries]
    else:  # for a script that lists OCLSOURCES, whose code is prebuilt
        env.Append(_OCLLIBFLAGS=[Word(kit.runtime), *("-l" + name for name in libraries)])
    env.Append(LIBPATH=old([unexpanded(kit.integration)]))
    env.Append(LIBS=old(libraries + (["stdc++"] if settings.use_f else [])))
