"""Under make and CMake, host and device see the same macros, and nothing stays stale."""

import os
import shutil
from pathlib import Path

import pytest
from support import run, write

PROJECT = {
    "late/size.h": "#define FROM_HEADER 1\n",
    "view.h": """
        #include <size.h>
        #ifdef NDEBUG
        #define RELEASE 1000
        #else
        #define RELEASE 0
        #endif
        enum small { one };
        #define VIEW (int)(N + FROM_HEADER + RELEASE + 10000 * sizeof(enum small) + 100000 * sizeof TEXT)
    """,
    "k.c": '#include "view.h"\n#include <oclkit/kernel.h>\nint f(void);\n'
    "OCL_KERNEL void k(int *out) { out[0] = VIEW; out[1] = f(); }\n",
    "main.c": """
        #include "kernels.h"
        #include "view.h"
        #include <stdio.h>
        int main(void) {
          int got[2];
          oclkit_device *device;
          oclkit_int_buffer out;
          oclkit_check(oclkit_open(&device, NULL));
          oclkit_check(oclkit_create(&out, device, 2, NULL));
          oclkit_check(kernels_k(device, out));
          oclkit_check(oclkit_read(out, got, 2));
          printf("%d %d %d", VIEW, got[0], got[1]);
        }
    """,
}


def library(name, number):
    write({"f.c": f"int f(void) {{ return {number}; }}"})
    run("oclcc", "-c", "f.c")
    Path(name).parent.mkdir(exist_ok=True)
    run("ar", "rcs", name, "f.o")


def hide_the_header():
    """As a move would: the new file is older than every object."""
    write({"early/size.h": "#define FROM_HEADER 2\n"})
    os.utime("early/size.h", (1, 1))


def test_make():
    write(PROJECT)
    Path("Makefile").write_text(
        "include $(shell pkg-config --variable=makefile oclkit)\n$(call oclkit_module,kernels,k.c)\n"
        "CFLAGS = -Iearly -Ilate -DN=$(N) -DTEXT='\"a, b\"' -fshort-enums -O3\nOCLFLAGS = -Learly -Llate -lf\n"
        "demo: main.o kernels.ocl/kernels.o\n\t$(CC) $^ $(OCLKIT_LIBS) -o $@\nmain.o: kernels.ocl/kernels.h\n"
    )
    library("late/libf.a", 1)
    for change, n, expected in [
        (lambda: None, 10, "510011 510011 1"),
        (lambda: None, 20, "510021 510021 1"),
        (hide_the_header, 20, "510022 510022 1"),
        (lambda: library("late/libf.a", 2), 20, "510022 510022 2"),
        (lambda: library("early/libf.a", 3), 20, "510022 510022 3"),
    ]:
        change()
        run("make", "-j2", f"N={n}")
        assert run("./demo").stdout == expected
        run("make", "-q", f"N={n}")


def test_make_follows_fortran_modules_and_the_flags_of_cxx():
    write({"m.F90": "module m\ninteger, parameter :: n = N\nend module\n"})
    write({"k.f90": "!$ocl kernel\nsubroutine k(x)\nuse m\nreal :: x(1)\nx = 4710 + n\nend\n"})
    write(
        {"Makefile": "include $(shell pkg-config --variable=makefile oclkit)\n$(call oclkit_module,a,m.F90 k.f90,f90)"}
    )
    run("make", "a.ocl/a.o", "CXXFLAGS=-DN=3", "FFLAGS=-fdefault-real-8")
    write({"m.F90": "module m\ninteger, parameter :: n = N + 1\nend module\n"})
    run("make", "-j2", "a.ocl/a.o", "CXXFLAGS=-DN=3", "FFLAGS=-fdefault-real-8")
    assert "store double 4.714000e+03" in run("oclcc", "--emit=llvm", "a.ocl/a.o").stdout
    run("make", "-q", "a.ocl/a.o", "CXXFLAGS=-DN=3", "FFLAGS=-fdefault-real-8")


@pytest.mark.parametrize("generator", ["Unix Makefiles", "Ninja"])
def test_cmake(generator):
    if generator == "Ninja" and not shutil.which("ninja"):
        pytest.skip("needs ninja")
    script = """
        cmake_minimum_required(VERSION 3.20)
        project(demo C)
        find_package(OclKit REQUIRED)
        include_directories(early late)
        add_compile_options($<$<COMPILE_LANGUAGE:C>:-fshort-enums>)
        oclkit_add_module(kernels k.c OPTIONS -L${CMAKE_SOURCE_DIR}/late -lf)
        add_executable(demo main.c)
        target_compile_definitions(demo PRIVATE "TEXT=\\"a, b\\"")
        target_link_libraries(demo PRIVATE kernels)
    """
    write(PROJECT | {"CMakeLists.txt": script})
    library("late/libf.a", 1)

    def configure(*settings):
        run("cmake", "-B", "out", "-G", generator, *settings)

    for change, expected in [
        (lambda: configure("-DCMAKE_C_FLAGS=-DN=10"), "510011 510011 1"),
        (lambda: configure("-DCMAKE_C_FLAGS=-DN=20", "-DCMAKE_BUILD_TYPE=Release"), "511021 511021 1"),
        (lambda: library("late/libf.a", 2), "511021 511021 2"),
        (hide_the_header, "511022 2"),
    ]:
        change()
        run("cmake", "--build", "out")
        assert run("out/demo").stdout.endswith(expected)
    assert "device" not in run("cmake", "--build", "out").stdout
