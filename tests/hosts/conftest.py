import shutil
from pathlib import Path

import pytest
from support import run
from toolchain.conftest import best_image  # noqa: F401

PROGRAMS = Path(__file__).parent / "programs"


@pytest.fixture(scope="session")
def linked(tmp_path_factory):
    """A directory with the test programs, their module as kernels.o and kernels.so, and its stubs."""
    directory = tmp_path_factory.mktemp("hosts") / "programs"
    shutil.copytree(PROGRAMS, directory)
    run("oclcc", "-c", "kernels.c", "-o", "unit.o", cwd=directory)
    stubs = ["--c-header=kernels.h", "--fortran-module=stubs.f90"]
    run("oclcc", "unit.o", "groups.cl", "-o", "kernels.o", *stubs, cwd=directory)
    run("oclcc", "unit.o", "groups.cl", "-shared", "-o", "kernels.so", cwd=directory)
    return directory


@pytest.fixture
def programs(linked):
    """Copies those into the test's directory."""
    shutil.copytree(linked, ".", dirs_exist_ok=True)


@pytest.fixture(scope="session")
def link_line():
    return run("pkg-config", "--cflags", "--libs", "oclkit").stdout.split()
