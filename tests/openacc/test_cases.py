"""Fortran with directives or `do concurrent`, in each image. programs/support.f90 says how each case is judged."""

import re

import pytest
from directive_cases import wrong_runs
from support import ROOT, run, write

PROGRAMS = ROOT / "tests/openacc/programs"
SOURCES = sorted(path for path in PROGRAMS.iterdir() if path.stem != "support")
KINDS = {"case": "CASE", "device": "DEVICE_CASE", "fails": "FAILING_CASE"}
IN_ORDER = {"kernels.f90": 9, "loops.f90": 1, "target.f90": 3}


def cases_of(source):
    found = re.findall(r"(?mi)^ +subroutine ((case|device|fails)_\w+)(.*)", source.read_text())
    return [(KINDS[kind.lower()], name.lower(), re.findall(r'"([^"]*)"', rest)) for name, kind, rest in found]


def main_for(source):
    uses = [f"use {module}" for module in re.findall(r"(?m)^module (\w+)", source.read_text())]
    calls = [f"if (name == '{name}') call {name}" for _, name, _ in cases_of(source)]
    return "\n".join([*uses, "character(63) :: name", "call get_command_argument(1, name)", *calls, "end", ""])


def build(source):
    write({"main.f90": main_for(source)})
    files = [PROGRAMS / "support.f90", source, "main.f90"]
    run("gfortran", "-w", "-DSERIAL", *files, "-lgomp", "-o", "theirs")
    return run("oclkit-fc", "-O2", "-fopenacc", "-fopenmp", "-stdpar", *files, "-o", "ours").stderr


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.name)
def test_cases(source, best_image):
    warnings, cases = build(source), cases_of(source)
    assert warnings.count("runs in order") == IN_ORDER.get(source.name, 0) and len(cases) >= 5, warnings
    assert wrong_runs(cases, best_image) == []
