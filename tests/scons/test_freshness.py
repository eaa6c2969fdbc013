"""After any change, scons gives what a clean build would; and with none, it runs no compiler."""

import re
import shutil
from pathlib import Path

import pytest
from scons.projects import assert_up_to_date, files, new_build
from support import BUILD, ON_CPU, run, scons, write

ENTRY = "#include <oclkit/kernel.h>\nOCL_KERNEL void k(ocl_index i, int *out) { out[i] = VALUE; }\n"


def value(*arguments, module="m.so"):
    scons("-j4", *arguments)
    return int(run(BUILD / "tests/runtime-probe", "load", module, env=ON_CPU).stdout.split()[0])


def library(name, number):
    write({"f.c": f"int f(void) {{ return {number}; }}"})
    run("oclcc", "-c", "f.c")
    Path(name).parent.mkdir(exist_ok=True)
    run("ar", "rcsT", name, "f.o")


def test_c_follows_every_place_where_the_compiler_looked():
    head = '#define NAME <a.h>\n#include NAME\n#if __has_include("b.h")\n#define B 10\n#else\n#define B 0\n#endif\n'
    write(
        {
            "SConstruct": new_build("""
            env.Append(CPPPATH=["early", "made"], OCLFLAGS=["@outer"], CCFLAGS=["-DD=" + getOpt("d", "", "0")])
            env.OclSharedModule("m", "k.c", OCLCC="./logged")
            env.Command("made/a.h", "a.txt", Copy("$TARGET", "$SOURCE"))
            env.Command("made/deep/b.h", "b.txt", Copy("$TARGET", "$SOURCE"))
            """),
            "logged": '#!/bin/sh\necho >>log\nexec oclcc "$@"\n',
            "k.c": head + "int f(void);\n#define VALUE A + B + C + D + f()\n" + ENTRY,
            "a.txt": '#include "deep/b.h"\n',
            "b.txt": "#define A 1\n",
            "outer": "-Learly -Llate -lf @inner",
            "inner": "-DC=0",
        }
    )
    Path("logged").chmod(0o755)
    library("late/libf.a", 0)
    assert value() == 1
    write({"b.txt": "#define A 2\n"})
    assert value() == 2
    write({"early/a.h": "#define A 3\n"})
    library("other/libf.a", 1000)  # whose member the thin archive shares
    assert value() == 1003
    write({"b.h": ""})
    assert value() == 1013
    write({"inner": "-DC=100"})
    assert value() == 1113
    assert value("d=10000") == 11113
    Path("log").unlink()
    assert_up_to_date("d=10000")
    assert not Path("log").exists()


PARENT = """
    module &
      parent
      include 'answer.inc'
      interface
        module integer function setting()
        end function
      end interface
    end module
"""
FORTRAN = {
    "a.f90": "submodule (parent:middle) last\ncontains\nmodule procedure setting\n"
    "use, non_intrinsic :: &\n& extra\nsetting = answer + more + most\nend procedure\nend submodule\n",
    "b.f90": "submodule(parent) middle\ninteger, parameter :: more = 10\nend submodule\n",
    "c.F90": "#define NAME parent\n!$ocl kernel index(i)\nsubroutine k(i, out); use NAME\n"
    "integer :: out(*)\nout(i) = setting()\nend\n",
    "d.f90": PARENT,
    "extra.txt": "module extra\ninteger, parameter :: most = 100\nend module\n",
    "inc/answer.inc": "integer, parameter :: answer = 1\n",
}


@pytest.mark.skipif(not shutil.which("flang-new-19"), reason="needs flang")
def test_fortran_modules_and_submodules_in_any_order():
    script = """
        Import("env")
        env.OclSharedModule("m", ["a.f90", "b.f90", "c.F90", "d.f90", "e.f90"], CPPPATH=["inc"])
        env.Command("e.f90", "extra.txt", Copy("$TARGET", "$SOURCE"))
    """
    write({f"src/{name}": text for name, text in FORTRAN.items()} | {"src/SConscript": script})
    write({"SConstruct": new_build('SConscript("src/SConscript", variant_dir="out", exports="env")')})
    assert value(module="out/m.so") == 111
    assert_up_to_date()
    write({"src/answer.inc": "integer, parameter :: answer = 2\n"})
    assert value(module="out/m.so") == 112
    write({"src/extra.txt": FORTRAN["extra.txt"].replace("100", "200")})
    assert value(module="out/m.so") == 212


def test_a_module_that_has_moved_leaves_nothing_to_find():
    user = "!$ocl kernel index(i)\nsubroutine k(i, out)\nuse m\ninteger :: out(*)\nout(i) = n\nend\n"
    module = "module m\ninteger, parameter :: n = {}\nend module\n"
    write({"SConstruct": new_build('env.OclSharedModule("m", ["k.f90", ARGUMENTS["m"]])')})
    write({"k.f90": user, "m.f90": module.format(1), "lib/m.f90": module.format(2)})
    assert [value("m=m.f90"), value("m=lib/m.f90")] == [1, 2]


def test_host_sources_with_submodules_and_mixed_encodings():
    mark = b"\xef\xbb\xbf"
    write(
        {
            "SConstruct": 'from OclBuilder import build\nbuild("demo", Glob("*.f90") + ["f.c"], kernels=[])',
            "a.f90": "use parent\nprint '(i2)', setting()\nend\n",
            "b.f90": FORTRAN["a.f90"].replace("use, non_intrinsic :: &\n& extra\n", "").replace(" + most", ""),
            "c.f90": FORTRAN["b.f90"],
            "d.f90": b"! caf\xe9\r\n" + PARENT.replace("&\n      ", "").encode(),
            "answer.inc": FORTRAN["inc/answer.inc"],
            "f.c": b'/* caf\xe9 */\r\n#include "f.h"\r\n',
            "f.h": mark + b'/* caf\xc3\xa9 */\r\n#include "g.h"\r\n',
            "g.h": "",
        }
    )
    sources = files()
    scons("-j4")
    assert run("./demo").stdout == "11\n"
    write({"g.h": "#error seen\n"})
    assert "seen" in scons(status=2).stderr
    scons("-c")
    assert files() == sources


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.f90", b"! caf\xe9\nend\n", "byte order mark"),
        ("a.c", b"/* caf\xe9 */ int main(void) {}\n", "UnicodeDecodeError"),
    ],
    ids=["Fortran", "C"],
)
def test_a_host_source_that_belies_its_byte_order_mark_is_built_or_named(name, text, words):
    """Debian's SCons cannot read it, and the newest can."""
    write({"SConstruct": f'from OclBuilder import build\nbuild("demo", ["{name}"], kernels=[])'})
    write({name: b"\xef\xbb\xbf" + text})
    result = scons(status=None)
    if result.returncode == 0:
        run("./demo")
    else:
        assert words in result.stderr and re.search(r"\ba\.(f90|o)\b", result.stderr)
