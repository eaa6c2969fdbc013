"""The device libc's functions, built for the host, against glibc on many values."""

import pytest
from support import BUILD, ROOT, run

LIBC = ROOT / "toolchain/libc"
CHECKS = ROOT / "tests/libc/host"
FLAGS = ["-O1", "-fno-builtin", "-ffp-contract=off", "-I", ROOT / "runtime", "-idirafter", BUILD / "lib/oclkit/libc"]


@pytest.fixture(scope="module")
def libc(tmp_path_factory):
    """One object, with "our_" before every name that it defines."""
    folder = tmp_path_factory.mktemp("libc")
    headers = ["-nostdlibinc", "-isystem", LIBC / "include"]
    run("clang-19", *FLAGS, *headers, "-r", *sorted(LIBC.glob("src/*.c")), "-o", folder / "libc.o")
    names = run("nm", "--defined-only", "--extern-only", "--format=just-symbols", folder / "libc.o").stdout.split()
    run("objcopy", *(f"--redefine-sym={name}=our_{name}" for name in names), folder / "libc.o")
    return folder / "libc.o"


@pytest.mark.parametrize("topic", ["formatting", "parsing", "text", "mathematics", "heap", "records"])
def test_agrees(libc, topic):
    run("gcc", *FLAGS, CHECKS / f"{topic}.c", CHECKS / "device.c", libc, "-lm", "-pthread", "-o", topic)
    run(f"./{topic}")
