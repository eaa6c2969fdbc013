"""What the tests of the Telajax, OCLAlgo, Libcl and opencl-helper layers share."""

import shutil
from pathlib import Path

import pytest
from oclwrapper.kit import TWO_CPUS
from support import BUILD, ROOT, run

PROGRAMS = Path(__file__).parent / "programs"
WARNINGS = ["-Wall", "-Wextra", "-Werror", f"-I{ROOT}/tests/oclwrapper/programs"]  # which has check.h


def build(output, *arguments, compiler="gcc", standard="c99"):
    """With no directory of the toolkit's, as the originals' link lines are."""
    run(compiler, f"-std={standard}", *WARNINGS, "-o", output, *arguments)
    return Path(output).resolve()


def build_cxx(output, *arguments, standard="c++11"):
    return build(output, *arguments, compiler="g++", standard=standard)


def need(tool):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")


def need_mock():
    if not (BUILD / "tests/libmock-opencl.so").exists():
        pytest.skip("the mock driver is not built: run `scons tests`")


def two_devices():
    """An environment in which PoCL offers two devices."""
    if not Path("/etc/OpenCL/vendors/pocl.icd").exists():
        pytest.skip("PoCL is not installed")
    return TWO_CPUS


def make_example(name, *arguments):
    shutil.copytree(ROOT / "examples" / name, ".", dirs_exist_ok=True)
    return run("make", *arguments)
