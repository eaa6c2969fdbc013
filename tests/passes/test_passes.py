"""Each file here is a small input for one pass or optimisation, with what the output must contain.

Its comments hold FileCheck's `CHECK` lines, and these:

    RUN: COMMAND      A shell command whose output must match. `%s` is the file.
    CONTROL: COMMAND  One whose output must not match, which shows that the test can fail.
                      For IR, the input alone is always a control.
    NOWHERE: PATTERN  What the output has only where a `CHECK` line matches it.
    REQUIRES: cuda    The test is skipped without the CUDA SDK.

A test is named after the source that it covers, as `stack.ll` or `stack-large.ll` is after `stack.cc`.
"""

import functools
import re
import shlex
import subprocess

import pytest
from support import BUILD, ROOT, run, write

HERE = ROOT / "tests/passes"
TESTS = sorted(path for path in HERE.glob("*/*") if path.suffix in (".c", ".ll"))
# These sources change no code by themselves. The tests of the passes that use them cover them.
HELPERS = {"builtins", "lanes", "layout", "open_loop", "schedule", "shared_loop", "tile", "transposes", "visits"}


def directives(path, name):
    return re.findall(rf"^(?://|;) {name}: (.*)", path.read_text(), re.M)


@functools.cache
def file_check():
    major = re.search(r"LLVM (\d+)", run("oclcc", "--version").stdout)[1]
    return f"FileCheck-{major}"


@functools.cache
def has_cuda_sdk():
    write({"empty.c": "#include <oclkit/kernel.h>\nOCL_KERNEL void empty(void) {}\n"})
    return "no CUDA SDK" not in run("oclcc", "--emit=ptx", "empty.c", status=None).stderr


def check(path, command):
    """Runs a command, which must succeed, and then FileCheck on all that it printed."""
    command = command.replace("%s", shlex.quote(str(path))).replace("run-pass", shlex.quote(f"{BUILD}/tests/run-pass"))
    output = run("bash", "-e", "-o", "pipefail", "-c", f"exec 2>&1; {command}").stdout
    absent = [f"--implicit-check-not={pattern}" for pattern in directives(path, "NOWHERE")]
    return subprocess.run([file_check(), *absent, path], input=output, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("path", TESTS, ids=lambda path: str(path.relative_to(HERE)))
def test_output(path):
    if "cuda" in directives(path, "REQUIRES") and not has_cuda_sdk():
        pytest.skip("needs the CUDA SDK")
    commands = directives(path, "RUN")
    controls = directives(path, "CONTROL") + (["run-pass %s"] if path.suffix == ".ll" else [])
    assert commands and controls, "a test needs a RUN line and a CONTROL line"
    for command in commands:
        result = check(path, command)
        assert result.returncode == 0, f"{command}\n{result.stderr}"
    for command in controls:
        assert check(path, command).returncode == 1, f"the output of the control matches too: {command}"


def test_every_pass_has_a_test():
    sources = [source for folder in ("lower", "tune") for source in (ROOT / "toolchain" / folder).rglob("*.cc")]
    names = {source.stem for source in sources}
    assert names >= HELPERS, "a helper has gone"
    assert names - HELPERS - {path.stem.partition("-")[0] for path in TESTS} == set()
