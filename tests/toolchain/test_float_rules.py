"""Each file keeps its own floating-point options and pragmas."""

import functools

import pytest
from mock_driver import mock, take_log
from support import run, write
from toolchain.kit import MARKS, PROGRAMS, case_names, host_object, host_program, oclcc, run_checks

SOURCES = PROGRAMS / "float_rules"
RELAXED = "-cl-fast-relaxed-math -cl-mad-enable -cl-denorms-are-zero -cl-single-precision-constant".split()


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    directory = tmp_path_factory.mktemp("float_rules")
    oclcc("-c", "-ffast-math", SOURCES / "fast.c", "-o", "c.o", cwd=directory)
    oclcc("-c", *RELAXED, SOURCES / "fast.cl", "-o", "cl.o", cwd=directory)
    strict = [SOURCES / name for name in ("strict.c", "strict.cl", "fused.cl")]
    oclcc("c.o", "cl.o", *strict, "-o", "kernels.o", "--header=kernels.hpp", cwd=directory)
    program = host_program(directory, SOURCES / "main.cc", "kernels.o", host_object(directory, strict[0]))
    return functools.cache(lambda image: run_checks(program, OCLKIT_IMAGE=image))


@pytest.mark.parametrize("case", case_names("float_rules/main.cc"))
@pytest.mark.parametrize("forced", [None, "portable"], ids=["best", "portable"])
def test_strict_code_stays_strict(results, forced, case):
    assert results(forced)[case] == "ok"


def test_a_kernel_that_reaches_only_fast_code_is_fast():
    body = "{ *x = *x / 3 + 1; }"
    write(
        {
            "fast.c": f"OCL_KERNEL void fast(float *x) {body}",
            "finite.c": f"OCL_KERNEL void finite(float *x) {body} void strict(float *x) {body}",
            "k.cl": f"void strict(global float *); kernel void alone(global float *x) {body}"
            "kernel void calls(global float *x) { strict(x); }",
            "main.cc": """
                #include "m.hpp"
                int main() {
                  oclkit::Device device;
                  oclkit::Buffer<float> x(device, 1);
                  m::fast(device, x), m::finite(device, x), m::alone(device, 1, x), m::calls(device, 1, x);
                }""",
        }
    )
    oclcc("-c", *MARKS, "-ffast-math", "fast.c")
    oclcc("-c", *MARKS, "-ffast-math", "-fno-finite-math-only", "finite.c")
    oclcc("fast.o", "finite.o", "k.cl", "-cl-fast-relaxed-math", "--images=portable", "-o", "m.o", "--header=m.hpp")
    run(host_program(".", "main.cc", "m.o"), env=mock())
    assert ["relaxed" in line for line in take_log("build")] == [True, False, True, False]
