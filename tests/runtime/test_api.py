"""Runs the Boost.Test programs."""

import pytest
from support import BUILD, run


@pytest.mark.parametrize("suite", ["buffers", "opencl"])
def test_api(suite):
    run(BUILD / "tests/runtime-api", f"--run_test={suite}", "--catch_system_errors=no")


@pytest.mark.parametrize("image", [None, "portable"])
def test_eight_threads(image):
    environment = {"OCLKIT_THREADS": 3, "OCLKIT_IMAGE": image}
    run(BUILD / "tests/runtime-api", "--run_test=threads", "--catch_system_errors=no", env=environment)


def test_executor():
    environment = {"OCLKIT_THREADS": 3, "OCLKIT_IMAGE": None, "OCLKIT_DEVICE": "Portable Computing Language"}
    run(BUILD / "tests/runtime-api", "--run_test=executor", "--catch_system_errors=no", env=environment)


@pytest.mark.parametrize("driver", [{}, {"POCL_MAX_PTHREAD_COUNT": 1}], ids=["many threads", "one thread"])
def test_batches(driver):
    environment = {"OCLKIT_THREADS": 3, "OCLKIT_IMAGE": None, "OCLKIT_DEVICE": "Portable Computing Language", **driver}
    run(BUILD / "tests/runtime-api", "--run_test=batches", "--catch_system_errors=no", env=environment, timeout=120)


def test_batches_on_a_driver_with_no_threads():
    environment = {"OCLKIT_IMAGE": None, "OCLKIT_DEVICE": "Portable Computing Language", "POCL_DEVICES": "basic"}
    cases = "--run_test=batches/launches_keep*,other_commands*,buffers_outlive*,a_fault*"
    run(BUILD / "tests/runtime-api", cases, "--catch_system_errors=no", env=environment, timeout=120)
