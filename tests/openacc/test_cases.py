"""Fortran with directives or `do concurrent`, in each image. programs/support.f90 says how each case is judged."""

import re

import pytest
from support import ROOT, run

PROGRAMS = ROOT / "tests/openacc/programs"
SOURCES = sorted(path for path in PROGRAMS.iterdir() if path.stem != "support")
IN_ORDER = {"kernels.f90": 5, "target.f90": 1}


def cases_of(source):
    found = re.findall(r"(?mi)^ +subroutine ((?:case|device|fails)_\w+)(.*)", source.read_text())
    return [(name.lower(), re.findall(r'"([^"]*)"', rest)) for name, rest in found]


def main_for(source):
    uses = [f"use {module}" for module in re.findall(r"(?m)^module (\w+)", source.read_text())]
    calls = [f"if (name == '{name}') call {name}" for name, _ in cases_of(source)]
    return "\n".join([*uses, "character(63) :: name", "call get_command_argument(1, name)", *calls, "end", ""])


@pytest.fixture(scope="module", params=SOURCES, ids=lambda path: path.name)
def built(request, tmp_path_factory):
    source, folder = request.param, tmp_path_factory.mktemp("fortran")
    (folder / "main.f90").write_text(main_for(source))
    files = [PROGRAMS / "support.f90", source, "main.f90"]
    run("gfortran", "-w", "-DSERIAL", *files, "-lgomp", "-o", "theirs", cwd=folder)
    warnings = run("oclkit-fc", "-O2", "-fopenacc", "-fopenmp", "-stdpar", *files, "-o", "ours", cwd=folder).stderr
    return source, folder, warnings


def test_nothing_else_runs_in_order(built):
    source, _, warnings = built
    assert warnings.count("runs in order") == IN_ORDER.get(source.name, 0), warnings


def is_right(folder, name, words, image):
    result = run(folder / "ours", name, env={"OCLKIT_IMAGE": image}, status=None)
    if name.startswith("fails_"):
        right = result.returncode == 1 and all(word in result.stderr for word in words)
    else:
        expected = {"right"} if name.startswith("device_") else run(folder / "theirs", name).stdout
        given = set(result.stdout.splitlines()) if name.startswith("device_") else result.stdout
        right = bool(expected) and (result.returncode, given, result.stderr) == (0, expected, "")
    if not right:
        print(name, result.returncode, result.stdout, result.stderr)
    return right


def test_cases(built, image):
    source, folder, _ = built
    cases = cases_of(source)
    assert len(cases) >= 5
    assert [name for name, words in cases if not is_right(folder, name, words, image)] == []
