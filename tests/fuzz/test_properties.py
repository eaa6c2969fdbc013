"""The fuzz targets on a repeatable series of mutations, and the limits of the object reader."""

import os
import shutil
from pathlib import Path

import pytest
from fuzz.seeds import write_seeds
from support import BUILD, run, write


@pytest.fixture(scope="module")
def seeds(tmp_path_factory):
    directory = tmp_path_factory.mktemp("seeds")
    write_seeds(shutil.which("oclcc"), directory)
    return directory


@pytest.mark.parametrize(("target", "count"), [("object", 3000), ("cache", 2000), ("selector", 10000)])
def test_properties_hold(seeds, target, count):
    inputs = sorted((seeds / target).iterdir())
    in_memory = {"TMPDIR": "/dev/shm"} if os.access("/dev/shm", os.W_OK) else {}
    accepted = int(run(BUILD / f"tests/seeded-{target}", count, *inputs, env=in_memory).stdout)
    assert count / 20 < accepted < count * 19 / 20


def is_read(manifest):
    """Whether the reader takes this as the manifest of a unit."""
    write({"input": b"u" + manifest})
    return run(BUILD / "tests/seeded-object", 0, "input", timeout=60).stdout == "1\n"


def test_nesting_is_limited():
    def nested(depth):
        return b'{"variables":[{"type":' + b'{"element":[' * depth + b"]}" * depth + b"}]}"

    assert [is_read(nested(depth)) for depth in (510, 530, 200_000)] == [True, False, False]


def test_a_long_list_is_not_quadratic():
    assert is_read(b'{"unknown":[' + b"{}," * 500_000 + b"{}]}")


def test_a_huge_file_is_refused_unread():
    Path("huge.cl").touch()
    os.truncate("huge.cl", 1 << 40)
    assert "'huge.cl': File too large" in run(BUILD / "tests/runtime-probe", "compile", "huge.cl", status=3).stderr
