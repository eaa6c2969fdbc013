"""Assumed-shape arguments, allocatables and pointers of modules, and allocatable components, in `!$ocl` kernels."""

from pathlib import Path

from hosts.needs import needs_flang
from support import run

SOURCES = Path(__file__).parent / "arrays"
MISTAKES = {
    "range": "smooth: argument",
    "read": "read: a section serves only",
    "section": "1:7 is outside dimension 1, which is 1:6",
    "rank": "got a buffer of rank 2",
    "gaps": "must be contiguous",
    "unset": "look_up reads 'table' (model.f90), but nothing has given the device's copy its data: call set_table",
    "unfilled": "look_up reads 'filled'",
    "freed": "variable 'table'",
    "grown": "frees or reallocates memory that the host has allocated",
    "other": "how their components are allocated",
}


@needs_flang
def test_arrays_with_shapes(link_line, best_image):
    run("oclcc", SOURCES / "model.f90", "-o", "kernels.o", "--fortran-module=stubs.f90", "--header=kernels.hpp")
    run("gfortran", "-c", SOURCES / "model.f90")
    assert run("gfortran", "-c", "-O2", "-Wall", "-std=f2018", "stubs.f90", *link_line).stderr == ""
    run("gfortran", SOURCES / "main.f90", "model.o", "stubs.o", "kernels.o", "-o", "fortran", *link_line)
    run("g++", "-std=c++17", "-I.", SOURCES / "main.cc", "kernels.o", "-o", "cxx", *link_line)
    for image in [best_image, "portable"]:
        lines = run("./fortran", env={"OCLKIT_IMAGE": image}).stdout.splitlines()
        assert len(lines) == 10 and lines[::2] == lines[1::2]
        assert run("./cxx", env={"OCLKIT_IMAGE": image}).stdout == "0 17 0 11 0 10 "
        for mistake, words in MISTAKES.items():
            assert words in run("./fortran", mistake, env={"OCLKIT_IMAGE": image}, status=1).stderr
