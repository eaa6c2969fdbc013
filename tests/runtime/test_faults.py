"""Fails the 1st, 2nd, ... n-th driver call of whole programs. `pytest -s` prints the counts."""

import itertools

import pytest
from mock_driver import mock, take_log
from support import BUILD, run, write

WHOLE, PROBE = BUILD / "tests/runtime-whole", BUILD / "tests/runtime-probe"
PROGRAMS = {
    "core": ([WHOLE, "core"], "1 160 552 100 9 48 30 12 \n"),
    "staged": ([PROBE, "round-trip", 1 << 21], "same\n"),
    "reduction": ([PROBE, "launches", "copy", "total"], ""),
    "oclwrapper": ([WHOLE, "oclwrapper"], "16\n"),
    "telajax": ([WHOLE, "telajax"], "16 1\n"),
}
# The ICD loader drops a platform that fails its own questions.
CAUSES = ["CL_OUT_OF_RESOURCES", "No OpenCL platform"]


@pytest.fixture(autouse=True)
def kernel_file(in_scratch_directory):
    write({"increment.cl": "kernel void increment(global int *v) { ++v[get_global_id(0)]; }"})


@pytest.mark.parametrize("name", ["core", "oclwrapper", "telajax"])
def test_a_real_driver_gives_the_expected_results(name):
    command, expected = PROGRAMS[name]
    result = run(*command, env={"OCLKIT_IMAGE": None})
    assert result.stdout == expected


@pytest.mark.parametrize("lasting", ["", "+"], ids=["once", "for good"])
@pytest.mark.parametrize("name", PROGRAMS)
def test_sweep(name, lasting):
    command, expected = PROGRAMS[name]
    environment = mock("Mock|acc=Mock card", OCLKIT_THREADS=1, MALLOC_PERTURB_=165)
    # One sweep builds from source, and the other from the cache.
    if lasting or name == "telajax":
        run(*command, env=environment)
        take_log()
    environment["OCLKIT_CACHE"] = "read-only"
    calls = "*" if name == "core" else "work"  # they all find their device in the same way
    errors = 0
    for number in itertools.count(1):
        result = run(
            *command, env={**environment, "OCLKIT_MOCK_FAIL": f"{calls}:{number}{lasting}"}, status=None, timeout=60
        )
        log = take_log()
        failed = [line for line in log if line.startswith("failed")]
        story = f"call {number}, {failed[:1]}: status {result.returncode}\n{result.stdout}{result.stderr}"
        assert result.returncode in (0, 1, 3), story
        assert "Sanitizer" not in result.stderr, story
        if result.returncode != 0:
            assert any(cause in result.stderr for cause in CAUSES), story
            errors += 1
        else:
            assert result.stdout == expected, story
        # OclWrapper's C interface has no function that frees anything.
        assert name == "oclwrapper" or "live objects 0" in log, story
        if not failed:
            break
    assert (result.returncode, result.stderr) == (0, "")
    assert number > 15
    print(f"{name}: {number - 1} faults, {errors} errors")


def test_a_device_that_fails_is_never_replaced_in_silence(probe):
    machine = "Cards|gpu=First|gpu=Second"
    replaced = 0
    for number in itertools.count(1):
        environment = mock(machine, OCLKIT_MOCK_FAIL=f"clGetDeviceInfo:{number}")
        best = probe("choose", env=environment)
        assert take_log("failed")
        if replaced and "First" in best.stdout:
            break
        if "Second" in best.stdout:
            assert "are missing: clGetDeviceInfo failed" in best.stderr
            probe("choose", "selector=0:0", env=environment, status=3)
            take_log()
            replaced += 1
    assert replaced > 20


def test_writes_need_no_event_callback():
    """NVIDIA's driver may hang after one."""
    command, expected = PROGRAMS["core"]
    environment = mock("Mock|acc=Mock card", OCLKIT_MOCK_FAIL="clSetEventCallback:1+")
    assert run(*command, env=environment).stdout == expected
