from typing import NamedTuple

import pytest
from opencl.kit import PROGRAMS
from support import run
from toolchain.kit import UNCACHED, host_program


class Outcome(NamedTuple):
    values: list[int]
    error: str


@pytest.fixture(scope="session")
def launch(tmp_path_factory, user_environment):
    """Launches kernels in one process, each as "name:global:local:count". Gives their outcomes, in order."""
    program = host_program(tmp_path_factory.mktemp("launch"), PROGRAMS / "launch.cc")

    def launch(file, *requests, env=None):
        # Linux's usual stack, which PoCL's threads get too.
        command = ["prlimit", f"--stack={8 << 20}:", program, file, *requests]
        lines = run(*command, env={**UNCACHED, **(env or {})}, timeout=120).stdout.splitlines()
        parts = [line.split("\t") for line in lines]
        return [Outcome([int(word) for word in values.split()], error) for values, error in parts]

    return launch


@pytest.fixture(scope="module", params=[None, "portable"], ids=["best", "portable"])
def forced(request):
    """The environment for each image that a wrapper can have."""
    return {"OCLKIT_IMAGE": request.param}
