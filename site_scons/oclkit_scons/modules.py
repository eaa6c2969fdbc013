"""The device link: env.OclModule, its generated stubs, and what host code needs in order to use them."""

import os
from collections.abc import Collection
from typing import Any

import SCons.Builder
import SCons.Node
from SCons.Action import Action

from . import dependencies, device, fortran, fortran_api, old_flags, quoting
from .quoting import Word, words
from .search import GeneratedDirectories

_STUB_OPTIONS = {".hpp": "--header=", ".h": "--c-header=", ".f90": "--fortran-module="}
_stub_directories = GeneratedDirectories()

_LINK = SCons.Builder.Builder(action=Action("$OCLLINKCOM", "$OCLLINKCOMSTR"), **dependencies.MODULE_SCANNERS)


def _stub_flags(target: Any, source: Any, env: Any, for_signature: bool) -> list[Word]:
    stubs = list(target)[1:]
    return words(_STUB_OPTIONS[os.path.splitext(node.name)[1]] + node.path for node in stubs)


def _stub_path(target: Any, source: Any, env: Any, for_signature: bool) -> list[Any]:
    # A file that serves both sides may include a stub for the host. Its device object must not wait for that stub.
    if not target or device.is_device_target(target[0]):
        return []
    return [*env.get("_OCLOWNSTUBS", []), *_stub_directories.nearest_to(target[0])]


def _sanitizers(env: Any) -> list[str]:
    # oclcc's own check of bounds needs no library.
    return [flag for flag in device.user_flags(env) if flag.startswith("-fsanitize=") and flag != "-fsanitize=bounds"]


def _host_link_flags(target: Any, source: Any, env: Any, for_signature: bool) -> list[Word]:
    """Instrumented kernels need the sanitizers' libraries in the program."""
    parts = [part for node in source or [] for part in (node, *node.sources)]
    linked = [part for part in parts if device.is_device_target(part)]
    compiled = [item for module in linked for item in module.sources if device.is_device_target(item)]
    return words(dict.fromkeys(flag for node in linked + compiled for flag in _sanitizers(node.get_build_env())))


def link(env: Any, directory: Any, name: str, sources: Any, languages: Collection[str]) -> list[Any]:
    """Declares the module `name` and its stubs, all in `directory`. Returns the objects for the host's linker."""
    stubs = [directory.File(name + ".hpp")]
    if "c" in languages:
        # A module named math must not hide <math.h>.
        stubs.append(directory.File(name + (".ocl.h" if os.path.exists(f"/usr/include/{name}.h") else ".h")))
    if "fortran" in languages:
        stubs.append(directory.File(name + ".f90"))
    result = [_link(env, [directory.File(name + ".o"), *stubs], sources, directory)]
    if "fortran" in languages:
        result.append(fortran_api.compile_stubs(env, stubs[-1], name))
    for node in result:
        node.attributes.shared = True
    env.Clean(directory, directory)
    return result


def _link(env: Any, targets: list[Any], sources: Any, spare_directory: Any, **overrides: Any) -> Any:
    env["OCLKIT"].require(env["OCLKIT"].oclcc)
    targets[0].attributes.ocl_device = True
    objects = device.objects(env, sources, spare_directory)
    dependencies.watch(env.Override(overrides), "$OCLLINKCOM", targets, objects)
    return _LINK(env, targets, objects, **overrides)[0]


def _place(env: Any, target: Any, suffix: str) -> tuple[Any, str]:
    """The directory and the name of the module that a script calls `target`."""
    parent, name = os.path.split(env.subst(target) if isinstance(target, str) else target.abspath)
    return env.fs.Dir(parent or "."), name.removesuffix(suffix)


def ocl_module(env: Any, target: Any, source: Any, **overrides: Any) -> Any:
    use_stubs(env)
    languages = quoting.arguments(env.Override(overrides), "OCLSTUBS") or [
        "c",
        *(["fortran"] if env.get("_OCLFORTRAN") else []),
    ]
    if "fortran" in languages:
        fortran_api.use_module_oclkit(env)
    env = env.Override(overrides)
    parent, name = _place(env, target, ".o")
    directory = parent.Dir(name + ".ocl")
    _stub_directories.add(directory)
    return SCons.Node.NodeList(link(env, directory, name, source, languages))


def ocl_shared_module(env: Any, target: Any, source: Any, **overrides: Any) -> Any:
    env = env.Override(overrides)
    parent, name = _place(env, target, ".so")
    module = _link(env, [parent.File(name + ".so")], source, parent.Dir(name + ".ocl"), _OCLSTUBFLAGS="-shared")
    return SCons.Node.NodeList([module])


def use_stubs(env: Any) -> None:
    """Lets the host's sources find and compile stubs, and see the macros as the device does."""
    old_flags.raise_standard(env)
    env["_CPPDEFFLAGS"] = "$_OCLDEFFLAGS"
    env.AppendUnique(CPPPATH=["$_OCLSTUBPATH"])
    fortran.search_modules_in(env, ["$_OCLSTUBPATH"])


def generate(env: Any, target_flags: list[str]) -> None:
    env.SetDefault(
        OCLLINKCOM="$OCLCC $SOURCES -o $TARGET $_OCLSTUBFLAGS $_OCLTARGETFLAGS $_OCLFLAGS",
    )
    env.Replace(
        _OCLSTUBFLAGS=_stub_flags,
        _OCLSTUBPATH=_stub_path,
        _OCLTARGETFLAGS=words(target_flags),
        _OCLHOSTLINKFLAGS=_host_link_flags,
    )
    fortran_api.generate(env)
    env.AddMethod(ocl_module, "OclModule")
    env.AddMethod(ocl_shared_module, "OclSharedModule")
