"""What a comparison of one work-item with gcc cannot show: many indices at once, and faults."""

import os
import shlex

import pytest
from support import ROOT, run, write

SOURCES = ROOT / "tests/libc/concurrent"


@pytest.fixture(autouse=True)
def image(monkeypatch):
    monkeypatch.setenv("OCLKIT_IMAGE", os.environ.get("OCLKIT_IMAGE", "portable"))


def test_malloc_and_printf_from_many_indices():
    run("gcc", "-c", "-I", ROOT / "runtime/include", SOURCES / "kernels.c", "-o", "host.o")
    run("g++", "-DREFERENCE", SOURCES / "main.cc", "host.o", "-o", "reference")
    run("oclcc", SOURCES / "kernels.c", "-o", "kernels.o", "--header=kernels.hpp")
    flags = shlex.split(run("pkg-config", "--cflags", "--libs", "oclkit").stdout)
    run("g++", "-std=c++17", "-I.", SOURCES / "main.cc", "kernels.o", *flags, "-o", "program")
    assert sorted(run("./program").stdout.splitlines()) == sorted(run("./reference").stdout.splitlines())


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("assert(n == 2);", "fault.c:7: assertion 'n == 2' failed"),
        ("abort();", "abort"),
        ("p = malloc(n << 40);", "heap"),
        ("p = malloc(n); free(p); free(p);", "already freed"),
        ('char text[9]; snprintf(text, 9, "%ls", L"wide"); puts(text);', "wide text"),
    ],
)
def test_a_fault_is_named_and_keeps_earlier_output(statement, message):
    headers = "".join(f"#include <{name}.h>\n" for name in ("assert", "stdio", "stdlib"))
    main = f'int main(void) {{\nputs("before");\n{statement}\nputs("after");\n}}\n'
    write({"fault.c": f"{headers}volatile long n = 1; void *volatile p;\n{main}"})
    result = run("oclcc", "--run", "fault.c", status=None)
    assert result.returncode > 0
    assert result.stdout == "before\n"
    assert message in result.stderr
