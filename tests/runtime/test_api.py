"""Runs the Boost.Test programs."""

import pytest
from support import BUILD, run


@pytest.mark.parametrize("suite", ["buffers", "opencl"])
def test_api(suite):
    run(BUILD / "tests/runtime-api", f"--run_test={suite}", "--catch_system_errors=no")
