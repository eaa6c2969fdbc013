"""Programs with OpenMP's `target` directives, in each image. programs/cases.h says how each case is judged.

The portable image runs a sample of the cases, and all with OCLKIT_TEST_ALL=1.
"""

import os
import re

import pytest
from support import ROOT, run

PROGRAMS = ROOT / "tests/openmp/programs"
SOURCES = sorted(path for path in PROGRAMS.iterdir() if path.suffix != ".h")
PORTABLE_STEP = 1 if os.environ.get("OCLKIT_TEST_ALL") == "1" else 4
IN_ORDER = {"corners.c": 1, "loops.c": 2, "nests.c": 1, "reductions.c": 3, "teams.c": 5, "threads.c": 4}


def cases_of(source):
    found = re.findall(r"(?m)^([A-Z_]+)\((\w+)(.*)", source.read_text())
    return [(kind, name, re.findall(r'"([^"]*)"', rest)) for kind, name, rest in found]


def build(source):
    ours, theirs = ("oclkit-cc", "gcc") if source.suffix == ".c" else ("oclkit-c++", "g++")
    run(theirs, "-w", "-fopenmp", "-foffload=disable", "-ffp-contract=off", source, "-o", "theirs", "-lm")
    return run(ours, "-O2", "-fopenmp", source, "-o", "ours", "-lm").stderr


def is_right(kind, name, words, image):
    result = run("./ours", name, env={"OCLKIT_IMAGE": image}, status=None)
    if kind == "FAILING_CASE":
        right = result.returncode == 1 and all(word in result.stderr for word in words)
    else:
        expected = {"right"} if kind == "DEVICE_CASE" else run("./theirs", name).stdout
        given = set(result.stdout.splitlines()) if kind == "DEVICE_CASE" else result.stdout
        right = bool(expected) and (result.returncode, given, result.stderr) == (0, expected, "")
    if not right:
        print(name, result.returncode, result.stdout, result.stderr)
    return right


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.name)
def test_cases(source, best_image):
    warnings, cases = build(source), cases_of(source)
    assert warnings.count("runs in order") == IN_ORDER.get(source.name, 0) and len(cases) >= 5, warnings
    if source.name == "shared_memory.c" and best_image != "native":
        assert "does not share the host's memory" in run("./ours", cases[0][1], status=1).stderr
        return
    runs = [(*case, best_image) for case in cases] + [(*case, "portable") for case in cases[::PORTABLE_STEP]]
    assert [one for one in runs if not is_right(*one)] == []
