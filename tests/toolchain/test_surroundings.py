"""Temporary directories, interrupts, files that oclcc does not take, and the flags of the host's compilers."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from support import BUILD, run, write
from toolchain.kit import MARKS, assert_mentions, oclcc, refused

KERNEL = "#include <oclkit/kernel.h>\nOCL_KERNEL void k(ocl_index i, int *out) { out[i] = 7; }\n"
FORTRAN = "module m\nend module\n!$ocl kernel index(i)\nsubroutine k(i, out)\ninteger :: out(*)\nout(i) = 7\nend\n"
PROBE = BUILD / "tests/runtime-probe"


@pytest.mark.parametrize("name", ["a,b=%s %% 'é\" $x:", "-relative", "@at"])
def test_odd_temporary_directory(name):
    write({"k.f90": FORTRAN})
    Path(name).mkdir()
    env = {"TMPDIR": name if name[0] in "-@" else Path(name).resolve(), "OCLKIT_CACHE": "off"}
    assert run(PROBE, "compile", "k.f90", env=env).stdout == "7 7 7 7\n"
    assert sorted(map(str, Path().rglob("*"))) == sorted([name, "k.f90"])


def test_a_missing_temporary_directory_is_named():
    write({"k.c": KERNEL})
    assert_mentions(
        refused("-shared", "--images=native", "k.c", "-o", "m.so", env={"TMPDIR": "gone"}), "'gone'", "TMPDIR"
    )


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@pytest.mark.parametrize(
    ("number", "command"),
    [
        (signal.SIGINT, ["oclcc", "-shared", "--images=native", "k.c", "-o", "m.so"]),
        (signal.SIGTERM, ["oclcc", "-c", "k.f90"]),
        (signal.SIGHUP, ["oclcc", "-c", "k.f90"]),
        (signal.SIGINT, [PROBE, "compile", "k.f90"]),
        (signal.SIGKILL, [PROBE, "compile", "k.c"]),
    ],
)
def test_an_interrupt_leaves_no_file_and_no_process(number, command):
    # A tool that has a temporary file and a child of its own, and does not end.
    tool = f"#!/bin/sh\nmktemp\nsleep 600 &\necho $PPID $$ $! >'{Path.cwd()}/part'\ncd '{Path.cwd()}'; mv part pids\nwait\n"
    write({"k.c": KERNEL, "k.f90": FORTRAN, "tools/cc": tool})
    Path("tools/cc").chmod(0o755)
    Path("tmp").mkdir()
    env = {"TMPDIR": "tmp", "OCLKIT_FLANG": "tools/cc", "PATH": f"{Path.cwd()}/tools:{os.environ['PATH']}"}
    with subprocess.Popen(
        command,
        env=os.environ | env | {"OCLKIT_CACHE": "off"},
        preexec_fn=lambda: [signal.signal(one, signal.SIG_DFL) for one in (signal.SIGINT, signal.SIGHUP)],
    ) as process:
        wait_until(Path("pids").exists)
        process.send_signal(number)
        assert process.wait(60) == -number
    wait_until(lambda: not any(map(is_running, Path("pids").read_text().split())))
    assert {path.name for path in Path().rglob("*")} == {"k.c", "k.f90", "tools", "cc", "tmp", "pids"}


def test_a_program_ends_with_oclcc_and_nohup_is_heeded():
    write({"endless.c": "int main(void) { for (volatile int going = 1; going;) {} }"})
    Path("tmp").mkdir()
    with subprocess.Popen(["nohup", "oclcc", "--run", "endless.c"], env=os.environ | {"TMPDIR": "tmp"}) as process:

        def runners():
            return run("pgrep", "-P", process.pid, "oclkit-run", status=None).stdout.split()

        wait_until(runners)
        (runner,) = runners()
        process.send_signal(signal.SIGHUP)
        process.send_signal(signal.SIGTERM)
        assert process.wait(60) == -signal.SIGTERM
    assert not is_running(runner)
    assert list(Path("tmp").iterdir()) == []


def test_files_that_are_not_device_sources_are_named_for_what_they_are():
    kinds = {"k.h": "header", "k.cu": "extension", "notes": "extension"}
    write(dict.fromkeys([*kinds, "host.c"], "int f(void) { return 1; }\n"))
    run("gcc", "-c", "host.c")
    run("ar", "rcs", "libhost.a", "host.o")
    for name, kind in (kinds | {"host.o": "for the host", "libhost.a": "for the host"}).items():
        for action in (["-o", "m.o"], ["-c"], ["--inspect"])[: 3 if name in kinds else 1]:
            message = refused(name, *action)
            assert_mentions(message, f"'{name}'", kind)
            assert "damaged" not in message


def test_the_hosts_flags_give_the_hosts_macros_and_layouts():
    program = """
        #include <stdio.h>
        #include "size.h"
        int main(void) {
          struct pair { char c; int i; };
          enum small { one };
          printf("%d %d %d %d %d ", A, B, C, SIZE, FORCED);
          printf("%d %d %d\\n", (int)sizeof(struct pair), (int)sizeof(enum small), (char)-1);
        }
        #if defined GONE || defined __FAST_MATH__ && defined __OCLKIT__
        #error
        #endif
    """
    write({"p.c": program, "inc/size.h": "#define SIZE 8", "forced.h": "#define FORCED 5", "pch.h": "class A {};"})
    own = "-DA=1 -D B=2 -DGONE -UGONE -Wp,-DC=3 -I inc -I/usr/include -fshort-enums -fpack-struct -funsigned-char"
    own += " -O3 -ffast-math -Wall -MMD -MF host.d -flto -D_FORTIFY_SOURCE=2"
    run("gcc", *own.split(), "-include", "forced.h", "p.c")
    others = "-DA=9 -include pch.h -include forced.h -std=c++20 -fno-rtti"
    flags = f"--host-flags {own} --other-host-flags {others} --end-host-flags -Werror".split()
    assert oclcc("--run", *flags, "p.c").stdout == run("./a.out").stdout
    assert oclcc("--run", "-DB=4", *flags, "-fsigned-char", "p.c").stdout == "1 4 3 8 5 5 1 -1\n"


def test_a_scan_needs_no_generated_file_and_makes_nothing():
    write({"k.c": '#define NAME "sub/made.h"\n#include NAME\n', "options": "-Igen"})
    lines = oclcc("--scan", "-c", "k.c", "@options", *MARKS).stdout.splitlines()
    assert {"read options", "read k.c", "missing sub/made.h", "missing gen/sub/made.h"} <= set(lines)

    fixed = "      MOD ULE A\n     &B\n      USE, NON_INTRINSIC :: C\n      INTERFACE X\n      MODULE PROCEDURE Y\n"
    write({"f.f": (fixed + "      END INTERFACE\n      END\n      SUBMODULE (P) Q\n      END\n").encode()})
    lines = oclcc("--scan", "-c", "f.f", "-J", "d").stdout.splitlines()
    assert [line for line in lines if line.startswith("written")] == ["written d/ab.mod", "written d/p-q.mod"]
    assert {"module d/c.mod", "module d/p.mod"} <= set(lines)
    assert {path.name for path in Path().iterdir()} == {"k.c", "options", "f.f"}
