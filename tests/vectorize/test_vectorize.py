"""The vectoriser across indices: the same bits as gcc, no access by an idle lane, and its options."""

import os
import re
import shlex
import shutil
from pathlib import Path

import pytest
from support import ON_CPU, run, write
from vectorize import random_loops
from vectorize.comparison import HERE, ROOT, compare
from vectorize.random_kernels import source_for

ARM_LIBRARIES = ROOT / "build/lib/oclkit/aarch64-linux-gnu"

pytestmark = pytest.mark.skipif(
    " avx2 " not in Path("/proc/cpuinfo").read_text(), reason="vectorised code needs a processor with AVX2"
)

TWO_KERNELS = """
    #include <oclkit/kernel.h>
    OCL_KERNEL void halve(ocl_index i, int *v) { while (v[i] % 2 == 0 && v[i]) v[i] /= 2; }
    OCL_KERNEL void sparse(ocl_index row, const int *start, const int *column, const double *v, double *y) {
      double sum = 0;
      for (int k = start[row]; k < start[row + 1]; k++) sum += v[k] * v[column[k]];
      y[row] = sum;
    }
"""


def vectorised(remarks, level="AVX2"):
    return set(re.findall(rf"'(\w+)' is vectorised for {level}:", remarks))


def test_each_way_of_widening_matches_gcc(tmp_path):
    source = (HERE / "cases.c").read_text()
    remarks, problem = compare(source, tmp_path, "-fvectorize=always")
    assert problem is None
    wanted = set(re.findall(r"OCL_KERNEL void (?!scalar_)(\w+)", source))
    assert vectorised(remarks) == vectorised(remarks, "AVX-512") == wanted


@pytest.mark.parametrize(
    ("seeds", "flags"),
    [(range(1, 31), "-fvectorize=always"), (range(31, 41), "-g -O1 -fvectorize=always"), (range(41, 51), "-O3")],
)
def test_random_kernels_match_gcc(tmp_path, seeds, flags):
    remarks, problem = compare(source_for(seeds), tmp_path, *flags.split())
    assert problem is None
    assert len(vectorised(remarks)) >= len(seeds) // 3


# What each transformation's remark says, and the seeds of a few kernels of which some get it.
TRANSFORMATIONS = {
    "jam": ("is jammed", range(1, 34, 4)),
    "tile": ("is tiled", range(1, 34, 8)),
    "interchange": ("has its indices interchanged", range(7, 48, 8)),
    "row-blocks": ("loads its rows in blocks", range(0, 14, 2)),
    "inner-loops": ("has an inner loop in lanes", range(0, 14, 2)),
    "reuse": ("reuses a call's results", [80]),
    "wide-accesses": ("has wide accesses", range(3, 36, 8)),
}


@pytest.mark.skipif(not ARM_LIBRARIES.exists() or not shutil.which("qemu-aarch64"), reason="needs gcc and qemu for Arm")
@pytest.mark.parametrize("generate", [source_for, random_loops.source_for], ids=["kernels", "loops"])
def test_neon_matches_gcc(tmp_path, generate):
    remarks, problem = compare(
        generate(range(1, 7)), tmp_path, "-fvectorize=always", "-fopenmp-simd", "--target=aarch64-linux-gnu"
    )
    assert problem is None and "is vectorised for NEON" in remarks
    assert re.search(r"\bv\d+\.(4s|2d)\b", run("aarch64-linux-gnu-objdump", "-d", "kernels.o").stdout)


def test_random_loops_match_gcc(tmp_path):
    seeds = range(400) if os.environ.get("OCLKIT_TEST_ALL") else [*range(48), 80]
    remarks, problem = compare(random_loops.source_for(seeds), tmp_path, "-fopenmp-simd")
    assert problem is None
    for name, (remark, some) in TRANSFORMATIONS.items():
        assert re.search(rf"_({'|'.join(map(str, some))})' {remark} for AVX2", remarks), name


@pytest.mark.parametrize("name", TRANSFORMATIONS)
def test_random_loops_match_gcc_without_a_transformation(tmp_path, name):
    remark, seeds = TRANSFORMATIONS[name]
    remarks, problem = compare(random_loops.source_for(seeds), tmp_path, "-g", "-O2", "-fopenmp-simd", f"-fno-{name}")
    assert problem is None
    assert f"' {remark} for" not in remarks
    assert f"-fno-{name} is given" in remarks


def test_launches_cut_into_tiles_and_tell_overlapping_buffers_apart():
    run("oclcc", HERE / "launched_kernels.c", "-o", "kernels.o", "--header=kernels.hpp")
    run("gcc", "-c", f"-I{ROOT}/runtime/include", HERE / "launched_kernels.c", "-o", "serial.o")
    flags = shlex.split(run("pkg-config", "--cflags", "--libs", "oclkit").stdout)
    run("g++", "-I.", HERE / "launched.cc", "serial.o", "kernels.o", *flags, "-o", "launched")
    assert run("./launched").stdout == "product 1\nturn 1\napart 1\nin place 1\n"


