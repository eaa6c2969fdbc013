"""A build at run time gives what a build with no cache would."""

from pathlib import Path

import pytest
from support import run, write

ENTRY = "#include <oclkit/kernel.h>\nOCL_KERNEL void k(ocl_index i, int *out) { out[i] = VALUE; }\n"
FORTRAN = "!$ocl kernel index(i)\nsubroutine k(i, out)\n{}\ninteger :: out(*)\nout(i) = value\nend\n"
NO_COMPILER = {"OCLKIT_OCLCC": "/gone/oclcc"}


@pytest.fixture
def value(probe):
    """Builds the files, and checks that a second build needs no compiler."""

    def build(*words, env=None, cwd=None):
        env = {"OCLKIT_CACHE_DIR": Path("cache").resolve(), **(env or {})}
        printed = probe(*words, env=env, cwd=cwd).stdout
        assert probe(*words, env=env | NO_COMPILER, cwd=cwd).stdout == printed
        return int(printed.split()[0])

    return build


def library(name, number, mode="rcs"):
    write({"f.c": f"int f(void) {{ return {number}; }}"})
    run("oclcc", "-c", "f.c")
    Path(name).parent.mkdir(exist_ok=True)
    run("ar", mode, name, "f.o")


def test_c_follows_every_place_where_the_compiler_looked(probe):
    head = '#include <sub/a.h>\n#if __has_include("b.h")\n#define B 10\n#else\n#define B 0\n#endif\nint f(void);\n'
    write({"k.c": head + "#define VALUE A + B + C + f()\n" + ENTRY, "late/sub/a.h": "#define A 1"})
    write({"outer": "-Learly -Llate -lf @inner", "inner": "-DC=0"})
    library("late/libf.a", 0)
    command, env = ("compile", "@outer", "-Iearly", "k.c"), {"OCLKIT_CACHE_DIR": "cache", "CPATH": "late"}
    for change, expected in [
        (lambda: None, 1),
        (lambda: write({"early/sub/a.h": "#define A 2"}), 2),
        (lambda: write({"b.h": ""}), 12),
        (lambda: write({"inner": "-DC=100"}), 112),
        (lambda: library("early/libf.a", 1000, "rcsT"), 1112),
        (lambda: library("other/libf.a", 2000), 2112),
    ]:
        change()
        assert probe(*command, env=env).stdout.split()[0] == str(expected)
    assert probe(*command, env=env | NO_COMPILER).stdout.split()[0] == "2112"


def test_two_projects_keep_their_own_entries(value, probe):
    write({f"{name}/k.c": '#include "v.h"\n' + ENTRY for name in "abc"})
    write({"common/v.h": "#define VALUE 1", "b/v.h": "#define VALUE 2"})
    command = ("compile", "k.c", "-I../common")
    assert [value(*command, cwd=name) for name in "ab"] == [1, 2]
    assert [value(*command, cwd=name, env=NO_COMPILER) for name in "abc"] == [1, 2, 1]


def test_fortran_follows_includes_and_leaves_no_modules(value):
    files = {"p/m.f90": "module m\ninclude 'v.inc'\nend module\n", "p/k.f90": FORTRAN.format("use m")}
    write(files | {"late/v.inc": "integer, parameter :: value = 1\n"})
    command = ("compile", "m.f90", "k.f90", "-I../early", "-I../late")
    assert value(*command, cwd="p") == 1
    write({f"other/{name}": text for name, text in files.items()})
    write({"other/late/v.inc": "integer, parameter :: value = 2\n"})
    assert value(*command, cwd="other/p") == 2
    write({"early/v.inc": "integer, parameter :: value = 3\n"})
    assert value(*command, cwd="p") == 3
    assert {path.name for path in Path("p").iterdir()} == {"m.f90", "k.f90"}


def test_a_drivers_options_leave_c_strict(probe):
    body = "volatile float big = 1e20f, zero = 0; float b = big, nan = zero / zero; out[i] = isnan(nan) + ((out[i] + 8 + b) - b);"
    write({"k.c": "#include <math.h>\n" + ENTRY.replace("out[i] = VALUE;", body)})
    assert probe("layer", "-cl-fast-relaxed-math -cl-mad-enable", "k.c").stdout == "1 1 1 1\n"
