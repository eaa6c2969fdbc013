"""Which members of archives join a link, against ld."""

import shutil

import pytest
from support import run, write

SOURCES = {
    "main.c": """
        #include <stdio.h>
        int tentative, unset, beats_weak;
        extern int optional __attribute__((weak));
        __attribute__((weak)) int kept = 1;
        int late(void), second(void);
        int main(void) { printf("%d %d %d %d %d %d %d", tentative, unset, beats_weak, !&optional, kept, late(), second()); }
    """,
    "value.c": "int tentative = 7;",
    "also_common.c": "int unset; int kept = 2;",
    "weak_value.c": "__attribute__((weak)) int unset = 3;",
    "optional.c": "int optional = 4;",
    "strong.c": "int late(void) { return 5; }",
    "early.c": "int twice(void) { return 6; }",
    "second.c": "int twice(void); int second(void) { return twice(); }",
    "own.c": "int twice(void) { return 8; }",
    "weak.c": "__attribute__((weak)) int beats_weak = 9; __attribute__((weak)) int late(void) { return 10; }",
}


def test_symbols_resolve_as_with_ld():
    write(SOURCES)
    inputs = ["main.o", "first.a", "second.a", "weak.o"]
    outputs = []
    for compiler in ["gcc", "oclcc"]:
        run(compiler, "-c", "-fcommon", *SOURCES)
        run(
            "ar",
            "rc",
            "first.a",
            *(f"{n}.o" for n in ["also_common", "weak_value", "value", "optional", "strong", "early"]),
        )
        run("ar", "rc", "second.a", "own.o", "second.o")
        if compiler == "gcc":
            run("gcc", "-fuse-ld=bfd", *inputs, "-o", "program")
        outputs.append((run("./program") if compiler == "gcc" else run("oclcc", "--run", *inputs)).stdout)
    assert outputs[0] == outputs[1]


@pytest.mark.skipif(not shutil.which("flang-new-19"), reason="flang-19 is not installed")
def test_block_data_joins_from_an_archive():
    write(
        {
            "data.f90": "block data\ncommon /c/ n\ndata n /7/\nend\n",
            "get.f90": "integer function get()\ncommon /c/ n\nget = n\nend\n",
            "main.c": "int get_(void); int main(void) { return get_(); }",
        }
    )
    run("oclcc", "-c", "data.f90", "get.f90")
    run("ar", "rc", "lib.a", "data.o", "get.o")
    run("oclcc", "--run", "main.c", "lib.a", status=7)
