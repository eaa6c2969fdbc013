"""What outlives an index or a launch: the C library's hidden state, the heap, and addresses in memory."""

import shutil

import pytest
from support import run, write
from toolchain.kit import (
    PROGRAMS,
    assert_mentions,
    case_names,
    host_object,
    host_program,
    link_sources,
    oclcc,
    refused,
    run_checks,
)

SOURCES = PROGRAMS / "state"


def build(folder, name, modules=(), reference=False, options=()):
    """Builds the cases of NAME.cc, with the kernels of NAME.c or else of several modules."""
    objects = [host_object(folder, SOURCES / f"{name}.c")] if reference else []
    for module in modules or [name]:
        objects.append(f"{module}.o" if modules else "kernels.o")
        oclcc(SOURCES / f"{module}.c", *options, "-o", objects[-1], f"--header={module}.hpp", cwd=folder)
    return host_program(folder, SOURCES / f"{name}.cc", *objects)


def check(program, name, image):
    outcomes = run_checks(program, OCLKIT_IMAGE=image, OCLKIT_THREADS=4)
    assert outcomes == dict.fromkeys(case_names(f"state/{name}.cc"), "ok")


@pytest.fixture(scope="module")
def hidden(tmp_path_factory):
    return build(tmp_path_factory.mktemp("hidden"), "hidden", reference=True)


@pytest.fixture(scope="module")
def stale(tmp_path_factory):
    return build(tmp_path_factory.mktemp("stale"), "stale", ["stale"])


@pytest.fixture(scope="module")
def valid(tmp_path_factory):
    return build(tmp_path_factory.mktemp("valid"), "valid", ["valid", "within", "aliased"])


def test_hidden_state(hidden, image):
    check(hidden, "hidden", image)


def test_addresses_from_elsewhere(stale, image):
    check(stale, "stale", image)


def test_addresses_of_the_module_itself(valid, image):
    check(valid, "valid", image)


@pytest.fixture(scope="module")
def fortran(tmp_path_factory):
    if not shutil.which("flang-new-19"):
        pytest.skip("flang-19 is not installed")
    folder = tmp_path_factory.mktemp("fortran")
    main = """
        #include "kernels.hpp"
        #include <iostream>
        int main() try {
          const oclkit::Device device;
          oclkit::Buffer<int> x(device, {5, 6, 7, 8}), y(device, 4);
          kernels::keep_address(device, x);
          kernels::follow_address(device, y);
          std::cout << y.read()[0];
        } catch (const oclkit::Error &error) {
          std::cout << error.what();
        }
    """
    write({folder / "main.cc": main})
    oclcc(SOURCES / "stale.f90", "-o", "kernels.o", "--header=kernels.hpp", cwd=folder)
    return host_program(folder, "main.cc", "kernels.o")


def test_addresses_in_fortran(fortran, image):
    assert run(fortran, env={"OCLKIT_IMAGE": image}).stdout == "6"


def test_the_hosts_library(best_image, tmp_path):
    if best_image != "native":
        pytest.skip("the device cannot run the native image")
    check(build(tmp_path, "host_only", reference=True, options=["--images=native"]), "host_only", "native")


@pytest.mark.parametrize(("draw", "seed"), [("rand", "srand"), ("drand48", "srand48")])
def test_a_certain_draw_without_a_seed_is_refused(draw, seed):
    source = f"""
        #include <stdlib.h>
        static double noise(void) {{ return {draw}(); }}
        OCL_KERNEL void start(void) {{ {seed}(1); }}
        OCL_KERNEL void shake(ocl_index i, double *x) {{ x[i] += noise(); }}
    """
    message = refused(*link_sources({"a.c": source}))
    assert_mentions(message, "a.c:2:", f"'{draw}' without a seed", f"call {seed} ", "rand_r", "Random123", "'shake'")


def test_a_generator_of_the_users_own_is_not_ours():
    source = """
        static int rand(void) { return 4; }
        double gamma = 1.4;
        int signgam;
        OCL_KERNEL void fill(ocl_index i, int *x) { x[i] = rand(); }
        OCL_KERNEL void set(void) { gamma += signgam++; }
    """
    oclcc(*link_sources({"a.c": source}, "-fno-builtin"))
