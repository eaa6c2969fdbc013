"""Kernels in C++ give what g++'s build of the same source gives, in each image that the device can run."""

import functools
from pathlib import Path

import pytest
from toolchain.kit import PROGRAMS, case_names, host_program, oclcc, run_checks

# Each program's options, and the header that it needs.
SUITES = {
    "interface": (["--entry=old::unmarked:1", "--export=old::offset"], None),
    "runtime": ([], None),
    "eigen": (["-isystem", "/usr/include/eigen3"], "/usr/include/eigen3/Eigen/Dense"),
    "glm": ([], "/usr/include/glm/glm.hpp"),
    "boost": ([], "/usr/include/boost/math/special_functions.hpp"),
}


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    @functools.cache
    def program(name):
        directory = tmp_path_factory.mktemp(name)
        options = SUITES[name][0]
        source = PROGRAMS / "cxx" / f"{name}_kernels.cc"
        # A lost image would be a warning.
        assert not oclcc(source, *options, "-o", "kernels.o", "--header=kernels.hpp", cwd=directory).stderr
        flags = ["-isystem", "/usr/include/eigen3", "-Wno-unknown-pragmas", "-ffp-contract=off"]
        return host_program(directory, PROGRAMS / "cxx" / f"{name}.cc", "kernels.o", *flags)

    return functools.cache(lambda name, image: run_checks(program(name), OCLKIT_IMAGE=image))


@pytest.mark.parametrize(("name", "case"), [(name, case) for name in SUITES for case in case_names(f"cxx/{name}.cc")])
def test_case(outcomes, name, case, image):
    header = SUITES[name][1]
    if header and not Path(header).exists():
        pytest.skip(f"needs {header}")
    assert outcomes(name, image)[case] == "ok"
