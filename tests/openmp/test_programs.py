"""Programs with OpenMP's `target` directives, in each image. programs/cases.h says how each case is judged."""

import re

import pytest
from support import ROOT, run

PROGRAMS = ROOT / "tests/openmp/programs"
SOURCES = sorted(path for path in PROGRAMS.iterdir() if path.suffix != ".h")
IN_ORDER = {"corners.c": 1, "loops.c": 2, "nests.c": 1, "reductions.c": 3, "teams.c": 5, "threads.c": 4}


def cases_of(source):
    found = re.findall(r"(?m)^([A-Z_]+)\((\w+)(.*)", source.read_text())
    return [(kind, name, re.findall(r'"([^"]*)"', rest)) for kind, name, rest in found]


@pytest.fixture(scope="module", params=SOURCES, ids=lambda path: path.name)
def built(request, tmp_path_factory):
    source, folder = request.param, tmp_path_factory.mktemp("openmp")
    ours, theirs = ("oclkit-cc", "gcc") if source.suffix == ".c" else ("oclkit-c++", "g++")
    warnings = run(ours, "-O2", "-fopenmp", source, "-o", folder / "ours", "-lm").stderr
    run(theirs, "-w", "-fopenmp", "-foffload=disable", "-ffp-contract=off", source, "-o", folder / "theirs", "-lm")
    return source, folder, warnings


def test_no_other_regions_run_in_order(built):
    source, _, warnings = built
    assert warnings.count("this region runs in order") == IN_ORDER.get(source.name, 0), warnings


def is_right(folder, kind, name, words, image):
    result = run(folder / "ours", name, env={"OCLKIT_IMAGE": image}, status=None)
    if kind == "FAILING_CASE":
        right = result.returncode == 1 and all(word in result.stderr for word in words)
    else:
        expected = {"right"} if kind == "DEVICE_CASE" else run(folder / "theirs", name).stdout
        given = set(result.stdout.splitlines()) if kind == "DEVICE_CASE" else result.stdout
        right = bool(expected) and (result.returncode, given, result.stderr) == (0, expected, "")
    if not right:
        print(name, result.returncode, result.stdout, result.stderr)
    return right


def test_cases(built, image, best_image):
    source, folder, _ = built
    cases = cases_of(source)
    if source.name == "shared_memory.c" and best_image != "native":
        assert "does not share the host's memory" in run(folder / "ours", cases[0][1], status=1).stderr
        return
    assert len(cases) >= 5
    assert [name for kind, name, words in cases if not is_right(folder, kind, name, words, image)] == []
