"""OpenCL C files, alone and calling C."""

import functools
from pathlib import Path

import pytest
from support import run, write
from toolchain.kit import MARKS, PROGRAMS, assert_mentions, case_names, host_program, needs_cuda, oclcc, run_checks

SOURCES = [PROGRAMS / "wrappers" / name for name in ("first.cl", "second.cl", "library.c")]


@pytest.fixture(scope="module")
def wrappers(tmp_path_factory):
    directory = tmp_path_factory.mktemp("wrappers")
    oclcc(*SOURCES, "-o", "kernels.o", "--header=kernels.hpp", cwd=directory)
    program = host_program(directory, PROGRAMS / "wrappers/main.cc", "kernels.o")
    return functools.cache(lambda image: run_checks(program, OCLKIT_IMAGE=image))


@pytest.mark.parametrize("case", case_names("wrappers/main.cc"))
@pytest.mark.parametrize("forced", [None, "portable"], ids=["best", "portable"])
def test_wrappers(wrappers, forced, case):
    assert wrappers(forced)[case] == "ok"


def test_emitted_opencl_c_can_be_followed():
    write({"k.c": "OCL_KERNEL void saxpy(ocl_index i, float gain, const float *x, float *y) { y[i] += gain * x[i]; }"})
    text = oclcc("--emit=opencl-c", *MARKS, "k.c").stdout
    assert_mentions(text, "__kernel void", "saxpy", "gain", "get_global_id", "// k.c:1")
    assert "oclkit_state" not in text
    oclcc("--emit=opencl-c", *MARKS, "k.c", "-o", "out.cl")
    assert Path("out.cl").read_text() == text
    oclcc("-c", "out.cl")


def test_a_prototype_is_defined_as_it_was_written():
    """NVIDIA's driver refuses a definition that adds or drops `private`."""
    wrapper = """
        void f(int *, private int *a1, int[2], global int *restrict a0);
        kernel void k(global int *y) { int own[2]; f(own, own, own, y); }
    """
    write({"k.cl": wrapper, "f.c": "void f(int *a, int *b, int *c, int *d) { *d = a == b && b == c; }"})
    text = oclcc("--emit=opencl-c", "k.cl", "f.c").stdout.replace(" ", "")
    assert "voidf(int*a0,privateint*a1,inta2[2],globalint*restricta3){" in text


@needs_cuda
def test_emitted_ptx():
    write({"k.c": "OCL_KERNEL void saxpy(ocl_index i, float a, const float *x, float *y) { y[i] += a * x[i]; }"})
    strict = oclcc("--emit=ptx", *MARKS, "k.c").stdout
    assert_mentions(strict, ".entry", "saxpy", "mul.rn.f32")
    assert "fma" not in strict
    assert "fma.rn.f32" in oclcc("--emit=ptx", "-ffp-contract=fast", *MARKS, "k.c").stdout


def test_includes_and_macros_are_resolved_at_build_time():
    write({"inc/inner.h": "#define INNER 4711\n", "inc/outer.h": '#include "inner.h"\n'})
    write({"k.cl": "#include <outer.h>\n__kernel void k(__global int *x) { *x = INNER + OUTER; }"})
    text = oclcc("--emit=opencl-c", "-Iinc", "-DOUTER=815", "k.cl").stdout
    assert "4711 + 815" in text
    assert "#include" not in text


def test_a_long_kernel_is_embedded_whole():
    lines = [f'  if (*x == {n}) printf("\\"{n}\\" \\\\ %d?\\n", {n});' for n in range(6000)]
    write({"k.cl": "__kernel void k(__global int *x) {\n" + "\n".join(lines) + "\n}"})
    oclcc("k.cl", "-o", "m.o")
    run("objcopy", "-O", "binary", "--only-section=.oclkit.module", "m.o", "record")
    assert "\n".join(lines).encode() in Path("record").read_bytes()