def test_the_time_of_a_launch_has_no_bearing_on_the_bits_of_the_next():
    source = """
        #include <oclkit/kernel.h>
        OCL_KERNEL void horner(ocl_index i, int n, const float *a, float *y) {
          float sum = 0;
          for (int k = 0; k < n; k++) sum = sum * a[i] + a[k];
          y[i] = sum;
        }
        OCL_KERNEL void quotients(ocl_index i, int n, const float *a, float *y) {
          float sum = 0;
          for (int k = 0; k < n; k++) sum += a[k] / a[i + k];
          y[i] = sum;
        }
    """
    write({"k.c": source})
    flags = shlex.split(run("pkg-config", "--cflags", "--libs", "oclkit").stdout)
    run("g++", HERE / "repeated.cc", *flags, "-o", "repeated")
    for flag in ["-ffp-contract=fast", "-ffast-math"]:
        run("oclcc", "-shared", "--images=native", flag, "k.c", "-o", "k.so")
        assert run("./repeated", "./k.so", env={"OCLKIT_THREADS": 3, **ON_CPU}).stdout == "horner\nquotients\n"


@pytest.mark.skipif(not (ROOT / "build/lib/oclkit/fortran-reader").exists(), reason="needs flang")
def test_a_fortran_reduction_clause_allows_lanes_along_the_row():
    source = """
        !$ocl kernel index(i)
        subroutine total(i, n, a, y)
          integer, value :: i, n
          real :: a(n, n), y(n), s
          s = 0
          !$omp simd reduction(+:s)
          do j = 1, n
            s = s + a(j, i)
          end do
          y(i) = s
        end
    """
    write({"k.f90": source})
    for flag, wanted in [("-fopenmp-simd", True), ("-O2", False)]:
        remarks = run("oclcc", "--images=native", "-Rpass=inner-loops", flag, "k.f90", "-o", "k.o").stderr
        assert ("'total' has an inner loop in lanes" in remarks) == wanted


def test_the_scalar_loop_matches_gcc_too(tmp_path):
    remarks, problem = compare(source_for(range(1, 11)), tmp_path, "-fno-vectorize")
    assert problem is None
    assert not vectorised(remarks)


def test_the_comparison_notices_a_wrong_lane(tmp_path):
    source = """#include "kernel.h"
    OCL_KERNEL void differs(PARAMETERS) {
    #ifdef __OCLKIT__
      if (x == 150) flags[y * n + x]++;
    #endif
    }"""
    assert "differs differs in flags" in compare(source, tmp_path)[1]


def test_vector_math_is_within_opencl_bounds():
    remarks = run("oclcc", "--images=native", "-fopt-info-vec", HERE / "math_kernels.c", "-o", "kernels.o").stderr
    assert "is vectorised" in remarks
    assert "not vectorised" not in remarks
    run("gcc", "-O1", f"-I{ROOT}/runtime", HERE / "math_errors.c", "kernels.o", "-lm", "-o", "errors")
    assert "powf" in run("./errors").stdout


@pytest.mark.parametrize(
    ("flag", "named"),
    [
        ("-O2", set()),
        ("-Rpass=vectorize", {"halve"}),
        ("-Rpass-missed=loop-vectorize", {"sparse"}),
        ("-fopt-info-vec", {"halve", "sparse"}),
    ],
)
def test_remarks(flag, named):
    write({"k.c": TWO_KERNELS})
    remarks = run("oclcc", "--images=native", flag, "k.c", "-o", "k.o").stderr
    assert set(re.findall(r"k\.c:\d+:\d+: remark: '(\w+)'", remarks)) == named
    assert ("'sparse' is not vectorised for AVX2: the scalar loop is likely faster" in remarks) == ("sparse" in named)


@pytest.mark.parametrize("name", TRANSFORMATIONS)
def test_each_kernel_is_said_to_get_a_transformation_or_why_not(name):
    write({"k.c": TWO_KERNELS + (HERE / "launched_kernels.c").read_text()})
    remarks = run("oclcc", f"-Rpass={name}", f"-Rpass-missed={name}", "k.c", "-o", "k.o").stderr
    for machine in ["AVX2"] if name in ("inner-loops", "reuse") else ["AVX2", "a GPU"]:
        named = set(re.findall(rf"'(\w+)' .* for {machine}: \w", remarks))
        assert named == {"halve", "sparse", "product", "turn", "shift"}, machine


def test_switching_it_off():
    write({"k.c": TWO_KERNELS})
    assert " x i32>" in run("oclcc", "--emit=llvm", "k.c").stdout
    result = run("oclcc", "--emit=llvm", "-fno-vectorize", "-fopt-info-vec", "k.c")
    assert " x i32>" not in result.stdout
    assert "'halve' is not vectorised for AVX2: -fno-vectorize is given" in result.stderr
