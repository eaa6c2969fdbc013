"""Builds OpenCL programs with SCons. See docs/scons.md, and docs/oclbuilder.md for the options of old builds."""

import sys
from pathlib import Path
from typing import Any

from SCons.Script import Environment, Variables

# This file is often reached through a link, which has no package beside it.
sys.path.append(str(Path(__file__).resolve().parent))

from oclkit_scons import host, machine, old_flags, old_options, options, programs, toolkit, wrapper  # noqa: E402

__all__ = ["build", "buildF", "getOpt", "getPlatDevIdxFromPlatDec", "initOcl"]

# Scripts set these before initOcl, and read them after it. The options (dev, plat, kopts, ...) are attributes too.
opts = Variables()
useOclWrapper = True
OPENCL_DIR = ""
globals().update(old_options.initial_attributes())


def getOpt(name: str, description: str, default: Any) -> Any:
    """The text after `name=` on the command line, or else `default`. Adds the option to `scons -h`."""
    if name not in opts.keys():  # noqa: SIM118
        opts.Add(name, description, default)
    return options.value(name, description, default)


def initOcl(env: Any = None, legacy: bool = True) -> Any:
    """Prepares `env`, or a new environment, for OpenCL programs, and returns it.

    With `legacy`, it also gets the macros, flags and libraries that programs written for OclWrapper expect.
    """
    if env is None:
        env = Environment(ENV=host.process_environment())
    kit = toolkit.locate()
    globals()["OPENCL_DIR"] = kit.opencl_dir()
    if legacy:
        settings = old_options.resolve(env, globals())
        host.prepare(env, kit, settings.sdk_vendor)
        old_flags.add(env, settings)
        wrapper.add(env, kit, settings)
    else:
        host.prepare(env, kit)
        host.use_core_runtime(env, kit)
    return env


def build(appname: str, sources: Any, kernels: Any = None, offload: bool = False, **variables: Any) -> Any:
    """Declares a program. `kernels` are the device sources of its module `kernels`; with `offload`, its OpenMP
    `target` regions run on a device. Without either it is an old build."""
    env = Environment(**{"ENV": host.process_environment(), **programs.with_literal_paths(variables)})
    return buildF(initOcl(env, legacy=kernels is None and not offload), appname, sources, kernels, offload)


def buildF(env: Any, appname: str, sources: Any, kernels: Any = None, offload: bool = False, **variables: Any) -> Any:
    """As `build`, in an environment of the script's own. `variables` apply to this program alone."""
    if not host.is_prepared(env):
        initOcl(env, legacy=kernels is None and not offload)
    return programs.declare(env, appname, sources, kernels, offload, variables)


def getPlatDevIdxFromPlatDec(plat: str, dev: str) -> list[int]:
    """[platidx, devidx, status] of the platform's first device of that type. Status 1: no platform; 2: no device."""
    return machine.find_indices(machine.survey(toolkit.locate()), plat, dev)


def generate(env: Any) -> None:
    """The entry point of an SCons tool: `env.Tool(OclBuilder.generate)`."""
    initOcl(env, legacy=False)


def exists(env: Any) -> bool:
    return toolkit.expected().is_built()
