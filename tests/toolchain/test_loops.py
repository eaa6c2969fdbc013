"""Reductions, bounds, exports, array parameters and faults, in each image that the device can run."""

import functools

import pytest
from toolchain.kit import PROGRAMS, case_names, host_object, host_program, oclcc, run_checks


def outcomes_of(directory, name, options, *host_inputs):
    source = PROGRAMS / f"{name}.c"
    assert not oclcc(source, "-Wall", *options, "-o", "kernels.o", "--header=kernels.hpp", cwd=directory).stderr
    program = host_program(directory, PROGRAMS / f"{name}.cc", "kernels.o", *host_inputs)
    return functools.cache(lambda image: run_checks(program, OCLKIT_IMAGE=image))


@pytest.fixture(scope="module")
def loops(tmp_path_factory):
    directory = tmp_path_factory.mktemp("loops")
    options = ["--export=launches", "--entry=untouched:2"]
    return outcomes_of(directory, "loops", options, host_object(directory, PROGRAMS / "loops.c"))


@pytest.fixture(scope="module")
def faults(tmp_path_factory):
    return outcomes_of(tmp_path_factory.mktemp("faults"), "faults", ["--heap-size=1M", "--printf-size=8K"])


@pytest.mark.parametrize("case", case_names("loops.cc"))
def test_loops(loops, image, case):
    assert loops(image)[case] == "ok"


@pytest.mark.parametrize("case", case_names("faults.cc"))
def test_faults(faults, image, case):
    assert faults(image)[case] == "ok"
