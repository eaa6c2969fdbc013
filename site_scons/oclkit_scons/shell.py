"""Detection for shell scripts: `exports` prints the commands that ocl_env.sh runs; GPU, CPU or ACC prints a probe."""

import os
import shlex
import shutil
import sys
from pathlib import Path

from . import machine, sdks, toolkit

_COMPILERS = [("CXX_COMPILER", "CXX", "g++"), ("C_COMPILER", "CC", "gcc"), ("FORTRAN_COMPILER", "FC", "gfortran")]


def _prepended(variable: str, *directories: Path) -> str:
    """Sourcing twice adds nothing, and an empty entry, which would mean the working directory, is never made."""
    present = os.environ.get(variable)
    entries = [*map(str, directories), *(present.split(os.pathsep) if present else [])]
    return os.pathsep.join(dict.fromkeys(entries))


def _opencl_dir(kit: toolkit.Toolkit) -> str:
    """The user's value is kept if it leads to this toolkit, and not to another."""
    given = kit.opencl_dir()
    theirs, ours = Path(given, "OpenCLIntegration/OclWrapper.h"), kit.integration / "OclWrapper.h"
    return given if theirs.resolve() == ours.resolve() else str(kit.integration)


def variables(kit: toolkit.Toolkit) -> dict[str, str]:
    values = {
        "OPENCL_DIR": _opencl_dir(kit),
        "PYTHONPATH": _prepended("PYTHONPATH", Path(__file__).resolve().parents[1], kit.prefix / "lib/oclkit/python"),
        "PERL5LIB": _prepended("PERL5LIB", kit.integration / "Perl"),
        "PKG_CONFIG_PATH": _prepended("PKG_CONFIG_PATH", kit.prefix / "lib/pkgconfig"),
        "CMAKE_PREFIX_PATH": _prepended("CMAKE_PREFIX_PATH", kit.prefix),
        # Link lines such as `-ltelajax -lOpenCL` name no directory.
        "CPATH": _prepended("CPATH", *kit.include_path),
        "LIBRARY_PATH": _prepended("LIBRARY_PATH", kit.prefix / "lib"),
        "LD_LIBRARY_PATH": _prepended("LD_LIBRARY_PATH", kit.prefix / "lib"),
    }
    for vendor in ("NVIDIA", "AMD", "Intel"):
        name, sdk = sdks.LAYOUTS[vendor].variable, sdks.find(vendor)
        values[name] = os.environ.get(name) or (str(sdk.root) if sdk else "")
    for long, short, usual in _COMPILERS:
        values[long] = os.environ.get(long) or os.environ.get(short) or shutil.which(usual) or usual
        values[short] = os.environ.get(short) or values[long]
    survey = machine.survey(kit)
    # NONE would outlive its cause, such as a toolkit that is not built yet. An empty value has OclBuilder look again.
    return values | {"OPENCL_" + kind: "" if survey.failure else survey.probe(kind) for kind in machine.KINDS}


def main(request: str) -> None:
    kit = toolkit.expected()
    if not kit.is_built():
        print(kit.missing(kit.runtime), file=sys.stderr)
    if request in machine.KINDS:
        text = machine.survey(kit).probe(request)
    else:
        text = "".join(f"export {name}={shlex.quote(value)}\n" for name, value in variables(kit).items())
    sys.stdout.buffer.write(os.fsencode(text))
