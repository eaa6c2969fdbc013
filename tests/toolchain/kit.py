"""What the tests of oclcc share."""

import os
import shlex
import shutil
from pathlib import Path

import pytest
from support import run, write

PROGRAMS = Path(__file__).parent / "programs"
IMAGES = ["native", "nvidia", "portable"]
# To give its binary, PoCL compiles every kernel of a program once more.
UNCACHED = {"OCLKIT_CACHE": "off"}
MARKS = "-include oclkit/kernel.h".split()
needs_cuda = pytest.mark.skipif(
    os.environ.get("NVSDKCUDA_ROOT") == "none" or not (shutil.which("nvcc") or Path("/usr/local/cuda").exists()),
    reason="needs a CUDA SDK",
)


def oclcc(*arguments, **keywords):
    return run("oclcc", *arguments, **keywords)


def refused(*arguments, **keywords):
    """Runs oclcc, which must fail and leave no file behind. Returns its message."""
    before = set(Path().rglob("*"))
    result = oclcc(*arguments, status=1, **keywords)
    assert set(Path().rglob("*")) == before
    assert not result.stdout
    return result.stderr


def link_sources(files, *options):
    """Writes the files, and gives the arguments that link them to m.o with the marks of kernel.h defined."""
    write(files)
    marks = MARKS if any(name.endswith(".c") for name in files) else []
    return [*marks, *(name for name in files if not name.endswith(".h")), *options, "-o", "m.o", "--header=m.hpp"]


def assert_mentions(text, *parts):
    missing = [part for part in parts if part not in text]
    assert not missing, f"{missing} not in:\n{text}"


def host_flags(*which):
    return shlex.split(run("pkg-config", *which, "oclkit").stdout)


def host_program(directory, *inputs, name="program"):
    """Links C++ sources and objects with the runtime. The stubs in `directory` must cause no warning."""
    program = Path(directory).resolve() / name
    flags = ["-std=c++17", "-Wall", "-Wextra", "-Werror", "-Wl,--fatal-warnings", f"-I{PROGRAMS}", "-I."]
    run("g++", *flags, *inputs, "-o", program, *host_flags("--cflags", "--libs"), cwd=directory)
    return program


def host_object(directory, source):
    """gcc's build of a kernel file: the reference."""
    output = Path(directory) / f"{Path(source).stem}.host.o"
    run("gcc", "-c", "-ffp-contract=off", source, "-o", output, *host_flags("--cflags"))
    return output


def run_checks(program, **env):
    """Runs a program of programs/check.hpp. Returns what each of its cases reported, by name."""
    result = run(program, env={**UNCACHED, **env})
    assert not result.stderr, result.stdout + result.stderr
    return dict(line.split(": ", 1) for line in result.stdout.splitlines())


def case_names(source):
    lines = (PROGRAMS / source).read_text().splitlines()
    return [line[5 : line.index(")")] for line in lines if line.startswith("CASE(")]
