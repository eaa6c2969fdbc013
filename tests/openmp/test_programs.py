"""Programs with OpenMP's `target` directives, in each image. programs/cases.h says how each case is judged."""

import re

import pytest
from directive_cases import wrong_runs
from support import ROOT, run

PROGRAMS = ROOT / "tests/openmp/programs"
SOURCES = sorted(path for path in PROGRAMS.iterdir() if path.suffix != ".h")
IN_ORDER = {"corners.c": 1, "loops.c": 2, "nests.c": 1, "reductions.c": 3, "teams.c": 5, "threads.c": 4}


def cases_of(source):
    found = re.findall(r"(?m)^([A-Z_]+)\((\w+)(.*)", source.read_text())
    return [(kind, name, re.findall(r'"([^"]*)"', rest)) for kind, name, rest in found]


def build(source):
    ours, theirs = ("oclkit-cc", "gcc") if source.suffix == ".c" else ("oclkit-c++", "g++")
    run(theirs, "-w", "-fopenmp", "-foffload=disable", "-ffp-contract=off", source, "-o", "theirs", "-lm")
    return run(ours, "-O2", "-fopenmp", source, "-o", "ours", "-lm").stderr


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.name)
def test_cases(source, best_image):
    warnings, cases = build(source), cases_of(source)
    assert warnings.count("runs in order") == IN_ORDER.get(source.name, 0) and len(cases) >= 5, warnings
    if source.name == "shared_memory.c" and best_image != "native":
        assert "does not share the host's memory" in run("./ours", cases[0][1], status=1).stderr
        return
    assert wrong_runs(cases, best_image) == []
