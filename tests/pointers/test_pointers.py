"""Structs of pointers, tables, trees and graphs, from each host language and on each kind of driver."""

import shutil
from pathlib import Path

import pytest
from hosts.needs import needs_flang
from mock_driver import mock, take_log
from support import run, write
from toolchain.kit import (
    UNCACHED,
    assert_mentions,
    case_names,
    host_flags,
    host_program,
    link_sources,
    oclcc,
    refused,
    run_checks,
)

PROGRAMS = Path(__file__).parent / "programs"


def all_pass(source):
    return dict.fromkeys(case_names(PROGRAMS / source), "ok")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Has both modules, and their stubs for each language."""
    folder = tmp_path_factory.mktemp("pointers")
    for name in ["kernels", "state"]:
        stubs = [f"--header={name}.hpp", f"--c-header={name}.h", f"--fortran-module={name}.f90"]
        assert not oclcc(PROGRAMS / f"{name}.c", "-o", f"{name}.o", *stubs, cwd=folder).stderr
    return folder


@pytest.fixture(scope="module")
def cases(folder):
    return host_program(folder, PROGRAMS / "cases.cc", "kernels.o", "state.o")


def test_cases(cases, image):
    assert run_checks(cases, OCLKIT_IMAGE=image) == all_pass("cases.cc")


@pytest.fixture
def like_a_gpu(best_image):
    """The environment in which a CPU's driver seems to run no machine code, and so may move buffers."""
    if best_image != "native":
        pytest.skip("the device is not a CPU")
    run("gcc", "-shared", "-fPIC", PROGRAMS / "hide.c", "-o", "hide.so")
    return {"LD_PRELOAD": Path("hide.so").resolve(), "OCLKIT_IMAGE": None}


def test_cases_in_shared_virtual_memory(cases, like_a_gpu):
    assert run_checks(cases, **like_a_gpu) == all_pass("cases.cc")


@pytest.fixture(scope="module")
def classes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("classes")
    assert not oclcc(PROGRAMS / "classes_kernels.cc", "-o", "kernels.o", "--header=kernels.hpp", cwd=folder).stderr
    return host_program(folder, PROGRAMS / "classes.cc", "kernels.o")


def test_classes(classes, image):
    assert run_checks(classes, OCLKIT_IMAGE=image) == all_pass("classes.cc")


def test_classes_in_shared_virtual_memory(classes, like_a_gpu):
    assert run_checks(classes, **like_a_gpu) == all_pass("classes.cc")


def check_host(program):
    result, argument, table = run(program, env=UNCACHED).stdout.splitlines()
    assert result == f"{200 * 2 * 2} {(30 + 400) * 3 * 3} 1"
    assert_mentions(argument, "multiply: argument 1 'a'", "member 'value'", "not in a live buffer")
    assert_mentions(table, "element 1", "not in a live buffer")


def test_c_host(folder):
    flags = ["-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-I.", *host_flags("--cflags", "--libs")]
    run("gcc", PROGRAMS / "host.c", "kernels.o", "state.o", *flags, "-o", "c-host", cwd=folder)
    check_host(folder / "c-host")


needs_gfortran = pytest.mark.skipif(not shutil.which("gfortran"), reason="gfortran is not installed")


@needs_gfortran
def test_fortran_host(folder):
    inputs = ["kernels.f90", "state.f90", PROGRAMS / "host.f90", "kernels.o", "state.o"]
    run("gfortran", *inputs, *host_flags("--cflags", "--libs"), "-o", "fortran-host", cwd=folder)
    check_host(folder / "fortran-host")


