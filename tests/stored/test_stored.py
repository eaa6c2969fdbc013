"""Files that earlier releases made must still be inspected, linked and run. If this fails, fix the reader, not the files."""

import re

import pytest
from support import ROOT, run
from toolchain.kit import UNCACHED, assert_mentions, host_program, oclcc

HERE = ROOT / "tests/stored"
VERSIONS = sorted(path.name for path in HERE.glob("v*"))
# 5, 6, 8 and 9 are shifted by 100, then by 10, and doubled.
EXPECTED = f"{0.25 + 2 * (115 + 116 + 118 + 119)} 116 115\nhello 7\nasserted\n"


def test_each_version_is_stored():
    oclcc("-c", HERE / "sources/wrapper.cl")
    newest = int(re.search(r"format version (\d+)", oclcc("--inspect", "wrapper.o").stdout)[1])
    assert set(VERSIONS) == {f"v{number}" for number in range(1, newest + 1)}


@pytest.mark.parametrize("version", VERSIONS)
def test_inspect(version):
    measure = ["kernel measure(ocl_index x, ocl_index y, knob k", "OCL_MIN int lows[2]", "at 8: double gain"]
    for name, words in {
        "entry.o": measure,
        "wrapper.o": ["kernel shift(__global int *values)", "needs function shifted"],
        "library.a": ["defines function shifted", "export offset"],
        "stored.o": [*measure, "module stored", "kernel shift", "export offset: int", "bytes of PTX"],
    }.items():
        assert_mentions(oclcc("--inspect", HERE / version / name).stdout, f"format version {version[1:]}\n", *words)


@pytest.mark.parametrize("version", VERSIONS)
def test_link_and_run(version):
    stored = HERE / version
    oclcc("-shared", stored / "entry.o", stored / "wrapper.o", stored / "library.a", "-o", "units.so")
    oclcc("-shared", stored / "stored.o", "-o", "again.so")
    program = host_program(".", HERE / "main.cc", stored / "stored.o")
    assert run(program, "units.so", "again.so", env={**UNCACHED, "OCLKIT_IMAGE": None}).stdout == 3 * EXPECTED
    assert run(program, env={**UNCACHED, "OCLKIT_IMAGE": "portable"}).stdout == EXPECTED
