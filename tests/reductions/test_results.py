"""Reductions of every kind and size, and ranges of up to seven indices, against gcc's and gfortran's serial loops."""

import functools
import shutil
from pathlib import Path

import pytest
from checks.kernels import needs_flang
from support import BUILD, run, write
from toolchain.kit import (
    UNCACHED,
    assert_mentions,
    case_names,
    host_flags,
    host_object,
    host_program,
    oclcc,
    run_checks,
)

PROGRAMS = Path(__file__).parent / "programs"
# four over [0, 2) x [0, 2) x [0, 2) x [1, 3); five over 2 x 1 x 1 x 1 x 2, in two bins; the places of 1 and 3.
HOST_OUTPUT = f"{3 * 5 * 7 * 11} {24 * (5 + 2 * 6)} {24 * (6 + 2 * 5)} 1 0\n"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    directory = tmp_path_factory.mktemp("reductions")
    stubs = ["--header=kernels.hpp", "--c-header=kernels.h"]
    assert not oclcc(PROGRAMS / "kernels.c", "-Wall", "-o", "kernels.o", *stubs, cwd=directory).stderr
    return directory


@pytest.fixture(scope="module")
def program(built):
    return host_program(built, PROGRAMS / "host.cc", "kernels.o", host_object(built, PROGRAMS / "kernels.c"))


@pytest.fixture(scope="module")
def outcomes(program):
    return functools.cache(lambda image: run_checks(program, OCLKIT_IMAGE=image))


@pytest.mark.parametrize("case", case_names(PROGRAMS / "host.cc"))
def test_c(outcomes, image, case):
    assert outcomes(image)[case] == "ok"


def test_launches_in_the_shape_of_a_gpu(program, best_image):
    if best_image != "native":
        pytest.skip("the device is no CPU")
    run("gcc", "-shared", "-fPIC", PROGRAMS / "pretend_gpu.c", "-o", "gpu.so")
    found = run_checks(program, LD_PRELOAD=Path("gpu.so").resolve(), OCLKIT_DEVICE="gpu", OCLKIT_IMAGE="portable")
    assert found == dict.fromkeys(case_names(PROGRAMS / "host.cc"), "ok")


@pytest.fixture(scope="module")
def classes(tmp_path_factory):
    directory = tmp_path_factory.mktemp("classes")
    stubs = ["--header=kernels.hpp", "--c-header=kernels.h"]
    assert not oclcc(PROGRAMS / "classes_kernels.cc", "-o", "kernels.o", *stubs, cwd=directory).stderr
    run("gcc", "-fsyntax-only", "-x", "c", "kernels.h", *host_flags("--cflags"), cwd=directory)
    return host_program(directory, PROGRAMS / "classes.cc", "kernels.o")


def test_cxx(classes, image):
    assert run_checks(classes, OCLKIT_IMAGE=image) == dict.fromkeys(case_names(PROGRAMS / "classes.cc"), "ok")


def test_inspect_shows_the_marks(built):
    marks = ["OCL_REDUCE(better, none) struct best *best", "OCL_PRODUCT double *scale", "OCL_SUM int counts[n]"]
    assert_mentions(oclcc("--inspect", built / "kernels.o").stdout, *marks, "OCL_XOR int *hash", "ocl_index g")


def test_a_host_in_c(built):
    flags = ["-O2", "-Wall", "-Wextra", "-Werror", f"-I{built}", *host_flags("--cflags", "--libs")]
    run("gcc", PROGRAMS / "host.c", built / "kernels.o", "-o", "host", *flags)
    values, message = run("./host").stdout.splitlines(keepends=True)
    assert values == HOST_OUTPUT
    assert "got 2 elements for a reduction of 3" in message


def test_a_host_in_perl(built, best_image):
    oclcc(built / "kernels.o", "-shared", f"--images={best_image}", "-O0", "-o", "kernels.so")
    assert run("perl", PROGRAMS / "host.pl").stdout == HOST_OUTPUT


def test_the_bounds_sanitizer_knows_the_length_of_a_launch(image):
    kernel = "OCL_KERNEL void k(ocl_index i, int n, const int *key, OCL_SUM int bins[n - 1]) { bins[key[i]]++; }"
    main = """
        #include "kernels.hpp"
        #include <iostream>
        int main() try {
          oclkit::Device device;
          const oclkit::Buffer<int> key(device, std::vector<int>{2, 2, 3});
          std::vector<int> bins(9);
          for (const int count : {2, 3}) kernels::k(device, count, 4, key, bins), std::cout << bins[2] << ' ';
        } catch (const oclkit::Fault &fault) { std::cout << fault.what(); }
    """
    write({"k.c": "#include <oclkit/kernel.h>\n" + kernel, "main.cc": main})
    oclcc("k.c", "-fsanitize=bounds", f"--images={image}", "-o", "kernels.o", "--header=kernels.hpp")
    output = run(host_program(".", "main.cc", "kernels.o"), env=UNCACHED).stdout
    assert output.startswith("2 k") and "'bins'" in output


@pytest.fixture(scope="module")
def fortran_program(tmp_path_factory):
    directory = tmp_path_factory.mktemp("fortran") / "programs"
    shutil.copytree(PROGRAMS, directory)
    sources = ["places.f90", "loops.f90"]
    assert not oclcc(*sources, "-o", "kernels.o", "--fortran-module=stubs.f90", cwd=directory).stderr
    flags = [f"-I{BUILD}/include", *host_flags("--libs")]
    run("gfortran", *sources, "stubs.f90", "host.f90", "kernels.o", "-o", "host", *flags, cwd=directory)
    return directory / "host"


@needs_flang
def test_fortran(fortran_program, image):
    assert run(fortran_program, env={**UNCACHED, "OCLKIT_IMAGE": image}).stdout == "TTTTTT\n"