@pytest.fixture(scope="module")
def fields(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fields")
    oclcc(PROGRAMS / "fields.f90", "-o", "stubs.o", "--fortran-module=stubs.f90", cwd=folder)
    inputs = [PROGRAMS / "fields.f90", "stubs.f90", PROGRAMS / "fields_main.f90", "stubs.o"]
    run("gfortran", *inputs, *host_flags("--cflags", "--libs"), "-o", "program", cwd=folder)
    return folder / "program"


@needs_flang
@needs_gfortran
def test_fortran_kernels(fields, image):
    result, error = run(fields, env={**UNCACHED, "OCLKIT_IMAGE": image}).stdout.splitlines()
    assert result == "11112 12224"
    assert_mentions(error, "gather: argument 1 'f'", "member 'values'")


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mixed")
    assert not oclcc(*sorted(PROGRAMS.glob("mixed.*")), "-o", "kernels.o", "--header=kernels.hpp", cwd=folder).stderr
    return host_program(folder, PROGRAMS / "mixed_main.cc", "kernels.o")


@needs_flang
def test_four_languages(mixed, image):
    # OpenCL C has no nvidia image, which is the default for the others where it runs.
    assert run_checks(mixed, OCLKIT_IMAGE=None if image == "nvidia" else image) == all_pass("mixed_main.cc")


@needs_flang
def test_a_descriptor_cannot_cross():
    source = """
        !$ocl kernel
        subroutine k(f)
          type :: field
            sequence
            real, pointer :: values(:)
          end type
          type(field) :: f
        end subroutine
    """
    assert_mentions(refused(*link_sources({"a.f90": source})), "member 'values'", "type(c_ptr)")


@pytest.fixture(scope="module")
def driver(folder):
    return host_program(folder, PROGRAMS / "driver.cc", "kernels.o", name="driver")


def steps(driver, properties=""):
    result = run(driver, env=mock(f"Mock|gpu=Mock GPU{properties}"))
    assert not result.stderr
    return dict(line.split(": ", 1) for line in result.stdout.splitlines())


def test_a_driver_with_no_sound_way_refuses_the_launch(driver):
    outcomes = steps(driver)
    for step, kernel in [("stored", "add_spans"), ("stored and exposed", "add_spans"), ("from the host", "copy_span")]:
        assert_mentions(outcomes.pop(step), f"{kernel}: it follows pointers", "Mock GPU", "shared virtual memory")
    assert set(outcomes.values()) == {"ok"}


@pytest.mark.parametrize(
    ("properties", "allocations", "reached"),
    [
        # Small buffers, and the table of them, share one allocation.
        ("&VERSION=OpenCL 3.0&SVM_CAPABILITIES=1", [f"svm {2**21 - 127}"], [f"svm {n}" for n in (1, 1, 1, 1, 1)]),
        (
            "&EXTENSIONS=cl_ext_buffer_device_address",
            [f"device {size}" for size in (20, 64, 8, 8)],
            [f"device {n}" for n in (2, 2, 1, 3, 1)],
        ),
    ],
)
def test_the_driver_is_told_what_a_kernel_may_reach(driver, properties, allocations, reached):
    outcomes = steps(driver, properties)
    assert_mentions(outcomes.pop("stored and exposed"), "kernel 'cut'", "'whole'", "raw()")
    assert_mentions(outcomes.pop("exposed"), "no address", "raw()")
    assert set(outcomes.values()) == {"ok"}
    log = take_log()
    assert [line[4:] for line in log if line.startswith("fix")] == allocations
    assert [line[6:] for line in log if line.startswith("reach")] == reached
    assert "live objects 0" in log


def test_bounds_are_checked_through_stored_pointers(image):
    main = """
        #include "m.hpp"
        #include <iostream>
        struct Span { int *data; };
        int main() {
          const oclkit::Device device;
          oclkit::Buffer<int> x(device, 100), head = x.slice(0, 10);
          for (const int at : {99, 100, -1}) try {
            m::poke(device, Span{x.address()}, at, head);
            std::cout << x.read()[99] << '\\n';
          } catch (const oclkit::Error &error) {
            std::cout << error.what() << '\\n';
          }
        }
    """
    source = (
        "struct Span { int *data; }; OCL_KERNEL void poke(struct Span s, int at, int *head) { s.data[at + *head] = 1; }"
    )
    oclcc(*link_sources({"a.c": source}, "-fsanitize=bounds"))
    write({"main.cc": main})
    program = host_program(".", "main.cc", "m.o")
    inside, after, before = run(program, env={**UNCACHED, "OCLKIT_IMAGE": image}).stdout.splitlines()
    assert inside == "1"
    assert_mentions(after, "a.c:1", "at byte 400", "whose size is 400")
    assert_mentions(before, "at byte -4")


def test_stubs_check_what_a_pointer_points_to(folder):
    source = """
        #include "kernels.hpp"
        #include "state.hpp"
        struct Matrix { int rows; const int *start, *column; const float *value; };
        void f(oclkit::Device &device, oclkit::Buffer<float *> &table, oclkit::Buffer<double> &x, float *weights) {
          kernels::scale_rows(device, {1, 1}, 1.0, table);
          kernels::multiply(device, 1, Matrix{}, x, x);
          state::set_weights(device, weights);
        }
    """
    write({"wrong.cc": source})
    errors = run("g++", "-fsyntax-only", f"-I{folder}", "wrong.cc", *host_flags("--cflags"), status=1).stderr
    failed = "\n".join(line for line in errors.splitlines() if "static assertion failed" in line)
    assert_mentions(failed, "'rows'", "member 'value'", "'weights'")


NESTED = """
    struct Cell;
    struct Atom { double x, charge; Cell *cell; };
    struct Cell { Atom **atoms; Cell *next; };
"""


def test_stubs_check_the_layouts_of_what_pointers_lead_to():
    kernel = "OCL_KERNEL void first(Cell cell, double *y) { *y = cell.atoms[0]->charge; }"
    write({"k.cc": f"#include <oclkit/kernel.h>\n{NESTED}{kernel}"})
    run("oclcc", "k.cc", "-o", "m.o", "--header=m.hpp")

    def complaints(types):
        call = "void f(oclkit::Device &d, Cell cell, oclkit::Buffer<double> &y) { m::first(d, cell, y); }"
        write({"h.cc": f'#include "m.hpp"\n{types}{call}'})
        return run("g++", "-fsyntax-only", "h.cc", *host_flags("--cflags"), status=None).stderr

    assert complaints(NESTED) == ""
    assert complaints("struct Atom; struct Cell { Atom **atoms; Cell *next; };") == ""
    assert "member 'charge' of 'Atom' is at byte 8" in complaints(NESTED.replace("x, charge", "charge, x"))


ALIGNED_BY_FLAGS = """
    #include <oclkit/kernel.h>
    #ifdef __AVX__
    struct alignas(32) Four { double v[4]; };
    #else
    struct alignas(16) Four { double v[4]; };
    #endif
    class BODY { double mass; Four place; public: double x() const { return place.v[0]; } };
    struct System { const Body *bodies; };
    OCL_KERNEL void first(System system, double *y) { *y = system.bodies->x(); }
"""


@pytest.mark.parametrize(("body", "words"), [("Body", "'Body' has 48 bytes"), ("alignas(64) Body", "private member")])
def test_a_layout_that_the_hosts_flags_change_is_refused(body, words):
    call = "void f(oclkit::Device &d, System s, oclkit::Buffer<double> &y) { m::first(d, s, y); }"
    write({"k.cc": ALIGNED_BY_FLAGS.replace("BODY", body), "h.cc": f'#include "k.cc"\n#include "m.hpp"\n{call}'})
    run("oclcc", "k.cc", "-o", "m.o", "--header=m.hpp")
    check = ["g++", "-fsyntax-only", "h.cc", *host_flags("--cflags")]
    run(*check)
    assert_mentions(run(*check, "-mavx", status=1).stderr, words, "-mavx")
    assert "other types or layouts on a device" in run("oclcc", "-mavx", "k.cc", "-o", "m.o").stderr
