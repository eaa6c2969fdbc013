"""bin/csmith-run's verdicts, with scripts in oclcc's place."""

from pathlib import Path

import pytest
from support import ROOT, run, write

PROGRAM = '#include <stdio.h>\nint main(void) { puts("checksum = 1"); }\n'


def csmith_run(script, *arguments, status):
    write(
        {
            "oclcc": f"#!/bin/sh\n{script}\n",
            "old programs/1.c": PROGRAM,
            "old programs/2.c": "int main(void) { for (;;); }",
        }
    )
    Path("oclcc").chmod(0o755)
    options = ["--oclcc", Path("oclcc").resolve(), "--programs", "old programs"]
    return run(ROOT / "bin/csmith-run", *options, *arguments, status=status).stdout


def test_an_equal_checksum_passes_and_an_endless_program_is_skipped():
    summary = csmith_run("echo checksum = 1", "1-2", status=0)
    assert "1 passed, 0 wrong, 0 failed, 0 hung, 0 refused, 1 skipped" in summary
    assert not Path("csmith-failures").exists()


@pytest.mark.parametrize(
    ("script", "outcome"),
    [
        ("echo checksum = 2", "wrong"),
        ("echo no device >&2; exit 1", "failed"),
        ("sleep 60", "hung"),
        ("echo '1.c:3:4: error: not on a GPU' >&2; exit 1", "refused"),
    ],
)
def test_a_failure_is_named_and_kept(script, outcome):
    assert f"seed 1: {outcome}" in csmith_run(script, "1", "--timeout", 1 if outcome == "hung" else 60, status=1)
    assert Path("csmith-failures/1.c").read_text() == PROGRAM
    assert "checksum = 1" in Path("csmith-failures/1.txt").read_text()


def test_generated_programs_build_without_csmith():
    csmith_run("exit 1", "7", "--generate-only", status=0)
    run("gcc", "-w", "-fsyntax-only", "-Iold programs/include", "old programs/7.c")
    assert "--seed 7" in Path("old programs/7.c").read_text()
