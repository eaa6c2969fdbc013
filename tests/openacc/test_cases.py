"""Fortran with directives or `do concurrent`, in each image. programs/support.f90 says how each case is judged.

The portable image runs a sample of the cases, and all with OCLKIT_TEST_ALL=1.
"""

import os
import re

import pytest
from support import ROOT, run, write

PROGRAMS = ROOT / "tests/openacc/programs"
SOURCES = sorted(path for path in PROGRAMS.iterdir() if path.stem != "support")
PORTABLE_STEP = 1 if os.environ.get("OCLKIT_TEST_ALL") == "1" else 4
IN_ORDER = {"kernels.f90": 7, "loops.f90": 1, "target.f90": 2}


def cases_of(source):
    found = re.findall(r"(?mi)^ +subroutine ((?:case|device|fails)_\w+)(.*)", source.read_text())
    return [(name.lower(), re.findall(r'"([^"]*)"', rest)) for name, rest in found]


def main_for(source):
    uses = [f"use {module}" for module in re.findall(r"(?m)^module (\w+)", source.read_text())]
    calls = [f"if (name == '{name}') call {name}" for name, _ in cases_of(source)]
    return "\n".join([*uses, "character(63) :: name", "call get_command_argument(1, name)", *calls, "end", ""])


def build(source):
    write({"main.f90": main_for(source)})
    files = [PROGRAMS / "support.f90", source, "main.f90"]
    run("gfortran", "-w", "-DSERIAL", *files, "-lgomp", "-o", "theirs")
    return run("oclkit-fc", "-O2", "-fopenacc", "-fopenmp", "-stdpar", *files, "-o", "ours").stderr


def is_right(name, words, image):
    result = run("./ours", name, env={"OCLKIT_IMAGE": image}, status=None)
    if name.startswith("fails_"):
        right = result.returncode == 1 and all(word in result.stderr for word in words)
    else:
        expected = {"right"} if name.startswith("device_") else run("./theirs", name).stdout
        given = set(result.stdout.splitlines()) if name.startswith("device_") else result.stdout
        right = bool(expected) and (result.returncode, given, result.stderr) == (0, expected, "")
    if not right:
        print(name, result.returncode, result.stdout, result.stderr)
    return right


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.name)
def test_cases(source, best_image):
    warnings, cases = build(source), cases_of(source)
    assert warnings.count("runs in order") == IN_ORDER.get(source.name, 0) and len(cases) >= 5, warnings
    runs = [(*case, best_image) for case in cases] + [(*case, "portable") for case in cases[::PORTABLE_STEP]]
    assert [one for one in runs if not is_right(*one)] == []
