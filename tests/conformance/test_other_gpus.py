"""The portable images compile for AMD's and Intel's GPUs. A sample runs, or all with bin/check-other-gpus."""

import shutil
from pathlib import Path

import pytest
from conformance.programs import EVERYTHING, IN_C, cxx_programs, options_of, source_of
from support import BUILD, run

PROGRAMS = (IN_C if EVERYTHING else [*IN_C[::40], "control/duffs_device"]) + cxx_programs("")
ROCM = [*Path("/usr/lib").glob("*/amdgcn/bitcode"), *Path("/usr/lib").glob("llvm-*/lib/clang/*/amdgcn/bitcode")]


def emit(name):
    flags = ["-w", "--emit=opencl-c", *options_of(name)]
    run("oclcc", *flags, source_of(name), BUILD / "lib/oclkit/start.o", "-o", "image.cl")


@pytest.mark.skipif(not ROCM, reason="needs rocm-device-libs")
@pytest.mark.parametrize("name", PROGRAMS)
def test_for_amd(name):
    emit(name)
    target = ["--target=amdgcn-amd-amdhsa", "-mcpu=gfx90a", f"--rocm-device-lib-path={ROCM[0]}"]
    run("clang-19", *target, "-mcode-object-version=4", "-cl-std=CL1.2", "-O2", "-w", "-c", "image.cl", "-o", "image.o")
    symbols = run("llvm-nm-19", "image.o").stdout
    assert ".kd\n" in symbols and " U " not in symbols, symbols


@pytest.mark.skipif(not shutil.which("ocloc"), reason="needs ocloc")
@pytest.mark.parametrize("name", PROGRAMS)
def test_for_intel(name):
    emit(name)
    run("ocloc", "compile", "-file", "image.cl", "-device", "skl", "-output", "image", "-output_no_suffix", timeout=900)
    assert any(path.read_bytes().startswith(b"\x7fELF") for path in Path().glob("image*"))
