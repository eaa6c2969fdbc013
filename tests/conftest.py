"""Gives every test the environment of a user who has sourced ocl_env.sh, with caches of the run's own.

Tests use PoCL unless OCLKIT_DEVICE is set: `OCLKIT_DEVICE=gpu pytest tests` runs them on a GPU.
"""

import os

import pytest
from support import BUILD, ROOT, run


@pytest.fixture(scope="session", autouse=True)
def user_environment(tmp_path_factory):
    script = ROOT / "env/ocl_env.sh"
    shell = run("bash", "-c", 'source "$1" && env -0', "bash", script)
    os.environ.update(entry.split("=", 1) for entry in shell.stdout.split("\0") if entry)
    os.environ.setdefault("OCLKIT_DEVICE", "Portable Computing Language")
    os.environ["OCLKIT_CACHE_DIR"] = str(tmp_path_factory.mktemp("oclkit-cache"))
    os.environ.setdefault("POCL_CACHE_DIR", str(BUILD / "pocl-cache"))


@pytest.fixture(autouse=True)
def in_scratch_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
